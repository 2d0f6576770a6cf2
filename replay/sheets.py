"""Sheets that people type: CSV or xlsx, with any common separator, encoding and spelling of the header.

    columns = {"round": ("rd", "round no"), "player": ("name",)}
    for row in read_sheet(data, columns, required=["player"]):
        row.whole_number("round"), row.get("player")

A title above the header, empty rows, a repeated header and unknown columns are passed over.
"""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from itertools import islice
from typing import NamedTuple

from eventstore.errors import InputError
from replay.text import decode

__all__ = [
    "Columns",
    "SheetRow",
    "as_text",
    "has_header",
    "is_workbook",
    "read_sheet",
    "simplified",
    "write_csv",
    "write_xlsx",
]

# Each column's name, and the other spellings of its header. Case, accents, spaces and punctuation never matter.
Columns = Mapping[str, Sequence[str]]

ROWS_MAX = 200_000
COLUMNS_MAX = 200
WORKBOOK_BYTES_MAX = 100_000_000  # unpacked
_HEADER_ROW_MAX = 50
_END = "\ud800"  # which no decoded text holds
_SEPARATORS = ",;\t|"
# What a spreadsheet would run as a formula, or turn into a date as it does `2-2-2`.
_NOT_KEPT = r"\s*[=+\-@]|[\t\r]|\d\d?(?:-\d\d?){1,2}$"
# Invisible marks go, and the full-width letters and digits of East Asian keyboards become plain ones.
_PLAIN = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\0")) | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}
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


def is_workbook(data: bytes) -> bool:
    """Whether this is an xlsx file, and not some other zip."""
    try:
        return data.startswith(b"PK") and "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def has_header(data: bytes, columns: Columns, required: Collection[str]) -> bool:
    """Whether the data is a sheet with the required columns. It reads only the top."""
    try:
        grids = _grids(data, _HEADER_ROW_MAX)
        return any(header.covers(required) for header in (_find_header(grid, columns) for grid in grids))
    except InputError:
        return False


def read_sheet(data: bytes, columns: Columns, required: Collection[str]) -> list[SheetRow]:
    """The rows under the header; of a workbook, those of every worksheet that has one.

    Raises `InputError` if there is no header with the required columns, or a row does not fit under it.
    """
    found = [(grid, _find_header(grid, columns)) for grid in _grids(data, ROWS_MAX + 1)]
    found.sort(key=lambda pair: 0 if pair[0].name else -len(pair[1].at))
    usable = [(grid, header) for grid, header in found if header.covers(required)]
    if not usable:
        best = max((header.at for _, header in found), key=len, default={})
        missing = ", ".join(repr(column.replace("_", " ")) for column in required if column not in best)
        raise InputError(f"The sheet has no header row with these columns: {missing}.")
    usable = usable if usable[0][0].name else usable[:1]  # a text's grids are its readings with each separator
    return [
        row
        for grid, header in usable
        for row in _rows(grid, header, f"Sheet {grid.name!r}, row" if usable[1:] else "Row")
    ]


class _Grid(NamedTuple):
    """A worksheet, or a text split at one separator, which has no name."""

    name: str
    rows: Iterator[list[str]]


class _Header(NamedTuple):
    """`top` holds the rows that were read in looking for it. It is number `row` of them, counted from 1."""

    row: int
    at: dict[str, list[int]]
    top: list[list[str]]
    problem: InputError | None = None

    def covers(self, required: Collection[str]) -> bool:
        return all(column in self.at for column in required)


def _find_header(grid: _Grid, columns: Columns) -> _Header:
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


def _rows(grid: _Grid, header: _Header, label: str) -> Iterator[SheetRow]:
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


def _grids(data: bytes, rows_max: int) -> list[_Grid]:
    if is_workbook(data):
        return _worksheets(data, rows_max)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This kind of file cannot be read as a sheet. Save it as xlsx or CSV.")
    text = decode(data)
    return [_Grid("", islice(_split(text, separator), rows_max)) for separator in _SEPARATORS]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    """A last line is added, which comes out as a row of its own unless a quotation mark has swallowed it."""
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", f"{text}\n{_END}"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise InputError(f"Row {number} has a quotation mark that is never closed.")
            yield [_tidy(cell) for cell in cells]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read as CSV: {error}.") from error


def _worksheets(data: bytes, rows_max: int) -> list[_Grid]:
    import openpyxl

    if sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(data)).infolist()) > WORKBOOK_BYTES_MAX:
        raise InputError(f"The workbook unpacks to more than {WORKBOOK_BYTES_MAX // 10**6} MB, which is the limit.")
    grids = []
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it drops
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = islice(sheet.iter_rows(values_only=True), rows_max)
                if sheet.sheet_state == "visible":
                    grids.append(_Grid(sheet.title, iter([list(map(_cell_text, row[:COLUMNS_MAX])) for row in rows])))
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"The workbook cannot be read: {error}.") from error
    return grids


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime():
            return value.date().isoformat() if value.time() == time.min else value.isoformat(" ")
        case float() if value.is_integer():
            return str(int(value))
    return _tidy(str(value))


def _tidy(cell: str) -> str:
    """Single spaces and composed accents, less the marks with which spreadsheets keep a cell as text."""
    text = " ".join(unicodedata.normalize("NFC", cell.translate(_PLAIN)).split())
    if quoted := re.fullmatch(r'="(.*)"', text):
        return quoted[1]
    return text[1:] if re.match(rf"'(?:\d|{_NOT_KEPT})", text) else text


def as_text(cell: str) -> str:
    """A CSV cell that a spreadsheet keeps as text. `read_sheet` undoes it."""
    return f"'{cell}" if re.match(_NOT_KEPT, cell) else cell


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV that Excel opens as UTF-8, and in which no text is run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def write_xlsx(sheets: Mapping[str, Sequence[Sequence[str | int | date | None]]]) -> bytes:
    """A workbook whose worksheets each begin with a header. No text in it is a formula."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            for index, value in enumerate(row, 1):
                cell = sheet.cell(
                    number, index, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
                )
                cell.font = Font(bold=number == 1)
                if isinstance(value, str):
                    cell.data_type = "s"
                column = sheet.column_dimensions[cell.column_letter]
                column.width = min(max(column.width, len(str(value or "")) + 3), 110)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
