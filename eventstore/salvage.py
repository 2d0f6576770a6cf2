"""Getting what can still be read out of a store's file that a bad disk has damaged, or a copy has cut short."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventstore.database import Database
from eventstore.errors import DamagedFileError

_APPEND_BYTES_MIN = 64  # Its two hashes in the ledger.


def salvage(damaged: Database, copy: Path) -> None:
    """Write every row that can be read to a new file. Whether they are right is for verification to say.

    Rows are asked for one by one, by position, so a bad page costs only its own rows, and a bad index nothing.
    """
    with closing(Database(copy)) as sound:
        with sound.transaction("IMMEDIATE"):
            for position in range(1, _last_position(damaged) + 1):
                for table in ("batches", "ledger"):
                    for row in _readable(damaged, f"SELECT * FROM {table} WHERE position = ?", position):
                        sound.rows(f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?, ?, ?)", *row)
            for row in _readable(damaged, "SELECT key, stream FROM keys"):
                sound.rows("INSERT OR IGNORE INTO keys VALUES (?, ?)", *row)
            for row in _readable(damaged, "SELECT position, seal FROM head"):
                sound.rows("UPDATE OR IGNORE head SET position = ?, seal = ?", *row)
        sound.rows("PRAGMA journal_mode = DELETE")  # One file, as any backup is.


@contextmanager
def salvaged(damaged: Database) -> Iterator[Path]:
    """A salvaged copy in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="prizelog-") as folder:
        salvage(damaged, copy := Path(folder, damaged.path.name))
        yield copy


def _readable(db: Database, query: str, *parameters: object) -> list[Any]:
    with suppress(DamagedFileError):
        return db.rows(query, *parameters)
    return []


def _last_position(db: Database) -> int:
    """The highest that any table speaks of, if the file could hold so many."""
    most = sum(file.stat().st_size for file in (db.path, Path(f"{db.path}-wal")) if file.exists()) // _APPEND_BYTES_MIN
    said = [row[0] for table in ("head", "ledger") for row in _readable(db, f"SELECT max(position) FROM {table}")]
    return min(most, max((position for position in said if isinstance(position, int)), default=most))
