"""Builds a season and its history from the events of the stream `season/<id>`."""

from collections.abc import Callable, Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from eventstore.season import PlayersJoined, ResultParted, SeasonDescribed, SeasonEvent
from eventstore.store import Batch
from eventstore.tournament import FilesImported
from replay.home.library import Library
from replay.tournament.streams import the_one_called

PREFIX = "season/"

Ruling = PlayersJoined | ResultParted


class Season(Struct, frozen=True):
    """A season's rules, and the `rulings` that say who is who. It is out of view until its first change."""

    id: str
    rules: SeasonDescribed = SeasonDescribed("", removed=True)
    rulings: frozenset[Ruling] = frozenset()

    @property
    def name(self) -> str:
        return self.rules.name


class Step(Struct):
    """One change to a season. `undoes` is the number of the step that it took back, or 0."""

    number: int
    at: datetime
    undoes: int
    before: Season
    after: Season
    undone: bool = False


def seasons(
    library: Library, *, hidden: bool = False, damaged: Callable[[str], object] = lambda season: None
) -> list[Season]:
    """A home's seasons, the newest first.

    With `hidden`, removed ones too. `damaged` is given the ids of any left out.
    """
    whole = library.store.read_streams(PREFIX, lambda stream: damaged(stream.removeprefix(PREFIX)))
    found = (_steps(batches)[-1].after for batches in sorted(whole, key=lambda each: -each[0].position))
    return [season for season in found if hidden or not season.rules.removed]


def load_season(library: Library, name: str) -> Season:
    """A season by its id, its name, or a unique prefix of its id. Raises `InputError` if there is no one such."""
    if history := steps(library, name):
        return history[-1].after
    return the_one_called(seasons(library, hidden=True), name, "season")


def steps(library: Library, season_id: str) -> list[Step]:
    """The oldest first."""
    return _steps(library.store.read(PREFIX + season_id))


def _steps(batches: list[Batch]) -> list[Step]:
    found: list[Step] = []
    for batch in batches:
        before = after = found[-1].after if found else Season(batch.stream.removeprefix(PREFIX))
        first, *events = batch.events
        assert isinstance(first, FilesImported)
        for event in events:
            if isinstance(event, SeasonDescribed):
                after = replace(after, rules=event)
            elif isinstance(event, PlayersJoined | ResultParted):
                ruling = {replace(event, withdrawn=False)}
                after = replace(after, rulings=after.rulings - ruling if event.withdrawn else after.rulings | ruling)
        found.append(Step(len(found) + 1, first.at, first.undoes, before, after))
    for step in reversed(found):
        if 0 < step.undoes < step.number and not step.undone:
            found[step.undoes - 1].undone = True
    return found


def save(library: Library, stored: Season, wanted: Season, first: FilesImported) -> Season:
    """Store what differs, if anything, as one change, and return `wanted`. Load the season in the same transaction."""
    if events := list(_events_between(stored, wanted)):
        library.store.append(PREFIX + stored.id, [first, *events], None)
    return wanted


def _events_between(stored: Season, wanted: Season) -> Iterator[SeasonEvent]:
    if wanted.rules != stored.rules:
        yield wanted.rules
    yield from (replace(each, withdrawn=True) for each in sorted(stored.rulings - wanted.rulings, key=repr))
    yield from sorted(wanted.rulings - stored.rulings, key=repr)
