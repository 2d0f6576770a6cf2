"""CSV and xlsx files in which a spreadsheet keeps text as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

# What a spreadsheet would run as a formula, or turn into a date as it does `2-2-2`.
NOT_KEPT = r"\s*[=+\-@]|[\t\r]|\d\d?(?:-\d\d?){1,2}$"


def as_text(cell: str) -> str:
    """A CSV cell that a spreadsheet keeps as text. `read_sheet` undoes it."""
    return f"'{cell}" if re.match(NOT_KEPT, cell) else cell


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
