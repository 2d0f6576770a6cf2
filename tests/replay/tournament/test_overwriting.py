"""An import changes only what its file speaks for, says what it changed, and can be undone."""

import json
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventstore.errors import InputError
from replay import Library
from replay.files import Upload, walk
from replay.tournament import (
    Standings,
    audit,
    correct_result,
    give_alias,
    import_tournament,
    load_tournament,
    tournaments,
    undo_change,
)
from replay.tournament.change_history import steps
from replay.tournament.change_notes import change_notes
from replay.tournament.rulings import warnings_for_correction
from replay.tournament.saving import rehearsal

ROUND_1, ROUND_2 = ("1,Ann,Bob,1", "1,Cyrus,Diana,1"), ("2,Ann,Cyrus,1", "2,Bob,Diana,1")
SEMIS, FINAL, THIRD = ("SF,Ann,Diana,1", "SF,Bob,Cyrus,1"), ("Final,Ann,Bob,2",), ("Third place,Diana,Cyrus,1",)


def sheet(*rows, header="Round,Player 1,Player 2,Winner"):
    return "\n".join([header, *rows])


@pytest.fixture
def cup(imported):
    return lambda *rows, **options: imported(sheet(*rows, **options), event="Cup").tournament


def told(library):
    return [(note.title, note.detail) for note in steps(library, load_tournament(library, "cup"))[-1].notes]


def order(tournament):
    return " ".join(row.name for row in Standings(tournament).rows)


def test_sheets_of_one_round_each_make_the_same_event_in_any_order(library, imported):
    parts = [ROUND_2, SEMIS, FINAL, THIRD]
    whole = imported(sheet(*ROUND_1, *(row for part in parts for row in part)), event="whole").tournament
    assert order(whole) == "Bob Ann Diana Cyrus"
    for number, shuffled in enumerate(permutations(parts)):
        with rehearsal(library):
            *_, last = (imported(sheet(*part), event=f"e{number}") for part in (ROUND_1, *shuffled))
        assert last.tournament.pairings == whole.pairings, shuffled


def test_a_final_follows_a_cut_whose_rounds_are_numbered_and_its_players_keep_their_division(cup):
    rows = (
        "1,Ann,Bob,1,Swiss,Senior",
        "1,Cyrus,Diana,1,Swiss,Senior",
        "2,Ann,Diana,1,Cut,Senior",
        "2,Bob,Cyrus,1,Cut,Senior",
    )
    cup(*rows, header="Round,Player 1,Player 2,Winner,Stage,Division")
    tournament = cup(*FINAL)
    assert (len(tournament.pairings), tournament.rounds, list(Standings(tournament).divisions)) == (5, 3, ["Senior"])


def test_a_corrected_final_stays_corrected_when_an_earlier_round_moves_it(library, cup):
    cup(*ROUND_1, *FINAL)
    correct_result(library, "cup", 2, "Ann", "Ann", "Misread")
    assert order(cup(*ROUND_2)).startswith("Ann Bob")
    assert told(library)[0] == ("Rounds renumbered", "Round 2 became round 3")


@pytest.mark.parametrize("spelling", ["Anne", "Ann Oak", "Professor Juniper"])
@pytest.mark.parametrize("also_bob", ["Bob", "Bobby"])
def test_respelling_a_name_keeps_the_correction_the_alias_and_the_roster(library, cup, spelling, also_bob):
    cup(*ROUND_1, *ROUND_2, "3,Ann,Diana,1", "3,Bob,Cyrus,1")
    correct_result(library, "cup", 1, "Ann", "Bob", "Misread")
    give_alias(library, "cup", "sparky", "Ann")
    rows = (*ROUND_1, *ROUND_2, "3,Ann,Diana,1", "3,Bob,Cyrus,1")
    tournament = cup(*(row.replace("Ann", spelling).replace("Bob", also_bob) for row in rows))
    assert order(tournament) == f"{also_bob} {spelling} Cyrus Diana"
    assert tournament.name_of(tournament.aliases["sparky"]) == spelling
    assert {title for title, _ in told(library)} == {"Names respelt"}


