"""A match, and its board at any step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from eventstore import codec
from eventstore.errors import InputError
from eventstore.events import MatchEvent, MatchStarted
from eventstore.records import NoteWritten
from replay.boards.board import Board
from replay.boards.fold import apply, fold, start


class Match:
    """A match's events, replayable in any order of steps. Step n is the board after event n, counted from 0.

    Every board that it hands out is the caller's own. An event that cannot apply raises `ReplayError`.
    """

    def __init__(self, events: Sequence[MatchEvent], match_id: str = "") -> None:
        self.id = match_id
        self.events = tuple(events)
        start(self.events[0] if self.events else None, match_id)

    def __len__(self) -> int:
        return len(self.events)

    @property
    def header(self) -> MatchStarted:
        first = self.events[0]
        assert isinstance(first, MatchStarted)
        return first

    @property
    def has_board(self) -> bool:
        return self.header.source != "scoresheet"

    def board(self, step: int = -1) -> Board:
        """The board after a step. A negative step counts from the end, so the default is the last."""
        return fold(self.events[: self._index(step) + 1], self.id)

    def boards(self) -> Iterator[Board]:
        """The board after each step, in order."""
        board = start(self.header, self.id)
        yield board.copy()
        for event in self.events[1:]:
            apply(board, event, self.id)
            yield board.copy()

    def note_at(self, step: int, note: str, text: str) -> NoteWritten:
        """A note on a step. It points at the source line where there is one, since a reimport renumbers the steps."""
        step = self._index(step)
        line = self.events[step].line
        earlier = step if line is None else sum(event.line == line for event in self.events[:step])
        return NoteWritten(note, text, line, earlier)

    def step_of(self, note: NoteWritten) -> int:
        """The step that a note points at today."""
        if note.line is None:
            return min(note.step, len(self) - 1)
        before = sum((event.line or 0) < note.line for event in self.events)
        on_line = sum(event.line == note.line for event in self.events)
        return max(before + min(note.step, on_line - 1), 0)

    def _index(self, step: int) -> int:
        if not -len(self) <= step < len(self):
            raise InputError(f"There is no step {step}: this match has steps 0 to {len(self) - 1}.")
        return step % len(self)


class PackedMatch(NamedTuple):
    """A match as the store keeps it, which is far cheaper to send to a worker than its events."""

    id: str
    data: bytes

    def unpack(self) -> Match:
        return Match(cast("list[MatchEvent]", codec.unpack(self.data)), self.id)
