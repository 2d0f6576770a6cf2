"""Measuring what a rules change does to the game, by playing the same seeds under both rulesets."""

from collections import Counter
from collections.abc import Hashable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.values import CardFacts
from replay.parallel import map_chunks
from replay.play import Deck, match_seeds, play_match
from replay.play.bots import BotSource, portable
from replay.play.engine import BOTS, PLAYERS, DeckSource, Recipe, check_decks, deal, pair_of, resolve_decks, rivals_of
from replay.regress.intervals import PAIRS_MIN
from replay.regress.mapping import Progress, in_turn, quietly
from replay.regress.measures import Estimate, Figures, ending_of, estimates, figures_of
from replay.regress.reach import bears_on, errata_between, why_out_of_reach
from replay.review.words import listed
from replay.rules import Ruleset, differences, load_ruleset
from replay.rules.loading import RulesetSource
from replay.rules.validation import to_ruleset

_CHUNK = 5  # Each seed is played several times.


class Share(NamedTuple):
    """What one parameter does by itself. A match can count under several."""

    parameter: str
    changed: int
    new_winners: int


class Impact(Struct):
    """Of so many pairs of matches, `changed` differ in any event and `new_winners` in the winner.

    held_in: For each erratum that was measured, the seeds in which a deck holds its card.
    unmeasured: For each erratum that no match could come to, why.
    unplayed: The decks that met no other deck, and so have no estimate.
    """

    before: Ruleset
    after: Ruleset
    matches: int
    changed: int
    new_winners: int
    estimates: list[Estimate]
    shares: list[Share]
    held_in: dict[str, int] = {}
    unmeasured: dict[str, str] = {}
    unplayed: list[str] = []


class _Pair(NamedTuple):
    """One seed under both rulesets.

    effects: Whether the events and the winner differ, under the new rules and then under each part of them. It is empty
        if the new rules change nothing.
    """

    before: Figures
    after: Figures
    effects: list[tuple[bool, bool]]


def measure_impact(
    before: RulesetSource,
    after: RulesetSource,
    matches: int = 1000,
    seed: int = 0,
    *,
    decks: Sequence[DeckSource] = (),
    bots: Sequence[BotSource] = BOTS,
    attribute: bool = True,
    seed_after: int | None = None,
    skip_unheld: bool = True,
    executor: Executor | None = None,
    progress: Progress = quietly,
) -> Impact:
    """Play so many seeds under both rulesets, with decks and bots as `play_match` takes them. Nothing is stored.

    attribute: Where several parameters differ, play each changed match once more for each of them alone.
    seed_after: Gives the new rules other seeds with the same decks, which shows what chance alone does.
    skip_unheld: An erratum for a card that no deck holds cannot be measured. It is named in `unmeasured`, or if this is
        false, raises `InputError`. So does a change that has nothing else to measure.
    """
    if matches < PAIRS_MIN:
        raise InputError(f"It takes at least {PAIRS_MIN} matches to measure anything.")
    old, new, field = load_ruleset(before), load_ruleset(after), resolve_decks(decks)
    for ruleset in (old, new):
        check_decks(field, ruleset)
    held_in, unmeasured = errata_in_play(old, new, matches, seed, field)
    if unmeasured and len(unmeasured) == len(differences(old, new)):
        raise InputError(refusal(unmeasured))
    if unmeasured and not skip_unheld:
        raise InputError(f"{refusal(unmeasured)} --skip-unheld measures the rest of the change.")
    parts = _parts(old, new, field) if attribute else {}
    work = partial(_play_pair, old, [new, *parts.values()], field, [portable(bot) for bot in bots])
    seeds = zip(
        match_seeds(seed, matches), match_seeds(seed if seed_after is None else seed_after, matches), strict=True
    )
    pairs = list(in_turn(map_chunks(work, seeds, executor, chunk_size=_CHUNK), matches, progress))
    whole, *shares = (_share(pairs, index, key) for index, key in enumerate(("", *parts)))
    shares.sort(key=lambda share: -share.changed)
    measured = estimates((pair.before, pair.after) for pair in pairs)
    entered = dict.fromkeys(deck.name for deck in (field if len(field) > 1 else [*field, *rivals_of(field)]))
    unplayed = [name for name in entered if all(each.deck != name for each in measured)]
    return Impact(old, new, matches, whole.changed, whole.new_winners, measured, shares, held_in, unmeasured, unplayed)


