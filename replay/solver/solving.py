"""Solving a position: the answer, and a short line that reaches it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from eventstore.events import MatchEvent
from replay.engine.choices import Choice
from replay.engine.game import Answers
from replay.engine.state import State
from replay.solver.attackers import Attacker
from replay.solver.prospects import Prospects
from replay.solver.search import ACTIONS_MAX, WIN, Breadth, OutOfSteps, Search, actions_at, at_least, places, prizes_in
from replay.solver.steps import Blind, after, ending, is_over, question_in

STEPS = 100_000
_SHORTENING_STEPS = 10_000


class _Pass(NamedTuple):
    """How cards are drawn, which actions are tried, the lengths of line, and its share of the steps that are left.

    by_attacker: Search once for each Pokémon that may attack, and only if the pass before ran out of steps.
    """

    answering: type[Answers]
    breadth: Breadth
    lengths: tuple[int, ...]
    share: float
    by_attacker: bool = False


# What is near at hand comes first, so that a search which runs out of steps has found it.
_PASSES = (
    _Pass(Blind, "hand", (1, 2, 3, 4, 5, 6, ACTIONS_MAX), 0.1),
    _Pass(Blind, "hand", (ACTIONS_MAX,), 0.4, by_attacker=True),
    _Pass(Blind, "likely", (1, 2, 3, 4, 5, ACTIONS_MAX), 0.5),
    _Pass(Blind, "all", (2, 3, ACTIONS_MAX), 1),
    _Pass(Answers, "likely", (2, 3, ACTIONS_MAX), 0.5),
    _Pass(Answers, "all", (ACTIONS_MAX,), 1),
)


class Solution(NamedTuple):
    """What is sure in one turn, whatever the coins, the order of the deck and the opponent's choices.

    events: One way in which the line goes, as the engine plays it. It is the winning one, if there is a win.
    branches: Chance or the opponent has a say in it, so that it can go in other ways too.
    complete: Every line was searched. Otherwise more may be sure.
    first: The line's first action, and the player's choices within it.
    steps: How many the search took.
    """

    prizes: int
    wins: bool
    events: list[MatchEvent]
    branches: bool
    complete: bool
    first: Sequence[Choice | None]
    steps: int


class _Proof(NamedTuple):
    """A search that has proved some goals sure within so many actions."""

    search: Search
    goals: int
    actions: int


def solve(state: State, steps: int = STEPS, *, beyond: int = 0) -> Solution:
    """Search a state that is in its player's turn. The bound is a count of steps, so any machine gets one answer.

    beyond: Look only for a win, or for more Prize cards than this. If there is neither, the answer has none.
    """
    wanted = WIN | (at_least(len(state.sides[state.seat].prizes)) & ~at_least(beyond))
    return _solution(state, wanted, steps)


def line_for(state: State, steps: int, *, prizes: int | None = None) -> Solution:
    """Look only for so many Prize cards, or else for a win."""
    return _solution(state, WIN if prizes is None else 1 << prizes, steps)


def _solution(state: State, wanted: int, steps: int) -> Solution:
    sure, proof, complete, left = _search(state, wanted, steps)
    line = _shortest_line(state, proof, min(steps, _SHORTENING_STEPS)) if proof else []
    events = [event for played in line for event in played.events]
    first, branches = line[0].choices if line else (), any(played.branches for played in line)
    return Solution(prizes_in(sure), bool(sure & WIN), events, branches, complete, first, steps - left)


def is_sure(state: State, steps: int, *, prizes: int | None = None) -> bool:
    """Whether so many Prize cards, or else a win, are found to be sure."""
    return bool(_search(state, WIN if prizes is None else 1 << prizes, steps)[0])


def _search(state: State, wanted: int, steps: int) -> tuple[int, _Proof | None, bool, int]:
    """The goals that are sure, the proof of the best, whether every line was searched, and the steps left."""
    sure, proof, complete = 0, None, False
    wanted &= Search(state, 0, Blind, "all").open_goals(state)
    if not wanted:
        return sure, proof, True, steps
    ran_out = False
    for answering, breadth, lengths, share, by_attacker in _PASSES:
        if by_attacker and not ran_out:
            continue
        attackers: Sequence[Attacker | None] = [None]
        if by_attacker:
            attackers = Prospects(state, uses_deck=False).attackers(prizes_in(sure) + 1)
        allowed = int(steps * share)
        for done, attacker in enumerate(attackers):
            search = Search(state, allowed // (len(attackers) - done), answering, breadth, attacker)
            given = search.steps
            sure, proof, ran_out = _deepen(search, state, lengths, wanted, sure, proof)
            complete = not ran_out and (sure == wanted or not (search.left_out or search.guessed))
            allowed, steps = allowed - (given - search.steps), steps - (given - search.steps)
            if sure == wanted or (not search.went_blind and (complete or breadth == "all")):
                return sure, proof, complete, steps
    return sure, proof, complete, steps


def _deepen(
    search: Search, state: State, lengths: Sequence[int], wanted: int, sure: int, proof: _Proof | None
) -> tuple[int, _Proof | None, bool]:
    """Try ever longer lines. Gives `sure` and `proof` as they then stand, and whether the steps ran out."""
    for actions in lengths:
        search.left_out = False
        try:
            found = search.goals(state, wanted & ~sure, actions)
        except OutOfSteps:
            return sure, proof, True
        if found and (found & WIN or not sure & WIN):
            proof = _Proof(search, found & WIN or 1 << prizes_in(found), actions)
        sure |= found
        if sure == wanted or not search.left_out:
            break
    return sure, proof, False


class _Played(NamedTuple):
    """One step of a line. `choices` are its action and the player's answers, and `branches` is as for `Solution`."""

    choices: list[Choice | None]
    events: list[MatchEvent]
    branches: bool


def _shortest_line(state: State, proof: _Proof, steps: int) -> list[_Played]:
    """The first line that a search finds may be full of idle plays, so it spends these steps on shorter ones."""
    search, goal, actions = proof
    search.steps = steps
    with suppress(OutOfSteps):
        while True:
            search.recalling = True
            line = list(_line(state, search, goal, actions))
            search.recalling, actions = False, sum(played.choices[0] is not None for played in line) - 1
            if not search.goals(state, goal, actions):
                break
    return line


def _line(state: State, search: Search, goal: int, actions: int) -> Iterator[_Played]:
    while not is_over(state):
        actions -= state.phase == "turn"
        options = actions_at(state) if state.phase == "turn" else [None]
        action = next(each for each in options if search.within(state, each, (), goal, actions))
        answers, choices, branches, events = tuple[int, ...](), [action], False, list[MatchEvent]()
        while ask := question_in(state, action, search.answering(answers, in_order=True)):
            order = places(ask, state.seat, len(answers))
            answers += (next(at for at in order if search.within(state, action, (*answers, at), goal, actions)),)
            choices += [ask.options[answers[-1]]] * (ask.seat == state.seat)
            branches = branches or (ask.seat != state.seat and ask.question != "promotion")
        state = after(state, action, search.answering(answers, in_order=True), events.append)
        yield _Played(choices, [*events, *ending(state)], branches)