def test_a_name_that_is_mended_in_one_round_is_mended_in_all(cup):
    cup(*ROUND_1, *ROUND_2)
    assert order(cup("1,Anne,Bob,1", ROUND_1[1])) == "Anne Bob Cyrus Diana"


def test_another_player_in_a_seat_is_no_respelling_and_the_lost_correction_is_told(library, cup):
    cup(*ROUND_1)
    correct_result(library, "cup", 1, "Ann", "Bob", "Misread")
    cup("1,Zoe,Bob,1", ROUND_1[1])
    assert told(library)[:3] == [
        ("Players removed", "Ann"),
        ("Corrections dropped", "Round 1: “Bob won” (Misread)"),
        ("Results withdrawn", "Round 1: Ann v Bob, “Bob won”"),
    ]


def test_numbered_names_are_not_taken_for_each_other(cup):
    cup("1,Guest 1,Bob,1", "2,Guest 1,Bob,1")
    assert list(cup("2,Guest 2,Bob,1").players) == ["guest-1", "bob", "guest-2"]


def test_a_player_whose_id_is_mended_in_tom_keeps_their_correction(library, imported, fixture):
    event = imported(fixture("cup.tdf")).tournament.id
    correct_result(library, event, 3, "1", "misty", "Misread")
    assert (
        Standings(imported(fixture("cup.tdf").replace("7000001", "7000009")).tournament).rows[0].player_id == "7000009"
    )


def test_a_sheet_without_ids_finds_the_players_of_one_that_had_them(cup):
    cup("1,Ann,Bob,1,11,12", "1,Cyrus,Diana,1,13,14", header="Round,Player 1,Player 2,Winner,ID 1,ID 2")
    assert list(cup(*ROUND_2).players) == ["11", "12", "13", "14"]


def test_a_slip_in_a_later_round_is_warned_of_and_stays_in_the_audit_until_it_is_mended(library, imported, cup):
    slipped = imported(sheet(*ROUND_1, ROUND_2[0], "2,Bob,Dianna,1"), event="Cup")
    assert [each.partition(". ")[0] for each in slipped.warnings] == [
        "“Dianna” first plays in round 2, from which “Diana” is missing"
    ]
    assert [problem.kind for problem in audit(library, slipped.tournament)] == ["doubtful-name"]
    assert audit(library, cup(*ROUND_2)) == []


def test_a_late_entrant_with_a_missed_round_is_no_slip(imported):
    assert imported(sheet(*ROUND_1, "1,Anne,Missed,", "2,Anne,Bob,1")).warnings == []


def test_another_events_tom_file_is_refused_unless_it_is_forced_or_made_a_new_event(imported, refusal, fixture):
    imported(fixture("cup.tdf"), event="Cup")
    other = fixture("cup.tdf").replace("26-03-000001", "26-03-000002")
    assert "its id is 26-03-000002, not 26-03-000001" in refusal(other, event="Cup")
    assert imported(other, event="Cup", new=True).tournament.id == "cup-2"
    assert imported(other, event="Cup").tournament.id == "cup-2"
    assert imported(other, event="cup", force=True).tournament.id == "cup"


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        (("1,Eve,Flo,1", "1,Gus,Hal,1"), "none of its 4 players are in that event"),
        (("1,Ann,Diana,1", "1,Bob,Cyrus,1", "2,Ann,Bob,1", "2,Cyrus,Diana,1"), "its pairings are other ones"),
    ],
)
def test_another_events_sheet_is_not_merged_into_the_one_whose_name_it_is_given(imported, refusal, cup, rows, why):
    cup(*ROUND_1, *ROUND_2, *FINAL)
    assert why in refusal(sheet(*rows), event="Cup")
    assert len(imported(sheet(*rows), event="Cup", force=True).tournament.pairings) == len(rows)


