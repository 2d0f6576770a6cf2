"""Measuring what a change does to the game, by playing the same seeds before and after it."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import CardFacts
from replay.intervals import PAIRS_MIN
from replay.parallel.runs import Progress, Run, quietly
from replay.play import Deck, match_seeds, play_match
from replay.play.bots import BUILT_IN_BOTS, BotSource, make_bot, portable
from replay.play.dice import lined_up
from replay.play.engine import BOTS, PLAYERS, RECIPE_VERSION, DeckSource, Recipe, check_decks, deal, rivals_of
from replay.play.pool import standard_decks
from replay.play.simulation import MATCHES_MAX
from replay.play.table import Table
from replay.regress.field import Field, Meeting, field_of
from replay.regress.measures import Estimate, Figures, ending_of, estimates, figures_of, of_deck
from replay.regress.reach import bears_on, errata_between, why_out_of_reach
from replay.rules import Ruleset, differences, load_ruleset
from replay.rules.loading import RulesetSource
from replay.rules.validation import to_ruleset
from replay.scripts.errata import without_restated
from replay.words import listed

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
    real: The decks were real ones. Bots play those unlike people, so reports give only the changes.
    notes: Sentences on the decks that played.
    replaced: Some decks played with other cards after the change.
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
    real: bool = False
    notes: list[str] = []
    replaced: bool = False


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
    measurement = Measurement(
        before, after, field_of(decks), seed, bots=bots, attribute=attribute, seed_after=seed_after
    )
    return measurement.run(matches, executor, progress, skip_unheld=skip_unheld)


class Measurement:
    """A change on a field, ready to be played. The arguments are those of `measure_impact`.

    replaced: The field's decks as they are after the change, if it changes any.
    home: Where to keep the results so far, so that a run can be stopped and resumed.
    """

    def __init__(
        self,
        before: RulesetSource,
        after: RulesetSource,
        field: Field,
        seed: int = 0,
        *,
        replaced: Sequence[Deck] = (),
        bots: Sequence[BotSource] = BOTS,
        attribute: bool = True,
        seed_after: int | None = None,
        home: Path | None = None,
    ) -> None:
        own = [card.built() for deck in field.decks for card in deck.home_cards.values()]
        self.before, self.after = (without_restated(load_ruleset(each), own) for each in (before, after))
        self.field, self.replaced, self._seed = field, tuple(replaced), seed
        check_decks(field.decks, self.before)
        check_decks(replaced or field.decks, self.after)
        self._parts = _parts(self.before, self.after, field.decks) if attribute else {}
        shift = 0 if seed_after is None else (seed_after - seed) * MATCHES_MAX
        rulesets = [self.before, self.after, *self._parts.values()]
        self._play = partial(_play_pair, rulesets, field.decks, replaced, [portable(bot) for bot in bots], shift)
        built_in = [bot for bot in bots if isinstance(bot, str) and bot in BUILT_IN_BOTS]
        # All that a seed's result depends on.
        self.inputs = ("impact", rulesets, field, self.replaced, seed, shift, built_in)
        # A bot of the user's own may be edited between runs, so its results are not kept.
        self._home = home if len(built_in) == len(bots) else None
        self._run = Run(self._home, self.inputs, _Pair)

    def done(self) -> int:
        """How many seeds an earlier run has played already."""
        return len(self._run.done())

    def errata_in_play(self, matches: int) -> tuple[dict[str, int], dict[str, str]]:
        """Sort the change's errata into `Impact.held_in` and `Impact.unmeasured`, without playing the seeds."""
        if not (errata := errata_between(self.before, self.after)):
            return {}, {}
        meetings, extra = self._meetings(matches)
        decks = self.field.decks
        drawn = {at: _cards_of(decks[at], self.before) for at in {at for _, *pair in meetings + extra for at in pair}}
        held_in, unmeasured = {}, {}
        for key in errata:
            if holders := {at for at, cards in drawn.items() if bears_on(key, cards, real=self.field.real)}:
                held_in[key] = sum(not holders.isdisjoint(pair) for _, *pair in meetings)
            else:
                unmeasured[key] = self._why_unmeasured(key, [card for at in sorted(drawn) for card in drawn[at]])
        return held_in, unmeasured

    def _why_unmeasured(self, key: str, cards: Sequence[CardFacts]) -> str:
        why = why_out_of_reach(key, cards, "bot's deck")
        for decks in (rivals_of(self.field.decks), standard_decks().values()):
            if names := [deck.name for deck in decks if bears_on(key, _cards_of(deck, "standard"), real=deck.real)]:
                return f"{why} It is in {listed(names)}, which these seeds do not play."
        return why

    def _meetings(self, matches: int) -> tuple[list[Meeting], list[Meeting]]:
        seeds = match_seeds(self._seed, matches)
        meetings = self.field.meetings(seeds)
        return meetings, self.field.extra_meetings(meetings, seeds.stop)

    def run(
        self,
        matches: int = 1000,
        executor: Executor | None = None,
        progress: Progress = quietly,
        *,
        skip_unheld: bool = True,
    ) -> Impact:
        if matches < PAIRS_MIN:
            raise InputError(f"It takes at least {PAIRS_MIN} matches to measure anything.")
        held_in, unmeasured = self.errata_in_play(matches)
        if unmeasured and len(unmeasured) == len(differences(self.before, self.after)):
            raise InputError(refusal(unmeasured))
        if unmeasured and not skip_unheld:
            raise InputError(f"{refusal(unmeasured)} --skip-unheld measures the rest of the change.")
        meetings, extra = self._meetings(matches)
        total, decks = matches + len(extra), self.field.decks
        pairs = self._run.finish(self._play, meetings, executor, lambda done, _: progress(done, total), _CHUNK)
        figures, notes = [(pair.before, pair.after) for pair in pairs], list(self.field.notes)
        if extra:
            run = Run(self._home, (self.inputs, extra), _Pair)
            more = run.finish(self._play, extra, executor, lambda done, _: progress(matches + done, total), _CHUNK)
            for meeting, pair in zip(extra, more, strict=True):
                name = decks[meeting.first].name
                figures.append((of_deck(pair.before, name), of_deck(pair.after, name)))
            notes.append(
                f"Another {len(extra):,} seeds bring each deck up to {PAIRS_MIN} matches, and count only for that deck."
            )
        whole, *shares = (_share(pairs, index, key) for index, key in enumerate(("", *self._parts)))
        shares.sort(key=lambda share: -share.changed)
        measured = estimates(figures)
        entered = dict.fromkeys(deck.name for deck in decks)
        unplayed = [name for name in entered if all(each.deck != name for each in measured)]
        return Impact(
            self.before, self.after, matches, whole.changed, whole.new_winners, measured, shares,
            held_in, unmeasured, unplayed, self.field.real, notes, bool(self.replaced),
        )  # fmt: skip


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
    rulesets: Sequence[Ruleset],
    field: Sequence[Deck],
    replaced: Sequence[Deck],
    bots: Sequence[BotSource],
    shift: int,
    meeting: Meeting,
) -> _Pair:
    """`rulesets` are the old rules, the new ones, and then each part of the change."""
    seed, *places = meeting
    before, after, *parts = rulesets
    decks, changed = ([each[at] for at in places] for each in (field, replaced or field))
    if changed != decks:
        old, new = _play_lined_up(seed, [(before, decks), (after, changed)], bots)
    else:
        old = play_match(seed, before, decks, bots)
        new = old if before == after and not shift else play_match(seed + shift, after, decks, bots)
    runs = [new, *(play_match(seed + shift, part, decks, bots) for part in parts)] if old[1:] != new[1:] else []
    effects = [(old[1:] != run[1:], ending_of(old).winner != ending_of(run).winner) for run in runs]
    return _Pair(figures_of(old, decks), figures_of(new, decks), effects)


def _play_lined_up(
    seed: int, versions: Sequence[tuple[Ruleset, Sequence[Deck]]], bots: Sequence[BotSource]
) -> list[list[MatchEvent]]:
    """Play two versions of a pair of decks, shuffled so that a new card lies where the one that it replaces did."""
    deals = [
        deal(Recipe(seed, (first, second), BOTS, "uniform", RECIPE_VERSION), rules, PLAYERS)
        for rules, (first, second) in versions
    ]
    seats = [lined_up([each.decklists[seat] for each in deals]) for seat in (0, 1)]
    return [
        Table(each._replace(decklists=(first, second)), list(map(make_bot, bots)), in_given_order=True).play()
        for each, first, second in zip(deals, *seats, strict=True)
    ]
