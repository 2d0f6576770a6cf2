"""Opening the store's SQLite file, and saying in plain words why it cannot be used."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventstore.codec import FORMAT_VERSION
from eventstore.errors import StoreError

APPLICATION_ID = 0x50525A4C  # "PRZL"
BUSY_SECONDS_MAX = 30.0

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
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def connect(path: Path) -> sqlite3.Connection:
    """Open the store, making it on first use."""
    with explained(path):
        db = sqlite3.connect(path, timeout=BUSY_SECONDS_MAX, isolation_level=None)
        try:
            if _is_new(db, path):
                _create(db, path)
            db.execute("PRAGMA synchronous = FULL")
        except BaseException:
            db.close()
            raise
    return db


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
    deadline = time.monotonic() + BUSY_SECONDS_MAX
    while True:  # when two processes make the store at once, this pragma ignores the busy time-out
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with transaction(db, "IMMEDIATE"):
        if _is_new(db, path):
            for statement in _TABLES:
                db.execute(statement)
