"""Brings the fact tables up to date with the store, by replaying the matches that have changed."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import polars as pl

from dashboard.stats.facts import rows_of
from dashboard.stats.parts import Folder, Frames, Manifest
from dashboard.stats.tables import TABLES, Origin, Row, frame_of
from eventstore.errors import DamagedStreamError, InputError, StoreError
from replay import Entry, Library, Match
from replay.cards import Catalogue
from replay.cards.archetypes.profiles import shipped_stamp
from replay.home.library import match_of
from replay.parallel import map_chunks

CHECKPOINT_APPENDS = 10_000  # a new match is two or three appends
CHUNK_MATCHES = 250

Progress = Callable[[int, int], None]


class Projected(NamedTuple):
    """What a worker returns: the rows of its matches, and the problem with each that it had to leave out."""

    frames: Frames
    damaged: dict[str, str]


def project(
    library: Library,
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
    rebuild: bool = False,
    wait: bool = True,
) -> Manifest:
    """Bring a home's fact tables up to date, and return their manifest.

    executor: Shares the matches among workers, which open the home by its path.
    progress: Called with the store's appends that are done, and those that there were to do.
    wait: If another process is projecting, wait for it. Otherwise return the tables as far as they have got.
    """
    return project_into(Folder(library.home), library, executor, progress, rebuild=rebuild, wait=wait)


def project_into(
    folder: Folder,
    library: Library,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    rebuild: bool = False,
    wait: bool = True,
) -> Manifest:
    """As `project`, into a given folder."""
    manifest = _trusted(folder.manifest(), library)
    if not rebuild and _is_current(manifest, library):
        return manifest
    from filelock import FileLock, Timeout  # It loads asyncio, which a report need not wait for.

    try:
        folder.path.mkdir(exist_ok=True)
        with FileLock(folder.lock, timeout=-1 if wait else 0):
            try:
                return _catch_up(library, folder, Manifest() if rebuild else folder.manifest(), executor, progress)
            except (pl.exceptions.PolarsError, FileNotFoundError):  # a part was lost or damaged
                return _catch_up(library, folder, Manifest(), executor, progress)
    except Timeout:
        return manifest
    except (OSError, pl.exceptions.PolarsError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StoreError(f"Cannot write the statistics in {folder.path}: {cause}.") from error


def projected(library: Library) -> Manifest:
    """The manifest of the fact tables as they stand, which may be behind the store."""
    return _trusted(Folder(library.home).manifest(), library)


def backlog(library: Library) -> int:
    """How many of the store's appends the fact tables have yet to see."""
    seen = projected(library).position  # first, or a writer could take the tables past the position read here
    return library.store.position() - seen


def _trusted(manifest: Manifest, library: Library) -> Manifest:
    """The tables count as none if the store was swapped for another, or for an older copy."""
    return manifest if manifest.digest == library.store.digest(manifest.position) else Manifest()


def _is_current(manifest: Manifest, library: Library) -> bool:
    stamps = Catalogue.open(library.home).stamp, shipped_stamp()
    same_cards = not manifest.parts or (manifest.catalogue, manifest.archetypes) == stamps
    return same_cards and manifest.position == library.store.position()


