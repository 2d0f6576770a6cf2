"""Copying a store that is in use, and putting back what a copy has and the store has lost."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from eventstore.chain import PURGED, seal_of, well_typed
from eventstore.database import Database, explained
from eventstore.errors import StoreError
from eventstore.salvage import copy_rows, salvage, salvaged, whole_batches
from eventstore.store import EventStore

_BATCH_AT = "SELECT * FROM batches WHERE position = ?"
_APPEND_AT = "SELECT * FROM ledger WHERE position = ?"
_PURGED_SINCE = "SELECT 1 FROM batches WHERE stream = ? AND position > ?"
_RIVAL = """SELECT 1 FROM batches JOIN ledger USING (position, stream, version, link)
    WHERE position != ? AND stream = ? AND version = ?"""


class CaughtUp(NamedTuple):
    """What `catch_up` did.

    position: The store and the copy have one history up to here. Past it, they differ.
    mended: The streams that were damaged, and have been put right.
    forked: The streams that lost their end and were then written to, so that the copy's end has no place in them.
    """

    position: int
    mended: set[str]
    forked: set[str]


def copy_store(store: Path, copy: Path) -> bool:
    """Write a store as it is at one moment to a new file, durably. Writers carry on meanwhile.

    Of a damaged file, it writes what can be read, and returns False.
    """
    with closing(Database(store, read_only=True)) as db:
        try:
            if sound := db.is_sound():
                db.connection.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy.absolute()),))
            else:
                salvage(db, copy)
        except sqlite3.DatabaseError as error:
            raise explained(error, copy) from error
    _wait_for_the_disk(copy)
    return sound


def enclose(copy: Path, files: Mapping[str, bytes]) -> None:
    """Keep some files in a copy, by their names. They are no part of the store, and no digest covers them."""
    try:
        # `Database` would turn on the write-ahead log, and a copy must stay one file.
        with closing(sqlite3.connect(copy)) as db, db:
            db.execute("DROP TABLE IF EXISTS enclosed")  # A store may itself have begun as a copy.
            if files:
                db.execute("CREATE TABLE enclosed (name BLOB PRIMARY KEY, content BLOB NOT NULL)")
                db.executemany("INSERT INTO enclosed VALUES (?, ?)", [(os.fsencode(n), files[n]) for n in files])
    except sqlite3.DatabaseError as error:
        raise explained(error, copy) from error


def enclosed(copy: Path) -> dict[str, bytes]:
    """The files that a copy keeps, if it has any that can be read."""
    with suppress(StoreError), closing(Database(copy, read_only=True)) as db:
        rows = db.rows("SELECT CAST(name AS BLOB), CAST(content AS BLOB) FROM enclosed")
        return {os.fsdecode(name): content for name, content in rows if name and content}
    return {}


def _wait_for_the_disk(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
            import fcntl

            with suppress(OSError):  # Some drives and network shares cannot do more.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def readable(store: Path) -> Iterator[Path]:
    """The store's file, or if that is damaged, a passing copy of what can be read of it."""
    with closing(Database(store, read_only=True)) as db, nullcontext(store) if db.is_sound() else salvaged(db) as file:
        yield file


def check_file(store: Path) -> None:
    """Raises `DamagedFileError` if the file is damaged, when writing to it could do more harm."""
    with closing(Database(store, read_only=True)) as db:
        if not db.is_sound():
            raise db.damaged()


def take_over(store: Path, copy: Path) -> bool:
    """Make an empty store the same as a copy, gaps and all. Return False if it is not empty."""
    with (
        closing(Database(copy, read_only=True)) as theirs,
        closing(Database(store)) as ours,
        ours.transaction("IMMEDIATE"),
    ):
        if empty := not ours.head()[0]:
            copy_rows(theirs, ours)
    return empty


def copy_whole_batches(store: Path, copy: Path, may_have_gaps: Callable[[str], bool]) -> None:
    """Write a sound store, with a history of its own, from the batches of a damaged one that match their hashes."""
    with closing(Database(store, read_only=True)) as db, EventStore(copy) as sound, sound.transaction():
        for stream, data in whole_batches(db, may_have_gaps):
            sound.append_packed(stream, data, None)


