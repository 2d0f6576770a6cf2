"""A home that is damaged, perhaps written to since, and then restored: nothing that was acknowledged is lost."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventstore import StoreError
from eventstore.records import NoteDeleted
from eventstore.values import DeckEntry
from replay import Library
from replay.backups import back_up, restore_backup
from replay.files import walk
from replay.home.decks import save_deck, saved_decks
from replay.importing import import_files, import_text, reimport
from replay.live.write import write_log
from replay.samples import FOLDER

LOGS = sorted((FOLDER / "logs").iterdir())


def add(library, *logs):
    return list(import_files(library, walk(logs)))


def harm(library, script):
    with closing(sqlite3.connect(library.store.path)) as db:
        db.executescript(script)


def held(library):
    return {
        entry.id: (library.load(entry.id).events, sorted(note.text for note in entry.notes.values()))
        for entry in library.entries()
    }


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Three logs of three appends each, and then a note on the first."""
    with Library(tmp_path_factory.mktemp("original")) as library:
        ids = [row.matches[0] for row in add(library, *LOGS[:3])]
        library.add_note(ids[0], 1, "first")
        return back_up(library, library.home / "backup.sqlite").file, ids, held(library)


@pytest.fixture
def library(original, tmp_path):
    (tmp_path / "home").mkdir()
    shutil.copy(original[0], tmp_path / "home" / "events.sqlite")
    with Library(tmp_path / "home") as library:
        yield library


def test_a_note_written_in_a_lost_ones_place_survives_the_restore(library, original, tmp_path):
    backup, (match, *_), _ = original
    harm(library, "DELETE FROM batches WHERE position = 10")
    library.add_note(match, 2, "second")
    restored = restore_backup(library, backup)
    assert held(library)[match][1] == ["first", "second"]
    assert (restored.mended, [problem.match for problem in library.verify()]) == ([], [match])
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        assert held(new) == held(library) and list(new.verify()) == []


def test_a_tail_cut_from_the_ledger_too_is_named_and_mended_after_later_imports(library, original):
    backup, (*_, last), before = original
    harm(library, "DELETE FROM batches WHERE position > 6; DELETE FROM ledger WHERE position > 6")
    assert last in [problem.match for problem in library.verify()]
    ((later,),) = (row.matches for row in add(library, LOGS[3]))
    restore_backup(library, backup)
    assert list(library.verify()) == []
    assert held(library) == before | {later: held(library)[later]}


def test_a_match_that_was_cut_away_can_be_imported_again(library):
    harm(library, "DELETE FROM batches WHERE position > 6; DELETE FROM ledger WHERE position > 6")
    assert [row.status for row in add(library, *LOGS[1:4])] == ["duplicate", "imported", "imported"]


def test_a_match_that_lost_its_summary_stops_no_import(library, original):
    harm(library, f"DELETE FROM batches WHERE stream = 'about/{original[1][1]}'")
    rows = add(library, *LOGS[1:4])
    assert [row.status for row in rows] == ["refused", "duplicate", "imported"]
    assert "restore" in rows[0].reason


@pytest.mark.parametrize(
    "script",
    ["DELETE FROM batches WHERE stream = 'match/{}'", "UPDATE batches SET data = x'00' WHERE stream = 'about/{}'"],
)
def test_a_reimport_names_a_damaged_match_and_goes_on(library, original, script):
    ids = original[1]
    harm(library, script.format(ids[1]))
    statuses = {row.matches[0]: row.status for row in reimport(library)}
    assert statuses == dict.fromkeys(ids, "duplicate") | {ids[1]: "refused"}


def test_a_file_that_was_cut_short_names_the_lost_match_and_gives_up_the_others(library, original, tmp_path):
    backup, _, before = original
    ((last,),) = (row.matches for row in add(library, LOGS[3]))
    library.close()
    os.truncate(library.store.path, library.store.path.stat().st_size - 4096)
    with Library(library.home) as cut, Library(tmp_path / "new") as new:
        assert {problem.match for problem in cut.verify()} == {"", last}
        assert {match: cut.load(match).events for match in before} == {match: before[match][0] for match in before}
        for write in (lambda: cut.add_note(original[1][0], 1, "no"), lambda: restore_backup(cut, backup)):
            with pytest.raises(StoreError, match="the file is damaged"):
                write()
        assert restore_backup(new, cut.home).problems
        assert new.store.digest() == cut.store.digest()
        with Library(tmp_path / "newer") as newer:
            restore_backup(newer, new.home)
            assert before.items() <= held(newer).items() and list(newer.verify()) == []


