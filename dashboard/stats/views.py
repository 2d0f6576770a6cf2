"""The fact tables as SQL sees them."""

from collections.abc import Mapping

from dashboard.stats.filters import literal
from dashboard.stats.tables import columns


def view(table: str, files: str | None, merges: Mapping[str, str]) -> str:
    """The statement that defines a table, over the relation `files`, or empty if there is none."""
    if files is None:
        nulls = ", ".join(f'NULL::{column.sql_type} AS "{column.name}"' for column in columns(table))
        return f"CREATE VIEW {table} AS SELECT {nulls} WHERE false"
    renamed = ""
    if merges and table == "sides":
        cases = " ".join(f"WHEN {literal(name)} THEN {literal(to)}" for name, to in merges.items())
        decks = (f"CASE {column} {cases} ELSE {column} END AS {column}" for column in ("deck", "opponent_deck"))
        renamed = f"REPLACE ({', '.join(decks)})"
    return f"CREATE VIEW {table} AS SELECT * {renamed} FROM {files}"
