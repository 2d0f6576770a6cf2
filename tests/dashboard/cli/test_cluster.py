"""A real scheduler and two workers. They began in another folder and time zone, so they see no relative path."""

import json
import os
import re
import signal
import socket
import time
import zipfile
from pathlib import Path

import pytest

from eventstore.errors import PrizelogError
from replay import Library, cards
from replay.parallel import map_chunks, workers
from replay.play import simulate
from tests.conftest import CARD_FILE
from tests.replay.advice.missed import file_missed_win

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp",
        processes=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=2,
        threads_per_worker=1,
    ) as running:
        yield running


@pytest.fixture
def address(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text('extends = "standard"\nprizes = 3\n', encoding="utf-8")
    return cluster.scheduler_address


@pytest.fixture
def far_east(cluster):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "EAST-13")
        getattr(time, "tzset", int)()
        yield
    getattr(time, "tzset", int)()


def stored(home):
    """Every match's id and events, in the order in which they were stored."""
    with Library(home) as library:
        entries = sorted(library.entries(hidden=True), key=lambda entry: entry.position)
        return [(entry.id, library.load(entry.id).events) for entry in entries]


def test_a_cluster_reviews_with_the_homes_own_scripts(cli, home, address):
    with Library(home) as library:
        file_missed_win(library, reviewed=False)
    assert cli("reviews", "--json", "--cluster", address).rows[0]["missed_wins"] == 1
    (home / "scripts").mkdir()
    script = '[cards.attacks."Petty Grudge"]\nscript = ["Hit(0)"]'
    (home / "scripts" / "own.toml").write_text(f'[[cards]]\ncard = "Dreepy TWM 128"\n{script}', encoding="utf-8")
    assert cli("reviews", "--json", "--cluster", address).rows[0]["missed_wins"] == 0


def write_inputs(logs):
    """Logs with an auto-saver's files beside them in a zip, a duplicate, a scoresheet, and files to refuse."""
    seal = json.dumps({"deck": "Sealed", "endedUtc": "2026-03-05T10:00:00Z"})
    with zipfile.ZipFile("saved.zip", "w") as archive:
        for log in logs[1:4]:
            archive.write(log, log.name)
        archive.writestr("index.csv", f"Date,Deck,File\n2026-03-04 21:05:09,Indexed,{logs[2].name}\n")
        archive.writestr(f"{logs[1].stem}.seal", f"-----BEGIN PTCGL-ABL SEAL v2-----\n{seal}\n")
    Path("sheet.csv").write_text("Date,Player,Opponent,Winner\n2026-03-06,Ash,Misty,Ash\n", encoding="utf-8")
    Path("shopping.txt").write_text("Eggs\n", encoding="utf-8")
    return ["saved.zip", "shopping.txt", logs[2], "absent.txt", "sheet.csv"]


def test_an_import_is_the_same_on_one_core_on_two_and_on_a_cluster(cli, address, far_east, logs):
    paths, outcomes = write_inputs(logs), []
    for home, where in {"one": ("--jobs", 1), "two": ("--jobs", 2), "cluster": ("--cluster", address)}.items():
        cards.load(Path(home), CARD_FILE)
        result = cli("import", "--json", "--ruleset", "short.toml", *where, *paths, home=home)
        outcomes.append((result, cli("list", "--json", home=home).rows, stored(home)))
    result, listed, _ = outcomes[0]
    assert [row["status"] for row in result.rows] == [*["imported"] * 3, "refused", "duplicate", "refused", "imported"]
    assert {"Indexed", "Sealed"} <= {row["deck"] for row in listed}
    assert outcomes[1] == outcomes[0] == outcomes[2]


def test_a_worker_reads_its_own_copy_of_the_catalogue(address, home):
    catalogue = cards.load(home, CARD_FILE)

    def look_up(_):
        return len(catalogue), catalogue._path.parent == home

    with workers(cluster=address) as executor:
        assert list(map_chunks(look_up, range(4), executor, chunk_size=1)) == [[(len(catalogue), False)]] * 4


def test_a_users_bot_cards_and_rules_go_to_the_workers(cli, address):
    manual = (ROOT / "docs" / "simulating.md").read_text(encoding="utf-8")
    for name, language in (("eager.py", "python"), ("embers.toml", "toml")):
        blocks = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
        Path(name).write_text(next(block for block in blocks if name in block), encoding="utf-8")
    command = ["simulate", "--matches=3", "--bot", "eager.py:Eager", "--deck", "embers.toml", "--ruleset", "short.toml"]
    assert cli(*command, "--jobs", 1, home="one").status == cli(*command, "--cluster", address, home="many").status == 0
    assert len(stored("many")) == 3 and stored("many") == stored("one")


def test_regress_gives_the_same_rows_on_a_cluster(cli, address):
    change = ("--from", "standard", "--to", "short.toml")
    cli("simulate", "--matches", 4, "--jobs", 1)
    cli("regress", "record", "golden", "--matches", 2, "--ruleset", "short.toml")
    Path("short.toml").write_text('extends = "standard"\nprizes = 2\n', encoding="utf-8")
    for command in (change, ("play", *change), ("impact", *change, "--matches", 30), ("check", "golden")):
        alone = cli("regress", *command, "--json", "--jobs", 1)
        assert alone.status == 1 and alone.rows
        assert cli("regress", *command, "--json", "--cluster", address) == alone
    assert cli("regress", "check", "golden", "--accept", "--cluster", address).status == 0
    assert cli("regress", "check", "golden").status == 0


def test_a_list_is_tested_alike_on_a_cluster(cli, address):
    lists = ("decks", "test", "Dragapult Dusknoir", "--against", "Archaludon", "--matches", 20, "--json")
    alone = cli(*lists, "--jobs", 1, home="one")
    assert alone.rows[-1]["simulated"] and cli(*lists, "--cluster", address, home="many") == alone


def test_killing_a_worker_loses_no_match_and_changes_no_order(cluster, address):
    victims = [next(iter(cluster.workers.values())).pid]

    def kill_once(done, total):
        if victims:
            assert done < total
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    with Library("many") as library, workers(cluster=address) as executor:
        assert simulate(library, 140, "short.toml", executor=executor, progress=kill_once).new == 140
    with Library("one") as library:
        simulate(library, 140, "short.toml")
    assert not victims and stored("many") == stored("one")


def test_a_worker_with_another_version_is_refused(address, monkeypatch):
    here = os.getpid()
    monkeypatch.setattr("replay.parallel.cluster.version", lambda name: f"1.{int(os.getpid() == here)}")
    with pytest.raises(PrizelogError, match=r"has prizelog 1\.0\. Install version 1\.1"), workers(cluster=address):
        pass


def test_a_scheduler_that_does_not_answer_is_named(cli, monkeypatch):
    monkeypatch.setattr("replay.parallel.cluster.ANSWER_SECONDS_MAX", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert cli("simulate", "--cluster", address) == (3, "", f"Error: No Dask scheduler answers at {address}.\n")


@pytest.mark.parametrize("address", ["", "no address", "127.0.0.1:99999"])
def test_what_is_no_address_is_wrong_usage(address, cli):
    result = cli("simulate", "--cluster", address)
    assert result.status == 2 and "not the address of a Dask scheduler" in result.err
