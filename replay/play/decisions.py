"""What a bot is asked. Each option is the event that choosing it records."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.board import Board, view
from replay.engine.cards import faces
from replay.engine.choices import Ask, Choice
from replay.engine.modifiers import at_work
from replay.play.cards import Card
from replay.play.chance import Stream
from replay.play.hiding import as_seen
from replay.play.position import Position
from replay.play.previews import preview
from replay.play.real_cards import RealCards

# None is to do nothing, or no more.
Option = MatchEvent | None
Question = Literal["toss", "turn_order", "prizes", "mulligan_bonus", "active", "bench", "action", "effect", "promotion"]


class Decision(Position):
    """A choice among legal options, with only what that player may know. `board` is their view, and theirs to keep.

    picked: Several cards are picked one at a time, and recorded as one event. These are picked so far.
    chance: This player's own random numbers.
    """

    __slots__ = ("_ask", "_offered", "chance", "options", "picked", "question", "seat")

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
        # A bot may make a decision of fewer options from the one that it was given, and pass that to another bot.
        self._state = getattr(position, "_state", None)
        self._ask: Ask | None = getattr(position, "_ask", None)
        self._offered: Sequence[Option] = getattr(position, "_offered", ())


class Bot(Protocol):
    """A player. One is made for each match."""

    def choose(self, decision: Decision) -> Option:
        """Return one of `decision.options`, or raise `Concession`."""


class Concession(Exception):
    """A player gives up the match."""


def decision_for(true: Ask, board: Board, practice_cards: Mapping[str, Card] | None, chance: Stream) -> Decision:
    """The engine's question as a bot gets it. A match of real decks has no `practice_cards`."""
    ask = as_seen(true)
    state, first = ask.state, ask.options[0]
    options = tuple([preview(ask, choice) for choice in ask.options])
    picked = (
        faces(ask.picked, "owner" if ask.question == "prizes" else "both") if first and first.verb == "move" else ()
    )
    lasting = at_work(state).get("deals", ()) if state.effects else ()
    boosts = tuple((each.size(use), use.cause) for each, use in lasting if not use.pokemon and use.kind != "stadium")
    position = Position(board, practice_cards or RealCards(state, ask.seat), state.rules, boosts)
    decision = Decision(position, ask.seat, ask.question, options, picked, chance)  # type: ignore[arg-type]
    decision._state, decision._ask, decision._offered = state, ask, options
    return decision


def place_of(option: object, options: Sequence[Option]) -> int | None:
    """Where an option stands. Two cards of one name can give equal events, so the very object comes first."""
    same = next((index for index, each in enumerate(options) if each is option), None)
    return options.index(option) if same is None and option in options else same


def question_behind(decision: Decision) -> Ask | None:
    """The engine's question, as its player may know it. A decision that was made by hand has none."""
    return decision._ask


def choice_behind(decision: Decision, option: Option) -> Choice | None:
    place = place_of(option, decision._offered)
    return decision._ask.options[place] if decision._ask and place is not None else None
