import sqlite3
from contextlib import closing

import msgspec
import pytest

from eventstore import DamagedStreamError, EventStore, InputError, StoreError, VersionConflictError, codec, database
from eventstore.events import Remarked, TossWon


@pytest.fixture
def path(tmp_path):
    return tmp_path / "events.sqlite"


@pytest.fixture
def store(path):
    with EventStore(path) as store:
        yield store


@pytest.fixture
def filled(store):
    """Three batches in each of the streams a and b, in turns."""
    for version in range(3):
        for stream in "ab":
            store.append(stream, [Remarked(f"{stream}{version + 1}")], version)
    return store


def texts(batches):
    return [event.text for batch in batches for event in batch.events]


def tamper(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_a_stream_gives_back_its_batches_in_order(filled):
    assert [(batch.position, batch.version) for batch in filled.read("b")] == [(2, 1), (4, 2), (6, 3)]
    assert texts(filled.read("a")) == ["a1", "a2", "a3"]
    assert (filled.version("a"), filled.version("c"), filled.read("c")) == (3, 0, [])


def test_a_streams_last_batch_is_read_alone(filled):
    filled.append("c", [Remarked("c1")], 0)
    assert [codec.unpack(filled.last_packed(stream)) for stream in "ac"] == [[Remarked("a3")], [Remarked("c1")]]
    assert filled.last_packed("d") is None


@pytest.mark.parametrize("expected", [0, 2, 4])
def test_an_append_at_the_wrong_version_stores_nothing(filled, expected):
    with pytest.raises(VersionConflictError, match=f"is at version 3, not {expected}"):
        filled.append("a", [Remarked("late")], expected)
    assert (filled.version("a"), filled.position()) == (3, 6)


def test_an_append_that_expects_nothing_goes_at_the_end(filled):
    assert filled.append("a", [Remarked("a4")], None) == 4


@pytest.mark.parametrize("bad", [TossWon(2), TossWon("Red"), Remarked(None), Remarked("\ud800"), "text", object()])
def test_a_batch_with_one_bad_event_is_refused_whole(store, bad):
    with pytest.raises(InputError, match="cannot be stored"):
        store.append("a", [Remarked("good"), bad], 0)
    assert store.position() == 0


@pytest.mark.parametrize("error", [VersionConflictError, KeyboardInterrupt])
def test_appends_that_share_a_commit_are_stored_all_or_none(filled, error):
    digest = filled.digest()
    with pytest.raises(error), filled.transaction():
        filled.append("c", [Remarked("c1")], 0)
        filled.index("c", "key")
        raise error
    assert (filled.streams(), filled.find("key"), filled.digest(), filled.verify()) == (["a", "b"], [], digest, [])


def test_a_reader_sees_nothing_of_a_commit_until_it_is_done(store, path):
    with EventStore(path) as reader:
        with store.transaction():
            store.append("a", [Remarked("a1")], 0)
            assert reader.read("a") == []
        assert texts(reader.read("a")) == ["a1"]


def test_reading_can_start_from_a_version_or_a_position(filled):
    assert texts(filled.read("a", 1)) == ["a2", "a3"]
    assert texts(filled.read_all(3)) == ["b2", "a3", "b3"]
    assert list(filled.changes(4)) == [(5, "a", 3), (6, "b", 3)]
    assert list(filled.read_all(6)) == filled.read("a", 3) == filled.read("a", 9) == []


def test_long_reads_lose_nothing_between_pages(filled, monkeypatch):
    monkeypatch.setattr("eventstore.database._PAGE_ROWS", 2)
    assert texts(filled.read_all()) == ["a1", "b1", "a2", "b2", "a3", "b3"]
    assert [texts(batches) for batches in filled.read_streams("")] == [["a1", "a2", "a3"], ["b1", "b2", "b3"]]
    assert filled.verify() == []


def test_a_prefix_is_text_and_no_pattern(store):
    for stream in ("a/1", "a/é", "a%", "A/2", "b/1"):
        store.append(stream, [], 0)
    assert (store.streams("a/"), store.streams("a%"), store.streams("_")) == (["a/1", "a/é"], ["a%"], [])


def test_a_key_finds_each_of_its_streams_once(filled):
    for stream in "bab":
        filled.index(stream, "key")
    assert (filled.find("key"), filled.find("other")) == (["a", "b"], [])


def test_a_digest_stays_as_more_is_appended(filled):
    digest = filled.digest()
    filled.append("a", [Remarked("a4")], 3)
    assert filled.digest(6) == digest != filled.digest()
    assert filled.digest(99) == ""


FORGED = codec.pack(codec.encode([Remarked("forged")])).hex()
BROKEN_CHAINS = {
    "changed": f"UPDATE batches SET data = x'{FORGED}' WHERE position = 3",
    "changed to text": "UPDATE batches SET data = 'text' WHERE position = 3",
    "changed link": "UPDATE batches SET link = x'00' WHERE position = 3",
    "removed": "DELETE FROM batches WHERE position = 3",
    "first removed": "DELETE FROM batches WHERE position = 1",
    "reordered": """UPDATE batches SET version = 9 WHERE position = 1;
        UPDATE batches SET version = 1 WHERE position = 3; UPDATE batches SET version = 2 WHERE position = 1""",
}
LOST_ENDS = {
    "tail cut": "DELETE FROM batches WHERE position = 5",
    "stream removed": "DELETE FROM batches WHERE stream = 'a'",
    "moved in time": "UPDATE batches SET position = 99 WHERE position = 5",
    "ledger changed": "UPDATE ledger SET link = x'00' WHERE position = 5",
}


@pytest.mark.parametrize("harm", [*BROKEN_CHAINS, *LOST_ENDS])
def test_verify_names_the_damaged_stream_and_the_others_stay_readable(filled, path, harm):
    assert filled.verify() == []
    tamper(path, (BROKEN_CHAINS | LOST_ENDS)[harm])
    assert {damage.stream for damage in filled.verify()} == {"a"}
    assert texts(filled.read("b")) == ["b1", "b2", "b3"]


@pytest.mark.parametrize("harm", BROKEN_CHAINS)
def test_a_broken_chain_is_never_read_as_events(filled, path, harm):
    tamper(path, BROKEN_CHAINS[harm])
    with pytest.raises(DamagedStreamError, match="The stream a is damaged"):
        filled.read("a")
    assert [batches[0].stream for batches in filled.read_streams("")] == ["b"]


@pytest.mark.parametrize(
    "harm",
    [
        f"UPDATE batches SET data = x'{FORGED}' WHERE position = 5",
        "UPDATE batches SET version = 'text' WHERE position = 5",
        "UPDATE batches SET version = 7 WHERE position = 5",
        BROKEN_CHAINS["changed link"],
        BROKEN_CHAINS["removed"],
    ],
)
def test_a_last_batch_that_does_not_follow_from_the_one_before_is_never_read(filled, path, harm):
    tamper(path, harm)
    with pytest.raises(DamagedStreamError, match="The stream a is damaged"):
        filled.last_packed("a")


@pytest.mark.parametrize(
    ("position", "problem"), [(6, "ends at position 5, but the last append was at 6"), (5, "lost positions 5 to 5")]
)
def test_a_batch_cut_from_the_ledger_too_still_shows(filled, path, position, problem):
    tamper(path, f"DELETE FROM batches WHERE position = {position}; DELETE FROM ledger WHERE position = {position}")
    (damage,) = filled.verify()
    assert problem in damage.problem


@pytest.mark.parametrize("column", ["version", "stream", "link"])
@pytest.mark.parametrize("table", ["batches", "ledger"])
@pytest.mark.parametrize("value", ["'text'", "x'ff'", "1.5"])
def test_verify_reports_a_column_of_any_type(filled, path, table, column, value):
    tamper(path, f"UPDATE {table} SET {column} = {value} WHERE position = 5")
    found = filled.verify()
    assert found
    assert all(isinstance(damage.stream, str) for damage in found)


def test_a_store_of_a_newer_format_is_refused_untouched(filled, path):
    filled.close()
    tamper(path, f"PRAGMA user_version = {codec.FORMAT_VERSION + 1}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="Upgrade prizelog"):
        EventStore(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "make", [lambda path: tamper(path, "CREATE TABLE t (x)"), lambda path: path.write_bytes(b"Hi" * 99)]
)
def test_another_programs_file_is_refused_untouched(path, make):
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match="not a prizelog store"):
        EventStore(path)
    assert path.read_bytes() == before


def test_an_event_from_a_newer_prizelog_asks_for_an_upgrade(store):
    store.append_packed("a", codec.pack(msgspec.msgpack.encode([{"type": "toss_won", "seat": 0, "new": 1}])), 0)
    with pytest.raises(StoreError, match="Upgrade prizelog"):
        store.read("a")


def test_nothing_is_appended_after_a_batch_that_has_lost_its_number(filled, path):
    tamper(path, "UPDATE batches SET version = 'text' WHERE position = 5")
    with pytest.raises(DamagedStreamError):
        filled.append("a", [], None)


def test_a_locked_store_says_so(store, path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS_MAX", 0.01)
    with EventStore(path) as other, store.transaction(), pytest.raises(StoreError, match="locked for too long"):
        other.append("a", [], 0)


def test_a_full_disk_says_so_and_leaves_the_store_sound(filled):
    filled._db.connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="the disk is full"):
        filled.append_packed("c", bytes(100_000), 0)
    assert (filled.position(), filled.verify()) == (6, [])


def test_a_commit_waits_for_the_disk(store):
    settings = [store._db.rows(f"PRAGMA {name}")[0][0] for name in ("journal_mode", "synchronous", "fullfsync")]
    assert settings == ["wal", 2, 1]
