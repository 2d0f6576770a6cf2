"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from replay.files.sheets.reading import SheetRow

__all__ = ["read_dates"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T ,]+\d\d?:\d\d.*", re.IGNORECASE)
_SERIAL_ZERO = date(1899, 12, 30)


def read_dates(rows: Sequence[SheetRow], column: str) -> list[date | None]:
    """Each row's date. `03/04/2026` is read in the order that the column's other dates prove, and never by a guess."""
    readings = [_readings(row, column) for row in rows]
    proved = {next(iter(found)) for found in readings if len(found) == 1} & {"day first", "month first"}
    dates: list[date | None] = []
    for row, found in zip(rows, readings, strict=True):
        likely = {day for order, day in found.items() if order in proved} or set(found.values())
        if len(likely) > 1:
            either = " or ".join(sorted(map(str, likely)))
            raise row.error(column, f"{row.get(column)!r} may be {either}. Write it in one of those ways")
        dates.append(likely.pop() if likely else None)
    return dates


def _readings(row: SheetRow, column: str) -> dict[str, date]:
    """The dates that a cell may mean, by the order of its parts."""
    text = _TIME.sub("", row.get(column)).lower()
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        return {"serial": _SERIAL_ZERO + timedelta(int(text[:5]))}
    numbers = re.findall(r"\d+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    months = [str(_MONTHS.index(word[:3]) + 1) for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS]
    orders = {}
    if len(months) == 1 and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        orders["named"] = (year, months[0], day)
    elif len(numbers) == 3 and len(numbers[0]) == 4:
        orders["year first"] = (numbers[0], numbers[1], numbers[2])
    elif len(numbers) == 3:
        orders["day first"] = (numbers[2], numbers[1], numbers[0])
        if "." not in text:  # nobody puts the month first with full stops
            orders["month first"] = (numbers[2], numbers[0], numbers[1])
    found = {order: valid for order, parts in orders.items() if (valid := _date(*parts))}
    if text and not found:
        raise row.error(column, f"{row.get(column)!r} is not a date. Write it like 2026-03-14")
    return found


def _date(year: str, month: str, day: str) -> date | None:
    try:
        found = date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if 1990 <= found.year < 3000 else None
