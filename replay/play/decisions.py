"""What the engine asks of a player. Each option is the event that choosing it records, so a match's events hold
all of its decisions."""

from collections.abc import Sequence
from typing import Literal, Protocol

from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.board import view
from replay.play.chance import Stream
from replay.play.position import Position

# None is to do nothing, or no more.
Option = MatchEvent | None
Question = Literal["toss", "turn_order", "prizes", "mulligan_bonus", "active", "bench", "action", "effect", "promotion"]


class Decision(Position):
    """A choice among legal options, with only what that player may know. `board` is their view, and theirs to keep.

    picked: Several cards are picked one at a time, and recorded as one event. These are picked so far.
    chance: This player's own random numbers.
    """

    __slots__ = ("chance", "options", "picked", "question", "seat")

    def __init__(
        self,
        position: Position,
        seat: int,
        question: Question,
        options: Sequence[Option],
        picked: tuple[Face, ...],
        chance: Stream,
    ) -> None:
        super().__init__(view(position.board, seat), position.cards, position.ruleset, position.boosts)
        self.seat, self.question, self.options, self.picked, self.chance = seat, question, options, picked, chance


class Bot(Protocol):
    """A player. One is made for each match."""

    def choose(self, decision: Decision) -> Option:
        """Return one of `decision.options`, or raise `Concession`."""


class Concession(Exception):
    """A player gives up the match."""
