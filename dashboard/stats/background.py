"""Catching up with a large import in a process of its own, so that no page has to wait for it.

A thread would do the same work, but would hold Python's lock against the pages. The worker is this module run as a
script. Like any projection it can be killed at any point, and the next one goes on from its last checkpoint.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from dashboard.stats.parts import Folder
from dashboard.stats.projection import backlog, project, project_into
from eventstore.errors import PrizelogError, StoreError
from replay import Library

# This many of the store's appends take about as long to project as the worker takes to start.
APPENDS_AT_ONCE_MAX = 300

_FAILED = 3  # The worker's exit status when it has a reason to give. Any other but 0 is a kill, or a crash.


class BackgroundProjection:
    """Keeps one home's fact tables up with its store, with at most one worker. Threads can share it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[str] | None = None
        self._last_was_killed = False

    @property
    def is_running(self) -> bool:
        worker = self._worker
        return worker is not None and worker.poll() is None

    def catch_up(self, library: Library) -> bool:
        """Project a few new matches now, or leave many to the worker. Return whether the worker has them.

        Raises `StoreError` if the tables cannot be written, or the last worker failed. The next call tries again.
        """
        with self._lock:
            if self.is_running:
                return True
            if problem := self._reap():
                raise StoreError(problem)
            if backlog(library) > APPENDS_AT_ONCE_MAX:
                self._start(library.home)
                return True
        project(library, wait=False)
        return False

    def stop(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.kill()
                self._reap()

    def _start(self, home: Path) -> None:
        tables = Folder(home).path  # For a read-only home, that is this process's own copy.
        self._worker = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, home.absolute(), tables],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,  # Ctrl-C is the parent's to handle.
        )
        atexit.register(self.stop)  # after `Folder`, so that the worker stops before that copy is deleted

    def _reap(self) -> str:
        """Forget a worker that is ending, and return why it failed.

        One that was killed has not, unless the one before it was too. On Windows a kill looks just like a crash.
        """
        worker, self._worker = self._worker, None
        if worker is None:
            return ""
        atexit.unregister(self.stop)
        reason, _ = worker.communicate()
        killed = worker.returncode not in (0, _FAILED)
        twice, self._last_was_killed = killed and self._last_was_killed, killed
        if twice:
            return f"Counting the matches ended with status {worker.returncode}."
        return reason if worker.returncode == _FAILED else ""


def _leave_with_parent() -> None:
    """The parent writes nothing to the pipe, which closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _work(home: Path, tables: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        with Library(home) as library:
            project_into(Folder(home, tables), library)
    except PrizelogError as error:
        print(error, end="")
        sys.exit(_FAILED)


if __name__ == "__main__":
    _work(*map(Path, sys.argv[1:]))
