"""A long map that tells its progress and keeps what it has done, so that it can be stopped and resumed.

    run = Run(home, ("deck test", deck, seed), Outcome)
    outcomes = run.finish(play_one, seeds, executor, progress)

To stop it, raise from `progress`, or press Ctrl-C. A run with the same inputs goes on from there, and so does one with
more items, as long as its first items are the same.
"""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from replay.parallel.mapping import map_chunks

Item = TypeVar("Item")
Result = TypeVar("Result")
# Is told how much is done, and of how much.
Progress = Callable[[int, int], None]

FOLDER = "runs"
_KEPT_MAX = 20  # Runs in a home. The one that was least recently worked on goes first.


def quietly(done: int, total: int) -> None:
    """Show no progress."""


class Run(Generic[Result]):
    """The results so far of one map, in a file with a line for each chunk.

    home: Where to keep them. With None they are not kept.
    inputs: All that the results depend on besides their items. msgspec must be able to encode it, and them.
    """

    def __init__(self, home: Path | None, inputs: object, result_type: type[Result]) -> None:
        key = hashlib.sha256(msgspec.json.encode((_code_stamp(), inputs))).hexdigest()[:32]
        self._file = home / FOLDER / f"{key}.jsonl" if home else None
        self._decode = msgspec.json.Decoder(tuple[int, list[result_type]]).decode  # type: ignore[valid-type]

    def done(self) -> list[Result]:
        """The results of the first items. A line that a kill cut short is passed over, and so is one done twice."""
        results: list[Result] = []
        with suppress(OSError):
            for line in self._file.read_bytes().splitlines() if self._file else ():
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    start, chunk = self._decode(line)
                    results += chunk[len(results) - start :] if start <= len(results) else ()
        return results

    def finish(
        self,
        work: Callable[[Item], Result],
        items: Sequence[Any],
        executor: Executor | None = None,
        progress: Progress = quietly,
        chunk_size: int = 10,
        load: Callable[[Any], Item] = lambda item: item,
    ) -> list[Result]:
        """`work(item)` for each item, as `map_chunks` does it, but for those that are done already.

        load: Fetches what `work` takes for an item, in this process and only when it is needed.
        """
        results = self.done()[: len(items)]
        progress(len(results), len(items))
        for chunk in map_chunks(work, map(load, items[len(results) :]), executor, chunk_size=chunk_size):
            with suppress(OSError):  # A full disk costs only the chance to resume.
                self._keep(len(results), chunk)
            results += chunk
            progress(len(results), len(items))
        return results

    def _keep(self, start: int, chunk: list[Result]) -> None:
        if not self._file:
            return
        if not self._file.exists():
            self._file.parent.mkdir(parents=True, exist_ok=True)
            newest_first = sorted(self._file.parent.glob("*.jsonl"), key=lambda file: -file.stat().st_mtime)
            for old in newest_first[_KEPT_MAX - 1 :]:
                old.unlink()
        with self._file.open("ab") as file:
            file.write(b"\n" + msgspec.json.encode((start, chunk)))


def runs_naming(home: Path, matches: Collection[str]) -> list[Path]:
    """The files of the kept runs whose results name any of these matches."""
    files = []
    for file in (home / FOLDER).glob("*.jsonl"):
        with suppress(FileNotFoundError):
            words = re.findall(r'"(\w+)"', file.read_text(encoding="utf-8", errors="replace"))
            if not set(words).isdisjoint(matches):
                files.append(file)
    return files


@cache
def _code_stamp() -> list[tuple[int, int]]:
    """It changes with prizelog's own code and data, so that no run mixes the results of two engines."""
    files = (file for file in Path(__file__).parents[1].rglob("*.*") if file.suffix in (".py", ".toml", ".gz"))
    return sorted((stat.st_size, stat.st_mtime_ns) for stat in map(Path.stat, files))
