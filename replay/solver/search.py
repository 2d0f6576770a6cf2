"""A search of one turn and its Checkup, in which chance and the opponent always do their worst.

Goals are bits of an integer: `WIN`, and `at_least(n)` for so many Prize cards. A choice of ours reaches the goals that
any of its options does, and any other choice those that all of its options do. Each looks only for goals that are still
open, and stops when none is.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

from replay.engine.actions import PASS, legal_actions
from replay.engine.attacks import legal_attacks
from replay.engine.cards import UNKNOWN
from replay.engine.choices import Ask, Choice
from replay.engine.game import Answers, Unanswered
from replay.engine.state import State
from replay.solver.attackers import Attacker
from replay.solver.ceiling import Ceiling
from replay.solver.counters import places_for_counters
from replay.solver.prospects import Prospects
from replay.solver.state_keys import key_of
from replay.solver.steps import Blind, after, is_over

# Every action, those that look useful, or those of them that need no card of the deck.
Breadth = Literal["all", "likely", "hand"]

WIN = 1
ACTIONS_MAX = 40  # In one line. Only Abilities that can be used at will could make a longer one.
TOO_MANY_PRIZES = 61
_ANY_LENGTH = ACTIONS_MAX + 1
_ANSWERS_MAX = 40  # In one step. Coins that are flipped until tails must stop somewhere.
# Attacks come first, so that what is there for the taking is secured before the search can run out of steps.
_ORDER = ("attack", "pass", "evolve", "attach", "ability", "play", "use_stadium", "bench", "retreat")


def at_least(prizes: int) -> int:
    """The goals of taking 1, 2 and so on up to this many Prize cards."""
    return (2 << prizes) - 2


def prizes_in(goals: int) -> int:
    return (goals >> 1).bit_length()


class OutOfSteps(Exception):
    """The search has played as many steps as it may."""


class Search:
    """steps: How many more it may play.
    answering: `Answers`, to go through every card that chance could give, or `Blind`.
    breadth: Which actions it tries. What it finds is sure, whichever they are.
    attacker: Try only what builds this Pokémon up, which lets it reach long lines.

    `left_out` says whether it has left any line for its length, and `guessed` whether it has for a guess. Unless it
    `went_blind`, a blind search was an exact one. While it is `recalling`, it only goes by what it has proved.
    """

    def __init__(
        self, start: State, steps: int, answering: type[Answers], breadth: Breadth, attacker: Attacker | None = None
    ) -> None:
        self._attacker = attacker
        self.seat, self.steps, self.answering, self._breadth = start.seat, steps, answering, breadth
        self.left_out = self.guessed = self.went_blind = self.recalling = False
        self._taken = start.sides[start.seat].prizes_taken
        # By state, goals with a number of actions: those that are sure within so many, and those that are not.
        self._sure: dict[Hashable, list[tuple[int, int]]] = {}
        self._failed: dict[Hashable, list[tuple[int, int]]] = {}

    def goals(self, state: State, wanted: int, actions: int) -> int:
        """Which of the wanted goals are sure from a state between two steps, within so many actions."""
        if is_over(state):
            return wanted & self.reached(state)
        if state.phase != "turn":
            return self.within(state, None, (), wanted, actions)
        if not actions:
            self.left_out = True
            return 0
        key, sure = key_of(state), 0
        for goals, within in self._sure.get(key, ()):
            sure |= goals if within <= actions else 0
        open_, failed = wanted & ~sure, self._failed.setdefault(key, [])
        for goals, within in reversed(failed):
            if within >= actions and open_ & goals:
                open_, self.left_out = open_ & ~goals, self.left_out or within < _ANY_LENGTH
        if open_ and not self.recalling:
            failed.append((open_, _ANY_LENGTH))  # A line that comes back to this state has gained nothing.
            earlier, self.left_out = self.left_out, False
            try:
                found = self._by_any_action(state, open_, actions - 1)
            finally:
                failed.pop()
            failed.append((open_ & ~found, actions if self.left_out else _ANY_LENGTH))
            if found:
                self._sure.setdefault(key, []).append((found, actions))
            sure, self.left_out = sure | found, self.left_out or earlier
        return wanted & sure

    def _by_any_action(self, state: State, wanted: int, actions: int) -> int:
        sure = 0
        for action, open_ in self._worth_trying(state, wanted) if actions else self._endings(state, wanted):
            if open_ & ~sure:
                sure |= self.within(state, action, (), open_ & ~sure, actions)
            if sure == wanted:
                break
        return sure

    def _endings(self, state: State, wanted: int) -> Iterator[tuple[Choice, int]]:
        """As `_worth_trying`, for a line's last action."""
        self.left_out, prospects = True, Prospects(state)
        active = state.sides[self.seat].active
        attacks = (
            [Choice("attack", None, active, None, each) for each in legal_attacks(state, active)] if active else []
        )
        for action in (*attacks, PASS):
            most = prospects.ceiling_after(action)
            if most and (open_ := wanted & self._allowed(state, most)):
                yield action, open_

    def _worth_trying(self, state: State, wanted: int) -> Iterator[tuple[Choice, int]]:
        """The actions that may reach any of the wanted goals, each with those goals."""
        prospects = Prospects(state, uses_deck=self._breadth != "hand", attacker=self._attacker)
        side = state.sides[self.seat]
        taken = side.prizes_taken - self._taken
        enough = Ceiling(prizes_in(wanted) - taken, bool(wanted & WIN))
        self.guessed = self.guessed or self._breadth == "hand" or bool(self._attacker)
        if not (wanted := wanted & self._allowed(state, prospects.ceiling(enough))):
            return
        self.guessed = self._breadth != "all"
        fewest = next((n for n in range(1, wanted.bit_length()) if wanted >> n & 1), TOO_MANY_PRIZES)
        for action in prospects.useful(actions_at(state), fewest - taken, guessing=self.guessed):
            most = prospects.ceiling_after(action)
            if open_ := wanted & self._allowed(state, most) if most else wanted:
                yield action, open_

    def open_goals(self, state: State) -> int:
        """Those that are not ruled out without a search."""
        return self._allowed(state, Prospects(state).ceiling())

    def _allowed(self, state: State, most: Ceiling) -> int:
        """The goals that a ceiling leaves open."""
        side = state.sides[self.seat]
        return at_least(side.prizes_taken - self._taken + int(min(most.prizes, len(side.prizes)))) | WIN * most.wins

    def within(self, before: State, action: Choice | None, answers: tuple[int, ...], wanted: int, actions: int) -> int:
        """The same, from inside a step, once these answers have been given."""
        if self.steps <= 0 and not self.recalling:
            raise OutOfSteps
        self.steps -= not self.recalling
        chooser = self.answering(answers, in_order=True)
        try:
            state = after(before, action, chooser)
        except Unanswered as stop:
            ask = stop.ask
        else:
            self.went_blind = self.went_blind or (isinstance(chooser, Blind) and chooser.has_hidden)
            return self.goals(state, wanted, actions)
        if ask.seat != self.seat:
            for place in places(ask, self.seat, len(answers)):
                if not (wanted := self.within(before, action, (*answers, place), wanted, actions)):
                    break
            return wanted
        sure, tried = 0, places(ask, self.seat, len(answers))
        if self._attacker and not self.recalling:
            side = ask.state.sides[self.seat]
            tried = [at for at in tried if self._attacker.is_served_by(ask.options[at], side)] or tried
        for place in tried:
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


def places(ask: Ask, seat: int, answered: int) -> Sequence[int]:
    """The options to try. Those of chance or the opponent begin with the likeliest to spoil a line."""
    if ask.seat == seat:
        return places_for_counters(ask)
    options = sorted(enumerate(ask.options), key=lambda each: not _is_bad_luck(each[1]))
    return [at for at, option in options if not (option and option.word == "heads" and answered >= _ANSWERS_MAX)]


def _is_bad_luck(option: Choice | None) -> bool:
    return option is not None and (option.word == "tails" or option.card is UNKNOWN)
