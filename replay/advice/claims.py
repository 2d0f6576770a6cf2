"""Checks a line that the solver calls sure, in every way that we can, before the review reports it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.advice.cautions import caution
from replay.advice.results import Line
from replay.advice.situations import Situation
from replay.boards.match import Match
from replay.engine.state import State
from replay.positions.opening import opening_events
from replay.positions.reading import read_position
from replay.positions.writing import write_position
from replay.rules import judge
from replay.solver.solving import Solution, is_sure, line_for
from replay.solver.wording import line_in_words

_CHECK_STEPS = 2_000


class Claim(NamedTuple):
    """A line, and a clause on what is wrong with it or with giving one, if anything is."""

    line: Line | None
    doubt: str = ""


def checked(situation: Situation, found: Solution) -> Claim:
    """A win is claimed only if it holds however the log's doubts are settled. Prize cards may come with a doubt."""
    if why_not := caution(situation, found.events, wins=found.wins):
        return Claim(None, why_not)
    prizes = None if found.wins else found.prizes
    holds = partial(is_sure, steps=max(2 * found.steps, _CHECK_STEPS), prizes=prizes)
    doubt = situation.weak_point(found.events, holds)
    if found.wins and (doubt := doubt or situation.weak_together(found.events, holds)):
        return Claim(None, doubt)
    with suppress(InputError):
        position = as_position(situation)
        again = line_for(position, max(4 * found.steps, _CHECK_STEPS), prizes=prizes)
        if again.events and (line := refereed(situation, position, again.events, branches=again.branches)):
            return Claim(line, doubt)
    return Claim(None, "a line that was found could not be confirmed")


def as_position(situation: Situation) -> State:
    """The state as it is read back from its text, which is what a player gets to try. Raises `InputError`."""
    state = situation.state
    position = read_position(write_position(state), "The position", find=situation.following.known.find_card)
    ours, read = (sorted(each.card.printing for each in table.in_play()) for table in (state, position))
    if ours != read:
        raise InputError("A position holds only real cards, and practice decks have invented ones under real names.")
    return position


def refereed(situation: Situation, position: State, events: Sequence[MatchEvent], *, branches: bool) -> Line | None:
    players, seat = situation.following.match.header.players, situation.seat
    opening = opening_events(position, (players[seat], players[1 - seat]))
    match = Match([*opening, *events])
    if judge(match).findings:
        return None
    return Line(match.header.position, list(match.events), len(opening), line_in_words(opening, events), branches)


def victims(events: Sequence[MatchEvent], seat: int) -> list[str]:
    """The Pokémon that the player in this seat Knocks Out."""
    return [event.name for event in events if isinstance(event, e.KnockedOut) and event.seat != seat]