def _catch_up(
    library: Library, folder: Folder, manifest: Manifest, executor: Executor | None, progress: Progress | None
) -> Manifest:
    from replay.tournament.archetypes import lessons_stamp  # Tables that are current should not wait for such imports.

    manifest = _trusted(manifest, library)
    start, goal = manifest.position, library.store.position()
    while True:
        appends = list(islice(library.store.changes(manifest.position), CHECKPOINT_APPENDS))
        reached = appends[-1][0] if appends else manifest.position
        changed = _changed(appends)
        old = {match for match, is_new in changed.items() if not is_new}
        catalogue = Catalogue.open(library.home).stamp
        lessons = lessons_stamp(library) if _may_have_learned(manifest, appends) else manifest.lessons
        new_names = (lessons, shipped_stamp()) != (manifest.lessons, manifest.archetypes)
        stale = _stale(folder, manifest, old, catalogue != manifest.catalogue, new_names)
        matches = list(dict.fromkeys([*changed, *stale]))
        chunks = [matches[at : at + CHUNK_MATCHES] for at in range(0, len(matches), CHUNK_MATCHES)] or [[]]
        results = []
        work = partial(project_matches, library.home.absolute(), last_key=reached)
        for done, [result] in enumerate(map_chunks(work, chunks, executor if chunks[1:] else None, chunk_size=1), 1):
            results.append(result)
            if progress:
                at = manifest.position + (reached - manifest.position) * done // len(chunks)
                progress(min(at, goal) - start, goal - start)
        frames = {table: pl.concat(result.frames[table] for result in results) for table in TABLES}
        folder.add(manifest, frames, stale.values())
        manifest.damaged = {match: problem for match, problem in manifest.damaged.items() if match not in changed}
        manifest.damaged |= {match: problem for result in results for match, problem in result.damaged.items()}
        manifest.position, manifest.digest, manifest.catalogue = reached, library.store.digest(reached), catalogue
        manifest.lessons, manifest.archetypes = lessons, shipped_stamp()
        folder.commit(manifest)
        if reached >= goal or not appends:
            return manifest


def _changed(appends: Iterable[tuple[int, str, int]]) -> dict[str, bool]:
    """Each match that some appends touch, and whether the first of them began it, so that no part can hold it yet."""
    changed: dict[str, bool] = {}
    for _, stream, version in appends:
        if match := match_of(stream):
            changed.setdefault(match, version == 1 and stream.startswith("match/"))
    return changed


def _may_have_learned(manifest: Manifest, appends: Iterable[tuple[int, str, int]]) -> bool:
    return not manifest.position or any(stream.startswith("tournament/") for _, stream, _ in appends)


def _stale(
    folder: Folder, manifest: Manifest, changed: set[str], new_catalogue: bool, new_names: bool
) -> dict[str, int]:
    """The keys of the projected matches that need it again. New matches alone cause no look into the old parts."""
    found: list[pl.LazyFrame] = []
    if manifest.parts and changed:
        touched = pl.col("match").is_in(changed) | pl.col("twin").is_in(changed)
        found.append(folder.scan(manifest.parts, "matches").filter(touched))
    if manifest.parts and new_catalogue:
        found.append(folder.scan(manifest.parts, "sides").filter("has_decklist"))
    if manifest.parts and (new_catalogue or new_names):
        found.append(folder.scan(manifest.parts, "sides").filter("deck_inferred"))
    return {match: key for rows in found for match, key in rows.select("match", "key").collect().iter_rows()}


def project_matches(home: Path, matches: Sequence[str], last_key: int) -> Projected:
    """The rows of those matches that are in view. One filed after `last_key` is left for the next checkpoint."""
    from replay.tournament.archetypes import namer_of

    origins: list[Row] = []
    rows: dict[str, list[Row]] = {table: [] for table in TABLES}
    owners: dict[str, list[int]] = {table: [] for table in TABLES}
    damaged = {}
    catalogue = Catalogue.open(home)
    with Library(home) as library:
        namer = cache(lambda: namer_of(library))
        for match in matches:
            try:
                entry = library.entry(match) if match in library else None
                if not entry or not entry.visible or entry.position > last_key:
                    continue
                found = rows_of(entry, _load(library, match), catalogue, namer)
                origins.append(Origin(entry.position, match, entry.origin, _counts(library, entry)))
            except (DamagedStreamError, InputError) as error:
                damaged[match] = str(error)
                continue
            for table, more in found.items():
                rows[table] += more
                owners[table] += [len(origins) - 1] * len(more)
    origin = frame_of(Origin, origins)
    frames = {
        table: origin[pl.Series(owners[table], dtype=pl.UInt32)].hstack(frame_of(row, rows[table]))
        for table, row in TABLES.items()
    }
    return Projected(frames, damaged)


def _load(library: Library, match: str) -> Match:
    """Tell a match whose events are gone, which is one match's damage, from a store that cannot be read."""
    if not library.store.version(f"match/{match}"):
        raise DamagedStreamError(f"The events of match {match} are missing from the store.")
    return library.load(match)


def _counts(library: Library, entry: Entry) -> bool:
    try:
        return library.counts(entry)
    except DamagedStreamError:  # the other log of the game is damaged, so this one stands for it
        return True
