"""Checking a whole store: each batch against its stream's chain and the ledger, and the ledger against its own."""

from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from eventstore.chain import PURGED, broken_link, seal_of, well_typed
from eventstore.database import FILE_DAMAGED, Database
from eventstore.salvage import salvaged

_MISSING = """SELECT l.stream, l.version FROM ledger l LEFT JOIN batches b USING (position, stream, version, link)
    WHERE b.position IS NULL
    AND NOT EXISTS (SELECT 1 FROM batches WHERE stream = ? || l.stream AND position > l.position)
    ORDER BY l.position"""
_UNRECORDED = """SELECT b.stream, b.version FROM batches b LEFT JOIN ledger l USING (position, stream, version, link)
    WHERE l.position IS NULL ORDER BY b.position"""
_INDEXED_ONLY = "SELECT DISTINCT stream FROM keys k WHERE NOT EXISTS (SELECT 1 FROM batches WHERE stream = k.stream)"


class Damage(NamedTuple):
    """Something wrong with a store. `stream` is empty if no one stream is to blame."""

    stream: str
    problem: str


def find_damage(db: Database) -> list[Damage]:
    if db.is_sound():
        return _in_rows(db)
    with salvaged(db) as copy, closing(Database(copy, read_only=True)) as rest:
        return [Damage("", FILE_DAMAGED), *_in_rows(rest)]


def _in_rows(db: Database) -> list[Damage]:
    with db.transaction("DEFERRED"):
        found = [*_in_streams(db), *_between_streams_and_ledger(db), *_in_ledger(db)]
        named = {stream for stream, _ in found}
        # The keys may still name what was cut from the ledger too.
        found += [Damage(stream, "it is missing") for (stream,) in db.rows(_INDEXED_ONLY) if stream not in named]
    return list(dict.fromkeys(Damage(str(stream), problem) for stream, problem in found))


def _in_streams(db: Database) -> Iterator[Damage]:
    for stream, rows in groupby(db.paged("batches", "stream, version"), key=lambda row: row[1]):
        if problem := broken_link(rows):
            yield Damage(stream, problem)


def _between_streams_and_ledger(db: Database) -> Iterator[Damage]:
    for stream, version in db.rows(_MISSING, PURGED):
        yield Damage(stream, f"batch {version} is in the ledger, but is missing or was replaced")
    for stream, version in db.rows(_UNRECORDED):
        yield Damage(stream, f"batch {version} is not in the ledger")


def _in_ledger(db: Database) -> Iterator[Damage]:
    last, previous = 0, b""
    for position, stream, version, link, seal in db.paged("ledger", "position"):
        append = (position, stream, version, link)
        if position != last + 1:
            yield Damage("", f"the ledger has lost positions {last + 1} to {position - 1}")
        elif not well_typed(stream, version, link, previous) or seal != seal_of(previous, *append):
            yield Damage(stream, f"the ledger was changed at position {position}")
        last, previous = position, seal
    if [(last, previous)] != (head := db.rows("SELECT position, seal FROM head") or [(0, b"")]):
        yield Damage("", f"the ledger ends at position {last}, but the last append was at {head[0][0]}")
