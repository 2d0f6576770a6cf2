"""Watching a folder by polling, which works alike on every platform and on network drives."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from replay.files import InputFile, walk

POLL_SECONDS = 1.0

_Stamp = tuple[int, int]


class Watcher:
    """Finds the files of a folder that are new or changed, once they have stopped growing."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._last_seen: dict[str, _Stamp] = {}
        self._handed_out: dict[str, _Stamp] = {}

    def poll(self) -> Iterator[InputFile]:
        """The files that are as they were at the last poll, and have not been handed out like that."""
        before, self._last_seen = self._last_seen, stamps(self._folder)
        settled = {
            name: stamp
            for name, stamp in self._last_seen.items()
            if stamp[0] and stamp == before.get(name) and stamp != self._handed_out.get(name)
        }
        self._handed_out |= settled
        # The walk knows which files are litter or belong to a log beside them. It names a zip's members `zip/member`.
        prefixes = tuple(f"{name}/" for name in settled)
        for file in walk([self._folder] if settled else []):
            if file.name in settled or file.name.startswith(prefixes):
                yield file


def stamps(folder: str) -> dict[str, _Stamp]:
    """The size and the time of change of each file below a folder."""
    found = {}
    for parent, _, names in os.walk(folder):
        for name in (os.path.join(parent, name) for name in names):  # noqa: PTH118 (Path would tidy the name)
            with suppress(OSError):  # It was renamed or deleted just now.
                status = Path(name).stat()
                found[name] = status.st_size, status.st_mtime_ns
    return found


def watch(folder: str) -> Iterator[Iterator[InputFile]]:
    """Yield the files that each poll finds, for ever."""
    watcher = Watcher(folder)
    while True:
        yield watcher.poll()
        time.sleep(POLL_SECONDS)
