"""A search of one turn and its Checkup, in which chance and the opponent always do their worst.

Goals are bits of an integer: `WIN`, and `at_least(n)` for so many Prize cards. A choice of ours reaches the goals that
any of its options does, and any other choice those that all of its options do. Each looks only for goals that are still
open, and stops when none is.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from replay.engine.actions import legal_actions
from replay.engine.cards import UNKNOWN
from replay.engine.choices import Ask, Choice
from replay.engine.game import Answers, Unanswered
from replay.engine.state import State
from replay.solver.sameness import key_of
from replay.solver.steps import Blind, after, is_over

WIN = 1
ACTIONS_MAX = 40  # In one line. Only Abilities that can be used at will could make a longer one.
_ANY_LENGTH = ACTIONS_MAX + 1
_ANSWERS_MAX = 40  # In one step. Coins that are flipped until tails must stop somewhere.
# Attacks come first, so that what is there for the taking is secured before the search can run out of steps.
_ORDER = ("attack", "pass", "ability", "evolve", "attach", "play", "use_stadium", "retreat", "bench")


def at_least(prizes: int) -> int:
    """The goals of taking 1, 2 and so on up to this many Prize cards."""
    return (2 << prizes) - 2


def prizes_in(goals: int) -> int:
    return (goals >> 1).bit_length()


class OutOfSteps(Exception):
    """The search has played as many steps as it may."""


class _Known(NamedTuple):
    """Of one state: goals that are sure within so many actions, and goals that were sought within so many."""

    sure: int = 0
    sure_within: int = 0
    sought: int = 0
    sought_within: int = 0


class Search:
    """steps: How many more it may play. `left_out` says whether it has left any line for its length.

    answering: `Answers`, to go through every card that chance could give, or `Blind`.
    """

    def __init__(self, start: State, steps: int, answering: type[Answers]) -> None:
        self.seat, self.steps, self.left_out, self.answering = start.seat, steps, False, answering
        self.went_blind = False  # If not, a blind search was an exact one.
        self._taken = start.sides[start.seat].prizes_taken
        self._known: dict[Hashable, _Known] = {}

    def goals(self, state: State, wanted: int, actions: int) -> int:
        """Which of the wanted goals are sure from a state between two steps, within so many actions."""
        if is_over(state):
            return wanted & self.reached(state)
        if state.phase != "turn":
            return self.within(state, None, (), wanted, actions)
        if not actions:
            self.left_out = True
            return 0
        key = key_of(state)
        known = self._known.get(key) or _Known()
        sure = known.sure if known.sure_within <= actions else 0
        sought = known.sought & ~known.sure if known.sought_within >= actions else 0
        open_ = wanted & ~sure & ~sought
        cut = bool(wanted & sought) and known.sought_within < _ANY_LENGTH
        if open_:
            # This is noted first, since a line that comes back to this state has gained nothing.
            self._known[key] = known._replace(sought=open_, sought_within=_ANY_LENGTH)
            earlier, self.left_out = self.left_out, False
            try:
                sure |= self._by_any_action(state, open_, actions - 1)
            finally:
                self._known[key] = known
            within = actions if self.left_out or (sought and known.sought_within < _ANY_LENGTH) else _ANY_LENGTH
            found = (sure, actions) if sure & open_ else known[:2]
            self._known[key] = _Known(*found, (sought | open_) & ~sure, within)
            cut = cut or earlier
        self.left_out = self.left_out or cut
        return wanted & sure

    def _by_any_action(self, state: State, wanted: int, actions: int) -> int:
        sure = 0
        for action in actions_at(state):
            sure |= self.within(state, action, (), wanted & ~sure, actions)
            if sure == wanted:
                break
        return sure

    def within(self, before: State, action: Choice | None, answers: tuple[int, ...], wanted: int, actions: int) -> int:
        """The same, from inside a step, once these answers have been given."""
        if self.steps <= 0:
            raise OutOfSteps
        self.steps -= 1
        chooser = self.answering(answers, in_order=True)
        try:
            state = after(before, action, chooser)
        except Unanswered as stop:
            ask = stop.ask
        else:
            self.went_blind = self.went_blind or (isinstance(chooser, Blind) and chooser.has_hidden)
            return self.goals(state, wanted, actions)
        if ask.seat != self.seat:
            for place in places(ask, len(answers)):
                if not (wanted := self.within(before, action, (*answers, place), wanted, actions)):
                    break
            return wanted
        sure = 0
        for place in range(len(ask.options)):
            sure |= self.within(before, action, (*answers, place), wanted & ~sure, actions)
            if sure == wanted:
                break
        return sure

    def reached(self, state: State) -> int:
        """The goals that a finished turn has reached. One that loses the match has none."""
        winner = state.outcome.winner if state.outcome else None
        if winner == 1 - self.seat:
            return 0
        return at_least(state.sides[self.seat].prizes_taken - self._taken) | WIN * (winner == self.seat)


def actions_at(state: State) -> Sequence[Choice]:
    return sorted(legal_actions(state), key=lambda action: _ORDER.index(action.verb))


def places(ask: Ask, answered: int) -> Iterator[int]:
    """The options of chance or the opponent, with the likeliest to spoil a line first: tails, and unknown cards."""
    for place, option in sorted(enumerate(ask.options), key=lambda each: not _is_bad_luck(each[1])):
        if not (option and option.word == "heads" and answered >= _ANSWERS_MAX):
            yield place


def _is_bad_luck(option: Choice | None) -> bool:
    return option is not None and (option.word == "tails" or option.card is UNKNOWN)
