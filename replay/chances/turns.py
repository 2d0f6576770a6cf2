"""The win chance through a match, and the turns that moved it most."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from eventstore.events import TurnStarted
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.chances.model import SCALES, Counts, chance_of, counts_of, log_odds, weights

SWING_MIN = 0.15
_SWINGS_MAX = 3
_CAUSES_MAX = 2
_COUNT_NAMES = {
    "prizes": "Prizes left",
    "pokemon": "Pokémon in play",
    "evolved": "evolved Pokémon",
    "energy": "Energy in play",
    "damage": "damage in play",
    "hand": "hand",
    "deck": "deck",
}


class TurnChance(NamedTuple):
    """The chance of the player in `seat` as their turn starts. `counts` is what it rests on, by seat."""

    step: int
    turn: int
    seat: int
    chance: float
    counts: tuple[Counts, Counts]

    def of(self, seat: int) -> float:
        return self.chance if seat == self.seat else 1 - self.chance


class Swing(NamedTuple):
    """A turn that moved the win chance far in favour of `seat`. It starts at `step`, and shows from `known_from` on."""

    step: int
    turn: int
    seat: int
    before: float
    after: float
    text: str
    known_from: int


def turn_chances(match: Match) -> list[TurnChance]:
    """The chance at the start of each turn, from that board alone. A match with no board has none."""
    if not match.has_board:
        return []
    board, chances = start(match.header, match.id), []
    for event in match.events[1:]:
        apply(board, event, match.id)
        if isinstance(event, TurnStarted) and event.seat is not None:
            counts = counts_of(board.sides[0]), counts_of(board.sides[1])
            chance = chance_of(counts[event.seat], counts[1 - event.seat])
            chances.append(TurnChance(board.step, board.turn, event.seat, chance, counts))
    return chances


def largest_swings(chances: Sequence[TurnChance], players: Sequence[str]) -> list[Swing]:
    """The three turns that moved the chance most, if by 15 points or more, in the order that they were played."""
    swings = [swing for before, after in pairwise(chances) if (swing := _swing(before, after, players))]
    return sorted(sorted(swings, key=lambda swing: swing.before - swing.after)[:_SWINGS_MAX])


def _swing(before: TurnChance, after: TurnChance, players: Sequence[str]) -> Swing | None:
    seat = 0 if after.of(0) > before.of(0) else 1
    low, high = before.of(seat), after.of(seat)
    if high - low < SWING_MIN:
        return None
    causes = _causes(before, after, seat, players)
    text = f"{players[seat]}'s chance rose from {low:.0%} to {high:.0%}: {', '.join(causes)}."
    return Swing(before.step, before.turn, seat, low, high, text, after.step)


def _causes(before: TurnChance, after: TurnChance, seat: int, players: Sequence[str]) -> list[str]:
    """The changes in the counts that did most for the player in `seat`. Getting the move is one."""
    gains: dict[str, float] = {}
    for turn in (before, after):
        mover = turn.counts[turn.seat]
        worth = log_odds(mover, mover)  # Against an equal side, only the move counts.
        if (turn.seat == seat) == (turn is after):
            cause = f"{players[after.seat]} is next to play"
            gains[cause] = gains.get(cause, 0) + worth
    for owner, player in enumerate(players):
        for name, scale in SCALES.items():
            old, new = getattr(before.counts[owner], name), getattr(after.counts[owner], name)
            gain = weights()[name] * (scale(new) - scale(old)) * (1 if owner == seat else -1)
            if gain > 0:
                gains[f"{player}'s {_COUNT_NAMES[name]} {old} → {new}"] = gain
    return sorted(gains, key=lambda cause: -gains[cause])[:_CAUSES_MAX]
