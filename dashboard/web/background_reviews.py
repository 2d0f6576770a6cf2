"""Reviewing matches behind the pages, one at a time.

Each is worked out in a process of its own, since a thread would hold Python's lock against the pages. That process is
this module run as a script. It only reads, so it can be killed at any point.
"""

import os
import subprocess
import sys
import threading
from collections import OrderedDict, deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from eventstore.errors import PrizelogError
from replay import Library
from replay.advice.kept_reviews import KeptReviews, work_out
from replay.advice.results import Review

_REMEMBERED_MAX = 32
_FAILED = 3  # The worker's exit status when it has a reason to give.


class BackgroundReviews:
    """Threads can share it. What cannot be kept in the home, as when that is read-only, is remembered for a while."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: deque[tuple[Path, str]] = deque()
        self._under_way: tuple[Path, str] | None = None
        self._is_running = False
        self._unkept: OrderedDict[str, Review | str] = OrderedDict()

    @property
    def left(self) -> int:
        return len(self._queue) + (self._under_way is not None)

    def is_due(self, home: Path, match: str) -> bool:
        with self._lock:
            return (home, match) == self._under_way or (home, match) in self._queue

    def result(self, kept: KeptReviews, match: str) -> Review | str | None:
        """The match's review, or why it could not be made, or None if it has not been tried."""
        review = kept.kept(match)
        return self._unkept.get(kept.task(match).key) if review is None else review

    def forget_failure(self, kept: KeptReviews, match: str) -> None:
        key = kept.task(match).key
        with self._lock:
            if isinstance(self._unkept.get(key), str):
                del self._unkept[key]

    def ask(self, home: Path, matches: Iterable[str]) -> None:
        """Review these matches before any that are waiting."""
        with self._lock:
            asked = [(home, match) for match in matches]
            self._queue = deque(each for each in dict.fromkeys([*asked, *self._queue]) if each != self._under_way)
            if self._queue and not self._is_running:
                self._is_running = True
                threading.Thread(target=self._work, daemon=True).start()

    def stop(self) -> None:
        """Drop the matches that are waiting."""
        with self._lock:
            self._queue.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                self._under_way = self._queue.popleft() if self._queue else None
                if self._under_way is None:
                    self._is_running = False
                    return
            with suppress(PrizelogError):  # The match has gone, or a script has a mistake, which its page then says.
                self._review(*self._under_way)

    def _review(self, home: Path, match: str) -> None:
        with Library(home) as library:
            kept = KeptReviews(library)
            if self.result(kept, match) is not None:
                return
            task, result = kept.task(match), _in_a_process(home, match)
            if KeptReviews(library).task(match).key != task.key:  # It changed meanwhile, and the page asks again.
                return
            if isinstance(result, str) or not kept.keep_if_possible(task, result):
                with self._lock:
                    self._unkept[task.key] = result
                    if len(self._unkept) > _REMEMBERED_MAX:
                        self._unkept.popitem(last=False)


def _in_a_process(home: Path, match: str) -> Review | str:
    try:
        worker = subprocess.run(
            [sys.executable, "-P", "-m", __name__, home.absolute(), match],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is the parent's to handle.
        )
        if worker.returncode == 0:
            return msgspec.msgpack.decode(worker.stdout, type=Review)
    except (OSError, msgspec.DecodeError) as error:
        return f"{error}."
    if worker.returncode == _FAILED:
        return worker.stdout.decode(errors="replace")
    return f"Its process ended with status {worker.returncode}."


def _main(home: str, match: str) -> int:
    try:
        with Library(home, read_only=True) as library:
            kept = KeptReviews(library)
            task = kept.task(match)
        status, output = 0, msgspec.msgpack.encode(work_out(kept.cards, task))
    except PrizelogError as error:
        status, output = _FAILED, str(error).encode(errors="replace")
    with suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:  # The dashboard may have stopped.
        pipe.write(output)
    return status


background_reviews = BackgroundReviews()

if __name__ == "__main__":
    sys.exit(_main(*sys.argv[1:]))
