"""What a second copy of a match does to the first, and which deck a new match is given."""

import re
from datetime import UTC, datetime

import pytest

from eventstore.records import MatchDated, TagsSet
from replay import Library, cards, samples
from replay.home.decks import choose_deck, current_deck, remove_deck, restore_deck, save_deck, saved_decks
from replay.importing import import_text
from replay.live.write import write_log
from tests.replay.test_importing import CUT, LOG, OTHER, add

DAY = datetime(2025, 3, 1, 12, tzinfo=UTC)
GARBLED = {
    "a stray line": LOG.replace("drew Hilda.\n", "drew Hilda.\nRed hummed.\n", 1),
    "an attack": LOG.replace(" damage.", " dmg#", 1),
    "every attack": LOG.replace(" damage.", " dmg#"),
    "the opening": LOG.replace("coin flip.", "coin fl#p", 1).replace(" damage.", " dmg#", 1),
    "a Prize": re.sub(r"took (\w+) Prize", r"t##k \1 Prize", LOG, count=1),
}


def counted(library):
    return [entry.id for entry in library.entries() if library.counts(entry)]


@pytest.mark.parametrize("flaw", GARBLED)
def test_a_clean_log_replaces_its_garbled_copy_and_takes_over_its_notes(library, flaw):
    garbled = add(library, GARBLED[flaw])
    assert library.entry(garbled).summary.unread_lines
    library.add_note(garbled, -1, "Well played")
    library.annotate(garbled, TagsSet(("league",)))
    clean = add(library, "A title\n\n" + LOG)
    (entry,) = library.entries()
    (note,) = entry.notes.values()
    assert counted(library) == [clean] and entry.tags == ("league",)
    assert note.line == library.load(clean).events[-1].line


@pytest.mark.parametrize("flaw", ["a stray line", "an attack", "a Prize"])
def test_a_garbled_copy_does_not_count_beside_the_clean_log(library, flaw):
    clean, _ = add(library, LOG), add(library, GARBLED[flaw])
    assert counted(library) == [clean]


def test_a_clean_log_mends_a_garbled_copy_that_has_its_id(library):
    garbled = add(library, LOG.replace("drew Hilda.", "dr#ew Hilda.", 1))
    assert library.entry(garbled).summary.unread_lines
    library.add_note(garbled, -1, "Well played")
    rows = [import_text(library, "A title\n\n" + LOG) for _ in range(2)]
    (entry,) = library.entries()
    assert [(row.status, row.matches) for row in rows] == [("imported", [garbled]), ("duplicate", [garbled])]
    assert not entry.summary.unread_lines and "dr#ew" not in library.source(garbled).text
    assert [note.line for note in entry.notes.values()] == [library.load(garbled).events[-1].line]
    assert list(library.verify()) == []


def test_the_other_players_log_stays_uncounted_when_a_garbled_copy_is_replaced(library, tmp_path):
    with Library(tmp_path / "other") as other:
        match = other.load(add(other, LOG))
    add(library, GARBLED["a stray line"])
    add(library, write_log(match, 1 - match.header.viewpoint))
    add(library, LOG)
    assert counted(library) == [match.id]


def test_another_game_of_the_same_players_and_score_is_no_copy(library):
    lines = LOG.split("\n")
    other_draws = [re.sub(r"(drew|played|attached) (?=[A-Z])", r"\1 Old ", line) for line in lines]
    add(library, "\n".join(other_draws).replace(" damage.", " dmg#", 1))
    add(library, LOG)
    assert len(counted(library)) == 2


def test_a_date_that_the_user_set_goes_to_the_whole_log_and_a_files_time_does_not(library, tmp_path):
    library.annotate(add(library, CUT), MatchDated(DAY))
    archive = library.export(library.ids()[0]).decode()
    assert library.entry(add(library, LOG)).date == DAY
    with Library(tmp_path / "other") as other:
        whole = add(other, LOG)
        add(other, archive.replace(',"chosen":true', "").replace('"chosen":true,', ""))
        assert other.entry(whole).date != DAY
        add(other, archive)
        assert other.entry(whole).date == DAY


@pytest.mark.parametrize("sample", samples.SAMPLES, ids=lambda sample: sample.log)
def test_the_current_deck_goes_only_to_a_match_that_may_be_that_deck(library, sample):
    deck = samples.SAMPLES[0].deck
    save_deck(library, deck, cards.read_decklist(samples.FOLDER / "decks" / f"{deck}.txt").entries[2:])
    choose_deck(library, deck)
    row = import_text(library, (samples.FOLDER / "logs" / sample.log).read_text(encoding="utf-8"))
    assert bool(library.entry(row.matches[0]).decks) == (sample.deck == deck) == ("no deck" not in row.reason)


def test_a_removed_deck_goes_to_no_new_match_and_comes_back_with_its_versions(library):
    for count in (3, 4):
        deck = save_deck(library, "Ghosts", cards.parse_decklist(f"{count} Dreepy").entries)
    choose_deck(library, "Ghosts")
    remove_deck(library, "ghosts")
    assert (saved_decks(library), saved_decks(library, removed=True)) == ([], [deck])
    assert not library.entry(add(library, OTHER)).decks
    restore_deck(library, "Ghosts")
    assert saved_decks(library) == [deck] == [current_deck(library)]
