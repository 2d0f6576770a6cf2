"""Deleting matches for good, from the store and from the statistics' files."""

from collections.abc import Iterable

from dashboard.stats.event_projection import EventFolder, project_events
from dashboard.stats.parts import Folder
from dashboard.stats.projection import project
from replay import Library


def purge(library: Library, matches: Iterable[str]) -> list[str]:
    """As `Library.purge`, and then rewrite the fact tables that held the matches. Doing it again finishes a cut one."""
    purged = library.purge(matches)
    if Folder(library.home).path.exists():
        project(library)
    if EventFolder(library.home).path.exists():
        project_events(library)
    return purged
