"""The store's SQLite file: its tables, its locks, and plain words for why it cannot be used."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Literal

from eventstore.codec import FORMAT_VERSION
from eventstore.errors import StoreError

APPLICATION_ID = 0x50525A4C  # "PRZL"
BUSY_SECONDS_MAX = 30.0
_WAIT_MILLISECONDS = 50
_PAGE_ROWS = 500
_JOINED = nullcontext()

_TABLES = (
    """CREATE TABLE batches (
        position INTEGER PRIMARY KEY, stream TEXT NOT NULL, version INTEGER NOT NULL,
        link BLOB NOT NULL, data BLOB NOT NULL, UNIQUE (stream, version))""",
    """CREATE TABLE ledger (
        position INTEGER PRIMARY KEY, stream TEXT NOT NULL, version INTEGER NOT NULL,
        link BLOB NOT NULL, seal BLOB NOT NULL)""",
    "CREATE TABLE head (position INTEGER NOT NULL, seal BLOB NOT NULL)",
    "CREATE TABLE keys (key TEXT NOT NULL, stream TEXT NOT NULL, PRIMARY KEY (key, stream)) WITHOUT ROWID",
    "INSERT INTO head VALUES (0, x'')",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has kept it locked for too long",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_NOTADB: "it is not a prizelog store",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full",
}


class Database:
    """One connection, which makes the file on first use. One that this user cannot write is opened for reading.

    SQLite's errors come out of it as `StoreError`s that name the cause.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        read_only = read_only or (os.path.exists(path) and not _can_write_in_place(path))  # noqa: PTH110 (Path's may raise)
        try:
            target = _to_read(path) if read_only else path
            self.connection = sqlite3.connect(target, timeout=BUSY_SECONDS_MAX, isolation_level=None, uri=read_only)
        except sqlite3.DatabaseError as error:
            raise explained(error, path) from error
        try:
            self._set_up(read_only)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        """Run a statement to its end."""
        try:
            return self.connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise explained(error, self.path) from error

    def paged(self, table: str, order: str, where: str = "true", *parameters: object) -> Iterator[Any]:
        """A table's rows, page by page, since an open cursor lets the write-ahead log grow without end."""
        keys = len(order.split(", "))
        query = f"SELECT {order}, * FROM {table} WHERE {{}} {where} ORDER BY {order} LIMIT {_PAGE_ROWS}"
        beyond = f"({order}) > ({', '.join('?' * keys)}) AND"
        rows = self.rows(query.format(""), *parameters)
        while rows:
            yield from (row[keys:] for row in rows)
            rows = self.rows(query.format(beyond), *rows[-1][:keys], *parameters)

    def head(self) -> tuple[int, bytes]:
        """The position and the seal of the last append."""
        rows = self.rows("SELECT position, seal FROM head")
        return rows[0] if rows else (0, b"")

    def transaction(self, mode: Literal["DEFERRED", "IMMEDIATE"]) -> AbstractContextManager[None]:
        """Commit at the end, or roll back on any error. Inside another transaction, join it."""
        return _JOINED if self.connection.in_transaction else self._own_transaction(mode)

    @contextmanager
    def _own_transaction(self, mode: str) -> Iterator[None]:
        try:
            try:
                self._when_free(f"BEGIN {mode}")
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()
        except sqlite3.DatabaseError as error:
            raise explained(error, self.path) from error

    def _when_free(self, statement: str) -> None:
        """Wait for a lock in short spells. SQLite's own wait is deaf to Ctrl-C, and a change to WAL mode skips it."""
        deadline = time.monotonic() + BUSY_SECONDS_MAX
        self.rows(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
        try:
            while True:
                try:
                    self.connection.execute(statement)
                    return
                except sqlite3.DatabaseError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise explained(error, self.path) from error
                    time.sleep(0.001)
        finally:
            self.rows(f"PRAGMA busy_timeout = {BUSY_SECONDS_MAX * 1000:.0f}")

    def _set_up(self, read_only: bool) -> None:
        is_new = self._is_new()
        if is_new and read_only:
            raise StoreError(f"Cannot use the store {self.path}: it is empty, and read-only.")
        if not read_only:
            self._when_free("PRAGMA journal_mode = WAL")  # A backup that was put in the store's place lacks it.
            self.rows("PRAGMA synchronous = FULL")
        if is_new:
            with self.transaction("IMMEDIATE"):
                for statement in _TABLES if self._is_new() else ():  # Another process may have come first.
                    self.rows(statement)

    def _is_new(self) -> bool:
        """Check the file before anything is written to it, so that a foreign or newer one is left untouched."""
        [(application, version, tables)] = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if not tables:
            return True
        if application != APPLICATION_ID:
            raise StoreError(f"Cannot use the store {self.path}: it is not a prizelog store.")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"The store {self.path} has format version {version}, and this prizelog reads up to {FORMAT_VERSION}. "
                "Upgrade prizelog to open it."
            )
        return False


def explained(error: sqlite3.DatabaseError, path: Path) -> StoreError:
    return StoreError(f"Cannot use the store {path}: {_CAUSES.get(_code(error), error)}.")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def can_write(path: Path) -> bool:
    return os.access(path, os.W_OK)


def _can_write_in_place(path: Path) -> bool:
    return can_write(path) and can_write(path.parent)


def _to_read(path: Path) -> str:
    """SQLite cannot read in WAL mode without making files beside the store, unless told that nobody is writing."""
    # A network share's name must not become a host.
    uri = re.sub(r"^file://(?!/)", "file:////", path.absolute().as_uri())
    at_rest = not _can_write_in_place(path) and not Path(f"{path}-wal").exists()
    return f"{uri}?mode=ro&immutable={at_rest:d}"
