"""The tables' columns as Markdown. `python -m dashboard.stats.reference docs/sql.md` brings the manual up to date."""

import sys
from collections.abc import Iterable
from pathlib import Path

from dashboard.stats.event_tables import EVENT_TABLES, EventOrigin
from dashboard.stats.tables import TABLES, Column, Origin, columns_of

_HEADING = "## Tables\n"


def describe(columns: Iterable[Column]) -> str:
    rows = (f"| `{column.name}` | {column.sql_type.lower()} | {column.about} |" for column in columns)
    return "\n".join(["| Column | Type | Holds |", "|---|---|---|", *rows])


def with_tables(page: str) -> str:
    """A page, with all that follows its heading for the tables written anew."""
    sections = []
    for kind, origin, tables in (("matches", Origin, TABLES), ("tournaments", EventOrigin, EVENT_TABLES)):
        heading = "" if tables is TABLES else f"## Tables of {kind}\n\n"
        sections.append(f"{heading}Every table of {kind} begins with these columns.\n\n{describe(columns_of(origin))}")
        sections += [f"### `{table}`\n\n{row.__doc__}\n\n{describe(columns_of(row))}" for table, row in tables.items()]
    return page.partition(_HEADING)[0] + _HEADING + "".join(f"\n{section}\n" for section in sections)


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.write_text(with_tables(file.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
