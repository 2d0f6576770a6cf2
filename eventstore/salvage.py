"""Getting what is whole out of a damaged store.

`copy_rows` is for a file that a bad disk has damaged or a copy has cut short. It keeps the store's history, with gaps
where rows are lost, which a backup can fill. `whole_batches` gives that history up, for a store with no gaps.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventstore.chain import link_of, well_typed
from eventstore.database import Database
from eventstore.errors import DamagedFileError

_APPEND_BYTES_MIN = 64  # Its two hashes in the ledger.
_NULLS = (None,) * 4  # for a table that has lost a column, whose rows are then ignored
_HEAD_FROM_LEDGER = """UPDATE head SET (position, seal) = (SELECT position, seal FROM ledger ORDER BY position DESC)
    WHERE position < (SELECT max(position) FROM ledger)"""
_STRAY_KEYS = "DELETE FROM keys WHERE stream NOT IN (SELECT stream FROM ledger UNION SELECT stream FROM batches)"


def copy_rows(damaged: Database, empty: Database) -> None:
    """Copy every row that can be read. Whether they are right is for verification to say.

    Rows are asked for one by one, by position, so a bad page costs only its own rows, and a bad index nothing.
    """
    with empty.transaction("IMMEDIATE"):
        for position in range(1, _last_position(damaged) + 1):
            for table in ("batches", "ledger"):
                # The row's number is its position, and needs no column's name or type to be right.
                for row in _readable(damaged, f"SELECT * FROM {table} WHERE rowid = ?", position):
                    empty.rows(f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?, ?, ?)", position, *(*row, *_NULLS)[1:5])
        for row in _readable(damaged, "SELECT key, stream FROM keys"):
            empty.rows("INSERT OR IGNORE INTO keys VALUES (?, ?)", *row)
        with suppress(DamagedFileError):
            empty.rows("UPDATE head SET position = ?, seal = ?", *damaged.head())
        empty.rows(_HEAD_FROM_LEDGER)
        empty.rows(_STRAY_KEYS)


def salvage(damaged: Database, copy: Path) -> None:
    """`copy_rows` to a new file."""
    with closing(Database(copy)) as empty:
        copy_rows(damaged, empty)
        empty.rows("PRAGMA journal_mode = DELETE")  # One file, as any backup is.


@contextmanager
def salvaged(damaged: Database) -> Iterator[Path]:
    """A salvaged copy in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="prizelog-") as folder:
        salvage(damaged, copy := Path(folder, damaged.path.name))
        yield copy


def whole_batches(db: Database, may_have_gaps: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """The stream and bytes of each batch that matches its hash, in order. Most streams end at their first gap."""
    reached: dict[str, int] = {}
    for _, stream, version, link, data in db.paged("batches", "position"):
        if not well_typed(stream, version, data) or version <= (last := reached.get(stream, 0)):
            continue
        if version == last + 1 or may_have_gaps(stream):
            before = _links_of(db, stream, version - 1)
            if any(link == link_of(previous, stream, version, data) for previous in before):
                reached[stream] = version
                yield stream, data


def _links_of(db: Database, stream: str, version: int) -> Iterator[bytes]:
    """A batch's link stands in two tables, and either may have kept it."""
    if not version:
        yield b""
        return
    for table in ("batches", "ledger"):
        rows = db.rows(f"SELECT link FROM {table} WHERE stream = ? AND version = ?", stream, version)
        yield from (link for (link,) in rows if isinstance(link, bytes))


def _readable(db: Database, query: str, *parameters: object) -> list[Any]:
    with suppress(DamagedFileError):
        return db.rows(query, *parameters)
    return []


def _last_position(db: Database) -> int:
    """The highest that any table speaks of, if the file could hold so many."""
    most = sum(file.stat().st_size for file in (db.path, Path(f"{db.path}-wal")) if file.exists()) // _APPEND_BYTES_MIN
    queries = ("SELECT position FROM head", "SELECT max(rowid) FROM ledger")
    said = [row[0] for query in queries for row in _readable(db, query)]
    return min(most, max((position for position in said if isinstance(position, int)), default=most))
