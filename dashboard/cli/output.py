"""Everything that commands print. Results go to standard output, and all else to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from dashboard.cli.terminal import UNSAFE, console, harmless

T = TypeVar("T")
Row = Mapping[str, Any]

_encoder = msgspec.json.Encoder(decimal_format="number", enc_hook=str)


def say(text: str) -> None:
    """Print a result for people."""
    print(*map(harmless, text.split("\n")), sep="\n")


def tell(text: str) -> None:
    """Print news of progress, or a hint, on standard error."""
    print(*map(harmless, text.split("\n")), sep="\n", file=sys.stderr, flush=True)


def warn(text: str) -> None:
    tell(f"Warning: {text}")


def print_json(value: object) -> None:
    try:
        line = _encoder.encode(value).decode()
    except UnicodeEncodeError:  # A file's name can hold bytes that are no text.
        import json

        line = json.dumps(msgspec.to_builtins(value, enc_hook=str), separators=(",", ":"))
    print(UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line))


def print_rows(
    rows: Iterable[Row], as_json: bool, *, columns: Sequence[str] | None = None, title: str = "", empty: str = ""
) -> int:
    """Print rows as JSON Lines or as a table, and return how many there were.

    The table shows `columns`, by default the first row's keys, under `title`. With no rows it tells `empty` instead.
    """
    if as_json:
        count = 0
        for row in rows:
            print_json(row)
            count += 1
        return count
    listed = list(rows)
    if listed:
        from dashboard.cli.table import print_table

        names = list(columns or listed[0])
        numeric = [all(_is_number(row.get(name)) for row in listed) for name in names]
        cells = [[harmless(_cell(row.get(name))) for name in names] for row in listed]
        print_table([harmless(name) for name in names], cells, numeric, harmless(title))
    elif empty:
        tell(empty)
    return len(listed)


def _is_number(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and not isinstance(value, bool))


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.4f}".rstrip("0").rstrip(".") if value == 0 or abs(value) >= 0.001 else f"{value:.3g}"
        case datetime():
            return f"{value.astimezone() if value.tzinfo else value:%Y-%m-%d %H:%M}"
        case list() | tuple():
            return ", ".join(map(_cell, value))
    return str(value)


@contextmanager
def progress_bar(label: str, total: int | None = None) -> Iterator[Callable[[int, int | None], None]]:
    """Show a bar on standard error if that is a terminal. Yields `update(done, total)`; the total may be None."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress as bars

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(harmless(label), total=total)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Go through items under a progress bar."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress_bar(label, total) as update:
        for done, item in enumerate(items, 1):
            yield item
            update(done, total)


def warn_of_damage(name: str) -> None:
    warn(f"{name} is left out: it is damaged. `prizelog verify` says how.")
