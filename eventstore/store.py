"""Append-only streams of events, in one SQLite file.

A stream is a run of batches, and its version is their number. A ledger records every append, so that a lost batch or
stream shows. `eventstore.chain` has the hashes of both. A purge is the one deletion, and it leaves the ledger whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

from eventstore import codec
from eventstore.chain import PURGED, broken_link, link_of, seal_of, well_typed
from eventstore.codec import StoredEvent
from eventstore.database import Database
from eventstore.errors import DamagedFileError, DamagedStreamError, StoreError, VersionConflictError
from eventstore.verification import Damage, find_damage

__all__ = ["PURGED", "Batch", "EventStore"]


class Batch(NamedTuple):
    """The events of one append. `position` orders all the appends of a store."""

    position: int
    stream: str
    version: int
    events: list[StoredEvent]


class EventStore:
    """One connection to a store. Any number of processes may hold one; a thread needs its own."""

    def __init__(self, path: Path | str, *, read_only: bool = False) -> None:
        self.path = Path(path)
        self._db = Database(self.path, read_only=read_only)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    # Writing

    def transaction(self) -> AbstractContextManager[None]:
        """Let several appends share one commit. No other writer gets in between, and all or none are stored."""
        return self._db.transaction("IMMEDIATE")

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
            last, seal = self._db.head()
            row = (last + 1, stream, version + 1, link_of(previous, stream, version + 1, data))
            seal = seal_of(seal, *row)
            self._db.rows("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", *row, data)
            self._db.rows("INSERT INTO ledger VALUES (?, ?, ?, ?, ?)", *row, seal)
            self._db.rows("UPDATE head SET position = ?, seal = ?", last + 1, seal)
        return version + 1

    def index(self, stream: str, key: str) -> None:
        """Let `find` give this stream for this key."""
        with self.transaction():
            self._db.rows("INSERT OR IGNORE INTO keys VALUES (?, ?)", key, stream)

    def purge(self, streams: Iterable[str]) -> None:
        """Delete streams, and clear their bytes from the file and its write-ahead log. Call it outside a transaction.

        Earlier digests stay valid. If it is cut short, doing it again finishes it.
        """
        with self.transaction():
            for stream in streams:
                self._delete(stream)
        if not self._db.scrub():
            raise StoreError(
                f"Another program is reading the store {self.path}, so its write-ahead log may still hold what was "
                "purged. Purge it again when that program is done."
            )

    def rewrite(self, stream: str, batches: Iterable[Sequence[StoredEvent]]) -> None:
        """Put other batches in place of a stream's, in one commit. The ledger shows it as purged and begun again.

        The old bytes may stay in the file until the next `purge`.
        """
        with self.transaction():
            self._delete(stream)
            for events in batches:
                self.append(stream, events, None)

    def _delete(self, stream: str) -> None:
        if self._db.rows("SELECT 1 FROM batches WHERE stream = ? LIMIT 1", stream):
            self._db.rows("DELETE FROM batches WHERE stream = ?", stream)
            self._db.rows("DELETE FROM keys WHERE stream = ?", stream)
            self.append(PURGED + stream, [], None)

    # Reading

    def version(self, stream: str) -> int:
        return self._tip(stream)[0]

    def position(self) -> int:
        """The position of the last append."""
        return self._db.head()[0]

    def digest(self, position: int | None = None) -> str:
        """A hash of everything appended up to a position, by default the last. Empty if there is no such position."""
        rows = self._db.rows(
            "SELECT seal FROM ledger WHERE position = ?", self.position() if position is None else position
        )
        return rows[0][0].hex() if rows and isinstance(rows[0][0], bytes) else ""

    def position_of(self, digest: str) -> int | None:
        """The position at which the store had this digest, if it ever did. It means little unless `verify` passes."""
        rows = self._db.rows("SELECT position FROM ledger WHERE hex(seal) = ?", digest.upper())
        return rows[0][0] if rows else None

    def find(self, key: str) -> list[str]:
        query = "SELECT DISTINCT stream FROM keys JOIN batches USING (stream) WHERE key = ? ORDER BY stream"
        return [stream for (stream,) in self._db.rows(query, key)]

    def streams(self, prefix: str = "") -> list[str]:
        query = "SELECT DISTINCT stream FROM batches WHERE stream >= ? AND stream < ? ORDER BY stream"
        return [str(stream) for (stream,) in self._db.rows(query, *_range(prefix))]

    def read(self, stream: str, after_version: int = 0) -> list[Batch]:
        """A stream's batches, with their hashes checked. Raises `DamagedStreamError` if one is wrong."""
        query = "SELECT * FROM batches WHERE stream = ? AND version >= ? ORDER BY version"
        return _checked(self._rows_of(stream, query, after_version), after_version)

    def last_packed(self, stream: str) -> bytes | None:
        """A stream's last batch as `append_packed` took it, with its hash checked, or `None` if there is none."""
        rows = self._rows_of(stream, "SELECT * FROM batches WHERE stream = ? ORDER BY version DESC LIMIT 2")
        if not rows:
            return None
        _, _, version, _, data = rows[0]
        if type(version) is not int or version < 1:
            raise _lost_tip(stream)
        _check([row for row in rows[::-1] if row[2] in (version - 1, version)], version - 1)
        return bytes(data)

    def read_streams(
        self, prefix: str, damaged: Callable[[str], object] = lambda stream: None
    ) -> Iterator[list[Batch]]:
        """Each stream with this prefix, whole and in order of name. A damaged one's name goes to `damaged`."""
        for stream, rows in self._rows_by_stream(prefix):
            try:
                yield _checked(rows, 0) if rows else self.read(stream)
            except DamagedStreamError:
                damaged(stream)

    def _rows_by_stream(self, prefix: str) -> Iterator[tuple[str, list[Any]]]:
        """Many streams are read at once. From a bad page of the file on, only their names are, to be read singly."""
        rows, done = self._db.paged("batches", "stream, version", "stream >= ? AND stream < ?", *_range(prefix)), ""
        try:
            for stream, group in groupby(rows, key=lambda row: str(row[1])):
                yield stream, list(group)
                done = stream
        except DamagedFileError:
            yield from ((stream, []) for stream in self.streams(prefix) if stream > done)

    def read_all(self, after_position: int = 0) -> Iterator[Batch]:
        """Every batch past a position, in the order in which they were appended."""
        for position, stream, version in self.changes(after_position):
            yield from (batch for batch in self.read(stream, version - 1) if batch.position == position)

    def changes(self, after_position: int = 0) -> Iterator[tuple[int, str, int]]:
        """The position, stream and version of every append past a position, without reading the events."""
        return (row[:3] for row in self._db.paged("ledger", "position", "position > ?", after_position))

    def verify(self) -> list[Damage]:
        """Check every batch against its stream's chain and the ledger, and the ledger against its own chain."""
        return find_damage(self._db)

    def _rows_of(self, stream: str, query: str, *parameters: object) -> list[Any]:
        try:
            return self._db.rows(query, stream, *parameters)
        except DamagedFileError as error:
            raise DamagedStreamError(f"The stream {stream} is damaged: its part of the file cannot be read.") from error

    def _tip(self, stream: str) -> tuple[int, bytes]:
        """The version and the link of a stream's last batch."""
        rows = self._db.rows("SELECT version, link FROM batches WHERE stream = ? ORDER BY version DESC LIMIT 1", stream)
        if rows and not well_typed(stream, *rows[0]):
            raise _lost_tip(stream)
        return rows[0] if rows else (0, b"")


def _range(prefix: str) -> tuple[str, str]:
    return prefix, prefix + "\U0010ffff"


def _lost_tip(stream: str) -> DamagedStreamError:
    return DamagedStreamError(f"The stream {stream} is damaged: its last batch has lost its number or its hash.")


def _check(rows: Sequence[Any], after_version: int) -> None:
    if problem := broken_link(rows, after_version):
        raise DamagedStreamError(f"The stream {rows[0][1]} is damaged: {problem}.")


def _checked(rows: Sequence[Any], after_version: int) -> list[Batch]:
    _check(rows, after_version)
    return [
        Batch(position, stream, version, codec.unpack(data))
        for position, stream, version, _, data in rows
        if version > after_version
    ]
