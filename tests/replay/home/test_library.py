import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from eventstore import DamagedStreamError, InputError, StoreError
from eventstore import events as e
from eventstore import records as r
from eventstore.archive import read_archives
from replay import Library
from replay.home.filing import prepare


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "new" / "home") as library:
        yield library


def game(occasion=""):
    return [e.MatchStarted(("Red", "Misty"), occasion=occasion), e.CardsDrawn(0, 7), e.MatchEnded(0)]


def reading(*lines):
    """One source text, as an importer that gives steps to these lines reads it."""
    events = [
        e.MatchStarted(("Red", "Misty"), line=1),
        *(e.TurnStarted(n, 0, line=line) for n, line in enumerate(lines)),
    ]
    return prepare(events, source=r.SourceKept("text"), letters="text")


def tamper(library, script):
    with closing(sqlite3.connect(library.store.path)) as db:
        db.executescript(script)


def test_a_match_recorded_twice_is_stored_once(library):
    match = library.record(game())
    position = library.store.position()
    assert (library.record(game()), library.store.position()) == (match, position)
    assert list(library.load(match).events) == game()


def test_a_match_is_stored_with_all_its_streams_or_not_at_all(library):
    with pytest.raises(InputError):
        library.file(prepare(game(), [r.SeatClaimed(5)]))
    assert library.store.streams() == []


def test_a_prefix_must_name_exactly_one_match(library):
    ids = [library.record(game(str(number))) for number in range(17)]
    assert library.resolve(f" {ids[0][:8].upper()} ") == ids[0]
    initials = [match[0] for match in ids]
    with pytest.raises(InputError, match="Give more of it"):
        library.resolve(max(initials, key=initials.count))
    for text in ("", "%", "zz", "\udcff"):
        with pytest.raises(InputError, match="No match has the id"):
            library.resolve(text)


def test_matches_are_listed_by_date_and_can_be_removed_and_restored(library):
    first, second = library.record(game("1")), library.record(game("2"))
    library.annotate(second, r.MatchDated(datetime(2001, 1, 1, tzinfo=UTC)))
    library.remove([first])
    assert [entry.id for entry in library.entries()] == [second]
    assert [entry.id for entry in library.entries(hidden=True)] == [second, first]
    library.restore([first])
    assert [entry.id for entry in library.entries()] == [second, first]


def test_a_note_survives_a_new_version_of_its_match(library):
    match = reading(2, 5).id
    library.file(reading(2, 5))
    note = library.add_note(match, 2, "Misplay")
    assert not library.refile(reading(2, 5))
    assert library.refile(reading(2, 3, 4, 5))
    entry = library.entry(match)
    assert (entry.notes[note].text, entry.summary.turns) == ("Misplay", 3)
    assert library.load(match).step_of(entry.notes[note]) == 4
    assert library.store.version(f"match/{match}") == 2


def test_an_export_carries_the_source_and_the_notes(library):
    library.file(reading(2))
    match = reading(2).id
    library.add_note(match, 1, "Misplay")
    (archive,) = read_archives(library.export(match).decode())
    assert (tuple(archive.events), archive.source) == (library.load(match).events, r.SourceKept("text"))
    assert archive.annotations[-1].text == "Misplay"


def test_of_two_logs_of_one_game_the_first_in_view_counts(library):
    first, second = library.record(game("1")), library.record(game("2"))
    library.annotate(first, r.GameLinked(second))
    library.annotate(second, r.GameLinked(first, later=True))
    assert [library.counts(library.entry(match)) for match in (first, second)] == [True, False]
    library.remove([first])
    assert [library.counts(library.entry(match)) for match in (first, second)] == [False, True]


@pytest.mark.parametrize(("stream", "read"), [("match", Library.load), ("about", Library.entry)])
def test_verify_names_a_damaged_match_and_the_others_stay_readable(library, stream, read):
    damaged, sound = library.record(game("1")), library.record(game("2"))
    assert list(library.verify()) == []
    tamper(library, f"UPDATE batches SET data = x'00' WHERE stream = '{stream}/{damaged}'")
    assert [problem.match for problem in library.verify()] == [damaged]
    with pytest.raises(DamagedStreamError, match=damaged):
        read(library, damaged)
    assert library.load(sound).board().winner == 0
    assert sound in [entry.id for entry in library.entries()]
    assert library.unreadable() == ([damaged] if stream == "about" else [])


def test_verify_names_a_match_that_does_not_replay(library):
    match = library.record(game())
    library.store.append(f"match/{match}", [*game(), e.PrizesTaken(0, 1)], 1)
    ((named, problem),) = library.verify()
    assert named == match
    assert "step 3" in problem


def test_verify_names_a_match_whose_tail_was_cut_from_the_ledger_too(library):
    _, last = library.record(game("1")), library.record(game("2"))
    for table in ("batches", "ledger"):
        tamper(library, f"DELETE FROM {table} WHERE stream = 'about/{last}'")
    assert [problem.match for problem in library.verify()] == ["", last]


def test_ids_are_those_in_view_and_then_the_unreadable(library):
    damaged, removed, *rest = (library.record(game(name)) for name in "1234")
    library.remove([removed])
    tamper(library, f"UPDATE batches SET data = x'00' WHERE stream = 'about/{damaged}'")
    assert (library.ids(), library.ids("recorded"), library.ids("live")) == ([*rest, damaged], rest, [])


def test_a_purge_can_be_repeated_with_the_same_prefix(library):
    match = library.record(game())
    assert library.purge([match[:4]]) == library.purge([match[:4]]) == [match]


def test_a_match_whose_events_are_gone_says_so(library):
    match = library.record(game())
    tamper(library, f"DELETE FROM batches WHERE stream = 'match/{match}'")
    with pytest.raises(StoreError, match="missing"):
        library.load(match)


def test_the_home_comes_from_the_environment_unless_it_is_given(tmp_path, monkeypatch):
    monkeypatch.setenv("PRIZELOG_HOME", str(tmp_path / "set"))
    with Library() as default, Library(tmp_path / "given") as given:
        assert (default.home.name, given.home.name) == ("set", "given")


def test_a_tilde_that_names_no_user_is_an_ordinary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("USERPROFILE", raising=False)
    Library("~no-such-user").close()
    assert (tmp_path / "~no-such-user").is_dir()


def test_a_file_cannot_be_a_home(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="as the home"):
        Library(tmp_path / "file")
