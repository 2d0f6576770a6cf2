"""Tables for people. A cell wraps between words, and an id is never cut."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

# Rich takes about a second to lay out this many cells, so a longer table is printed plain.
_STYLED_CELLS_MAX = 5000
# A longer word is no id, and may be folded onto the next line.
_WORD_MAX = 40
_GAP = 3


def print_table(
    console: Console, names: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], title: str
) -> None:
    columns = list(zip(names, *rows, strict=True))
    widths = [max(1, *map(cell_len, column)) for column in columns]
    if title:
        console.print(Text(title, style="bold"))
    if not console.is_terminal or len(rows) * len(names) > _STYLED_CELLS_MAX:
        for row in (names, *rows):
            print("  ".join(map(_pad, row, widths, numeric)).rstrip())
        return
    gaps = _GAP * (len(names) - 1)
    widths = _fit(widths, [_longest_word(column) for column in columns], console.width - gaps)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, width=sum(widths) + gaps)
    for name, width, right in zip(names, widths, numeric, strict=True):
        table.add_column(Text(name), width=width, justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    console.print(table, crop=False)


def _pad(cell: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(cell))
    return padding + cell if right else cell + padding


def _longest_word(column: Sequence[str]) -> int:
    return min(max((cell_len(word) for cell in column for word in cell.split()), default=1), _WORD_MAX)


def _fit(widths: list[int], floors: list[int], room: int) -> list[int]:
    """Narrow the widest columns until the table fits, but none below its floor."""
    widths = [min(width, max(room, floor)) for width, floor in zip(widths, floors, strict=True)]
    while sum(widths) > room and (loose := [index for index, floor in enumerate(floors) if widths[index] > floor]):
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths
