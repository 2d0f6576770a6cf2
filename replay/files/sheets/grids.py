"""A CSV or xlsx file as rows of tidy cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import NamedTuple

from eventstore.errors import InputError
from replay.files.sheets.writing import NOT_KEPT
from replay.files.text import decode, single_spaced

COLUMNS_MAX = 200
WORKBOOK_BYTES_MAX = 100_000_000  # unpacked
_END = "\ud800"  # which no decoded text holds
_SEPARATORS = ",;\t|"
# Invisible marks go, and the full-width letters and digits of East Asian keyboards become plain ones.
_PLAIN = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\0")) | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}


class Grid(NamedTuple):
    """A worksheet, or a text split at one separator, which has no name."""

    name: str
    rows: Iterator[list[str]]


def is_workbook(data: bytes) -> bool:
    """Whether this is an xlsx file, and not some other zip."""
    try:
        return data.startswith(b"PK") and "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def grids_of(data: bytes, rows_max: int) -> list[Grid]:
    if is_workbook(data):
        return _worksheets(data, rows_max)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This kind of file cannot be read as a sheet. Save it as xlsx or CSV.")
    text = decode(data)
    return [Grid("", islice(_split(text, separator), rows_max)) for separator in _SEPARATORS]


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


def _worksheets(data: bytes, rows_max: int) -> list[Grid]:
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
                    grids.append(Grid(sheet.title, iter([list(map(_cell_text, row[:COLUMNS_MAX])) for row in rows])))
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
    text = single_spaced(cell.translate(_PLAIN))
    if quoted := re.fullmatch(r'="(.*)"', text):
        return quoted[1]
    return text[1:] if re.match(rf"'(?:\d|{NOT_KEPT})", text) else text