def errata_in_play(
    before: Ruleset, after: Ruleset, matches: int, seed: int, decks: Sequence[DeckSource]
) -> tuple[dict[str, int], dict[str, str]]:
    """Sort a change's errata into `Impact.held_in` and `Impact.unmeasured`, without playing the seeds."""
    if not (errata := errata_between(before, after)):
        return {}, {}
    field = resolve_decks(decks)
    pairs: Counter[frozenset[Hashable]] = Counter()
    drawn: dict[Hashable, Sequence[CardFacts]] = {}
    for each in match_seeds(seed, matches):
        pair = {_identity(deck): deck for deck in pair_of(each, field)}
        pairs[frozenset(pair)] += 1
        drawn |= {identity: _cards_of(deck, before) for identity, deck in pair.items() if identity not in drawn}
    held_in, unmeasured = {}, {}
    for key in errata:
        holders = {deck for deck, cards in drawn.items() if bears_on(key, cards)}
        if holders:
            held_in[key] = sum(count for pair, count in pairs.items() if holders & pair)
        else:
            unmeasured[key] = why_out_of_reach(key, [card for cards in drawn.values() for card in cards], "bot's deck")
    if unmeasured:
        others = {deck.name: _cards_of(deck, "standard") for deck in rivals_of(field) if _identity(deck) not in drawn}
        for key in unmeasured:
            if names := [name for name, cards in others.items() if bears_on(key, cards)]:
                unmeasured[key] += f" It is in {listed(names)}, which these seeds do not play."
    return held_in, unmeasured


def _identity(deck: Deck) -> Hashable:
    """A deck has no hash, and two files can give decks of one name."""
    return deck.name, tuple(deck.cards.items())


def _cards_of(deck: Deck, ruleset: RulesetSource) -> Sequence[CardFacts]:
    """A deck's cards as the engine deals them, which may be fewer under a smaller deck size."""
    return deal(Recipe(0, (deck, deck), BOTS, "uniform"), load_ruleset(ruleset), PLAYERS).header.cards


def refusal(unmeasured: dict[str, str]) -> str:
    what = "An erratum" if len(unmeasured) == 1 else f"{len(unmeasured):,} errata"
    return (
        f"{what} cannot be measured. {' '.join(dict.fromkeys(unmeasured.values()))}"
        " Choose decks that hold the card, or judge recorded matches again."
    )


def _share(pairs: Sequence[_Pair], index: int, parameter: str) -> Share:
    effects = [pair.effects[index] for pair in pairs if pair.effects]
    return Share(parameter, sum(differs for differs, _ in effects), sum(new_winner for _, new_winner in effects))


def _parts(before: Ruleset, after: Ruleset, decks: Sequence[Deck]) -> dict[str, Ruleset]:
    """The old rules with one new value each, or with one card's errata. A value that cannot stand alone is left out."""
    old, new = before.values(), after.values()
    edits: dict[str, dict[str, Any]] = {key: {key: new[key]} for key, *_ in differences(before, after) if key in new}
    for card in old["cards"] | new["cards"]:
        if old["cards"].get(card) != new["cards"].get(card):
            edits[f"cards.{card}"] = {"cards": old["cards"] | {card: new["cards"].get(card, {})}}
    parts = {}
    for key, edit in edits.items() if len(edits) > 1 else ():
        try:
            part = to_ruleset(old | edit, key)
            check_decks(decks, part)
        except InputError:
            continue
        parts[key] = part
    return parts


def _play_pair(
    before: Ruleset, afters: Sequence[Ruleset], field: Sequence[Deck], bots: Sequence[BotSource], seeds: tuple[int, int]
) -> _Pair:
    decks = pair_of(seeds[0], field)
    old, new = play_match(seeds[0], before, decks, bots), play_match(seeds[1], afters[0], decks, bots)
    runs = [new, *(play_match(seeds[1], part, decks, bots) for part in afters[1:])] if old[1:] != new[1:] else []
    effects = [(old[1:] != run[1:], ending_of(old).winner != ending_of(run).winner) for run in runs]
    return _Pair(figures_of(old, decks), figures_of(new, decks), effects)
