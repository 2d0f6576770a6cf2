"""What is measured of a match, and the estimate of each measure's change from pairs of matches."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.intervals import PAIRS_MIN, mean_interval, rate_interval
from replay.play import Deck

_MISS = 0.05  # How often an interval may miss the truth.
_WAYS = {"prizes": "Won on Prizes", "no_pokemon": "Won by clearing the board", "deck_out": "Won by deck-out"}
_DECK = "Deck: "
_MEANS = ("Turns", "Knock Outs")
_OF_THE_GAME = ("First player wins", *_MEANS, *_WAYS.values(), "Tied")

# A match's figure for each measure that it bears on.
Figures = dict[str, int]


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
    def deck(self) -> str | None:
        """The deck whose win rate it is, if any."""
        return self.measure.removeprefix(_DECK) if self.measure.startswith(_DECK) else None

    @property
    def clear(self) -> bool:
        return self.verdict in ("higher", "lower")


def ending_of(events: Sequence[MatchEvent]) -> e.MatchEnded:
    ending = events[-1]
    assert isinstance(ending, e.MatchEnded)
    return ending


def figures_of(events: Sequence[MatchEvent], decks: Sequence[Deck]) -> Figures:
    """The figures of a match that the engine played between these decks."""
    ending, turns = ending_of(events), [event for event in events if isinstance(event, e.TurnStarted)]
    figures = {
        "First player wins": bool(turns) and ending.winner == turns[0].seat,
        "Turns": len(turns),
        "Knock Outs": sum(isinstance(event, e.KnockedOut) for event in events),
        **{measure: ending.winner is not None and way in ending.reasons for way, measure in _WAYS.items()},
        "Tied": ending.winner is None,
    }
    if decks[0].name != decks[1].name:  # A deck wins half of its mirror matches under any rules.
        figures |= {_DECK + deck.name: ending.winner == seat for seat, deck in enumerate(decks)}
    return {measure: int(figure) for measure, figure in figures.items()}


def of_deck(figures: Figures, deck: str) -> Figures:
    """A match's figure for one of its decks, and no other."""
    return {_DECK + deck: figures[_DECK + deck]}


def estimates(pairs: Iterable[tuple[Figures, Figures]]) -> list[Estimate]:
    """The change in each measure from the first match of a pair to the second: the game's, then each deck's."""
    values: dict[str, list[tuple[int, int]]] = {}
    for before, after in pairs:
        for measure in before.keys() & after.keys():
            values.setdefault(measure, []).append((before[measure], after[measure]))
    measures = [*_OF_THE_GAME, *sorted(values.keys() - _OF_THE_GAME)]
    return [estimate(measure, values[measure], len(measures)) for measure in measures]


def estimate(measure: str, pairs: Sequence[tuple[int, int]], measures: int) -> Estimate:
    """The change in one measure over these pairs. `measures` is how many are looked at together."""
    is_rate, changes = measure not in _MEANS, [new - old for old, new in pairs]
    before, after = map(fmean, zip(*pairs, strict=True))
    known = measure, is_rate, len(pairs), before, after, fmean(changes)
    if len(pairs) < PAIRS_MIN:
        return Estimate(*known, None, None, "too few matches")
    interval = rate_interval if is_rate else mean_interval
    low, high = interval(changes, _MISS)
    if low <= 0 <= high:
        return Estimate(*known, low, high, "no evidence of a change")
    # One measure in twenty misses by chance, so a plain verdict must pass Bonferroni's test.
    lowest, highest = interval(changes, _MISS / measures)
    direction = "higher" if low > 0 else "lower"
    return Estimate(*known, low, high, f"perhaps {direction}" if lowest <= 0 <= highest else direction)
