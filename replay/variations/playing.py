"""Plays on from a dealt table. An attempt is a seed and the user's answers, replayed from the start each time.

Nothing is therefore kept between two moves, and to undo one is to drop its answer.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import Count, Seat
from replay.engine.choices import Ask, Choice, Stopped
from replay.engine.game import Unanswered
from replay.engine.state import State
from replay.engine.turns import step
from replay.play.bots.strategy import Sensible
from replay.play.dice import Dice
from replay.variations.dealing import Dealt

_MOVES_MAX = 2000  # A whole match has some 300.


class Goal(Struct, frozen=True):
    """What a puzzle asks of the turn: a win, or else so many Prize cards."""

    wins: bool = False
    prizes: Count = 0


class Attempt(Struct, frozen=True, omit_defaults=True):
    """seat: The person's. By default it is the player to move.
    bot: The sensible bot plays the other seat. Otherwise the person plays both.
    moves: Every answer so far, the bot's too, each as its option's place.
    goal: With one, the attempt ends with the first turn.
    """

    seed: Count = 0
    seat: Seat | None = None
    bot: bool = True
    moves: Annotated[tuple[Count, ...], Meta(max_length=_MOVES_MAX)] = ()
    goal: Goal | None = None


class Stop(NamedTuple):
    """A question to the person, after so many moves and at this step of the line."""

    moves: int
    step: int


class Played(NamedTuple):
    """events: A match of its own, in which the line is `first` on.
    stops: The person's questions, the open one too.
    ask: The open question, or None if the attempt is over.
    before: The table before the action or other step that asks it.
    chosen: What the asked player has chosen in that step so far.
    """

    events: list[MatchEvent]
    first: int
    seat: int
    moves: tuple[int, ...]
    stops: list[Stop]
    ask: Ask | None
    before: State
    chosen: list[Choice | None]
    solved: bool | None


def play_on(dealt: Dealt, attempt: Attempt) -> Played:
    """Play the moves, and then the bot's, until the person has a choice. Raises `InputError` if a move does not fit."""
    state, events = dealt.state.copy(), list(dealt.opening)
    players = state.chooser = _Players(dealt.state, attempt, events)
    state.record, before, ask = events.append, dealt.state, None
    try:
        # Sudden Death needs a new set-up, which a deck with blank cards may never finish.
        while state.phase not in ("over", "setup") and not (attempt.goal and state.phase == "start"):
            before, players.chosen = state.copy(), []
            step(state)
    except Unanswered as stop:
        ask = stop.ask
    except RecursionError:
        raise InputError("A script of your own depends on itself, or sets itself off without end.") from None
    first = len(dealt.opening)
    solved = None if ask or not attempt.goal else _meets(attempt.goal, events[first:], dealt.state.seat)
    chosen = [choice for seat, choice in players.chosen if ask and seat == ask.seat]
    return Played(events, first, players.seat, tuple(players.moves), players.stops, ask, before, chosen, solved)


def _meets(goal: Goal, line: Sequence[MatchEvent], seat: int) -> bool:
    won = any(isinstance(event, e.MatchEnded) and event.winner == seat for event in line)
    taken = sum(event.count for event in line if isinstance(event, e.PrizesTaken) and event.seat == seat)
    return won or (not goal.wins and taken >= goal.prizes)


class _Players(Dice):
    def __init__(self, state: State, attempt: Attempt, events: Sequence[MatchEvent]) -> None:
        super().__init__(attempt.seed, [side.decklist for side in state.sides])
        self.seat = state.seat if attempt.seat is None else attempt.seat
        self.moves, self.stops, self.chosen = list[int](), list[Stop](), list[tuple[int, Choice | None]]()
        self._attempt, self._events, self._bot = attempt, events, Sensible()

    def choose(self, ask: Ask) -> Choice | None:
        ask = replace(ask, options=[each for each in ask.options if is_scripted(each)] or ask.options)
        made, is_persons = len(self.moves), ask.seat == self.seat or not self._attempt.bot
        if made >= _MOVES_MAX:
            raise Stopped(None, "turn_limit")
        if is_persons:
            self.stops.append(Stop(made, len(self._events) - 1))
        if made < len(self._attempt.moves):
            place = self._attempt.moves[made]
            if place >= len(ask.options):
                raise InputError("These moves do not fit the table. Start the line again.")
        elif is_persons:
            raise Unanswered(ask)
        else:
            place = ask.options.index(self._bot.choose(ask))
        self.moves.append(place)
        self.chosen.append((ask.seat, ask.options[place]))
        return ask.options[place]


def is_scripted(choice: Choice | None) -> bool:
    """An attack with no script would do its printed damage alone, which is not what its card says."""
    if choice is None or choice.verb not in ("attack", "copy", "play", "attach"):
        return True
    card = choice.card or (choice.pokemon and choice.pokemon.card)
    return not card or (choice.move.name if choice.move else card.name) not in card.unscripted
