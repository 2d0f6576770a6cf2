"""Applying recorded facts to a board.

The fold knows no rules, draws no random number and reads no clock or catalogue, so a match replays the same for ever.
It refuses only what cannot happen on a table, such as a card leaving a pile that does not hold it.
"""

from collections.abc import Iterator, Sequence

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.boards.board import Board, fresh_sides
from replay.boards.handlers import HANDLERS
from replay.boards.piles import MisfitError


class ReplayError(InputError):
    """An event cannot apply to the board before it."""

    def __init__(self, match: str, step: int, problem: str) -> None:
        super().__init__(match, step, problem)
        self.match, self.step, self.problem = match, step, problem

    def __str__(self) -> str:
        subject = f"Match {self.match}" if self.match else "The match"
        return f"{subject} cannot be replayed at step {self.step}: {self.problem}."


def start(event: MatchEvent | None, match: str = "") -> Board:
    """The board at step 0."""
    if not isinstance(event, e.MatchStarted):
        raise ReplayError(match, 0, "its first event is not match_started")
    if event.players[0] == event.players[1]:
        raise ReplayError(match, 0, "both players have the same name")
    newer = frozenset([card.name for card in event.cards if card.newer])
    sides = fresh_sides(event.players, event.deck_sizes or event.deck_size)
    return Board(sides, event.deck_size, line=event.line, newer_cards=newer)


def apply(board: Board, event: MatchEvent, match: str = "") -> None:
    """Change the board in place to the next step."""
    try:
        HANDLERS[type(event)](board, event)
    except MisfitError as error:
        raise _misfit(match, board.step + 1, event, error) from None
    board.step += 1
    board.line = event.line


def fold(events: Sequence[MatchEvent], match: str = "") -> Board:
    """The board after the last event."""
    board = start(events[0] if events else None, match)
    rest = iter(events[1:])
    try:  # This is `apply` without a call, or a count, for each event.
        for event in rest:
            HANDLERS[type(event)](board, event)
    except MisfitError as error:
        raise _misfit(match, len(events) - 1 - len(list(rest)), event, error) from None
    board.step, board.line = len(events) - 1, events[-1].line
    return board


def walk(events: Sequence[MatchEvent], match: str = "") -> Iterator[tuple[Board, MatchEvent]]:
    """Yield each event after the first with the board that it is about to change, which is one working board."""
    board = start(events[0] if events else None, match)
    for event in events[1:]:
        yield board, event
        apply(board, event, match)


def _misfit(match: str, step: int, event: MatchEvent, error: MisfitError) -> ReplayError:
    return ReplayError(match, step, f"in {event.__struct_config__.tag}, {error}")
