"""Copying a store that is in use, and putting back what a copy has and the store has lost."""

import os
import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from eventstore import database
from eventstore.store import PURGED

_BATCH_AT = "SELECT * FROM batches WHERE position = ?"
_APPEND_AT = "SELECT * FROM ledger WHERE position = ?"


class CaughtUp(NamedTuple):
    """position: The store now holds all that the copy does up to here. Past it, their histories differ.
    mended: The streams that were damaged, and have been put right.
    """

    position: int
    mended: set[str]


def copy_store(store: Path, copy: Path) -> None:
    """Write a store as it is at one moment to a new file, durably. Writers carry on meanwhile."""
    with closing(database.connect(store, read_only=True)) as db, database.explained(copy):
        db.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy.absolute()),))
    with copy.open("r+b") as file:
        os.fsync(file.fileno())


def catch_up(store: Path, copy: Path) -> CaughtUp:
    """Mend the history that a store shares with a sound copy, and if the copy only goes further, follow it.

    The ledger is copied as it is, so the copy's digests hold for the store. It is one commit, and deletes no stream.
    """
    with (
        closing(database.connect(copy, read_only=True)) as theirs,
        closing(database.connect(store)) as ours,
        database.explained(store),
        database.transaction(theirs, "DEFERRED"),
        database.transaction(ours, "IMMEDIATE"),
    ):
        head, their_head = _head(ours), _head(theirs)
        shared = _shared(ours, theirs)
        mended = _copy_appends(ours, theirs, 0, shared)
        if shared == head[0] and not _purges_ours(ours, theirs, shared):
            _copy_appends(ours, theirs, shared, their_head[0])
            ours.execute("UPDATE head SET position = ?, seal = ?", their_head)
            shared = their_head[0]
        ours.executemany(
            "INSERT OR IGNORE INTO keys SELECT ?1, ?2 WHERE EXISTS (SELECT 1 FROM batches WHERE stream = ?2)",
            theirs.execute("SELECT key, stream FROM keys"),
        )
    return CaughtUp(shared, mended)


def _head(db: sqlite3.Connection) -> tuple[int, bytes]:
    return db.execute("SELECT position, seal FROM head").fetchone() or (0, b"")


def _shared(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> int:
    """The last position at which both had the same digest. The head counts, since the ledger's tail may be lost."""
    seals = "SELECT position, seal FROM ledger WHERE position <= ? ORDER BY position DESC"
    with closing(ours.execute(seals, (_head(theirs)[0],))) as earlier:
        for position, seal in chain([_head(ours)], earlier):
            if theirs.execute("SELECT 1 FROM ledger WHERE position = ? AND seal = ?", (position, seal)).fetchone():
                return int(position)
    return 0


def _purges_ours(ours: sqlite3.Connection, theirs: sqlite3.Connection, after: int) -> bool:
    tombstones = theirs.execute("SELECT stream FROM ledger WHERE position > ? AND stream GLOB ?", (after, f"{PURGED}*"))
    return any(_holds(ours, stream.removeprefix(PURGED)) for (stream,) in tombstones.fetchall())


def _holds(db: sqlite3.Connection, stream: str) -> bool:
    return bool(db.execute("SELECT 1 FROM batches WHERE stream = ? LIMIT 1", (stream,)).fetchone())


def _copy_appends(ours: sqlite3.Connection, theirs: sqlite3.Connection, after: int, last: int) -> set[str]:
    """Copy the rows that differ, but for what has been purged, and return their streams."""
    changed = set()
    for append in theirs.execute("SELECT * FROM ledger WHERE position > ? AND position <= ?", (after, last)):
        at, stream = append[:1], append[1]
        if ours.execute(_APPEND_AT, at).fetchone() != append:
            ours.execute("INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?)", append)
            changed.add(stream)
        batch = theirs.execute(_BATCH_AT, at).fetchone()
        if batch and ours.execute(_BATCH_AT, at).fetchone() != batch and not _holds(ours, PURGED + stream):
            ours.execute("INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?)", batch)
            changed.add(stream)
    return changed
