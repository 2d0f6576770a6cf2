"""Kills, a full disk, a read-only home, a locked store, Ctrl-C and a crowd, met by real processes."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from benchmarks import soak_crashes
from benchmarks.soak_crashes import contents, write_logs
from dashboard.cli import main
from dashboard.stats import Statistics
from eventstore import database
from replay import Library

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's signals, limits and permissions")

ROOT = Path(__file__).parents[1]
# Root ignores permissions until it gives up its capabilities.
UNPRIVILEGED = """
import ctypes
assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()) == 0
"""
SMALL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
COMMANDS = """
import json, signal, sys
from dashboard.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.stdout.reconfigure(line_buffering=True)
for arguments in json.loads(sys.argv[2]):
    print("status", main(["--home", sys.argv[1], *arguments]), file=sys.stderr)
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def logs(tmp_path):
    return write_logs(tmp_path / "logs", 6)


@contextmanager
def started(home, *commands, first=""):
    command = [sys.executable, "-B", "-c", first + COMMANDS, home, json.dumps(commands, default=str)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    """The commands' statuses, their output, and their messages."""
    out, err = process.communicate(timeout=120)
    assert "Traceback" not in err, err
    return [int(line.split()[1]) for line in err.splitlines() if line.startswith("status ")], out, err


def run(home, *commands, first=""):
    with started(home, *commands, first=first) as process:
        return ending(process)


def here(home, *arguments):
    return main(["--home", str(home), *map(str, arguments)])


def acknowledged(out):
    return {match for line in out.splitlines() for match in json.loads(line)["matches"]}


@pytest.mark.parametrize("job", soak_crashes.JOBS)
def test_a_killed_writer_loses_nothing_and_running_it_again_finishes(job, tmp_path, monkeypatch):
    monkeypatch.setattr(soak_crashes, "write_logs", lambda folder: write_logs(folder, 8))
    assert soak_crashes.soak(job, 1, 1, tmp_path)["kills"] == 1


def test_the_crash_check_notices_a_lost_match_and_half_of_one(home, logs):
    here(home, "import", logs / "000.txt")
    expected = contents(home)
    with pytest.raises(soak_crashes.CrashError, match="is lost"):
        soak_crashes.check_kill(home, [{"matches": ["0" * 20]}], expected, {})
    with Library(home) as library:
        library.store.append(f"source/{'0' * 20}", [], 0)
    with pytest.raises(soak_crashes.CrashError, match="half there"):
        soak_crashes.check_kill(home, [], expected, {})


def test_a_full_disk_says_so_and_keeps_what_was_acknowledged(home, logs, tmp_path):
    statuses, out, err = run(home, ["import", "--json", logs], first=SMALL_DISK.format(80_000))
    assert statuses == [3] and "full" in err
    assert set() < acknowledged(out) <= set(contents(home))
    assert here(home, "import", logs) == 0 and len(contents(home)) == 6
    statuses, _, err = run(home, ["backup", tmp_path / "copy"], first=SMALL_DISK.format(40_000))
    assert statuses == [3] and "full" in err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "logs"]


def test_a_disk_with_no_room_at_all_can_still_be_read(home, logs):
    here(home, "import", logs / "000.txt")
    (match,) = contents(home)
    statuses, out, err = run(home, ["list"], ["verify"], ["import", logs], first=SMALL_DISK.format(0))
    assert statuses == [0, 0, 3] and match in out and "full" in err


def test_a_read_only_home_can_be_read_and_says_why_it_cannot_be_written(home, logs, tmp_path):
    here(home, "import", logs / "000.txt")
    (match,), before = contents(home), (home / "events.sqlite").read_bytes()
    reading = ["list"], ["show", match], ["verify"], ["stats", "knockouts"], ["backup", tmp_path / "copy"]
    writing = ["import", logs], ["remove", match], ["purge", "--yes", match], ["restore", tmp_path / "copy"]
    (home / "events.sqlite").chmod(0o444)
    home.chmod(0o555)
    try:
        statuses, out, err = run(home, *reading, *writing, first=UNPRIVILEGED)
    finally:
        home.chmod(0o755)
    assert statuses == [0] * len(reading) + [3] * len(writing), err
    assert match in out and err.count("it is read-only") == len(writing)
    assert os.listdir(home) == ["events.sqlite"] and (home / "events.sqlite").read_bytes() == before  # noqa: PTH208


def test_a_locked_store_can_be_read_and_a_writer_gives_up_or_is_stopped(home, logs, capsys, monkeypatch):
    here(home, "import", logs / "000.txt")
    with closing(sqlite3.connect(home / "events.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        with started(home, ["list", "--json"], ["remove", *contents(home)]) as waiting:
            assert waiting.stderr.readline() == "status 0\n"
            with pytest.raises(subprocess.TimeoutExpired):
                waiting.wait(0.5)
            waiting.send_signal(signal.SIGINT)
            waiting.wait(database.BUSY_SECONDS_MAX / 2)
            assert ending(waiting)[0] == [130]
        monkeypatch.setattr(database, "BUSY_SECONDS_MAX", 0.05)
        assert here(home, "import", logs / "001.txt") == 3 and "locked" in capsys.readouterr().err
    assert len(contents(home)) == 1


def test_ctrl_c_stops_an_import_with_a_word_and_keeps_what_was_acknowledged(home, logs):
    with started(home, ["import", "--json", *[logs] * 200]) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        statuses, _, err = ending(process)
    assert statuses == [130] and "running the command again" in err
    assert set() < acknowledged(first) <= set(contents(home))


@pytest.mark.parametrize("at_work", [False, True], ids=["as workers start", "as they work"])
def test_ctrl_c_pressed_again_and_again_stops_a_pool_with_no_traceback(home, at_work):
    with started(home, ["simulate", "--matches", "100000", "--jobs", "2"], first="import os; os.setsid()") as process:
        while len(psutil.Process(process.pid).children()) < 2 or (at_work and not stored_anything(home)):
            time.sleep(0.01)
        for _ in range(2):
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.01)
        assert ending(process)[0] == [130]


def stored_anything(home):
    with Library(home) as library:
        return library.store.position() > 0


def test_four_writers_work_at_once_while_the_statistics_are_read_and_a_backup_is_made(home, logs, tmp_path):
    files = sorted(logs.iterdir())
    with (
        started(home, ["import", "--json", *files]) as forwards,
        started(home, ["import", "--json", *reversed(files)]) as backwards,
        started(home, ["simulate", "--matches", "6", "--jobs", "1"]) as one,
        started(home, ["simulate", "--matches", "6", "--jobs", "1", "--seed", "9"]) as two,
        Library(home) as library,
    ):
        for writer in (forwards, backwards, one, two):
            while writer.poll() is None:
                Statistics(library, wait=False).sources()
                assert here(home, "backup", tmp_path / "copy") == 0
                with suppress(subprocess.TimeoutExpired):
                    writer.wait(3)
        ended = [ending(writer) for writer in (forwards, backwards, one, two)]
        assert [statuses for statuses, *_ in ended] == [[0]] * 4
        assert sum(out.count('"imported"') for _, out, _ in ended) == 6
        assert Statistics(library).sources()["simulated"] == 12
    assert len(contents(home)) == 18
