"""The store's SQLite file: its tables, its locks, and plain words for why it cannot be used."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Literal

from eventstore.codec import FORMAT_VERSION
from eventstore.errors import DamagedFileError, StoreError

APPLICATION_ID = 0x50525A4C  # "PRZL"
BUSY_SECONDS_MAX = 30.0
_WAIT_MILLISECONDS = 50
_PAGE_ROWS = 500
_LOG_PAGES = 8000  # 32 MB. In a large store, one bulk commit touches SQLite's usual 1,000.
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

_COLUMNS = """SELECT t.name, c.name, c.type, c.pk FROM sqlite_master t, pragma_table_info(t.name) c
    WHERE t.type = 'table'"""

FILE_DAMAGED = "the file is damaged. `prizelog --home NEW restore THIS_HOME` saves what is whole in a new home"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has kept it locked for too long",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, or its folder is read-only",
    sqlite3.SQLITE_NOTADB: "it is not a prizelog store",
    sqlite3.SQLITE_CORRUPT: FILE_DAMAGED,
    sqlite3.SQLITE_IOERR: "the disk reported an error, and may be full",
}
_READABLE_DESPITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CORRUPT)


class Database:
    """One connection, which makes the file on first use. SQLite's errors leave it as `StoreError`s that name the cause.

    A store that cannot be written is opened for reading, so that its matches can be got out: one that is read-only, on
    a full disk, or cut short.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._why_read_only: sqlite3.DatabaseError | None = None
        writable = not os.path.exists(path) or (can_write(path) and can_write(path.parent))  # noqa: PTH110 (Path's may raise)
        try:
            self._open(read_only or not writable, alone=not writable)
        except StoreError as error:
            cause = error.__cause__
            if not isinstance(cause, sqlite3.DatabaseError) or _code(cause) not in _READABLE_DESPITE:
                raise
            self._why_read_only = cause
            try:
                self._open(read_only=True, alone=_code(cause) != sqlite3.SQLITE_CORRUPT)
            except StoreError:
                raise error from cause

    def _open(self, read_only: bool, alone: bool) -> None:
        try:
            target = _to_read(self.path, alone) if read_only else self.path
            self.connection = sqlite3.connect(target, timeout=BUSY_SECONDS_MAX, isolation_level=None, uri=read_only)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error
        self.connection.text_factory = _text
        try:
            if self._why_read_only:
                self.rows("PRAGMA writable_schema = ON")  # Only then does SQLite read a file that was cut short.
            self._set_up(read_only)
        except BaseException:
            self.close()
            raise

    def _explained(self, error: sqlite3.DatabaseError) -> StoreError:
        return explained((_code(error) == sqlite3.SQLITE_READONLY and self._why_read_only) or error, self.path)

    def close(self) -> None:
        self.connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        """Run a statement to its end."""
        try:
            return self.connection.execute(query, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error
        except UnicodeDecodeError as error:  # SQLite's message quotes the damaged part.
            raise self.damaged() from error

    def paged(self, table: str, order: str, where: str = "true", *parameters: object) -> Iterator[Any]:
        """A table's rows, page by page, since an open cursor lets the write-ahead log grow without end."""
        keys = len(order.split(", "))
        query = f"SELECT {order}, * FROM {table} WHERE {{}} {where} ORDER BY {order} LIMIT {_PAGE_ROWS}"
        beyond = f"({order}) > ({', '.join('?' * keys)}) AND"
        rows, page_ends = self.rows(query.format(""), *parameters), set()
        while rows:
            if (end := rows[-1][:keys]) in page_ends:  # Rows that are out of order would go round for ever.
                raise self.damaged()
            page_ends.add(end)
            yield from (row[keys:] for row in rows)
            rows = self.rows(query.format(beyond), *end, *parameters)

    def head(self) -> tuple[int, bytes]:
        """The position and the seal of the last append."""
        position, seal = next(iter(self.rows("SELECT position, seal FROM head")), (0, b""))
        if type(position) is not int or type(seal) is not bytes:
            raise self.damaged()
        return position, seal

    def is_sound(self) -> bool:
        """Whether the file's pages and indexes are in order, whatever its rows say. It reads the whole file."""
        if self._why_read_only and _code(self._why_read_only) == sqlite3.SQLITE_CORRUPT:
            return False
        try:
            self.head()
            return _proper_columns() <= set(self.rows(_COLUMNS)) and self.rows("PRAGMA integrity_check(1)") == [("ok",)]
        except DamagedFileError:
            return False

    def damaged(self) -> DamagedFileError:
        return DamagedFileError(f"Cannot use the store {self.path}: {FILE_DAMAGED}.")

    def scrub(self) -> bool:
        """Clear deleted rows' bytes from the file and its write-ahead log. False if a reader holds on to the log."""
        # Rows leave copies of themselves behind as pages split, so overwriting the deleted ones would not do.
        self._when_free("VACUUM")
        return not self._when_free("PRAGMA wal_checkpoint(TRUNCATE)", lambda rows: not rows[0][0])[0][0]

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
            raise self._explained(error) from error

    def _when_free(self, statement: str, done: Callable[[list[Any]], bool] = lambda rows: True) -> list[Any]:
        """Wait for a lock in short spells. SQLite's own wait is deaf to Ctrl-C, and a change to WAL mode skips it."""
        deadline = time.monotonic() + BUSY_SECONDS_MAX
        self.rows(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
        try:
            while True:
                try:
                    if done(rows := self.connection.execute(statement).fetchall()) or time.monotonic() > deadline:
                        return rows
                except sqlite3.DatabaseError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise self._explained(error) from error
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
            self.rows("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves the data in the drive's cache.
            self.rows(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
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


def _proper_columns() -> set[Any]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(";".join(_TABLES))
        return set(model.execute(_COLUMNS))


def explained(error: sqlite3.DatabaseError, path: Path) -> StoreError:
    kind = DamagedFileError if _code(error) == sqlite3.SQLITE_CORRUPT else StoreError
    return kind(f"Cannot use the store {path}: {_CAUSES.get(_code(error), error)}.")


def _code(error: sqlite3.Error) -> int:
    if str(error).startswith(("no such table", "no such column")):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def can_write(path: Path) -> bool:
    return os.access(path, os.W_OK)


def _text(data: bytes) -> str:
    """A damaged name must not stop the rows beside it from being read."""
    return data.decode(errors="replace")


def _to_read(path: Path, alone: bool) -> str:
    """SQLite cannot read in WAL mode without making files beside the store, unless told that nobody is writing."""
    # A network share's name must not become a host.
    uri = re.sub(r"^file://(?!/)", "file:////", path.absolute().as_uri())
    log = Path(f"{path}-wal")
    return f"{uri}?mode=ro&immutable={alone and not (log.exists() and log.stat().st_size):d}"