def wipe_first_page_of(library, name):
    with closing(sqlite3.connect(library.store.path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    library.close()
    with library.store.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


@pytest.mark.parametrize("damage", ["an index", "a batch"])
def test_a_new_home_keeps_what_was_purged_removed_and_deleted_since_the_backup(library, original, tmp_path, damage):
    backup, (noted, purged, removed), _ = original
    library.purge([purged])
    library.remove([removed])
    library.annotate(noted, NoteDeleted(*library.entry(noted).notes))
    if damage == "an index":
        wipe_first_page_of(library, "sqlite_autoindex_batches_1")
    else:
        harm(library, f"DELETE FROM batches WHERE stream = 'source/{noted}'")
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        restore_backup(new, backup)
        assert [(entry.id, entry.notes) for entry in new.entries()] == [(noted, {})]
        assert new.was_purged(purged) and new.entry(removed).removed and list(new.verify()) == []


@pytest.mark.parametrize("position", [1, 2, 3, 10], ids=["its events", "its log", "its summary", "its first note"])
def test_a_match_that_lost_one_batch_is_saved_with_the_rest(library, original, tmp_path, position):
    notes = ["second"] if position == 10 else ["first", "second"]
    _, (match, *_), before = original
    library.add_note(match, 2, "second")
    harm(library, f"UPDATE batches SET data = x'00' WHERE position = {position}")
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        assert held(new) == before | {match: (before[match][0], notes)}
        assert list(new.verify()) == []


def test_the_decks_before_a_damaged_one_are_saved(library, tmp_path):
    for name in "abc":
        save_deck(library, name, [DeckEntry(60, "Dreepy")])
    harm(library, "UPDATE batches SET data = x'00' WHERE stream = 'decks' AND version = 2")
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        assert [deck.name for deck in saved_decks(new)] == ["a"]


def test_a_damaged_file_replaces_no_backup_and_its_lost_keys_are_put_back(library, original, tmp_path):
    earlier = back_up(library, tmp_path / "earlier.sqlite").file
    wipe_first_page_of(library, "keys")
    with Library(library.home) as damaged, pytest.raises(StoreError, match="is kept as it is"):
        back_up(damaged, earlier)
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        cut = "".join(LOGS[0].read_text(encoding="utf-8").splitlines(keepends=True)[:60])
        assert import_text(new, cut).matches == original[1][:1]


def test_a_damaged_match_does_not_keep_the_other_players_log_out(library, original):
    match = original[1][0]
    theirs = write_log(library.load(match), 1 - library.entry(match).me)
    harm(library, f"UPDATE batches SET data = x'00' WHERE stream = 'about/{match}'")
    assert import_text(library, theirs).status == "imported"


@pytest.mark.parametrize("words", [b"CREATE TABLE ke", b"keys (ke", b"position INTEGER PRIMA"])
@pytest.mark.parametrize("bit", [0x01, 0x80])
def test_a_damaged_word_in_a_tables_definition_is_called_damage(original, tmp_path, words, bit):
    data = bytearray(original[0].read_bytes())
    data[data.index(words) + len(words)] ^= bit
    (tmp_path / "events.sqlite").write_bytes(data)
    try:
        with Library(tmp_path) as flipped:
            assert "the file is damaged" in next(flipped.verify()).problem
    except StoreError as error:
        assert "the file is damaged" in str(error)


def test_a_backup_clears_away_only_the_old_drafts_of_killed_ones(library, tmp_path):
    old, new = (tmp_path / f".prizelog-{digit * 12}.draft" for digit in "01")
    old.touch(), new.touch(), os.utime(old, (0, 0))
    back_up(library, tmp_path / "copy.sqlite")
    assert (old.exists(), new.exists()) == (False, True)


# Most of a file is matches' bytes, which a hash guards. SQLite's own structure is at the two ends of a page.
PLACES = st.tuples(st.integers(0, 40), st.integers(0, 15) | st.integers(3700, 4095) | st.integers(0, 4095))


@settings(max_examples=min(settings().max_examples // 2, 500))
@given(place=PLACES, bit=st.integers(0, 7))
def test_a_flipped_bit_is_found_or_harmless_and_what_is_saved_is_right(original, tmp_path_factory, place, bit):
    backup, _, before = original
    data, folder = bytearray(backup.read_bytes()), tmp_path_factory.mktemp("flipped")
    data[(place[0] * 4096 + place[1]) % len(data)] ^= 1 << bit
    (folder / "events.sqlite").write_bytes(data)
    with Library(folder / "new") as new:
        with suppress(StoreError), Library(folder) as flipped:  # Its header or its tables' names may be the place.
            if not list(flipped.verify()):
                assert held(flipped) == before
            restore_backup(new, folder)
        restore_backup(new, backup)
        if list(new.verify()):
            with Library(folder / "newer") as newer:
                restore_backup(newer, new.home)
                assert held(newer) == before and list(newer.verify()) == []
        else:
            assert held(new) == before
    shutil.rmtree(folder)
