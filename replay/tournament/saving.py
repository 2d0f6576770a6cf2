"""Storing a change to a tournament, as one entry of its history."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from eventstore.tournament import Action, FilesImported
from replay.home.library import Library
from replay.tournament.difference import events_between
from replay.tournament.forfeits import with_forfeits
from replay.tournament.model import Tournament
from replay.tournament.seating import link_matches
from replay.tournament.streams import load_tournament, record


def heading(action: Action, files: tuple[str, ...] = (), undoes: int = 0) -> FilesImported:
    """The first event of a change that is made now."""
    return FilesImported(files, datetime.now(UTC), action, undoes)


def save(library: Library, tournament: Tournament, wanted: Tournament, first: FilesImported) -> int:
    """Bring a tournament that was loaded in this transaction to the wanted state. Return how many events that took."""
    if events := events_between(tournament, wanted):
        before = tournament.copy()
        record(library, tournament, [first, *events])
        link_matches(library, tournament, before)
    return len(events)


@contextmanager
def ruling(library: Library, tournament_id: str) -> Iterator[Tournament]:
    """A copy of the tournament to change, which is then saved with no other writer in between."""
    with library.store.transaction():
        tournament = load_tournament(library, tournament_id)
        yield (wanted := tournament.copy())
        save(library, tournament, with_forfeits(wanted), heading("ruling"))


class _Rehearsed(Exception):
    pass


@contextmanager
def rehearsal(library: Library) -> Iterator[None]:
    """Keeps nothing that is stored within it, so that a change can be tried. Use it outside a transaction."""
    with suppress(_Rehearsed), library.store.transaction():
        yield
        raise _Rehearsed
