"""Solving a position: the answer, and a short line that reaches it."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.engine.choices import Choice
from replay.engine.game import Answers, Unanswered
from replay.engine.state import State
from replay.solver.search import ACTIONS_MAX, WIN, OutOfSteps, Search, actions_at, at_least, places, prizes_in
from replay.solver.steps import Blind, after, is_over

STEPS = 400_000
# Short lines come first, so that a search which runs out of steps has found what is near at hand.
_LENGTHS = (1, 2, 3, 4, 6, ACTIONS_MAX)
_SHORTENING_STEPS = 50_000
_SHORT = 12  # Actions. A line that was found among longer ones is first sought within so many.


class Solution(NamedTuple):
    """What is sure in one turn, whatever the coins, the order of the deck and the opponent's choices.

    events: One way in which the line goes, as the engine plays it. It is the winning one, if there is a win.
    branches: Chance or the opponent has a say in it, so that it can go in other ways too.
    complete: Every line was searched. Otherwise more may be sure.
    first: The line's first action, and the player's choices within it.
    """

    prizes: int
    wins: bool
    events: list[MatchEvent]
    branches: bool
    complete: bool
    first: Sequence[Choice | None] = ()


def solve(state: State, steps: int = STEPS) -> Solution:
    """Search a state that is in its player's turn. The bound is a count of steps, so any machine gets one answer."""
    wanted = WIN | at_least(len(state.sides[state.seat].prizes))
    sure, complete, best = 0, False, None
    for answering in (Blind, Answers):
        search, complete = Search(state, steps, answering), False
        with suppress(OutOfSteps):
            for actions in _LENGTHS:
                search.left_out = False
                if found := search.goals(state, wanted & ~sure, actions):
                    best = (search, found & WIN or found, actions) if found & WIN or not sure & WIN else best
                    sure |= found
                if sure == wanted or not search.left_out:
                    break
            complete = not search.left_out or sure == wanted
        steps = search.steps
        if sure == wanted or not search.went_blind:
            break
    events, branches, first = _line(state, *best) if best else ([], False, [])
    return Solution(prizes_in(sure), bool(sure & WIN), events, branches, complete, first)


def _line(state: State, search: Search, goals: int, actions: int) -> tuple[list[MatchEvent], bool, list[Choice | None]]:
    """The events of the shortest line that more steps can find, whether others had a say in it, and how it begins."""
    search.steps = _SHORTENING_STEPS
    with suppress(OutOfSteps):
        while actions > 1 and search.goals(state, goals, fewer := min(actions - 1, _SHORT)) == goals:
            actions = fewer
    search.steps = sys.maxsize  # It only goes down lines that it has proved.
    events: list[MatchEvent] = []
    branches, first = False, list[Choice | None]()
    while not is_over(state):
        actions -= state.phase == "turn"
        options = actions_at(state) if state.phase == "turn" else [None]
        action = next(each for each in options if search.within(state, each, (), goals, actions) == goals)
        answers, others_chose, ours = _answers(state, search, action, goals, actions)
        first = first or [action, *ours]
        branches = branches or others_chose
        state = after(state, action, search.answering(answers, in_order=True), events.append)
    if state.outcome and state.outcome.winner is not None:
        events.append(e.MatchEnded(state.outcome.winner, state.outcome.reasons))
    return events, branches, first


def _answers(
    state: State, search: Search, action: Choice | None, goals: int, actions: int
) -> tuple[tuple[int, ...], bool, list[Choice | None]]:
    """A step's answers, of which ours keep the goals sure."""
    answers: tuple[int, ...] = ()
    others_chose, ours = False, list[Choice | None]()
    while True:
        try:
            after(state, action, search.answering(answers, in_order=True))
        except Unanswered as stop:
            ask = stop.ask
        else:
            return answers, others_chose, ours
        if ask.seat == state.seat:  # To decline is tried first, as it is the least to do.
            order = sorted(range(len(ask.options)), key=lambda place: ask.options[place] is not None)
            keeping = (at for at in order if search.within(state, action, (*answers, at), goals, actions) == goals)
            answers += (next(keeping),)
            ours.append(ask.options[answers[-1]])
        else:
            answers += (next(places(ask, len(answers))),)
            others_chose = True
