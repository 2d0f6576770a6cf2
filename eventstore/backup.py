"""Copying a store that is in use, and putting back what a copy has and the store has lost."""

import os
import sqlite3
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from eventstore.chain import PURGED
from eventstore.database import Database, explained

_BATCH_AT = "SELECT * FROM batches WHERE position = ?"
_APPEND_AT = "SELECT * FROM ledger WHERE position = ?"


class CaughtUp(NamedTuple):
    """What `catch_up` did.

    position: The store now holds all that the copy does up to here. Past it, their histories differ.
    mended: The streams that were damaged, and have been put right.
    """

    position: int
    mended: set[str]


def copy_store(store: Path, copy: Path) -> None:
    """Write a store as it is at one moment to a new file, durably. Writers carry on meanwhile."""
    with closing(Database(store, read_only=True)) as db:
        try:
            db.connection.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(copy.absolute()),))
        except sqlite3.DatabaseError as error:
            raise explained(error, copy) from error
    with copy.open("r+b") as file:
        os.fsync(file.fileno())


def catch_up(store: Path, copy: Path) -> CaughtUp:
    """Mend the history that a store shares with a sound copy, and if the copy only goes further, follow it.

    The ledger is copied as it is, so the copy's digests hold for the store. It is one commit, and deletes no stream.
    """
    with (
        closing(Database(copy, read_only=True)) as theirs,
        closing(Database(store)) as ours,
        theirs.transaction("DEFERRED"),
        ours.transaction("IMMEDIATE"),
    ):
        shared = _shared(ours, theirs)
        mended = _copy_appends(ours, theirs, 0, shared)
        if shared == ours.head()[0] and not _purges_ours(ours, theirs, shared):
            position, seal = theirs.head()
            _copy_appends(ours, theirs, shared, position)
            ours.rows("UPDATE head SET position = ?, seal = ?", position, seal)
            shared = position
        for key, stream in theirs.paged("keys", "key, stream"):
            if _holds(ours, stream):
                ours.rows("INSERT OR IGNORE INTO keys VALUES (?, ?)", key, stream)
    return CaughtUp(shared, mended)


def _shared(ours: Database, theirs: Database) -> int:
    """The last position at which both had the same digest. The head counts, since the ledger's tail may be lost."""
    seals = "SELECT position, seal FROM ledger WHERE position <= ? ORDER BY position DESC"
    with closing(ours.connection.execute(seals, (theirs.head()[0],))) as earlier:
        for position, seal in chain([ours.head()], earlier):
            if theirs.rows("SELECT 1 FROM ledger WHERE position = ? AND seal = ?", position, seal):
                return int(position)
    return 0


def _purges_ours(ours: Database, theirs: Database, after: int) -> bool:
    tombstones = theirs.rows("SELECT stream FROM ledger WHERE position > ? AND stream GLOB ?", after, f"{PURGED}*")
    return any(_holds(ours, stream.removeprefix(PURGED)) for (stream,) in tombstones)


def _holds(db: Database, stream: str) -> bool:
    return bool(db.rows("SELECT 1 FROM batches WHERE stream = ? LIMIT 1", stream))


def _copy_appends(ours: Database, theirs: Database, after: int, last: int) -> set[str]:
    """Copy the rows that differ, but for what has been purged, and return their streams."""
    changed = set()
    for append in theirs.paged("ledger", "position", "position > ? AND position <= ?", after, last):
        position, stream = append[:2]
        if ours.rows(_APPEND_AT, position) != [append]:
            ours.rows("INSERT OR REPLACE INTO ledger VALUES (?, ?, ?, ?, ?)", *append)
            changed.add(stream)
        batch = theirs.rows(_BATCH_AT, position)
        if batch and ours.rows(_BATCH_AT, position) != batch and not _holds(ours, PURGED + stream):
            ours.rows("INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?)", *batch[0])
            changed.add(stream)
    return changed
