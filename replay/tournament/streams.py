"""Loading a home's tournaments, and appending to them. Each is the stream `tournament/<id>`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeVar

from eventstore.codec import StoredEvent
from eventstore.errors import InputError
from eventstore.store import Batch
from eventstore.tournament import FilesImported, TournamentEvent
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.model import Tournament, apply, fold

PREFIX = "tournament/"


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=_Named)


def tournaments(
    library: Library, *, hidden: bool = False, damaged: Callable[[str], object] = lambda tournament: None
) -> list[Tournament]:
    """A home's tournaments, the last to have been imported first. With `hidden`, removed ones too.

    damaged: Is given the id of each tournament that is left out because it is damaged.
    """
    whole = library.store.read_streams(PREFIX, lambda stream: damaged(stream.removeprefix(PREFIX)))
    streams = sorted(whole, key=when_imported, reverse=True)
    found = map(folded, streams)
    return [tournament for tournament in found if hidden or in_view(library, tournament)]


def load_tournament(library: Library, name: str) -> Tournament:
    """A tournament by its id, its name, or a unique prefix of its id. Raises `InputError` if there is no one such."""
    if batches := library.store.read(PREFIX + name):
        return folded(batches)
    damaged: list[str] = []
    stored = tournaments(library, hidden=True, damaged=damaged.append)
    if damaged and not _called(stored, name):
        raise InputError(
            f"No tournament that can be read has the id {name!r}. Left out as damaged: {', '.join(damaged)}. "
            "`prizelog verify` says how."
        )
    return the_one_called(stored, name, "tournament")


def the_one_called(stored: Sequence[N], name: str, kind: str) -> N:
    """The tournament or season with this id, name or prefix of an id. Raises `InputError` unless there is just one."""
    found = _called(stored, name)
    if not found:
        raise InputError(f"No {kind} has the id {name!r}. `prizelog {kind} list` shows the ids.")
    if len(found) > 1:
        raise InputError(f"{name!r} may be any of these {kind}s: {', '.join(each.id for each in found)}.")
    return found[0]


def _called(stored: Sequence[N], name: str) -> list[N]:
    wanted = simplified(name)
    return (
        [each for each in stored if each.id == name]
        or [each for each in stored if wanted and simplified(each.name) == wanted]
        or [each for each in stored if wanted and simplified(each.id).startswith(wanted)]
    )


def events_of(library: Library, tournament: Tournament) -> list[list[StoredEvent]]:
    """Its events, in the batches in which they were appended."""
    return [batch.events for batch in library.store.read(PREFIX + tournament.id)]


def record(library: Library, tournament: Tournament, events: Sequence[TournamentEvent]) -> None:
    """Append events, if there are any, and bring the tournament up to date. Load it in the same transaction."""
    if events:
        library.store.append(PREFIX + tournament.id, events, None)
        for event in events:
            apply(tournament, event)


def folded(batches: list[Batch]) -> Tournament:
    """The tournament of a whole stream."""
    return fold(batches[0].stream.removeprefix(PREFIX), _events(batches))


def when_imported(batches: list[Batch]) -> tuple[float, int]:
    """The position alone would not do, since a purge may write a tournament anew."""
    first = next(_events(batches), None)
    return first.at.timestamp() if isinstance(first, FilesImported) else 0, batches[0].position


def _events(batches: list[Batch]) -> Iterator[StoredEvent]:
    return (event for batch in batches for event in batch.events)


def in_view(library: Library, tournament: Tournament) -> bool:
    """Whether it has not been removed. A sample goes when the sample matches do."""
    if tournament.settings.sample and tournament.logs:
        visible = (log.match in library and library.entry(log.match).visible for log in tournament.logs)
        return not tournament.settings.removed and any(visible)
    return not tournament.settings.removed
