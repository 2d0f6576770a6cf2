"""Each report's time and peak memory, and the cost of one more match, from 10,000 matches to a million.

    python benchmarks/stats.py [--sizes 10000 100000 1000000] [--real 100000] [--json]

A store is filled with copies of some simulated matches, each under its own id. Up to `--real` matches it is projected
for real, and one report is compared with the same count by replaying every match. Larger sizes are `scaled`: the fact
tables are copied under new keys, and the store stays as it is. Each report runs in a fresh process, and its time
includes opening the tables but not importing Python modules.
"""

import argparse
import json
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from datetime import UTC, datetime, timedelta
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import polars as pl
import psutil
from msgspec.structs import replace

from dashboard.cli import main as prizelog
from dashboard.stats import EVERYONE, REPORTS, Filters, Statistics, project
from dashboard.stats.parts import Folder
from dashboard.stats.tables import TABLES
from eventstore.events import KnockedOut
from eventstore.records import MatchDated
from replay import Library
from replay.boards.fold import walk
from replay.home.filing import Filing, prepare, short_hash
from replay.parallel import cores, workers

T = TypeVar("T")

SPAWN = get_context("spawn")
BOTH_SIDES = Filters(player=EVERYONE)
ADDS = 9


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def copies(home: Path) -> Iterator[Filing]:
    """A home's matches over and over, under new ids and at new dates."""
    with Library(home) as library:
        filings = [prepare(library.load(entry.id).events) for entry in library.entries()]
    for number in count():
        date = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        yield replace(filings[number % len(filings)], id=short_hash(b"%d" % number), annotations=[MatchDated(date)])


def fill(library: Library, matches: Iterator[Filing], more: int) -> None:
    for done in range(0, more, 1000):
        with library.store.transaction():
            for _ in range(min(1000, more - done)):
                library.file(next(matches))


def scale(library: Library, size: int) -> None:
    """Put copies of the fact tables before the real ones, under negative keys, until they hold `size` matches."""
    folder, manifest = Folder(library.home), project(library)
    real = [part for part in manifest.parts if part.last_key > 0]
    span, held = library.store.position() + 1, sum(part.matches for part in real)
    grown = replace(manifest, parts=[])
    for copy in range(-((size - 1) // held), 0):
        for part in real:
            wanted = size - held - sum(part.matches for part in grown.parts)
            if wanted > 0:
                last = folder.scan([part], "matches").head(wanted).select(pl.max("key")).collect().item()
                rows = {table: folder.scan([part], table).filter(pl.col("key") <= last) for table in TABLES}
                folder.add(grown, {table: shifted(frame, copy * span) for table, frame in rows.items()}, [])
    grown.parts += real
    folder.commit(grown)


def shifted(rows: pl.LazyFrame, by: int) -> pl.DataFrame:
    return rows.with_columns(pl.col("key") + by, pl.col("^side$") + 2 * by).collect()


def run_report(home: Path, name: str) -> dict[str, Any]:
    process, peak, finished = psutil.Process(), [0], threading.Event()

    def watch() -> None:
        while not finished.wait(0.005):
            peak[0] = max(peak[0], process.memory_info().rss)

    threading.Thread(target=watch).start()
    try:
        with Library(home) as library:
            frame, seconds = timed(lambda: Statistics(library).report(name, BOTH_SIDES))
    finally:
        finished.set()
    return {"report": name, "rows": frame.height, "seconds": seconds, "peak_mb": peak[0] / 1e6}


def against_replay(library: Library) -> dict[str, Any]:
    """Knock Outs by turn, from the report and by loading and folding every match."""

    def by_replay() -> Counter[int]:
        steps = (step for entry in library.entries() for step in walk(library.load(entry.id).events))
        return Counter(board.turn for board, event in steps if type(event) is KnockedOut)

    counted, replay_seconds = timed(by_replay)
    frame, report_seconds = timed(lambda: Statistics(library).report("ko-turns", BOTH_SIDES))
    if dict(frame.select("turn", "suffered").rows()) != counted:
        raise SystemExit("The report and the replay disagree.")
    return {
        "replay_seconds": replay_seconds,
        "report_seconds": report_seconds,
        "ratio": replay_seconds / report_seconds,
    }


def add_one(library: Library, matches: Iterator[Filing]) -> dict[str, Any]:
    times = []
    for _ in range(ADDS):
        library.file(next(matches))
        times.append(timed(lambda: project(library))[1])
    return {"median_ms": 1000 * median(times), "worst_ms": 1000 * max(times)}


def measure(options: argparse.Namespace, work: Path) -> Iterator[dict[str, Any]]:
    originals = options.matches_from or work / "originals"
    if not options.matches_from:
        with redirect_stdout(sys.stderr):
            prizelog(["--home", str(originals), "simulate", "--matches", str(options.distinct), "--seed", "1"])
    matches, stored = copies(originals), 0
    with Library(work / "home") as library:
        for size in sorted(options.sizes):
            about = {"matches": size, "scaled": size > options.real}
            if (more := min(size, options.real) - stored) > 0:
                fill(library, matches, more)
                stored += more
                with workers(cores()) as pool:
                    seconds = timed(lambda: project(library, executor=pool, rebuild=True))[1]
                real = {"matches": stored, "scaled": False}
                yield {"measure": "projection", **real, "seconds": seconds, "matches_a_second": stored / seconds}
                yield {"measure": "against_replay", **real, **against_replay(library)}
            if size > stored:
                scale(library, size)
            megabytes = sum(file.stat().st_size for file in Folder(library.home).path.glob("*.parquet")) / 1e6
            yield {"measure": "tables", **about, "megabytes": megabytes}
            with ProcessPoolExecutor(1, mp_context=SPAWN, max_tasks_per_child=1) as fresh:
                for name in options.reports:
                    yield {"measure": "report", **about, **fresh.submit(run_report, library.home, name).result()}
            yield {"measure": "add_one_match", **about, **add_one(library, matches)}
            stored += ADDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--real", type=int, default=100_000, help="the most matches to store and project for real")
    parser.add_argument("--distinct", type=int, default=1_000, help="how many matches to simulate")
    parser.add_argument("--matches-from", type=Path, metavar="HOME", help="copy this home's matches instead")
    parser.add_argument("--reports", nargs="+", choices=REPORTS, default=list(REPORTS), metavar="REPORT")
    parser.add_argument("--work", type=Path, metavar="DIR", help="a new folder to work in, which is kept")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for row in measure(options, options.work or Path(scratch)):
            row = {name: round(value, 3) if isinstance(value, float) else value for name, value in row.items()}
            print(json.dumps(row) if options.json else "  ".join(f"{k}={v}" for k, v in row.items()), flush=True)


if __name__ == "__main__":
    main()