def test_two_events_of_one_name_and_day_stay_apart(imported, fixture):
    morning = fixture("cup.tdf").replace("26-03-000001", "")
    evening = morning.replace("<firstname>", "<firstname>Other ").replace("70000", "80000")
    assert imported(morning).new and imported(evening).new


def test_a_sheet_may_bring_another_division(cup):
    header = "Round,Player 1,Player 2,Winner,Division"
    cup("1,Ann,Bob,1,Masters", header=header)
    assert len(cup("1,Eve,Flo,1,Junior", header=header).pairings) == 2


def test_standings_that_only_name_the_decks_leave_the_lists_alone(imported, fixture):
    listed = imported(fixture("online-standings.json"), event="Cup").tournament
    lines = [f"{place},{player},Deck" for player, place in listed.places.items()]
    named = imported("\n".join(["Place,Player ID,Deck", *lines]), event="Cup").tournament
    assert (
        [deck.cards for deck in named.decks.values() if deck.cards]
        == [deck.cards for deck in listed.decks.values() if deck.cards]
        != []
    )


# Undoing


def test_undoing_an_import_brings_back_the_results_and_the_correction_that_it_dropped(library, cup):
    cup(*ROUND_1, *ROUND_2)
    correct_result(library, "cup", 2, "Ann", "tie", "Time")
    before = load_tournament(library, "cup")
    cup("2,Ann,Diana,1", "2,Bob,Cyrus,1")
    assert undo_change(library, "cup").after == load_tournament(library, "cup") == before


def test_an_earlier_import_is_undone_without_the_later_ones(library, cup):
    cup(*ROUND_1)
    cup("1,Ann,Bob,2", ROUND_1[1])
    cup(*ROUND_2)
    tournament = undo_change(library, "cup", 2).after
    assert [tournament.describe(each.result) for each in tournament.tables()] == [
        "Ann won",
        "Cyrus won",
        "Ann won",
        "Bob won",
    ]
    with pytest.raises(InputError, match="undone already"):
        undo_change(library, "cup", 2)


def test_undoing_the_first_import_takes_the_event_out_of_view_and_frees_its_name(library, cup):
    cup(*ROUND_1)
    undo_change(library, "cup")
    assert tournaments(library) == []
    assert order(cup("1,Eve,Flo,1")) == "Eve Flo"


SHEETS = [ROUND_1, ROUND_2, SEMIS, FINAL, THIRD, ("1,Anne,Bob,2", "1,Cyrus,Diana,"), ("2,Ann,Eve,1",), ("1,Gus,Hal,1",)]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(SHEETS) | st.integers(1, 6) | st.sampled_from(["tie", "double-loss"]), max_size=8))
def test_whatever_was_done_undoing_the_last_change_gives_the_event_as_it_was(tmp_path_factory, actions):
    with Library(tmp_path_factory.getbasetemp() / "undoing") as library, rehearsal(library):
        for action in [ROUND_1, *actions]:
            with suppress(InputError):
                if isinstance(action, int):
                    undo_change(library, "cup", action)
                elif isinstance(action, str):
                    correct_result(library, "cup", 1, "Bob", action, "Time")
                else:
                    import_tournament(
                        library, walk([Upload("a.csv", sheet(*action).encode())]), event="cup", force=True
                    )
        *earlier, last = steps(library, load_tournament(library, "cup"))
        seats = [(each.round, player) for each in last.after.tables() for player in each.players]
        assert {player for _, player in seats} <= Standings(last.after).by_player.keys()
        assert change_notes(last.before, last.after)
        if earlier:
            assert undo_change(library, "cup").after == last.before


# What depends on a result


def test_a_corrected_semi_final_names_the_matches_that_depend_on_it_beforehand_and_in_the_audit(library, cup):
    tournament = cup(*ROUND_1, *SEMIS, *FINAL, *THIRD)
    assert audit(library, tournament) == []
    (warning,) = warnings_for_correction(tournament, 2, "Bob", "Cyrus", "Misread")
    assert warning == (
        "Bob lost this match, but played on, and is placed by that. "
        "2 later matches depend on it: round 3 (Ann v Bob); round 3 (Diana v Cyrus)."
    )
    correct_result(library, "cup", 2, "Bob", "Cyrus", "Misread")
    assert [(each.kind, each.message) for each in audit(library, load_tournament(library, "cup"))] == [
        ("wrong-advance", warning)
    ]
    assert warnings_for_correction(tournament, 3, "Bob", "Ann", "Misread") == []


def test_a_swiss_correction_says_if_it_would_have_made_another_cut(cup):
    tournament = cup(*ROUND_1, *ROUND_2, "3,Ann,Diana,1", "3,Bob,Cyrus,1", *FINAL)
    (warning,) = warnings_for_correction(tournament, 3, "Bob", "Cyrus", "Misread")
    assert "Cyrus would have made the cut, and not Bob" in warning
    assert warnings_for_correction(tournament, 3, "Ann", "tie", "Time") == []


@pytest.mark.parametrize("later", [ROUND_2, ("1,Ann,Bobby,1", "1,Cyrus,Diana,1", "Final,Ann,Bobby,2")])
def test_a_correction_can_be_undone_after_its_round_has_moved_or_its_player_is_respelt(library, cup, later):
    cup(*ROUND_1, *FINAL)
    correct_result(library, "cup", 2, "Ann", "Ann", "Misread")
    assert order(cup(*later)).startswith("Ann")
    assert order(undo_change(library, "cup", 2).after).startswith("Bob")


@pytest.mark.parametrize("undone", [1, 2, 3])
def test_undoing_one_sheet_of_several_leaves_the_event_that_the_others_make(library, cup, imported, undone):
    parts = [ROUND_1, FINAL, ROUND_2, SEMIS]
    for part in parts:
        cup(*part)
    rest = sheet(*(row for part in parts if part != parts[undone] for row in part))
    assert undo_change(library, "cup", undone + 1).after.pairings == imported(rest, event="Rest").tournament.pairings


def test_an_import_can_be_undone_whole_after_one_of_its_players_is_respelt(library, cup):
    cup(*ROUND_1)
    cup(*ROUND_2)
    cup(*(row.replace("Diana", "Dianna") for row in (*ROUND_1, *ROUND_2)))
    after = undo_change(library, "cup", 2).after
    assert (after.rounds, list(after.players)) == (1, ["ann", "bob", "cyrus", "dianna"])


@pytest.mark.parametrize(("size", "events"), [(7, 1), (40, 2)])
def test_lone_details_do_not_name_an_event_of_another_size(library, imported, size, events):
    imported(Upload("standings.json", json.dumps([{"player": f"p{each}"} for each in range(7)]).encode()))
    imported(Upload("details.json", json.dumps({"id": "1", "name": "Cup", "phases": [], "players": size}).encode()))
    assert len(tournaments(library)) == events


def test_a_correction_can_be_undone_after_a_numbered_round_of_the_cut_has_moved(library, cup):
    cup(*ROUND_1, "2,Ann,Cyrus,2,Cut", header="Round,Player 1,Player 2,Winner,Stage")
    correct_result(library, "cup", 2, "Ann", "Ann", "Misread")
    assert cup("2,Ann,Diana,1", "2,Bob,Cyrus,1").rounds == 3
    assert order(undo_change(library, "cup", 2).after).startswith("Cyrus Ann")


def test_a_changed_bye_is_told_with_its_player(library, cup):
    cup(*ROUND_1, "1,Eve,Bye,")
    cup(*ROUND_1, "1,Eve,Earned bye,")
    assert told(library) == [("Results changed", "Round 1, Eve: “bye” became “earned bye”")]
