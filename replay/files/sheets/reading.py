"""The rows under a sheet's header.

    columns = {"round": ("rd", "round no"), "player": ("name",)}
    for row in read_sheet(data, columns, required=["player"]):
        row.whole_number("round"), row.get("player")

A title above the header, empty rows, a repeated header and unknown columns are passed over.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from eventstore.errors import InputError
from replay.files.sheets.grids import Grid, grids_of

# Each column's name, and the other spellings of its header. Case, accents, spaces and punctuation never matter.
Columns = Mapping[str, Sequence[str]]

ROWS_MAX = 200_000
_HEADER_ROW_MAX = 50
_FORMULA_ERRORS = {"#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#N/A", "#SPILL!"}


class SheetRow(NamedTuple):
    """One row's cells, by column. `place` is such as `Row 7`, as a spreadsheet numbers it."""

    place: str
    cells: dict[str, str]
    headers: dict[str, str]

    def get(self, column: str) -> str:
        """A cell's text, tidied. It is empty if the sheet has no such column."""
        return self.cells.get(column, "")

    def error(self, column: str, problem: str) -> InputError:
        header = self.headers.get(column, column.replace("_", " "))
        return InputError(f"{self.place}, column {header!r}: {problem}.")

    def whole_number(self, column: str, most: int = 1_000_000) -> int | None:
        """A cell such as `3`, `3.0`, `#3` or `R3`, or None if it is empty."""
        text = self.get(column)
        if re.fullmatch(r"\d[.\d]*[eE]\+?0?\d", text) and text.count(".") < 2:
            text = f"{float(text):.2f}"
        found = re.fullmatch(r"(?:[^\W\d]+\.? ?|[#+])?(\d{1,9})(?:[.,]0{1,2})?", text)
        if text and (not found or int(found[1]) > most):
            raise self.error(column, f"{text!r} is not a whole number from 0 to {most:,}")
        return int(found[1]) if found else None


def simplified(text: str) -> str:
    """Only the letters and digits, in lower case and without accents: how headers and keywords are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def has_header(data: bytes, columns: Columns, required: Collection[str]) -> bool:
    """Whether the data is a sheet with the required columns. It reads only the top."""
    try:
        grids = grids_of(data, _HEADER_ROW_MAX)
        return any(header.covers(required) for header in (_find_header(grid, columns) for grid in grids))
    except InputError:
        return False


def columns_in(data: bytes, columns: Columns) -> list[str]:
    """Those of the columns that the likeliest header names. It is empty if the data is not a sheet."""
    try:
        return list(
            max((_find_header(grid, columns).at for grid in grids_of(data, _HEADER_ROW_MAX)), key=len, default=())
        )
    except InputError:
        return []


def read_sheet(data: bytes, columns: Columns, required: Collection[str]) -> list[SheetRow]:
    """The rows under the header; of a workbook, those of every worksheet that has one.

    Raises `InputError` if there is no header with the required columns, or a row does not fit under it.
    """
    found = [(grid, _find_header(grid, columns)) for grid in grids_of(data, ROWS_MAX + 1)]
    found.sort(key=lambda pair: 0 if pair[0].name else -len(pair[1].at))
    usable = [(grid, header) for grid, header in found if header.covers(required)]
    if not usable:
        best = max((header.at for _, header in found), key=len, default={})
        missing = ", ".join(repr(column.replace("_", " ")) for column in required if column not in best)
        nearest = f" Its header has {', '.join(repr(column.replace('_', ' ')) for column in best)}." if best else ""
        raise InputError(f"The sheet has no header row with these columns: {missing}.{nearest}")
    usable = usable if usable[0][0].name else usable[:1]  # a text's grids are its readings with each separator
    return [
        row
        for grid, header in usable
        for row in _rows(grid, header, f"Sheet {grid.name!r}, row" if usable[1:] else "Row")
    ]


class _Header(NamedTuple):
    """`top` holds the rows that were read in looking for it. It is number `row` of them, counted from 1."""

    row: int
    at: dict[str, list[int]]
    top: list[list[str]]
    problem: InputError | None = None

    def covers(self, required: Collection[str]) -> bool:
        return all(column in self.at for column in required)


def _find_header(grid: Grid, columns: Columns) -> _Header:
    """The first of the top rows that names the most columns."""
    spellings = {simplified(spelling): column for column, others in columns.items() for spelling in (column, *others)}
    best = _Header(0, {}, [])
    top, problem = list[list[str]](), None
    try:
        for cells in islice(grid.rows, _HEADER_ROW_MAX):
            top.append(cells)
    except InputError as error:  # it matters only if this turns out to be the sheet's separator
        problem = error
    for number, cells in enumerate(top, 1):
        at: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            if column := spellings.get(simplified(cell)) or spellings.get(simplified(re.sub(r"[(\[].*", "", cell))):
                at.setdefault(column, []).append(index)
        if len(at) > len(best.at):
            best = _Header(number, at, top, problem)
    return best


def _rows(grid: Grid, header: _Header, label: str) -> Iterator[SheetRow]:
    if header.problem:
        raise header.problem
    titles = header.top[header.row - 1]
    headers = {column: titles[at[0]] for column, at in header.at.items()}
    for number, cells in enumerate([*header.top, *grid.rows][header.row :], header.row + 1):
        if number > ROWS_MAX:
            raise InputError(f"The sheet has more than {ROWS_MAX:,} rows, which is the limit.")
        if not grid.name and any(cells[len(titles) :]):
            raise InputError(
                f"{label} {number} has more cells than the header. Put quotes round a cell that holds the separator."
            )
        row = SheetRow(f"{label} {number}", {}, headers)
        for column, at in header.at.items():
            values = {cells[index] for index in at if index < len(cells)} - {""}
            if len(values) > 1:
                raise row.error(column, "the sheet has this column twice, with different values. Rename one")
            if values & _FORMULA_ERRORS:
                raise row.error(column, f"its formula failed with {values.pop()}")
            row.cells[column] = values.pop() if values else ""
        if any(row.cells.values()) and row.cells != headers:
            yield row
