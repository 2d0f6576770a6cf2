"""What the engine asks of a player. Each option is the event that choosing it records, so a match's events hold
all of its decisions."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec.structs import replace

from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.board import Board, Pile, Side, view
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
        self.board = self._seen(position.board, seat)
        self.cards, self.ruleset, self.boosts = position.cards, position.ruleset, position.boosts
        self.seat, self.question, self.options, self.picked, self.chance = seat, question, options, picked, chance

    _seen = staticmethod(view)


class Glance(Decision):
    """A trusted bot's decision. Its board shares what lies face up with the engine's, so it holds for this choice only.

    Of the hidden piles it has the player's own hand, and otherwise only the sizes.
    """

    __slots__ = ()

    @staticmethod
    def _seen(board: Board, seat: int) -> Board:
        if board.phase == "setup":  # Pokémon lie face down.
            return view(board, seat)
        first, second = board.sides
        return replace(board, sides=(_glimpse(first, seat == 0), _glimpse(second, seat == 1)))


def _glimpse(side: Side, own: bool) -> Side:
    hand, deck, prizes = side.hand if own else Pile(side.hand.count), Pile(side.deck.count), Pile(side.prizes.count)
    return Side(side.player, hand, deck, prizes, side.discard, side.lost_zone, side.active, side.bench)


class Bot(Protocol):
    """A player. One is made for each match."""

    def choose(self, decision: Decision) -> Option:
        """Return one of `decision.options`, or raise `Concession`."""


# These classes of bot, and not their subclasses, promise two things that spare the engine much work. They neither keep
# nor change a decision, so they get a `Glance`. They make every play that they want before they retreat or attack, so
# they are offered the plays first, with None for "no more".
TRUSTED_BOTS: set[type] = set()


class Concession(Exception):
    """A player gives up the match."""
