"""The fact tables as SQL sees them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

import duckdb
import polars as pl

from dashboard.stats.counted_names import CountedNames
from dashboard.stats.event_tables import EVENT_TABLES, EventOrigin
from dashboard.stats.filters import literal
from dashboard.stats.tables import TABLES, Column, columns, columns_of

ALL_TABLES = TABLES | EVENT_TABLES
SIDE_OF = {"deck": "side", "opponent_deck": "xor(side, 1)"}


class UnreadableTableError(Exception):
    """A file of a fact table is gone or damaged."""


def columns_in(table: str) -> tuple[Column, ...]:
    """The columns of a table of matches or of tournaments."""
    return columns(table) if table in TABLES else columns_of(EventOrigin) + columns_of(EVENT_TABLES[table])


def view(table: str, files: str | None, merges: Mapping[str, str]) -> str:
    """The statement that defines a table, over the relation `files`, or empty if there is none."""
    if files is None:
        nulls = ", ".join(f'NULL::{column.sql_type} AS "{column.name}"' for column in columns_in(table))
        return f"CREATE VIEW {table} AS SELECT {nulls} WHERE false"
    renamed = ""
    if named := [column.name for column in columns_in(table) if column.name in SIDE_OF]:
        sides = merges.sides if table == "sides" and isinstance(merges, CountedNames) else {}
        decks = (f"{_counted_as(column, merges, sides)} AS {column}" for column in named)
        renamed = f"REPLACE ({', '.join(decks)})"
    return f"CREATE VIEW {table} AS SELECT * {renamed} FROM {files}"


def _counted_as(column: str, merges: Mapping[str, str], sides: Mapping[int, str]) -> str:
    by_name = defaultdict(list)
    for number, name in sides.items():
        by_name[name].append(number)
    cases = [f"WHEN {is_among(SIDE_OF[column], numbers)} THEN {literal(name)}" for name, numbers in by_name.items()]
    cases += [f"WHEN {column} = {literal(name)} THEN {literal(to)}" for name, to in merges.items()]
    return f"CASE {' '.join(cases)} ELSE {column} END" if cases else column


def is_among(side: str, numbers: Iterable[int]) -> str:
    """The SQL condition that a side is one of some real matches'. A long `IN` would become a join and reorder rows."""
    return f"(source != 'simulated' AND list_contains({sorted(numbers)}::BIGINT[], {side}))"


class Reader:
    """An in-memory DuckDB over one set of files, for prizelog's own queries."""

    def __init__(self, files: Mapping[str, list[str]], merges: Mapping[str, str]) -> None:
        self._db = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": ""})
        self._db.execute("SET enable_progress_bar = false; SET parquet_metadata_cache = true")
        self._undefined = {table: view(table, _parquet(paths), merges) for table, paths in files.items()}
        self._marked = ""

    def query(self, query: str, scope: str) -> pl.DataFrame:
        """Run a query that may read `scope`, a SELECT from `sides`, or test `in_scope(side)`."""
        try:
            for table in self._undefined.keys() & {"sides", *re.findall(r"\w+", f"{query} {scope}")}:
                self._db.execute(self._undefined.pop(table))
            if "in_scope(" in query and scope != self._marked:
                self._mark(scope)
            return pl.DataFrame(self._db.sql(f"WITH scope AS NOT MATERIALIZED ({scope}) FROM ({query})"))
        except (duckdb.IOException, duckdb.InvalidInputException, pl.exceptions.ComputeError) as error:
            raise UnreadableTableError(str(error)) from error

    def _mark(self, scope: str) -> None:
        """Keep the scope as one bit for each side. On a million matches, that is five times as fast as a join."""
        extent = "SELECT coalesce(min(side), 0), coalesce(max(side), 1), count(*) FROM sides"
        [(low, high, sides)] = self._db.sql(extent).fetchall()
        self._db.execute(f"SET VARIABLE bits = (SELECT bitstring_agg(side, {low}, {high}) FROM ({scope}))")
        [(chosen,)] = self._db.sql("SELECT bit_count(getvariable('bits')::BIT)").fetchall()
        # If no side is left out, a table's keys need not even be read.
        test = "true" if chosen == sides else f"get_bit(getvariable('bits'), (n - ({low}))::INT) = 1"
        self._db.execute(f"CREATE OR REPLACE MACRO in_scope(n) AS {test}")
        self._marked = scope


def _parquet(files: list[str]) -> str | None:
    # DuckDB reads a path as a pattern, and a home's name may hold brackets.
    paths = ", ".join(literal(re.sub(r"[][*?]", r"[\g<0>]", file)) for file in files)
    return f"read_parquet([{paths}], hive_partitioning = false)" if files else None
