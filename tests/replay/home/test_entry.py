from datetime import UTC, datetime

from msgspec.structs import replace

from eventstore import records as r
from replay.home.entry import read_entry

FILED = r.MatchFiled(("Red", "Misty"), "live", "standard", 9, True, winner=1, viewpoint=1)
SAID = [
    r.MatchDated(datetime(2026, 1, 1, tzinfo=UTC)),
    r.MarkedAsSample(),
    r.SeatClaimed(0),
    r.DeckNamed(0, "Old"),
    r.DeckNamed(0, "New"),
    r.NoteWritten("a", "First"),
    r.NoteWritten("b", "Wrong"),
    r.NoteWritten("a", "Better"),
    r.NoteDeleted("b"),
    r.TagsSet(("cup",)),
]


def entry(*records):
    return read_entry("id", 1, [FILED, *records])


def test_the_last_word_on_each_thing_holds():
    read = entry(*SAID, replace(FILED, turns=10))
    assert (read.decks[0].name, read.tags, read.summary.turns, read.winner) == ("New", ("cup",), 10, "Misty")
    assert [note.text for note in read.notes.values()] == ["Better"]


def test_the_annotations_of_an_entry_rebuild_it():
    assert entry(*entry(*SAID).annotations()) == entry(*SAID)


def test_the_user_is_the_exporter_unless_they_claim_a_seat():
    assert (entry().me, entry(r.SeatClaimed(0)).me) == (1, 0)


def test_removed_and_superseded_matches_are_out_of_view():
    assert not entry(r.MatchRemoved()).visible
    assert entry(r.MatchRemoved(), r.MatchRestored()).visible
    assert not entry(r.MatchSuperseded("0" * 20), r.MatchRestored()).visible


def test_samples_and_simulated_matches_are_not_the_users_own():
    others = (entry(r.MarkedAsSample()), entry(replace(FILED, source="simulated")))
    assert [each.origin for each in (entry(), *others)] == ["own", "sample", "simulated"]
