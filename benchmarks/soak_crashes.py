"""Kills `import`, `simulate` and the statistics' projection at seeded moments, and checks what each leaves.

    python benchmarks/soak_crashes.py [--kills 200] [--seed 0]

After each kill the store must verify, every acknowledged match must be there, and every match that is there must be
whole. A job's home takes up to five kills. Then the same command must finish it, with the result of a run that was
never disturbed. It exits with 1 if not. The tests do the same with a few kills.

A writer kills itself, with no clean-up, at its nth tick: an SQL statement, or a file that it opens, renames or deletes
in the home. So a seed gives much the same moments on any machine, however busy. Every other kill comes from a timer
started at that tick, so that some land inside a commit or a file's write.
"""

import argparse
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

from replay import Library

KILLS_A_HOME = 5
LOGS, SIMULATED = 24, 45


class CrashError(Exception):
    """A kill lost or broke something."""


def require(condition, what):
    if not condition:
        raise CrashError(what)


# The writer's process


def write(job, home, logs, last_tick, delay):
    """Do a job, saying on standard output what is acknowledged, and at the end how many ticks it took."""
    ticks = 0

    def die():
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    def tick(*_):
        nonlocal ticks
        ticks += 1
        if ticks == last_tick:
            threading.Timer(delay, die).start() if delay else die()

    def connect(*arguments, plain=sqlite3.connect, **options):
        db = plain(*arguments, **options)
        db.set_trace_callback(lambda statement: job == "projection" or tick())
        return db

    def on_file(event, arguments):
        if event in ("open", "os.rename", "os.remove") and str(arguments[0]).startswith(home):
            tick()

    sqlite3.connect = connect
    sys.addaudithook(on_file)
    sys.stdout.reconfigure(line_buffering=True)
    JOBS[job](home, logs, tick)
    print(json.dumps({"ticks": ticks}))


def _import(home, logs, tick):
    from dashboard.cli import main

    require(main(["--home", home, "import", "--json", logs]) == 0, "the import failed")


def _simulate(home, logs, tick):
    from replay.play import simulate

    with Library(home) as library:
        simulate(library, SIMULATED, progress=lambda done, total: print(json.dumps({"committed": done})))


def _project(home, logs, tick):
    import polars as pl

    from dashboard.stats import project, projection

    def write_parquet(*arguments, plain=pl.DataFrame.write_parquet, **options):
        tick()
        plain(*arguments, **options)

    pl.DataFrame.write_parquet = write_parquet
    projection.CHECKPOINT_APPENDS = 20  # so that a small home has several checkpoints
    with Library(home) as library:
        project(library)


JOBS = {"import": _import, "simulation": _simulate, "projection": _project}


# The judge's process


def run(job, home, logs, last_tick=0, delay=0.0):
    """Whether the writer was killed, and the whole lines that it printed."""
    arguments = json.dumps([job, str(home), str(logs), last_tick, delay])
    done = subprocess.run([sys.executable, __file__, "--writer", arguments], capture_output=True, timeout=600)
    require(b"Traceback" not in done.stderr and (last_tick or not done.returncode), done.stderr.decode())
    return bool(done.returncode), [json.loads(line) for line in done.stdout.split(b"\n")[:-1]]


def write_logs(folder, count=LOGS):
    """The sample logs, over and over, each time with another player."""
    from replay.samples import FOLDER

    folder.mkdir()
    samples = sorted((FOLDER / "logs").iterdir())
    for number in range(count):
        text = samples[number % len(samples)].read_text(encoding="utf-8").replace("Red", f"Red{number}")
        (folder / f"{number:03}.txt").write_text(text, encoding="utf-8")
    return folder


def contents(home):
    """Each match's events and source, in the order stored. The store must be sound, and hold no part of a match."""
    with Library(home) as library:
        require(not (problems := list(library.verify())), f"verify found {problems}")
        matches = [entry.id for entry in sorted(library.entries(), key=lambda entry: entry.position)]
        streams = {stream.partition("/")[2] for stream in library.store.streams()}
        require(streams == set(matches), "a match is half there")
        return {match: (library.load(match).events, library.source(match)) for match in matches}


def tables(home):
    """Every row of the fact tables as they lie, without bringing them up to date."""
    from dashboard.stats.parts import Folder
    from dashboard.stats.tables import TABLES

    folder = Folder(home)
    parts = folder.manifest().parts
    return {table: folder.scan(parts, table).collect() for table in TABLES if parts}


def check_kill(home, printed, expected, expected_tables):
    stored = contents(home)
    require(all(expected.get(match) == whole for match, whole in stored.items()), "a stored match is not whole")
    for row in printed:
        acknowledged = row.get("matches", list(expected)[: row.get("committed", 0)])
        require(all(match in stored for match in acknowledged), "an acknowledged match is lost")
    if found := tables(home):
        last = found["matches"]["key"].max()
        for table, whole in expected_tables.items():
            require(found[table].equals(whole.filter(whole["key"] <= last)), f"the table {table} is half written")


def soak(job, kills, seed, folder):
    """Kill a job so many times, and count what was checked."""
    chance, counts = random.Random(f"{job} {seed}"), Counter()
    logs, start, home = write_logs(folder / "logs"), folder / "start", folder / "home"
    start.mkdir()
    if job == "projection":
        run("import", start, logs)
    shutil.copytree(start, home)
    ticks = run(job, home, logs)[1][-1]["ticks"]
    expected, expected_tables = contents(home), tables(home) if job == "projection" else {}
    while counts["kills"] < kills:
        shutil.rmtree(home)
        shutil.copytree(start, home)
        # The moments rise, so that each run has work left when it is killed.
        moments = sorted(chance.randint(1, ticks) for _ in range(min(KILLS_A_HOME, kills - counts["kills"])))
        for moment, before in zip(moments, [0, *moments], strict=False):
            delay = chance.uniform(0, 0.004) * (counts["kills"] % 2)
            killed, printed = run(job, home, logs, max(moment - before, 1), delay)
            counts["kills"] += killed
            counts["after an acknowledgement"] += killed and bool(printed)
            check_kill(home, printed, expected, expected_tables)
        run(job, home, logs)
        require(contents(home) == expected, "running it again did not finish the job")
        finished = tables(home) if expected_tables else {}
        require(all(finished[table].equals(whole) for table, whole in expected_tables.items()), "the tables differ")
        counts["finished"] += 1
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--writer", type=json.loads, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.writer:
        return write(*arguments.writer)
    for number, job in enumerate(JOBS):
        with tempfile.TemporaryDirectory() as folder:
            try:
                counts = soak(job, len(range(number, arguments.kills, len(JOBS))), arguments.seed, Path(folder))
            except CrashError as error:
                return f"{job}, seed {arguments.seed}: {error}"
        print(f"{job}: {', '.join(f'{count} {what}' for what, count in counts.items())}; nothing lost", flush=True)
    return None


if __name__ == "__main__":
    sys.exit(main())
