"""Tables for people. A cell wraps between words, and an id is never cut."""

import os
import sys
from collections.abc import Sequence

from rich.cells import cell_len

from dashboard.cli.terminal import console

# Rich takes about a second to lay out this many cells, so a longer table is printed plain.
_STYLED_CELLS_MAX = 5000
# A longer word is no id, and may be folded onto the next line.
_WORD_MAX = 40
_GAP = 3
# With one of these variables, Rich can be told to take a pipe for a terminal.
_TERMINAL_VARIABLES = ("FORCE_COLOR", "TTY_COMPATIBLE")

Rows = Sequence[Sequence[str]]


def print_table(names: Sequence[str], rows: Rows, numeric: Sequence[bool], title: str) -> None:
    if len(rows) * len(names) <= _STYLED_CELLS_MAX and _is_terminal():
        _print_styled(names, rows, numeric, title)
        return
    if title:
        print(title)
    widths = [_width(column) for column in zip(names, *rows, strict=True)]
    for row in (names, *rows):
        print("  ".join(map(_pad, row, widths, numeric)).rstrip())


def _is_terminal() -> bool:
    """Rich's console is slow to import, so it is not asked about a plain pipe."""
    may_be = sys.stdout.isatty() or any(name in os.environ for name in _TERMINAL_VARIABLES)
    return may_be and console().is_terminal


def _print_styled(names: Sequence[str], rows: Rows, numeric: Sequence[bool], title: str) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    terminal, columns, gaps = console(), list(zip(names, *rows, strict=True)), _GAP * (len(names) - 1)
    widths = _fit(list(map(_width, columns)), list(map(_longest_word, columns)), terminal.width - gaps)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, width=sum(widths) + gaps)
    for name, width, right in zip(names, widths, numeric, strict=True):
        table.add_column(Text(name), width=width, justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    if title:
        terminal.print(Text(title, style="bold"))
    terminal.print(table, crop=False)


def _pad(cell: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(cell))
    return padding + cell if right else cell + padding


def _width(column: Sequence[str]) -> int:
    return max(1, *map(cell_len, column))


def _longest_word(column: Sequence[str]) -> int:
    return min(max((cell_len(word) for cell in column for word in cell.split()), default=1), _WORD_MAX)


def _fit(widths: list[int], floors: list[int], room: int) -> list[int]:
    """Narrow the widest columns until the table fits, but none below its floor."""
    widths = [min(width, max(room, floor)) for width, floor in zip(widths, floors, strict=True)]
    while sum(widths) > room and (loose := [index for index, floor in enumerate(floors) if widths[index] > floor]):
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths
