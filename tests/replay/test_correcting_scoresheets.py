from datetime import date

import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import NoteDeleted, TagsSet
from replay import Library, Match
from replay.backups import restore_backup
from replay.importing import import_text
from replay.scoresheet import Knockout, Scoresheet, read_scoresheets
from replay.scoresheet.correcting import correct_scoresheet, rivals_of
from replay.scoresheet.game import oddity
from replay.scoresheet.pokemon_names import as_printed
from replay.scoresheet.stored import sheet_of
from replay.scoresheet.template import filled_sheet

WON = Scoresheet(players=("Ash", "Misty"), winner=0, me=0, day=date(2026, 3, 14), round="2")
LOST = replace(WON, winner=1)
SIX = tuple(Knockout(1, "Lapras ex") for _ in range(3))
FULL = replace(
    WON,
    decks=("Fire", "Water"),
    first=1,
    knockouts=(Knockout(0, "Charmander", 3, "Staryu", "Splash"), Knockout(1, "", 4, how="counters", prizes=2)),
    ending="no_pokemon",
    turns=9,
    event="Cup, day 2",
    game=2,
)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    "sheet", [WON, FULL, replace(WON, knockouts=SIX), Scoresheet(players=("A", "B"), winner=None, turns=4)]
)
def test_a_stored_match_gives_back_the_sheet_that_makes_it(sheet, suffix):
    again = sheet_of(Match(sheet.events()))
    assert (again.day, again.event, again.round, again.game) == (sheet.day, sheet.event, sheet.round, sheet.game)
    (filing,) = read_scoresheets("sheet", filled_sheet(again, suffix))
    assert filing.id == again.filing().id == sheet.filing().id


def test_a_correction_counts_once_keeps_the_notes_and_can_be_taken_back(library):
    library.file(WON.filing())
    (first,) = library.ids()
    gone, kept = library.add_note(first, 0, "gone"), library.add_note(first, 0, "kept")
    library.annotate(first, TagsSet(("cup",)))
    second = correct_scoresheet(library, first, LOST.filing())
    assert [(entry.id, entry.winner, entry.tags) for entry in library.entries()] == [(second, "Misty", ("cup",))]
    assert "corrected since" in import_text(library, filled_sheet(WON, ".csv").decode()).reason
    with pytest.raises(InputError, match="corrected already"):
        correct_scoresheet(library, first, FULL.filing())
    library.annotate(second, NoteDeleted(gone))
    assert correct_scoresheet(library, second, first) == first == correct_scoresheet(library, first, WON.filing())
    assert [(entry.id, list(entry.notes)) for entry in library.entries()] == [(first, [kept])]
    assert library.to_purge([first]) == sorted([first, second])


def test_a_correction_in_a_backup_does_not_count_beside_the_sheet_that_it_corrects(library, tmp_path):
    with Library(tmp_path / "other") as other:
        for each in (library, other):
            each.file(WON.filing())
        library.add_note(WON.filing().id, 0, "only here")
        corrected = correct_scoresheet(other, WON.filing().id, LOST.filing())
    restore_backup(library, tmp_path / "other")
    assert [(entry.id, len(entry.notes)) for entry in library.entries()] == [(corrected, 1)]


def test_a_sheet_of_the_same_game_is_named_as_a_rival(library):
    sheets = [WON, replace(LOST, players=("misty", "Ash")), replace(LOST, game=2), replace(LOST, round="3")]
    ids = [library.record(sheet.events()) for sheet in sheets]
    assert rivals_of(library, ids) == {ids[1]: ids[0]}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ending": "prizes", "knockouts": (Knockout(1, "Staryu"),)}, "only 1 of 6"),
        ({"ending": "deck_out", "knockouts": SIX}, "took every Prize"),
        ({"winner": None, "knockouts": SIX}, "took every Prize"),
        ({"ending": "prizes", "knockouts": SIX}, ""),
        ({"ending": "prizes"}, ""),
        ({"ending": "concession", "knockouts": SIX[:1]}, ""),
    ],
)
def test_prizes_that_do_not_fit_the_ending_are_questioned(library, changes, words):
    sheet = replace(WON, **changes)
    question = oddity(sheet.events())
    assert words in question and bool(question) == bool(words)
    assert import_text(library, filled_sheet(sheet, ".csv").decode()).reason == question


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("gardevoir Ex", "Gardevoir ex"),
        ("GARDEVOIR EX", "Gardevoir ex"),
        ("gardevoir EX", "Gardevoir ex"),
        ("mega lucario ex", "Mega Lucario ex"),
        ("n's zoroark ex", "N's Zoroark ex"),
        ("lugia vstar", "Lugia VSTAR"),
        ("ho-oh v", "Ho-Oh V"),
        ("KOMMO-O", "Kommo-o"),
        ("MEWTWO-EX", "Mewtwo-EX"),
        *((name, name) for name in ("Gardevoir-EX", "Zoroark-ex de N", "Exeggutor", "Porygon-Z", "Farfetch'd", "")),
    ],
)
def test_a_pokemons_name_is_stored_as_it_is_printed(typed, printed):
    assert as_printed(typed) == printed


def test_a_name_typed_in_another_case_is_worth_the_same_prizes():
    typed, printed = (
        replace(WON, knockouts=(Knockout(1, name),)).filing() for name in ("gardevoir Ex", "Gardevoir ex")
    )
    assert (typed.id, typed.summary.prizes_taken) == (printed.id, (2, 0))


def test_a_sheet_that_was_stored_with_a_name_as_typed_is_not_counted_again(library):
    sheet = replace(WON, knockouts=(Knockout(1, "gardevoir Ex"),))
    header, *dealt, knocked_out, prizes, end = sheet.events()
    library.record([header, *dealt, replace(knocked_out, name="gardevoir Ex"), replace(prizes, count=1), end])
    import_text(library, filled_sheet(sheet, ".csv").decode())
    assert [entry.summary.prizes_taken for entry in library.entries()] == [(2, 0)]
