"""`backup`, `restore FILE`, and `verify --digest`."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dashboard.stats import merge_decks, merges
from eventstore import records as r
from eventstore.values import DeckEntry
from replay import Library
from replay.home.decks import current_deck, find_deck, save_deck
from replay.tournament import tournaments
from replay.tournament.rulings import correct_result

RESULTS = Path(__file__).parents[3] / "fixtures" / "tournaments" / "results.csv"


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other"


@pytest.fixture
def file(tmp_path):
    """A name with the characters that mean something in a URI. Windows allows no `?` in one."""
    return tmp_path / f"é 100% #1{'' if os.name == 'nt' else '?'}.sqlite"


def digest(cli, **home):
    result = cli("verify", **home)
    assert result.status == 0, result
    return result.out.split()[-1]


def ids(cli, **home):
    return sorted(row["match"] for row in cli("list", "--json", **home).rows)


def harm(store, script):
    with closing(sqlite3.connect(store)) as db:
        db.executescript(script)


def notes(home, match):
    with Library(home) as library:
        return sorted(note.text for note in library.entry(match).notes.values())


def test_a_digest_holds_after_appends_and_purges_and_says_what_they_touched(cli, logs, match):
    noted = cli("import", "--json", logs[0]).rows[0]["matches"][0]
    published = digest(cli)
    cli("import", logs[1])
    cli("tag", noted, "late")
    cli("purge", "--yes", match)
    result = cli("verify", "--digest", published.upper())
    assert result.status == 0
    assert result.out.splitlines()[1:-1] == [f"Added to since: {noted}", f"Purged since: {match}"]
    assert digest(cli) != published
    as_json = cli("verify", "--json", "--digest", published)
    assert as_json[:2] == (0, "") and digest(cli) in as_json.err


def test_only_a_digest_shows_that_a_sound_store_was_swapped_for_an_older_one(cli, home, file, logs, match):
    cli("backup", file)
    cli("import", logs[0])
    published = digest(cli)
    shutil.copy(file, home / "events.sqlite")
    assert cli("verify").status == 0
    result = cli("verify", "--json", "--digest", published)
    assert result.status == 1 and [list(row) for row in result.rows] == [["match", "problem"]]


@pytest.mark.parametrize("typed", ["", "abc", "g" * 64])
def test_what_is_no_digest_is_wrong_usage(cli, match, typed):
    assert cli("verify", "--digest", typed).status == 2


def test_a_backup_restored_to_a_new_home_keeps_its_digests_and_its_purges(cli, other, file, logs, match):
    early = digest(cli)
    cli("import", *logs[:2])
    cli("purge", "--yes", match)
    assert cli("backup", file).out.split()[-1] == digest(cli)
    assert cli("restore", file, home=other).out.startswith("Added 2 matches")
    assert (digest(cli, home=other), ids(cli, home=other)) == (digest(cli), ids(cli))
    assert cli("verify", "--digest", early, home=other).status == 0
    (row,) = cli("import", "--json", logs[2], home=other).rows
    assert row["status"] == "duplicate" and "was purged" in row["reason"]


def test_a_backup_holds_what_is_committed_and_an_open_reader_sees_a_restore(cli, home, other, file, logs, match):
    with Library(home) as writer, writer.store.transaction():
        writer.add_note(match, 1, "not yet committed")
        assert cli("backup", file).status == 0
    with Library(other) as reader:
        assert cli("restore", file, home=other).status == 0
        assert reader.entry(match).notes == {}
    cli("backup", file)
    cli("restore", file, home=other)
    assert notes(other, match) == ["not yet committed"] and digest(cli, home=other) == digest(cli)


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE batches SET data = x'00' WHERE position = 1",
        "DELETE FROM batches WHERE stream LIKE 'about/%'",
        "UPDATE ledger SET seal = x'00' WHERE position = 2",
        "DELETE FROM batches WHERE position = 3; DELETE FROM ledger WHERE position = 3",
    ],
)
def test_a_restore_mends_damage_and_a_damaged_store_replaces_no_backup(cli, home, file, match, script, monkeypatch):
    rebuilt = []
    monkeypatch.setattr("dashboard.stats.project", lambda library, rebuild: rebuilt.append(rebuild))
    cli("backup", file)
    before, saved = digest(cli), file.read_bytes()
    harm(home / "events.sqlite", script)
    assert cli("verify").status == 1
    assert cli("backup", file).status in (2, 3) and file.read_bytes() == saved
    assert f"Mended {match}" in cli("restore", file).out
    assert digest(cli) == before and rebuilt == [True]


def test_a_damaged_backup_gives_its_other_matches(cli, other, file, logs, match):
    cli("import", logs[0])
    cli("backup", file)
    harm(file, f"UPDATE batches SET data = x'00' WHERE stream IN ('match/{match}', 'source/{match}')")
    result = cli("restore", file, home=other)
    assert result.status == 1 and match in result.err
    assert ids(cli, home=other) == [each for each in ids(cli) if each != match]
    assert cli("verify", home=other).status == 0


def test_a_restore_neither_undoes_a_purge_nor_repeats_one(cli, home, other, file, logs, match):
    cli("backup", file)
    cli("restore", file, home=other)
    cli("purge", "--yes", match)
    assert "Left out 1 match" in cli("restore", file).out
    assert "Left out 1 match" in cli("restore", other).out
    assert ids(cli) == [] and digest(cli)
    cli("restore", home, home=other)
    assert ids(cli, home=other) == [match] and digest(cli, home=other)


def test_two_homes_merge_without_duplicates(cli, home, other, file, logs, match):
    fire, water = ([DeckEntry(60, f"Basic {kind} Energy")] for kind in ("Fire", "Water"))
    for where, log, cards in ((home, logs[0], fire), (other, logs[1], water)):
        cli("import", logs[2], log, home=where)
        cli("tournament", "import", RESULTS, home=where)
        cli("tag", match, where.name, home=where)
        with Library(where) as library:
            library.add_note(match, 1, f"from {where.name}")
            deck = save_deck(library, "Mono", cards)
            merge_decks(library, [where.name], "Merged")
    (theirs,) = set(ids(cli, home=other)) - {match}
    with Library(other) as library:
        library.annotate(theirs, deck.used_by(0), r.MatchRemoved())
    cli("backup", file, home=other)
    assert cli("restore", file).out.startswith("Added 1 match ")
    merged = digest(cli)
    assert cli("restore", file).status == 0 and digest(cli) == merged
    assert notes(home, match) == ["from home", "from other"]
    with Library(home) as library:
        assert len(library.entries(hidden=True)) == 3 and library.entry(theirs).removed
        assert library.entry(match).tags == ("home", "other")
        assert library.entry(theirs).decks[0] == find_deck(library, "Mono", 2).used_by(0)
        assert current_deck(library) is None
        assert merges(library) == {"home": "Merged", "other": "Merged"}
        assert len(tournaments(library)) == 1


def test_a_merge_takes_rewritten_notes_keeps_both_of_a_clash_and_revives_none(cli, home, other, match):
    with Library(home) as library:
        library.annotate(match, *(r.NoteWritten(note, note) for note in ("deleted", "rewritten", "clash")))
    cli("restore", home, home=other)
    with Library(home) as here, Library(other) as there:
        here.annotate(match, r.NoteDeleted("deleted"), r.NoteWritten("clash", "ours"))
        there.annotate(match, r.NoteWritten("rewritten", "better"), r.NoteWritten("clash", "theirs"))
    for _ in range(2):
        cli("restore", other)
        assert notes(home, match) == ["better", "ours", "theirs"]


def test_a_tournament_is_carried_on_or_else_kept_twice(cli, home, other, match):
    for where in (home, other):
        event = cli("tournament", "import", "--json", RESULTS, home=where).rows[0]["tournament"]

    def correct(where, round_):
        with Library(where) as library:
            correct_result(library, event, round_, "1", "tie", "a slip")

    def corrections():
        assert cli("restore", other).status == 0
        with Library(home) as library:
            return {each.id: sum(bool(table.correction) for table in each.tables()) for each in tournaments(library)}

    correct(other, 1)
    assert corrections() == {event: 1}
    correct(home, 2)
    correct(other, 3)
    assert corrections() == corrections() == {event: 2, f"{event}-restored": 2}


def test_an_archive_merges_into_another_home_once(cli, other, tmp_path, logs, match):
    cli("notes", "add", match, "kept", "--step", 3)
    cli("export", "--as", "events", "--out", tmp_path / "out")
    cli("import", logs[2], home=other)
    for _ in range(2):
        assert [row["status"] for row in cli("import", "--json", tmp_path / "out", home=other).rows] == ["duplicate"]
    assert (ids(cli, home=other), notes(other, match)) == ([match], ["kept"])


def test_a_backup_replaces_no_other_file(cli, home, other, file, tmp_path, logs, match):
    cli("import", logs[0], home=other)
    cli("backup", file, home=other)
    (tmp_path / "essay.txt").write_text("mine", encoding="utf-8")
    for target in (file, tmp_path / "essay.txt", home / "events.sqlite"):
        before = target.read_bytes()
        assert cli("backup", target).status == 2 and target.read_bytes() == before
    assert cli("backup", tmp_path).status == 0 and len(list(tmp_path.glob("prizelog-*.sqlite"))) == 1
    assert not list(tmp_path.glob(".prizelog*"))


def test_what_is_no_usable_backup_is_refused_and_changes_nothing(cli, file, tmp_path, log, match):
    cli("backup", file)
    before, cut = digest(cli), tmp_path / "cut.sqlite"
    cut.write_bytes(file.read_bytes()[:9000])
    harm(file, "PRAGMA user_version = 2")
    for given, status, words in (
        (log, 2, "not a backup"),
        (tmp_path / "absent.sqlite", 2, "no backup"),
        (cut, 1, "damaged"),
        (file, 3, "Upgrade"),
    ):
        result = cli("restore", given)
        assert result.status == status and words in result.err
    assert digest(cli) == before


def test_merging_back_and_forth_keeps_two_versions_of_a_tournament_and_no_more(cli, home, other, match):
    for round_, where in enumerate((home, other), 1):
        event = cli("tournament", "import", "--json", RESULTS, home=where).rows[0]["tournament"]
        with Library(where) as library:
            correct_result(library, event, round_, "1", "tie", "a slip")
    for _ in range(3):
        assert cli("restore", other).status == cli("restore", home, home=other).status == 0
    for where in (home, other):
        with Library(where) as library:
            assert sorted(each.id for each in tournaments(library)) == [event, f"{event}-restored"]


def test_a_digest_lists_a_tournament_that_was_erased_and_imported_anew(cli, home, match):
    event = cli("tournament", "import", "--json", RESULTS).rows[0]["tournament"]
    published = digest(cli)
    with Library(home) as library:
        library.store.purge([f"tournament/{event}"])
    cli("tournament", "import", RESULTS)
    [remark] = cli("verify", "--digest", published).out.splitlines()[1:-1]
    assert remark.endswith(f"the digest no longer vouches for it: tournament/{event}")


def test_a_restore_that_leaves_damage_says_so_and_what_to_do(cli, home, file, logs, match):
    cli("backup", file)
    later = cli("import", "--json", logs[0]).rows[0]["matches"][0]
    harm(home / "events.sqlite", f"DELETE FROM batches WHERE stream = 'match/{later}'")
    result = cli("restore", file)
    assert result.status == 1 and "still damaged" in result.err and "--home NEW restore" in result.err


def test_a_home_whose_name_begins_an_id_is_restored_as_a_home(cli, tmp_path, logs, match, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("import", logs[0], home=tmp_path / match[:2])
    assert "Added 1 match" in cli("restore", match[:2]).out


@pytest.mark.parametrize(
    ("stream", "command"), [("about", ["list"]), ("about", ["find"]), ("match", ["find", "--card", "Energy"])]
)
def test_a_listing_warns_of_a_damaged_match_and_shows_the_others(cli, home, logs, match, stream, command):
    sound = cli("import", "--json", logs[0]).rows[0]["matches"][0]
    harm(home / "events.sqlite", f"UPDATE batches SET data = x'00' WHERE stream = '{stream}/{match}'")
    result = cli(*command, "--json")
    assert [row["match"] for row in result.rows] == [sound]
    assert f"{match} is left out" in result.err
