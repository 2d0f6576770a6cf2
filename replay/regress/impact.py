"""Measuring what a rules change does to the game, by playing the same seeds under both rulesets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.parallel import map_chunks
from replay.play import Deck, match_seeds, play_match
from replay.play.bots import BotSource, portable
from replay.play.engine import BOTS, DeckSource, check_decks, pair_of, resolve_decks
from replay.regress.intervals import PAIRS_MIN, mean_interval, rate_interval
from replay.regress.judging import RulesetSource
from replay.regress.mapping import Progress, quietly
from replay.rules import Ruleset, differences, load_ruleset
from replay.rules.validation import to_ruleset

NO_EVIDENCE = "no evidence of a change"
_MISS = 0.05
_WAYS = {"prizes": "Won on Prizes", "no_pokemon": "Won by clearing the board", "deck_out": "Won by deck-out"}
_MEANS = ("Turns", "Knock Outs")
_GAME = ("First player wins", *_MEANS, *_WAYS.values(), "Tied")

# A match's figure for each measure that it bears on.
_Figures = dict[str, int]


class Estimate(NamedTuple):
    """One measure under both rulesets, from so many pairs of matches.

    is_rate: It is a share of matches, from 0 to 1, rather than a mean.
    low, high: The 95% interval of the change. None if there are too few pairs.
    verdict: `higher` or `lower` if that holds even allowing for the number of measures; with `perhaps` if only the
        95% interval says so.
    """

    measure: str
    is_rate: bool
    pairs: int
    before: float
    after: float
    change: float
    low: float | None
    high: float | None
    verdict: str

    @property
    def clear(self) -> bool:
        return self.verdict in ("higher", "lower")


class Share(NamedTuple):
    """What one parameter does by itself. A match can count under several."""

    parameter: str
    changed: int
    new_winners: int


class Impact(Struct):
    """Of so many pairs of matches, `changed` differ in any event and `new_winners` in the winner."""

    before: Ruleset
    after: Ruleset
    matches: int
    changed: int
    new_winners: int
    estimates: list[Estimate]
    shares: list[Share]


class _Pair(NamedTuple):
    """`effects` says whether the events and the winner differ: under the new rules, then under each part of them."""

    before: _Figures
    after: _Figures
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
    executor: Executor | None = None,
    progress: Progress = quietly,
) -> Impact:
    """Play so many seeds under both rulesets, with decks and bots as `play_match` takes them. Nothing is stored.

    attribute: Where several parameters differ, play each changed match once more for each of them alone.
    seed_after: Gives the new rules other seeds with the same decks, which shows what chance alone does.
    """
    if matches < PAIRS_MIN:
        raise InputError(f"It takes at least {PAIRS_MIN} matches to measure anything.")
    old, new, field = load_ruleset(before), load_ruleset(after), resolve_decks(decks)
    for ruleset in (old, new):
        check_decks(field, ruleset)
    parts = _parts(old, new, field) if attribute else {}
    work = partial(_play_pair, old, [new, *parts.values()], field, [portable(bot) for bot in bots])
    seeds = zip(
        match_seeds(seed, matches), match_seeds(seed if seed_after is None else seed_after, matches), strict=True
    )
    tallies: dict[str, list[tuple[int, int]]] = {measure: [] for measure in _GAME}
    changed, new_winners = Counter[int](), Counter[int]()
    for done, pair in enumerate(chain.from_iterable(map_chunks(work, seeds, executor, chunk_size=5)), 1):
        for measure in pair.before.keys() & pair.after.keys():
            tallies.setdefault(measure, []).append((pair.before[measure], pair.after[measure]))
        for index, (differs, new_winner) in enumerate(pair.effects):
            changed[index] += differs
            new_winners[index] += new_winner
        progress(done, matches)
    measures = [measure for measure in (*_GAME, *sorted(tallies.keys() - _GAME)) if tallies[measure]]
    estimates = [_estimate(measure, tallies[measure], len(measures)) for measure in measures]
    shares = [Share(key, changed[index], new_winners[index]) for index, key in enumerate(parts, 1)]
    shares.sort(key=lambda share: -share.changed)
    return Impact(old, new, matches, changed[0], new_winners[0], estimates, shares)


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
    parts = [play_match(seeds[1], part, decks, bots) for part in afters[1:]] if old[1:] != new[1:] else []
    effects = [(old[1:] != run[1:], _ending(old).winner != _ending(run).winner) for run in (new, *parts)]
    return _Pair(dict(_figures(old, decks)), dict(_figures(new, decks)), effects)


def _ending(events: Sequence[MatchEvent]) -> e.MatchEnded:
    ending = events[-1]
    assert isinstance(ending, e.MatchEnded)
    return ending


def _figures(events: Sequence[MatchEvent], decks: Sequence[Deck]) -> Iterator[tuple[str, int]]:
    ending, turns = _ending(events), [event for event in events if isinstance(event, e.TurnStarted)]
    yield "First player wins", bool(turns) and ending.winner == turns[0].seat
    yield "Turns", len(turns)
    yield "Knock Outs", sum(isinstance(event, e.KnockedOut) for event in events)
    for way, measure in _WAYS.items():
        yield measure, ending.winner is not None and way in ending.reasons
    yield "Tied", ending.winner is None
    if decks[0].name != decks[1].name:  # A deck wins half of its mirror matches under any rules.
        for seat, deck in enumerate(decks):
            yield f"Deck: {deck.name}", ending.winner == seat


def _estimate(measure: str, pairs: Sequence[tuple[int, int]], measures: int) -> Estimate:
    is_rate, changes = measure not in _MEANS, [new - old for old, new in pairs]
    known = (
        measure,
        is_rate,
        len(pairs),
        fmean(old for old, _ in pairs),
        fmean(new for _, new in pairs),
        fmean(changes),
    )
    if len(pairs) < PAIRS_MIN:
        return Estimate(*known, None, None, "too few matches")
    interval = rate_interval if is_rate else mean_interval
    low, high = interval(changes, _MISS)
    if low <= 0 <= high:
        return Estimate(*known, low, high, NO_EVIDENCE)
    # One measure in twenty misses by chance, so a plain verdict must pass Bonferroni's test.
    lowest, highest = interval(changes, _MISS / measures)
    direction = "higher" if low > 0 else "lower"
    return Estimate(*known, low, high, f"perhaps {direction}" if lowest <= 0 <= highest else direction)
