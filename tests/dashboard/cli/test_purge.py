import sqlite3
from contextlib import closing

import polars as pl
import pytest

from eventstore.errors import StoreError
from replay import Library
from replay.samples import FOLDER, add_samples

SECRET = "Zq7Secret"


def log(name, player):
    return (FOLDER / "logs" / name).read_text(encoding="utf-8").replace("Red", player).encode()


@pytest.fixture
def match(cli):
    """A match with a note and a shorter log of it, stored between two others and projected."""
    whole = log("4-brock.txt", SECRET)
    cli("import", "-", stdin=log("1-gardenia.txt", "Kris"))
    cli("import", "-", stdin=whole[: whole.index(b"Turn # 5")])
    (row,) = cli("import", "-", "--json", stdin=whole).rows
    cli("notes", "add", row["matches"][0], "private")
    cli("import", "-", stdin=log("2-lorelei.txt", "Kris"))
    cli("stats", "matchups")
    return row["matches"][0]


def stored_blobs(home, match):
    with closing(sqlite3.connect(home / "events.sqlite")) as database:
        return [data for (data,) in database.execute("SELECT data FROM batches WHERE stream LIKE ?", (f"%/{match}",))]


def players_in_fact_tables(home):
    return set(pl.read_parquet(list((home / "stats").glob("sides-*.parquet")))["player"])


def test_a_purge_leaves_none_of_a_matchs_bytes_in_the_home(cli, home, match):
    with Library(home) as open_elsewhere:  # which keeps the write-ahead log from being tidied away
        open_elsewhere.add_note(match, 5, "in the write-ahead log")
        blobs = stored_blobs(home, match)
        traces = [blob[at : at + 32] for blob in blobs for at in range(8, len(blob) - 32, 256)]

        def traces_left():
            content = b"".join(
                file.read_bytes() for file in home.glob("events.sqlite*") if file.suffix != ".sqlite-shm"
            )
            return sum(trace in content for trace in traces)

        assert traces_left() > 20 and SECRET in players_in_fact_tables(home)
        assert cli("purge", match[:8], "--yes").out == "Purged 2 matches.\n"
        assert traces_left() == 0 and SECRET not in players_in_fact_tables(home)
    assert [SECRET in row["players"] for row in cli("list", "--all", "--json").rows] == [False, False]


def test_the_ledger_stays_valid_and_the_match_never_comes_back(cli, home, match):
    with Library(home) as library:
        position, digest = library.store.position(), library.store.digest()
        cli("purge", match, "--yes")
        assert library.store.digest(position) == digest
    assert cli("verify").status == 0
    assert cli("import", "-", "--json", stdin=log("4-brock.txt", SECRET)).rows[0]["status"] != "imported"
    assert "was purged" in cli("show", match).err


def test_a_match_deleted_without_a_tombstone_still_shows_as_damage(cli, home, match):
    other = cli("find", "Kris", "--json").rows[0]["match"]
    cli("purge", match, "--yes")
    with closing(sqlite3.connect(home / "events.sqlite")) as database, database:
        database.execute("DELETE FROM batches WHERE stream LIKE ?", (f"%/{other}",))
    assert {row["match"] for row in cli("verify", "--json").rows} == {other}


def test_a_purge_that_a_reader_holds_up_says_so_and_can_be_finished(home, match, monkeypatch):
    monkeypatch.setattr("eventstore.database.BUSY_SECONDS_MAX", 0.05)
    with Library(home) as library, closing(sqlite3.connect(home / "events.sqlite", isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT count(*) FROM batches").fetchall()
        with pytest.raises(StoreError, match="Purge it again"):
            library.purge([match])
        reader.execute("COMMIT")
        assert library.purge([match]) == [match]
        assert (home / "events.sqlite-wal").stat().st_size == 0


def test_nothing_is_purged_unasked_nor_if_any_match_is_wrong(cli, home, match):
    with Library(home) as library:
        sample = add_samples(library)[0]
        for arguments, cause in (([], "--yes"), (["nothing", "--yes"], "No match"), ([sample, "--yes"], "a sample")):
            result = cli("purge", match, *arguments)
            assert result.status == 2 and cause in result.err
        assert match in library
