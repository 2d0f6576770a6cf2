"""A match that stops at every choice, chance's too, and can be copied and resumed there.

The rules are ordinary functions that call a chooser, which is the fastest way to play a match through. To stop inside
a step, a game keeps the state from before that step and the answers given since, and runs the step again with one more.
A step has few choices and a copy takes microseconds, so that costs less than keeping a stack of half-done effects.
"""

from collections.abc import Sequence
from copy import copy

from eventstore.events import MatchEvent
from replay.engine.choices import Ask, Choice, Chooser
from replay.engine.state import State
from replay.engine.turns import step


class Unanswered(Exception):
    """A step has come to a question that has no answer yet."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class Answers(Chooser):
    """Gives the answers so far, each as its option's place, and stops the step at the first question beyond them."""

    def __init__(self, answers: Sequence[int], in_order: bool) -> None:
        self._answers, self.in_order = iter(answers), in_order

    def choose(self, ask: Ask) -> Choice | None:
        answer = next(self._answers, None)
        if answer is None:
            raise Unanswered(ask)
        return ask.options[answer]


class Game:
    """Plays on from a state that is between two steps.

        while ask := game.choices():
            game.apply(ask.options[0])

    state: The table at the present choice. Copies share it, so it is only to be read.
    events: What has happened since the start, if the game was asked to `record`.
    in_order: As for `Chooser`.
    """

    def __init__(self, state: State, *, record: bool = False, in_order: bool = True) -> None:
        self._before, self._record, self._in_order = state.copy(), record, in_order
        self._answers: tuple[int, ...] = ()
        self._events_before: tuple[MatchEvent, ...] = ()
        self._run()

    def choices(self) -> Ask | None:
        """What may happen next, and who decides. None once the match is over."""
        return self._ask

    def apply(self, choice: Choice | None) -> None:
        """Take one of the options that `choices` gives."""
        if self._ask is None or choice not in self._ask.options:
            raise ValueError(f"{choice!r} is not one of the options.")
        self._answers += (self._ask.options.index(choice),)
        self._run()

    def copy(self) -> "Game":
        return copy(self)

    def _run(self) -> None:
        self._ask: Ask | None = None
        self.state, self.events = self._before, self._events_before
        while self._before.phase != "over":
            state = self.state = self._before.copy()
            events: list[MatchEvent] = []
            state.chooser = Answers(self._answers, self._in_order)
            state.record = events.append if self._record else None
            try:
                step(state)
            except Unanswered as stop:
                self._ask = stop.ask
                return
            finally:
                self.events = (*self._events_before, *events)
            self._before, self._answers, self._events_before = state, (), self.events