def catch_up(store: Path, copy: Path) -> CaughtUp:
    """Mend the history that a store shares with a sound copy, and if the copy only goes further, follow it.

    The ledger is copied as it is, so the copy's digests hold for the store. It is one commit, and deletes no append.
    """
    with (
        closing(Database(copy, read_only=True)) as theirs,
        closing(Database(store)) as ours,
        theirs.transaction("DEFERRED"),
        ours.transaction("IMMEDIATE"),
    ):
        shared, forked = _shared(ours, theirs), set[str]()
        mended = _copy_appends(ours, theirs, 0, shared, forked)
        purged = _purged_there(ours, theirs, shared)
        if shared == ours.head()[0] and all(_is_written_again(ours, theirs, stream) for stream in purged):
            for stream in purged:
                ours.rows("DELETE FROM batches WHERE stream = ?", stream)
            position, seal = theirs.head()
            _copy_appends(ours, theirs, shared, position, forked)
            ours.rows("UPDATE head SET position = ?, seal = ?", position, seal)
            shared = position
        for key, stream in theirs.paged("keys", "key, stream"):
            if _holds(ours, stream):
                ours.rows("INSERT OR IGNORE INTO keys VALUES (?, ?)", key, stream)
    return CaughtUp(shared, mended - forked, forked)


def _shared(ours: Database, theirs: Database) -> int:
    """The last position at which both had the same digest, though our ledger may have lost that very row.

    If it has, the head still holds the digest, or else the append that came next was sealed with it.
    """

    def their_seal(position: int) -> bytes | None:
        return next((row[4] for row in theirs.rows(_APPEND_AT, position)), None)

    position, seal = ours.head()
    if their_seal(position) == seal:
        return position
    latest_first = "SELECT * FROM ledger WHERE position <= ? ORDER BY position DESC"
    with closing(ours.connection.execute(latest_first, (theirs.head()[0] + 1,))) as appends:
        for position, *append, seal in appends:
            if their_seal(position) == seal:
                return int(position)
            before = their_seal(position - 1)
            if before and well_typed(*append) and seal == seal_of(before, position, *append):
                return int(position) - 1
    return 0


def _purged_there(ours: Database, theirs: Database, after: int) -> set[str]:
    """The streams that we hold, and that they have purged or rewritten past a position."""
    tombstones = theirs.rows("SELECT stream FROM ledger WHERE position > ? AND stream GLOB ?", after, f"{PURGED}*")
    return {stream for (tombstone,) in tombstones if _holds(ours, stream := tombstone.removeprefix(PURGED))}


def _is_written_again(ours: Database, theirs: Database, stream: str) -> bool:
    """Whether their stream begins with the very batches of ours, so that taking theirs loses nothing."""
    query = "SELECT version, link FROM batches WHERE stream = ? ORDER BY version"
    held = ours.rows(query, stream)
    return theirs.rows(query, stream)[: len(held)] == held


def _holds(db: Database, stream: str) -> bool:
    return bool(db.rows("SELECT 1 FROM batches WHERE stream = ? LIMIT 1", stream))


def _copy_appends(ours: Database, theirs: Database, after: int, last: int, forked: set[str]) -> set[str]:
    """Copy the rows that differ, but for what has been purged, and return their streams."""
    changed = set()
    for append in theirs.paged("ledger", "position", "position > ? AND position <= ?", after, last):
        position, stream = append[:2]
        if ours.rows(_APPEND_AT, position) != [append]:
            ours.rows("INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?)", *append)
            changed.add(stream)
        batch = theirs.rows(_BATCH_AT, position)
        if not batch or ours.rows(_BATCH_AT, position) == batch or ours.rows(_PURGED_SINCE, PURGED + stream, position):
            continue
        if stream in forked or ours.rows(_RIVAL, *append[:3]):
            forked.add(stream)
        else:
            ours.rows("INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?)", *batch[0])
            changed.add(stream)
    return changed
