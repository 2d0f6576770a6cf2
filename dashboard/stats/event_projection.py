"""Keeping the tables of tournaments up with the store, in parts, as `projection` does for matches."""

from collections.abc import Callable
from typing import TypeVar

import polars as pl

from dashboard.stats import event_tables
from dashboard.stats.event_tables import EVENT_TABLES
from dashboard.stats.parts import Folder, Manifest
from dashboard.stats.projection import Progress
from dashboard.stats.views import UnreadableTableError
from eventstore.errors import StoreError
from replay import Library
from replay.cards import Catalogue

T = TypeVar("T")
Files = dict[str, list[str]]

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
    # These are slow to import, and a report on tables that are current needs neither.
    from filelock import FileLock

    from dashboard.stats.event_counting import catch_up

    try:
        folder.path.mkdir(exist_ok=True)
        with FileLock(folder.lock):
            try:
                return catch_up(library, folder, empty if rebuild else _trusted(folder, library), progress)
            except (pl.exceptions.PolarsError, FileNotFoundError):  # a part was lost or damaged
                return catch_up(library, folder, Manifest(folder.version), progress)
    except (OSError, pl.exceptions.PolarsError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot write the metagame's tables in {folder.path}: {cause}.") from error


def _trusted(folder: Folder, library: Library) -> Manifest:
    """The tables count as none if the store was swapped for another, or the cards' names may have changed."""
    manifest = folder.manifest()
    same_store = manifest.digest == library.store.digest(manifest.position)
    same_cards = manifest.catalogue == Catalogue.open(library.home).stamp
    return manifest if same_store and same_cards else Manifest(folder.version)
