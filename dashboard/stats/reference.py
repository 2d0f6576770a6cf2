"""The tables' columns as Markdown. `python -m dashboard.stats.reference docs/sql.md` brings the manual up to date."""

import sys
from collections.abc import Iterable
from pathlib import Path

from dashboard.stats.tables import TABLES, Column, Origin, columns_of

_HEADING = "## Tables\n"


def describe(columns: Iterable[Column]) -> str:
    rows = (f"| `{column.name}` | {column.sql_type.lower()} | {column.about} |" for column in columns)
    return "\n".join(["| Column | Type | Holds |", "|---|---|---|", *rows])


def with_tables(page: str) -> str:
    """A page, with all that follows its heading for the tables written anew."""
    sections = [f"Every table begins with these columns.\n\n{describe(columns_of(Origin))}"]
    sections += [f"### `{table}`\n\n{row.__doc__}\n\n{describe(columns_of(row))}" for table, row in TABLES.items()]
    return page.partition(_HEADING)[0] + _HEADING + "".join(f"\n{section}\n" for section in sections)


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.write_text(with_tables(file.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
