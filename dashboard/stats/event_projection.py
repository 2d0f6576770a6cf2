"""Keeping the tables of tournaments up with the store, in parts, as `projection` does for matches.

An event's key is the position of its latest change, so a changed event leaves its old part and joins the last.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

import polars as pl
from filelock import FileLock

from dashboard.stats import event_tables
from dashboard.stats.event_tables import EVENT_TABLES, EventOrigin
from dashboard.stats.parts import Folder, Frames, Manifest
from dashboard.stats.projection import Progress
from dashboard.stats.tables import Row, frame_of
from dashboard.stats.views import UnreadableTableError
from eventstore.chain import PURGED
from eventstore.errors import DamagedStreamError, StoreError
from replay import Library
from replay.cards import Catalogue

if TYPE_CHECKING:
    from replay.tournament import Tournament

T = TypeVar("T")
Files = dict[str, list[str]]

CHECKPOINT_EVENTS = 50
_PREFIX = "tournament/"
_TRIES_MAX = 8


class EventFolder(Folder):
    name = "metagame"
    tables = tuple(EVENT_TABLES)

    @property
    def version(self) -> int:
        return event_tables.VERSION

    @property
    def part_sizes(self) -> tuple[int, int]:
        return 20, 200


class EventTables:
    """The files of a home's tables of tournaments, brought up to date."""

    def __init__(self, library: Library, progress: Progress | None = None, *, rebuild: bool = False) -> None:
        self._library, self._folder = library, EventFolder(library.home)
        self.manifest = project_events(library, progress, rebuild=rebuild)

    def reading(self, read: Callable[[Files], T]) -> T:
        """Call `read` with the files, and again if a writer has replaced them. Damaged ones are built anew."""
        for _ in range(_TRIES_MAX):
            try:
                return read({table: self._folder.files(self.manifest.parts, table) for table in EVENT_TABLES})
            except UnreadableTableError:
                if self._are_whole():  # The fault is in some other table that `read` reads.
                    raise
                replaced = self._folder.manifest().parts != self.manifest.parts
                self.manifest = project_events(self._library, rebuild=not replaced)
        raise StoreError(f"Cannot read the metagame's tables in {self._folder.path}.")

    def _are_whole(self) -> bool:
        try:
            for table in EVENT_TABLES:
                for part in self.manifest.parts:
                    self._folder.scan([part], table).collect()
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return False
        return True


def project_events(library: Library, progress: Progress | None = None, *, rebuild: bool = False) -> Manifest:
    """Bring a home's tables of tournaments up to date, and return their manifest. It is safe to kill.

    progress: Called with the events that are done, and those that there were to do.
    """
    folder = EventFolder(library.home)
    manifest, empty = _trusted(folder, library), Manifest(folder.version)
    if not rebuild and manifest.position == library.store.position():
        return manifest
    if not folder.path.exists() and not library.store.streams(_PREFIX):
        return empty
    try:
        folder.path.mkdir(exist_ok=True)
        with FileLock(folder.lock):
            try:
                return _catch_up(library, folder, empty if rebuild else _trusted(folder, library), progress)
            except (pl.exceptions.PolarsError, FileNotFoundError):  # a part was lost or damaged
                return _catch_up(library, folder, Manifest(folder.version), progress)
    except (OSError, pl.exceptions.PolarsError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot write the metagame's tables in {folder.path}: {cause}.") from error


def _trusted(folder: Folder, library: Library) -> Manifest:
    """The tables count as none if the store was swapped for another, or the cards' names may have changed."""
    manifest = folder.manifest()
    same_store = manifest.digest == library.store.digest(manifest.position)
    same_cards = manifest.catalogue == Catalogue.open(library.home).stamp
    return manifest if same_store and same_cards else Manifest(folder.version)


def _catch_up(library: Library, folder: Folder, manifest: Manifest, progress: Progress | None) -> Manifest:
    from dashboard.stats.event_facts import EventFacts

    goal, catalogue = library.store.position(), Catalogue.open(library.home)
    changed, facts = list(_changed(library, manifest, goal).items()), EventFacts(catalogue)
    manifest.catalogue = catalogue.stamp
    for start in range(0, len(changed) or 1, CHECKPOINT_EVENTS):
        chunk = dict(changed[start : start + CHECKPOINT_EVENTS])
        done = start + len(chunk)
        found = [
            (EventOrigin(key, event.id, "sample" if event.settings.sample else "own"), facts.rows_of(event, key))
            for event, key in _in_view(library, manifest, chunk)
        ]
        folder.add(manifest, frames_of(found), _keys_of(folder, manifest, list(chunk)))
        manifest.position = goal if done == len(changed) else changed[done - 1][1]
        manifest.digest = library.store.digest(manifest.position)
        folder.commit(manifest)
        if progress and changed:
            progress(done, len(changed))
    return manifest


def _changed(library: Library, manifest: Manifest, goal: int) -> dict[str, int]:
    """Each event that has changed, with the position of its latest change, in that order."""
    changed: dict[str, int] = {}
    for position, stream, _ in library.store.changes(manifest.position):
        if position <= goal and (name := stream.removeprefix(PURGED)).startswith(_PREFIX):
            changed.pop(event := name.removeprefix(_PREFIX), None)
            changed[event] = position
    return changed


def _in_view(library: Library, manifest: Manifest, keys: dict[str, int]) -> Iterator[tuple["Tournament", int]]:
    """Those of some events that are in view, with their keys. The damaged ones go in the manifest."""
    from replay.tournament.streams import in_view, load_tournament

    for name, key in keys.items():
        manifest.damaged.pop(name, None)
        try:
            event = load_tournament(library, name) if library.store.version(_PREFIX + name) else None
            if event and in_view(library, event):
                yield event, key
        except DamagedStreamError as error:
            manifest.damaged[name] = str(error)


def _keys_of(folder: Folder, manifest: Manifest, events: list[str]) -> list[int]:
    if not manifest.parts or not events:
        return []
    rows = folder.scan(manifest.parts, "events").filter(pl.col("event").is_in(events))
    return rows.select("key").collect()["key"].to_list()


def frames_of(events: Sequence[tuple[EventOrigin, dict[str, Sequence[Row]]]]) -> Frames:
    origins = frame_of(EventOrigin, [origin for origin, _ in events])
    frames = {}
    for table, kind in EVENT_TABLES.items():
        owners = pl.Series([at for at, (_, rows) in enumerate(events) for _ in rows[table]], dtype=pl.UInt32)
        frames[table] = origins[owners].hstack(frame_of(kind, [row for _, rows in events for row in rows[table]]))
    return frames
