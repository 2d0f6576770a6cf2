"""Opening the store's SQLite file, and saying in plain words why it cannot be used."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventstore.codec import FORMAT_VERSION
from eventstore.errors import StoreError

APPLICATION_ID = 0x50525A4C  # "PRZL"
BUSY_SECONDS_MAX = 30.0
_WAIT_MILLISECONDS = 50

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


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into a `StoreError` that names the cause."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise StoreError(f"Cannot use the store {path}: {_CAUSES.get(_code(error), error)}.") from error


@contextmanager
def transaction(db: sqlite3.Connection, mode: str) -> Iterator[None]:
    """Commit at the end, or roll back on any error. Inside another transaction, join it."""
    if db.in_transaction:
        yield
        return
    try:
        _when_free(db, f"BEGIN {mode}")
        yield
        db.commit()
    finally:
        db.rollback()


def _when_free(db: sqlite3.Connection, statement: str) -> None:
    """Wait for a lock in short spells. SQLite's own wait is deaf to Ctrl-C, and a change to WAL mode skips it."""
    deadline = time.monotonic() + BUSY_SECONDS_MAX
    db.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
    try:
        while True:
            try:
                db.execute(statement)
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.001)
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS_MAX * 1000:.0f}")


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Open the store, making it on first use. One that this user cannot write is opened for reading."""
    read_only = read_only or (os.path.exists(path) and not (can_write(path) and can_write(path.parent)))  # noqa: PTH110 (Path's may raise)
    with explained(path):
        target = _to_read(path) if read_only else path
        db = sqlite3.connect(target, timeout=BUSY_SECONDS_MAX, isolation_level=None, uri=read_only)
        try:
            is_new = _is_new(db, path)
            if is_new and read_only:
                raise StoreError(f"Cannot use the store {path}: it is empty, and read-only.")
            if not read_only:
                _when_free(db, "PRAGMA journal_mode = WAL")  # A backup that was put in the store's place lacks it.
                db.execute("PRAGMA synchronous = FULL")
            if is_new:
                _create(db, path)
        except BaseException:
            db.close()
            raise
    return db


def can_write(path: Path) -> bool:
    return os.access(path, os.W_OK)


def _to_read(path: Path) -> str:
    """SQLite cannot read in WAL mode without making files beside the store, unless told that nobody is writing."""
    # A network share's name must not become a host.
    uri = re.sub(r"^file://(?!/)", "file:////", path.absolute().as_uri())
    at_rest = not (can_write(path) and can_write(path.parent)) and not Path(f"{path}-wal").exists()
    return f"{uri}?mode=ro&immutable={at_rest:d}"


def _is_new(db: sqlite3.Connection, path: Path) -> bool:
    """Check the file before anything is written to it, so that a foreign or newer one is left untouched."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        return True
    if application != APPLICATION_ID:
        raise StoreError(f"Cannot use the store {path}: it is not a prizelog store.")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"The store {path} has format version {version}, and this prizelog reads up to {FORMAT_VERSION}. "
            "Upgrade prizelog to open it."
        )
    return False


def _create(db: sqlite3.Connection, path: Path) -> None:
    with transaction(db, "IMMEDIATE"):
        if _is_new(db, path):
            for statement in _TABLES:
                db.execute(statement)
