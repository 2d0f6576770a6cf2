"""The store, shared by real processes."""

import subprocess
import sys
from contextlib import contextmanager

from eventstore import EventStore

PRELUDE = """
import sys
from eventstore import EventStore, VersionConflictError
from eventstore.events import Remarked
name = sys.argv[1]
"""
OPENER = """
for path in sys.stdin:
    with EventStore(path.strip()) as store:
        store.append("shared", [Remarked(name)], None)
    print("done", flush=True)
"""
COUNTER = """
with EventStore(input()) as store:
    stored = 0
    while stored < 25:
        version = store.version("shared")
        try:
            store.append("shared", [Remarked(name), Remarked(str(version + 1))], version)
            stored += 1
        except VersionConflictError:
            pass
"""
ACKNOWLEDGER = """
with EventStore(input()) as store:
    for number in range(10_000):
        with store.transaction():
            store.append(f"match/{name}-{number}", [Remarked(str(step)) for step in range(200)], 0)
            store.append(f"about/{name}-{number}", [Remarked("filed")], 0)
        print(f"{name}-{number}", flush=True)
"""


@contextmanager
def running(script, name):
    command = [sys.executable, "-c", PRELUDE + script, name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def send(path, *processes):
    for process in processes:
        print(path, file=process.stdin, flush=True)


def test_processes_can_race_to_make_a_store(tmp_path):
    with running(OPENER, "one") as one, running(OPENER, "two") as two:
        for race in range(15):
            path = tmp_path / f"{race}.sqlite"
            send(path, one, two)
            with EventStore(path) as store:
                assert one.stdout.readline() == two.stdout.readline() == "done\n"
                assert sorted(batch.events[0].text for batch in store.read("shared")) == ["one", "two"]


def test_two_processes_write_while_a_third_reads(tmp_path):
    path, seen = tmp_path / "events.sqlite", []
    with running(COUNTER, "one") as one, running(COUNTER, "two") as two, EventStore(path) as store:
        send(path, one, two)
        writing = True
        while writing:
            writing = one.poll() is None or two.poll() is None
            seen += store.read_all(seen[-1].position if seen else 0)
            assert store.verify() == []
        assert (one.returncode, two.returncode) == (0, 0)
    assert [batch.events[1].text for batch in seen] == [str(version) for version in range(1, 51)]
    assert sorted(batch.events[0].text for batch in seen) == ["one"] * 25 + ["two"] * 25


def test_an_acknowledged_append_survives_a_kill_and_none_is_half_there(tmp_path):
    path, acknowledged = tmp_path / "events.sqlite", set()
    for appends in (1, 7, 30):
        with running(ACKNOWLEDGER, f"writer{appends}") as writer:
            send(path, writer)
            lines = [writer.stdout.readline() for _ in range(appends)]
            writer.kill()
            acknowledged |= {line.strip() for line in [*lines, *writer.stdout] if line.endswith("\n")}
            assert writer.wait() != 0
    with EventStore(path) as store:
        matches, filed = ({name.partition("/")[2] for name in store.streams(kind)} for kind in ("match/", "about/"))
        assert len(acknowledged) >= 38
        assert acknowledged <= matches == filed
        assert {len(batches[0].events) for batches in store.read_streams("match/")} == {200}
        assert store.verify() == []
