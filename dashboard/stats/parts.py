"""The fact tables on disk.

A part holds the matches in one range of keys, as one Parquet file for each table, and is never changed. The manifest
lists the parts and says how far into the store they reach. It is replaced in one step, after the files that it lists
are whole, so a kill at any point leaves at most some files that nobody reads.

The tables of tournaments are kept in the same way, in a folder of their own. Read "events" for "matches" there.
"""

import atexit
import contextlib
import shutil
import sys
import tempfile
import threading
import uuid
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import ClassVar

import msgspec
import polars as pl

from dashboard.stats.tables import TABLES, VERSION
from eventstore.database import can_write
from replay.files.replacing import move_into_place
from replay.home.library import all_read_only

PART_MATCHES_MIN = 500
PART_MATCHES_MAX = 40_000  # bounds what one correction, or one new match, can cause to be rewritten
_COPYING = threading.Lock()

Frames = dict[str, pl.DataFrame]


class Part(msgspec.Struct, frozen=True):
    """Holds the keys above the previous part's `last_key`, up to its own."""

    name: str
    last_key: int
    matches: int


class Manifest(msgspec.Struct):
    """position, digest: The store's last append that the parts reflect, and its digest then.
    catalogue: The stamp of the catalogue that decklists were read with.
    lessons, archetypes: The stamps of what named the matches' decks: the home's events, and the archetypes that ship.
    damaged: The problem with each match that had to be left out.
    samples, namer: For tournaments: the key of each sample, in view or not, and the stamp of the namer of their lists.
    """

    version: int = VERSION
    position: int = 0
    digest: str = ""
    catalogue: int = 0
    lessons: int = 0
    archetypes: int = 0
    parts: list[Part] = []
    damaged: dict[str, str] = {}
    samples: dict[str, int] = {}
    namer: str = ""


class Folder:
    """The folder of a home's fact tables. Anyone may read it; a writer holds `lock`.

    path: Where another process has them, for its worker to use.
    """

    name: ClassVar[str] = "stats"
    tables: ClassVar[Sequence[str]] = tuple(TABLES)  # The first has one row for each key.

    def __init__(self, home: Path, path: Path | None = None) -> None:
        self.path = path or _writable_tables(home, self.name)
        self.lock = self.path / "lock"
        self._manifest = self.path / "manifest.json"

    @property
    def version(self) -> int:
        return VERSION

    @property
    def part_sizes(self) -> tuple[int, int]:
        """The keys that a part should hold at least, and may hold at most."""
        return PART_MATCHES_MIN, PART_MATCHES_MAX

    def manifest(self) -> Manifest:
        """What is there now. Tables of another version, like a manifest that cannot be read, count as none."""
        try:
            manifest = msgspec.json.decode(self._manifest.read_bytes(), type=Manifest)
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError, UnicodeError):
            return Manifest(self.version)
        return manifest if manifest.version == self.version else Manifest(self.version)

    def files(self, parts: Sequence[Part], table: str) -> list[str]:
        return [str(self.path / f"{table}-{part.name}.parquet") for part in parts]

    def scan(self, parts: Sequence[Part], table: str) -> pl.LazyFrame:
        return pl.scan_parquet(self.files(parts, table), glob=False)

    def add(self, manifest: Manifest, frames: Frames, stale: Collection[int]) -> None:
        """Write parts that lack the `stale` keys and have these rows, and list them in the manifest."""
        parts, first = [], -sys.maxsize
        fresh = set(frames[self.tables[0]]["key"])
        least, most = self.part_sizes
        for part in manifest.parts:
            inside = [key for key in {*stale, *fresh} if first <= key <= part.last_key]
            if inside:
                mine = pl.col("key").is_in(inside)
                part = self._write(
                    part.last_key, [part], {table: frames[table].filter(mine) for table in self.tables}, inside
                )
            parts.append(part)
            first = part.last_key + 1
        if beyond := [key for key in fresh if key >= first]:
            joined: list[Part] = []
            size = len(beyond)
            # Like carries in a binary counter, this keeps the parts few at little cost for each new match.
            while parts and parts[-1].matches < max(2 * size, least):
                if size + parts[-1].matches > most:
                    break
                joined.insert(0, parts.pop())
                size += joined[0].matches
            new = {table: frames[table].filter(pl.col("key") >= first) for table in self.tables}
            parts.append(self._write(max(beyond), joined, new, []))
        manifest.parts = [part for part in parts if part.matches]

    def _write(self, last_key: int, old: Sequence[Part], new: Frames, dropped: Sequence[int]) -> Part:
        part = Part(uuid.uuid4().hex[:16], last_key, 0)
        for table in self.tables:
            kept = [self.scan(old, table).filter(~pl.col("key").is_in(dropped)).collect()] if old else []
            frame = pl.concat([*kept, new[table]]).sort("key", maintain_order=True)
            frame.write_parquet(self.files([part], table)[0], row_group_size=250_000)
            if table == self.tables[0]:
                part = Part(part.name, last_key, frame.height)
        return part

    def commit(self, manifest: Manifest) -> None:
        """Put the manifest in place, and delete the files that it does not list."""
        draft = self._manifest.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(manifest))
        move_into_place(draft, self._manifest)
        listed = {part.name for part in manifest.parts}
        for file in self.path.glob("*.parquet"):
            if file.stem.rpartition("-")[2] not in listed:
                with contextlib.suppress(OSError):  # Windows keeps a file that is being read; the next commit gets it
                    file.unlink()


def _writable_tables(home: Path, name: str) -> Path:
    tables = home.absolute() / name
    if not all_read_only() and can_write(tables if tables.is_dir() else home):
        return tables
    with _COPYING:  # or two threads would each make a copy
        return _stand_in(tables)


@cache
def _stand_in(tables: Path) -> Path:
    """A private copy of a read-only home's tables, which this process can bring up to date. It goes at exit."""
    copy = Path(tempfile.mkdtemp(prefix="prizelog-stats-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    with contextlib.suppress(OSError):  # What is not copied is worked out again.
        for file in [*tables.glob("*.parquet"), tables / "manifest.json"]:
            shutil.copyfile(file, copy / file.name)
    return copy
