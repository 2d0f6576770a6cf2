"""A user's SQL: one SELECT, with no access to files, in a process that is killed past its limits."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
import psutil

from dashboard.stats.views import UnreadableTableError, view
from eventstore.errors import InputError, PrizelogError

_SCRIPT = Path(__file__).with_name("confined.py")
_POLL_SECONDS = 0.02


class Limits(NamedTuple):
    """The most time, memory and rows that a user's query may take."""

    seconds: float = 30
    megabytes: int = 1_500
    rows: int = 1_000_000


LIMITS = Limits()


class LimitError(PrizelogError):
    """A query was stopped, because it took too much time or memory."""


class Answer(NamedTuple):
    """A query's rows, in values that JSON has. `cut_short` says that there were more than the limit."""

    columns: list[str]
    rows: list[list[Any]]
    cut_short: bool

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def frame(self) -> pl.DataFrame:
        """The rows as a Polars frame, in which lists and structs are JSON text."""
        series = (
            pl.Series(name, _flat([row[at] for row in self.rows]), strict=False) for at, name in enumerate(self.columns)
        )
        return pl.DataFrame(list(series))


def _flat(values: list[Any]) -> list[Any]:
    kinds = {type(value) for value in values if value is not None}
    too_wide = int in kinds and any(isinstance(value, int) and abs(value) >= 2**63 for value in values)
    if too_wide or kinds & {list, dict} or (len(kinds) > 1 and kinds != {int, float}):
        return [None if value is None else json.dumps(value, ensure_ascii=False) for value in values]
    return values


def run(query: str, files: Mapping[str, list[str]], merges: Mapping[str, str], limits: Limits = LIMITS) -> Answer:
    """Raises `InputError` if the query is wrong or is not allowed, and `LimitError` if it had to be stopped."""
    request = {
        "query": query.encode(errors="replace").decode(),
        "files": {f"stored_{table}": paths for table, paths in files.items() if paths},
        "views": [view(table, f"stored_{table}" if paths else None, merges) for table, paths in files.items()],
        **limits._asdict(),
    }
    reply = json.loads(_converse(json.dumps(request).encode(), limits), parse_constant=lambda _: None)
    match reply:
        case {"unreadable": problem}:
            raise UnreadableTableError(problem)
        case {"out_of_memory": _}:
            raise _too_large(limits)
        case {"error": problem}:
            raise InputError(problem)
    return Answer(reply["columns"], reply["rows"][: limits.rows], len(reply["rows"]) > limits.rows)


def _too_large(limits: Limits) -> LimitError:
    return LimitError(f"The query was stopped: it needs more than {limits.megabytes:,} MB of memory.")


def _converse(request: bytes, limits: Limits) -> bytes:
    """Send the request to a new process and wait for its reply, watching its time and memory."""
    deadline = time.monotonic() + limits.seconds
    pipe = subprocess.PIPE
    with (
        subprocess.Popen([sys.executable, "-P", str(_SCRIPT)], stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            # `communicate` gets no time-out of its own, since after one it never sends the rest of its input.
            exchange = thread.submit(child.communicate, request)
            while not wait([exchange], _POLL_SECONDS).done:
                if time.monotonic() > deadline:
                    raise LimitError(f"The query was stopped: it took more than {limits.seconds:g} seconds.")
                if _megabytes(child.pid) > limits.megabytes:
                    raise _too_large(limits)
        finally:
            _kill(child)
    reply, complaint = exchange.result()
    if child.returncode:
        last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise PrizelogError(f"The query's process ended with status {child.returncode}. {last}".strip())
    return reply


def _family(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python is a launcher, and the work is done by its child."""
    process = psutil.Process(pid)
    return [*process.children(), process] if sys.platform == "win32" else [process]


def _megabytes(pid: int) -> float:
    try:
        return sum(process.memory_info().rss for process in _family(pid)) / 1e6
    except psutil.Error:
        return 0


def _kill(child: "subprocess.Popen[bytes]") -> None:
    if child.poll() is None:
        with suppress(psutil.Error):
            for process in _family(child.pid):
                process.kill()
