"""A store of format version 1 must open, and show the same boards, for ever.

If these fail, the code has broken old stores. Only for a new kind of event, or a new field in a board, make the
fixture again: `python -m tests.test_old_store`.
"""

import contextlib
import gzip
import io
import json
import shutil
import tempfile
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from dashboard.cli import main
from eventstore import codec
from eventstore.backup import copy_store
from replay import Library

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORE, SHOWN = FIXTURES / "store-v1" / "events.sqlite", FIXTURES / "store-v1" / "shown.json.gz"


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


@pytest.fixture
def home(tmp_path):
    shutil.copy(STORE, tmp_path)
    return tmp_path


def test_a_store_of_version_1_shows_what_it_always_did(home):
    expected, found = json.loads(gzip.decompress(SHOWN.read_bytes())), shown(home)
    assert len(expected["boards"]) > 1 and found.keys() == expected.keys()
    assert [part for part in expected if found[part] != expected[part]] == []
    assert rows(home, "verify", "--json", "--digest", expected["digest"]) == []


def test_it_holds_every_kind_of_event_and_can_still_be_added_to(home):
    with Library(home) as library:
        kinds = {type(event) for batch in library.store.read_all() for event in batch.events}
        assert set(get_args(codec.StoredEvent)) - kinds == set()
        library.add_note(library.entries()[0].id, 0, "years later")
        assert list(library.verify()) == []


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
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        STORE.parent.mkdir(exist_ok=True)
        STORE.unlink(missing_ok=True)
        copy_store(Path(folder, STORE.name), STORE)
        SHOWN.write_bytes(gzip.compress(json.dumps(shown(Path(folder))).encode(), mtime=0))
