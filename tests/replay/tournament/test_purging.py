"""A purge takes a handed-in log's file name out of the store, since that often holds its players' names."""

import pytest

from eventstore.redaction import forget_file_names
from replay import Library
from replay.backups import back_up, restore_backup
from replay.files import Upload, walk
from replay.samples import FOLDER
from replay.tournament import (
    Standings,
    correct_result,
    hand_in,
    import_tournament,
    load_tournament,
    seat_logs,
    tournaments,
)

SECRET = "Delia Ketchum"


@pytest.fixture
def doomed(library, imported):
    imported("Round,Player 1,Player 2,Winner\n1,Red,Surge,1\n2,Red,Brock,1", event="Cup")
    files = {f"{SECRET}/a.txt": "3-surge.txt", f"{SECRET} again.txt": "3-surge.txt", "kept.txt": "4-brock.txt"}
    hand_in(library, "cup", [Upload(name, (FOLDER / "logs" / log).read_bytes()) for name, log in files.items()])
    correct_result(library, "cup", 2, "Red", "tie", "Time")
    return load_tournament(library, "cup").logs[0].match


def holds_secret(library):
    return SECRET in repr([batch.events for batch in library.store.read_all()])


def test_the_name_goes_and_the_rest_of_the_event_stays(library, doomed):
    before, digest = Standings(load_tournament(library, "cup")).rows, library.store.digest()
    packed = {data for (data,) in library.store._db.rows("SELECT data FROM batches WHERE stream = 'tournament/cup'")}
    assert holds_secret(library)
    library.purge([doomed])
    packed -= {data for (data,) in library.store._db.rows("SELECT data FROM batches")}
    on_disk = b"".join(file.read_bytes() for file in library.home.glob("events.sqlite*"))
    assert not holds_secret(library) and packed and not any(data in on_disk for data in packed)
    after = load_tournament(library, "cup")
    assert Standings(after).rows == before
    assert [games[0].logs[0].log.file for games in seat_logs(library, after).games.values()] == ["kept.txt"]
    assert (list(library.verify()), library.store.position_of(digest) is None) == ([], False)


@pytest.mark.parametrize("diverged", [False, True])
def test_an_earlier_backup_does_not_bring_the_name_back(library, doomed, tmp_path, diverged):
    back_up(library, tmp_path / "before.sqlite")
    with Library(tmp_path / "other") as other:
        restore_backup(other, tmp_path / "before.sqlite")
        if diverged:
            correct_result(other, "cup", 1, "Red", "tie", "Time")
    library.purge([doomed])
    restore_backup(library, tmp_path / "other")
    assert (holds_secret(library), len(tournaments(library)), list(library.verify())) == (False, 1, [])


def test_a_later_backup_restores_the_event_whole(library, doomed, tmp_path):
    library.purge([doomed])
    with Library(tmp_path / "new") as new:
        restore_backup(new, library.home)
        assert (tournaments(new), list(new.verify())) == (tournaments(library), [])


def test_a_purge_that_is_cut_short_leaves_a_sound_store_and_can_be_repeated(library, doomed):
    forget_file_names(library.store, [doomed])  # its first commit
    assert (list(library.verify()), len(seat_logs(library, load_tournament(library, "cup")).games)) == ([], 2)
    library.purge([doomed])
    assert (holds_secret(library), doomed in library, list(library.verify())) == (False, False, [])


def test_a_purge_leaves_the_events_in_their_order(library, doomed, imported):
    imported("Round,Player 1,Player 2,Winner\n1,Ann,Bob,1", event="Later")
    library.purge([doomed])
    assert [each.id for each in tournaments(library)] == ["later", "cup"]


def test_a_home_that_never_had_the_log_catches_up_and_keeps_the_digests(library, imported, tmp_path):
    imported("Round,Player 1,Player 2,Winner\n1,Red,Surge,1", event="Cup")
    with Library(tmp_path / "behind") as behind:
        restore_backup(behind, library.home)
        hand_in(library, "cup", [Upload(f"{SECRET}.txt", (FOLDER / "logs" / "3-surge.txt").read_bytes())])
        library.purge(library.ids())
        assert restore_backup(behind, library.home).remarks == []
        assert (behind.store.digest(), list(behind.verify())) == (library.store.digest(), [])
        assert tournaments(behind) == tournaments(library)


def test_a_merge_tells_of_a_purged_log_only_if_the_home_keeps_it(library, doomed, tmp_path):
    with Library(tmp_path / "holds") as holds, Library(tmp_path / "stranger") as stranger:
        restore_backup(holds, library.home)
        import_tournament(stranger, walk([Upload("a.csv", b"Round,Player 1,Player 2,Winner\n1,Ann,Bob,1")]))
        library.purge([doomed])
        assert f"has purged match {doomed}, which this home keeps" in restore_backup(holds, library.home).remarks[0]
        assert doomed not in " ".join(restore_backup(stranger, library.home).remarks)
