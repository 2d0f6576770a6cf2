"""Taking the names of purged logs' files out of the tournaments that they were handed in for.

A file's name often holds its players' names. The rest of a tournament's record stays as it was.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from eventstore.codec import StoredEvent
from eventstore.store import EventStore
from eventstore.tournament import LogHandedIn


def without_file_names(events: Iterable[StoredEvent], of: Callable[[str], bool]) -> list[StoredEvent]:
    """The events, less the file's name of each log whose match's id passes the test `of`."""
    return [replace(each, file="") if type(each) is LogHandedIn and of(each.match) else each for each in events]


def forget_file_names(store: EventStore, matches: Iterable[str]) -> None:
    """Rewrite each tournament that names a file of these matches. The purge that follows clears the old bytes."""
    doomed = set(matches)
    with store.transaction():
        for batches in list(store.read_streams("tournament/")):
            old = [batch.events for batch in batches]
            if (new := [without_file_names(events, doomed.__contains__) for events in old]) != old:
                store.rewrite(batches[0].stream, new)
