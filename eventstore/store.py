"""Append-only streams of events, in one SQLite file.

A stream is a run of batches, each linked to the one before by SHA-256; its version is their number.
A ledger, chained in the same way, records every append, so that a lost batch or stream shows.
A purge is the one deletion. It leaves the ledger whole, and adds a tombstone: an empty batch in `purged/<stream>`.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

from eventstore import codec, database
from eventstore.codec import StoredEvent
from eventstore.errors import DamagedStreamError, StoreError, VersionConflictError

# Long reads go page by page, since an open cursor lets the write-ahead log grow without end.
_PAGE_ROWS = 500
PURGED = "purged/"


class Batch(NamedTuple):
    """The events of one append. `position` orders all the appends of a store."""

    position: int
    stream: str
    version: int
    events: list[StoredEvent]


class Damage(NamedTuple):
    """Something wrong with a store. `stream` is empty if no one stream is to blame."""

    stream: str
    problem: str


def _link(previous: bytes, stream: str, version: int, data: bytes) -> bytes:
    return hashlib.sha256(b"%b%b\0%d\0%b" % (previous, stream.encode(), version, data)).digest()


def _seal(previous: bytes, position: int, stream: str, version: int, link: bytes) -> bytes:
    return _link(previous, stream, version, b"%d\0%b" % (position, link))


def _range(prefix: str) -> tuple[str, str]:
    return prefix, prefix + "\U0010ffff"


class EventStore:
    """One connection to a store. Any number of processes may hold one; a thread needs its own."""

    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self.path = Path(path)
        self._db = database.connect(self.path, read_only=read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    # Writing

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Let several appends share one commit. No other writer gets in between, and all or none are stored."""
        with database.explained(self.path), database.transaction(self._db, "IMMEDIATE"):
            yield

    def append(self, stream: str, events: Sequence[StoredEvent], expected_version: int | None) -> int:
        """Append one batch, durably, and return the stream's new version.

        `expected_version` is 0 for a new stream, and `None` to append whatever it is.
        Raises `VersionConflictError` if it is wrong, and `InputError` if an event is not valid.
        """
        return self.append_packed(stream, codec.pack(codec.encode(events)), expected_version)

    def append_packed(self, stream: str, data: bytes, expected_version: int | None) -> int:
        """Append a batch that has been through the codec already, perhaps in another process."""
        with self.transaction():
            version, previous = self._tip(stream)
            if expected_version not in (None, version):
                raise VersionConflictError(f"The stream {stream} is at version {version}, not {expected_version}.")
            last, seal = self._head()
            row = (last + 1, stream, version + 1, _link(previous, stream, version + 1, data))
            seal = _seal(seal, *row)
            self._db.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", (*row, data))
            self._db.execute("INSERT INTO ledger VALUES (?, ?, ?, ?, ?)", (*row, seal))
            self._db.execute("UPDATE head SET position = ?, seal = ?", (last + 1, seal))
        return version + 1

    def index(self, stream: str, key: str) -> None:
        """Let `find` give this stream for this key."""
        with self.transaction():
            self._db.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (key, stream))

    def purge(self, streams: Iterable[str]) -> None:
        """Delete streams, and clear their bytes from the file and its write-ahead log. Call it outside a transaction.

        Earlier digests stay valid. If it is cut short, doing it again finishes it.
        """
        with self.transaction():
            for stream in streams:
                if self._db.execute("DELETE FROM batches WHERE stream = ?", (stream,)).rowcount:
                    self._db.execute("DELETE FROM keys WHERE stream = ?", (stream,))
                    self.append(PURGED + stream, [], None)
        # Rows leave copies of themselves behind as pages split, so overwriting the deleted ones would not do.
        self._rows("VACUUM")
        if self._rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            raise StoreError(
                f"Another program is reading the store {self.path}, so its write-ahead log may still hold what was "
                "purged. Purge it again when that program is done."
            )

    # Reading

    def version(self, stream: str) -> int:
        return self._tip(stream)[0]

    def position(self) -> int:
        """The position of the last append."""
        return self._head()[0]

    def digest(self, position: int | None = None) -> str:
        """A hash of everything appended up to a position, by default the last. Empty if there is no such position."""
        rows = self._rows(
            "SELECT seal FROM ledger WHERE position = ?", self.position() if position is None else position
        )
        return str(rows[0][0].hex()) if rows else ""

    def position_of(self, digest: str) -> int | None:
        """The position at which the store had this digest, if it ever did. It means little unless `verify` passes."""
        rows = self._rows("SELECT position FROM ledger WHERE hex(seal) = ?", digest.upper())
        return rows[0][0] if rows else None

    def find(self, key: str) -> list[str]:
        return [stream for (stream,) in self._rows("SELECT stream FROM keys WHERE key = ? ORDER BY stream", key)]

    def streams(self, prefix: str = "") -> list[str]:
        query = "SELECT DISTINCT stream FROM batches WHERE stream >= ? AND stream < ? ORDER BY stream"
        return [stream for (stream,) in self._rows(query, *_range(prefix))]

    def read(self, stream: str, after_version: int = 0) -> list[Batch]:
        """A stream's batches, with their hashes checked. Raises `DamagedStreamError` if one is wrong."""
        rows = self._stream_rows(stream, after_version)
        return self._checked(rows, after_version)

    def read_streams(self, prefix: str) -> Iterator[list[Batch]]:
        """Each stream with this prefix, whole and in order of name. A damaged one is left out; `verify` names it."""
        rows = self._paged("batches", "stream, version", "stream >= ? AND stream < ?", *_range(prefix))
        for _, group in groupby(rows, key=lambda row: row[1]):
            try:
                yield self._checked(list(group), 0)
            except DamagedStreamError:
                continue

    def read_all(self, after_position: int = 0) -> Iterator[Batch]:
        """Every batch past a position, in the order in which they were appended."""
        for position, stream, version in self.changes(after_position):
            yield from (batch for batch in self.read(stream, version - 1) if batch.position == position)

    def changes(self, after_position: int = 0) -> Iterator[tuple[int, str, int]]:
        """The position, stream and version of every append past a position, without reading the events."""
        return (row[:3] for row in self._paged("ledger", "position", "position > ?", after_position))

    # Checking

    def verify(self) -> list[Damage]:
        """Check every batch against its stream's chain and the ledger, and the ledger against its own chain."""
        with database.explained(self.path), database.transaction(self._db, "DEFERRED"):
            found = [*self._verify_batches(), *self._verify_ledger()]
        return list(dict.fromkeys(Damage(str(stream), problem) for stream, problem in found))

    def _verify_batches(self) -> Iterator[Damage]:
        for stream, rows in groupby(self._paged("batches", "stream, version", "true"), key=lambda row: row[1]):
            if problem := _broken_link(list(rows), 0):
                yield Damage(stream, problem)
        unmatched = """SELECT a.stream, a.version FROM {} a LEFT JOIN {} b USING (position, stream, version, link)
            WHERE b.position IS NULL {} ORDER BY a.position"""
        unburied = "AND NOT EXISTS (SELECT 1 FROM batches WHERE stream = ? || a.stream AND position > a.position)"
        for stream, version in self._rows(unmatched.format("ledger", "batches", unburied), PURGED):
            yield Damage(stream, f"batch {version} is in the ledger, but is missing or was replaced")
        for stream, version in self._rows(unmatched.format("batches", "ledger", "")):
            yield Damage(stream, f"batch {version} is not in the ledger")

    def _verify_ledger(self) -> Iterator[Damage]:
        last, previous = 0, b""
        for position, stream, version, link, seal in self._paged("ledger", "position", "true"):
            if position != last + 1:
                yield Damage("", f"the ledger has lost positions {last + 1} to {position - 1}")
            elif not _well_typed(stream, version, link, previous) or seal != _seal(
                previous, position, stream, version, link
            ):
                yield Damage(stream, f"the ledger was changed at position {position}")
            last, previous = position, seal
        if (last, previous) != self._head():
            yield Damage("", f"the ledger ends at position {last}, but the last append was at {self.position()}")

    # SQL

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with database.explained(self.path):
            return self._db.execute(query, parameters).fetchall()

    def _paged(self, table: str, order: str, where: str, *parameters: object) -> Iterator[Any]:
        columns = order.split(", ")
        query = f"SELECT {order}, * FROM {table} WHERE {{}} {where} ORDER BY {order} LIMIT {_PAGE_ROWS}"
        beyond = f"({order}) > ({', '.join('?' * len(columns))}) AND"
        rows = self._rows(query.format(""), *parameters)
        while rows:
            yield from (row[len(columns) :] for row in rows)
            rows = self._rows(query.format(beyond), *rows[-1][: len(columns)], *parameters)

    def _head(self) -> tuple[int, bytes]:
        rows = self._rows("SELECT position, seal FROM head")
        return rows[0] if rows else (0, b"")

    def _tip(self, stream: str) -> tuple[int, bytes]:
        rows = self._rows("SELECT version, link FROM batches WHERE stream = ? ORDER BY version DESC LIMIT 1", stream)
        if rows and not _well_typed(stream, *rows[0]):
            raise DamagedStreamError(f"The stream {stream} is damaged: its last batch has lost its number or its hash.")
        return rows[0] if rows else (0, b"")

    def _stream_rows(self, stream: str, after_version: int) -> list[Any]:
        """The rows past a version, after the row of that version itself, whose link the next one hangs on."""
        return self._rows(
            "SELECT * FROM batches WHERE stream = ? AND version >= ? ORDER BY version", stream, after_version
        )

    def _checked(self, rows: Sequence[Any], after_version: int) -> list[Batch]:
        if problem := _broken_link(rows, after_version):
            raise DamagedStreamError(f"The stream {rows[0][1]} is damaged: {problem}.")
        return [
            Batch(position, stream, version, codec.unpack(data))
            for position, stream, version, _, data in rows
            if version > after_version
        ]


def _well_typed(stream: object, version: object, *blobs: object) -> bool:
    """SQLite lets a damaged column hold any type."""
    return isinstance(stream, str) and isinstance(version, int) and all(isinstance(blob, bytes) for blob in blobs)


def _broken_link(rows: Iterable[Any], after_version: int) -> str:
    """What is wrong with one stream's rows, if anything."""
    last, previous = after_version, b""
    for _, stream, version, link, data in rows:
        if version != after_version or not version:
            if version != last + 1:
                return f"batch {last + 1} is missing"
            if not _well_typed(stream, version, data, previous) or link != _link(previous, stream, version, data):
                return f"batch {version} does not match its hash"
        last, previous = version, link
    return ""
