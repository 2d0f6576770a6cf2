"""Finding the decisions that lead the engine to a match's recorded events.

Most decisions are the next event itself. Some, such as "you may" or picking a Pokémon for later, show only in what
follows. So each step is tried on a copy, likeliest answers first, and tried again until its events agree.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.engine.choices import Ask, Choice, Stopped
from replay.engine.state import State
from replay.engine.turns import step
from replay.play import table
from replay.play.chance import Tape
from replay.play.dice import Dice
from replay.play.likely_options import GUESS, SURE, likely_options
from replay.play.table import CONCEDE, Deal

TRIES_MAX = 400  # Without getting any further. A step that can agree at all seldom needs 10.
_TRACELESS = ("yes", "pick", "number")  # What these decide may first show some turns later.


class Answer(NamedTuple):
    """The place of the option taken, when the next event was to be this `step`. Nothing spoke for a `guess`."""

    step: int
    place: int
    guess: bool = False


class Recovered(NamedTuple):
    """The engine gives the record's events before the step `agreed`. `whole` says that this is a finished match."""

    answers: list[Answer]
    agreed: int
    whole: bool


def recover(record: Sequence[MatchEvent], deal: Deal) -> Recovered:
    """The answers that keep longest to the record. Where it must be left, they are the nearest to what it says."""
    is_laid_out_alike = tuple(record[1 : 1 + len(deal.opening)]) == deal.opening
    return _Search(record, deal).run() if is_laid_out_alike else Recovered([], 1, False)


class _Checkpoint(NamedTuple):
    """The start of a step: the state, the next event, how many answers were given, and where the dice stood."""

    state: State
    step: int
    answered: int
    places: list[int]


class _Fork(NamedTuple):
    """Another answer to a question, which came after so many others. A `lasting` one is kept when its step agrees."""

    checkpoint: _Checkpoint
    answered: int
    answer: Answer
    lasting: bool


class _Parted(Exception):
    """This try has left the record."""


class _RecordEnds(Exception):
    """The match goes on, but its record does not."""


class _Search(Dice):
    def __init__(self, record: Sequence[MatchEvent], deal: Deal) -> None:
        super().__init__(deal.seed, deal.decklists, deal.shuffle)
        self._tapes = [Tape(stream.random) for stream in self.streams]
        for stream, tape in zip(self.streams, self._tapes, strict=True):
            stream.random = tape
        self._record, self._step, self._asked = record, 1 + len(deal.opening), 0
        self._answers: list[Answer] = []
        self._forks: list[_Fork] = []
        self._tried: set[Hashable] = set()
        self._checkpoint = self._mark(deal.first_state(self))

    def run(self) -> Recovered:
        best, tries = Recovered([], 0, False), 0
        while True:
            try:
                self._play_on()
                return Recovered(self._answers, self._step, self._step == len(self._record))
            except _RecordEnds:
                return Recovered(self._answers[: self._asked], self._step, False)
            except _Parted:
                tries += 1
            if self._step > best.agreed:
                best, tries = Recovered(self._without_guesses(), self._step, False), 0
            if not self._forks or tries > TRIES_MAX:
                return best
            fork = self._forks.pop()
            self._checkpoint, self._answers[fork.answered :] = fork.checkpoint, [fork.answer]

    def _without_guesses(self) -> list[Answer]:
        """A guess that led to no recorded event is no decision of the record's."""
        idle = (index for index, each in enumerate(self._answers) if each.guess and each.step == self._step)
        return self._answers[: next(idle, self._asked)]

    def _mark(self, state: State) -> _Checkpoint:
        return _Checkpoint(state.copy(), self._step, self._asked, [tape.place for tape in self._tapes])

    def _play_on(self) -> None:
        saved, self._step, self._asked, places = self._checkpoint
        for tape, place in zip(self._tapes, places, strict=True):
            tape.place = place
        state = saved.copy()
        state.record = self._compare
        while True:
            step(state)
            if state.phase == "over":
                return
            began = self._checkpoint
            if self._forks and self._step > began.step:  # The steps before this one have proved right.
                self._forks = [fork for fork in self._forks if fork.lasting or fork.checkpoint is began]
            if self._forks:
                self._stop_if_tried(state)
            self._checkpoint = self._mark(state)

    def _stop_if_tried(self, state: State) -> None:
        """Many answers make no difference at all. Tables with the same events can differ only in these things."""
        effects = tuple((each.cause, each.pokemon, each.waits_for) for each in state.effects)
        piles = tuple((*side.hand, *side.deck, *side.spent) for side in state.sides)
        places = tuple(tape.place for tape in self._tapes)
        key = self._step, state.phase, state.extra_turn, state.used, effects, piles, places
        if key in self._tried:
            raise _Parted
        self._tried.add(key)

    def _compare(self, event: MatchEvent) -> None:
        if self._step >= len(self._record):
            raise _RecordEnds
        if event != self._record[self._step]:
            raise _Parted
        self._step += 1

    def choose(self, ask: Ask) -> Choice | None:
        if self._step >= table.EVENT_LIMIT:
            raise Stopped(None, "turn_limit")
        if self._asked == len(self._answers):
            self._answers.append(self._likeliest(ask))
        place = self._answers[self._asked].place
        self._asked += 1
        if place == CONCEDE:
            raise Stopped(1 - ask.seat, "concession")
        return ask.options[place]

    def _likeliest(self, ask: Ask) -> Answer:
        """The answer to try first. The others become forks."""
        at = self._step
        if at >= len(self._record):
            raise _RecordEnds
        if self._record[at] == e.MatchEnded(1 - ask.seat, ("concession",)):
            return Answer(at, CONCEDE)
        ranked = likely_options(ask, self._record, at, self._answers[-1].place if self._answers else 0)
        if not ranked:
            raise _Parted
        first = ask.options[0]
        traceless = first is not None and first.verb in _TRACELESS and ask.question != "mulligan_bonus"
        for rank, place in reversed(ranked[1:]):
            answer = Answer(at, place, rank == GUESS)
            self._forks.append(_Fork(self._checkpoint, self._asked, answer, traceless or rank == SURE))
        return Answer(at, ranked[0][1], ranked[0][0] == GUESS)
