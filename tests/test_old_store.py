"""A store of format version 1 must open, and show the same boards, for ever.

If these fail, the code has broken old stores. A committed store is never made again. After a new kind of event or a new
format version, `python -m tests.test_old_store NAME` adds another, as `fixtures/store-NAME`.
"""

import contextlib
import gzip
import io
import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from dashboard.cli import main
from eventstore import codec
from eventstore.backup import copy_store
from eventstore.events import MatchEvent, MatchStarted
from replay import Library
from replay.home.filing import short_hash
from replay.home.library import STORE_FILE

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORES, SHOWN = sorted(FIXTURES.glob("store-*")), "shown.json.gz"


def rows(home, *arguments):
    with contextlib.redirect_stdout(out := io.StringIO()):
        assert main(["--home", str(home), *map(str, arguments)]) == 0
    return [json.loads(line) for line in out.getvalue().splitlines()]


def shown(home):
    """What a home holds, as scripts see it."""
    with Library(home) as library, tempfile.TemporaryDirectory() as out:
        assert main(["--home", str(home), "export", "--as", "boards", "--out", out]) == 0
        boards = {file.stem: list(map(json.loads, file.read_bytes().splitlines())) for file in Path(out).iterdir()}
        (event,) = (stream.partition("/")[2] for stream in library.store.streams("tournament/"))
        return {
            "digest": library.store.digest(),
            "events": [json.loads(msgspec.json.encode(batch.events)) for batch in library.store.read_all()],
            "boards": dict(sorted(boards.items())),
            "standings": [
                [row["name"], row["points"]] for row in rows(home, "tournament", "standings", event, "--json")
            ],
        }


@pytest.fixture(params=STORES, ids=lambda folder: folder.name)
def home(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "home")


def still_holds(then, now):
    """A later release may add fields to a board."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and still_holds(then[key], now[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(then) == len(now) and all(map(still_holds, then, now))
    return then == now


def test_an_old_store_shows_what_it_always_did(home):
    expected, found = json.loads(gzip.decompress((home / SHOWN).read_bytes())), shown(home)
    assert len(expected["boards"]) > 1
    assert [part for part in expected if not still_holds(expected[part], found[part])] == []
    assert rows(home, "verify", "--json", "--digest", expected["digest"]) == []


def test_a_match_of_an_old_store_is_known_when_it_is_recorded_again(home):
    with Library(home) as library:
        recorded = [entry.id for entry in library.entries() if entry.summary.source != "live"]
        assert recorded
        assert [library.record(library.load(match).events) for match in recorded] == recorded


def test_every_released_kind_of_event_counts_towards_an_id_as_it_did(tmp_path):
    with Library(shutil.copytree(FIXTURES / "store-v1", tmp_path / "home")) as library:
        kinds = set(get_args(MatchEvent)) - {MatchStarted}
        events = [event for batch in library.store.read_all() for event in batch.events if type(event) in kinds]
    assert short_hash(codec.encode(events, canonical=True)) == "1ac7a8c5a0928997c28d"  # as commit e6af64f gives it


def test_an_old_store_can_still_be_added_to(home):
    with Library(home) as library:
        library.add_note(library.entries()[0].id, 0, "years later")
        assert list(library.verify()) == []


def test_every_kind_of_event_is_in_an_old_store(tmp_path):
    kinds = set()
    for folder in STORES:
        with Library(shutil.copytree(folder, tmp_path / folder.name)) as library:
            kinds |= {type(event) for batch in library.store.read_all() for event in batch.events}
    assert set(get_args(codec.StoredEvent)) - kinds == set()


def fill(home):
    """A log, a purge, a tournament, bots' matches that each bring new kinds of event, and a specimen of each kind."""
    from replay.play import play_match
    from replay.rules import BUILT_IN
    from replay.samples import FOLDER
    from tests.eventstore.test_archive import examples

    logs = rows(home, "import", "--json", *sorted((FOLDER / "logs").iterdir())[1:3])
    rows(home, "tournament", "import", "--json", FIXTURES / "tournaments" / "cup.tdf")
    with Library(home) as library:
        library.purge(logs[0]["matches"])
        library.add_note(logs[1]["matches"][0], 20, "A note")
        played = [play_match(seed, ruleset=ruleset) for ruleset in BUILT_IN for seed in range(4)]
        kinds = set(map(type, library.load(logs[1]["matches"][0]).events))
        while set(map(type, best := max(played, key=lambda events: len(set(map(type, events)) - kinds)))) - kinds:
            library.record(best)
            kinds |= set(map(type, best))
        library.store.append("specimens", examples(codec.StoredEvent), 0)


if __name__ == "__main__":
    (fixture := FIXTURES / f"store-{sys.argv[1]}").mkdir()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        copy_store(Path(folder, STORE_FILE), fixture / STORE_FILE)
        (fixture / SHOWN).write_bytes(gzip.compress(json.dumps(shown(Path(folder))).encode(), mtime=0))
