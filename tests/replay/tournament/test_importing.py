import json
import re

import pytest

from eventstore import tournament as t
from eventstore.errors import InputError
from replay.files import Upload
from replay.tournament import (
    Standings,
    change_settings,
    correct_result,
    history,
    load_tiebreakers,
    load_tournament,
    tournaments,
)
from replay.tournament.streams import events_of


@pytest.fixture
def cup(fixture):
    return fixture("cup.tdf")


@pytest.fixture
def two_rounds(cup):
    return re.sub('(?s)<round number="3".*</round>|<standings>.*</standings>', "", cup)


def test_the_same_file_again_appends_nothing(library, imported, cup):
    first, position = imported(cup), library.store.position()
    again = imported(cup)
    assert (first.new, again.new, again.changes, library.store.position()) == (True, False, 0, position)
    assert load_tournament(library, "kanto") == first.tournament


def test_a_newer_file_appends_only_what_changed(library, imported, cup, two_rounds):
    imported(two_rounds)
    appended = events_of(library, imported(cup).tournament)[-1]
    kinds = [t.FilesImported, *[t.PlacePublished] * 6, *[t.TablePaired, t.ResultReported] * 3]
    assert list(map(type, appended)) == kinds


def test_a_round_that_is_paired_again_withdraws_its_old_tables(imported, cup, two_rounds):
    imported(cup)
    swapped = cup.replace('outcome="2"><player1 userid="7000001"', 'outcome="0"><player1 userid="7000006"')
    swapped = swapped.replace('outcome="5"><player userid="7000006"', 'outcome="5"><player userid="7000001"')
    tables = imported(swapped).tournament.tables(3)
    assert [table.players for table in tables] == [("7000006", "7000003"), ("7000002", "7000005"), ("7000001",)]


def test_an_older_file_is_refused_unless_the_organiser_rewinds(imported, refusal, cup, two_rounds):
    assert imported(cup, two_rounds).tournament.rounds == 3
    assert "older than what is stored" in refusal(two_rounds)
    assert imported(two_rounds, rewind=True).tournament.rounds == 2


def test_an_event_is_known_by_the_id_in_its_file(imported, cup):
    first = imported(cup).tournament.id
    assert imported(cup.replace("Johto", "Hoenn")).tournament.id == first
    assert imported(cup.replace("26-03-000001", "26-03-000002")).tournament.id != first


def test_an_event_with_no_id_is_known_by_its_name_and_date(imported, cup):
    unsanctioned = cup.replace("26-03-000001", "")
    assert imported(unsanctioned).new and not imported(unsanctioned).new
    assert imported(unsanctioned.replace("03/14", "03/21")).new


def test_the_option_names_the_event_whatever_its_file_says(imported, cup):
    unsanctioned = cup.replace("26-03-000001", "").replace("Johto", "Sinnoh")
    assert imported(cup, event="League Night").tournament.id == "league-night"
    assert not imported(unsanctioned, event="league night").new


def test_next_weeks_sheet_of_the_same_name_is_another_event(imported):
    def sheet(*rows):
        return Upload("results.csv", "\n".join(["Round,Player 1,Player 2,Winner", *rows]).encode())

    first = imported(sheet("1,A,B,A", "1,C,D,C")).tournament.id
    assert imported(sheet("1,A,B,A", "1,C,D,C", "2,A,C,A", "2,B,D,B")).tournament.id == first
    assert imported(sheet("1,A,C,A", "1,B,D,B")).tournament.id != first


@pytest.mark.parametrize("parts", [("standings", "pairings"), ("pairings", "standings")])
def test_standings_and_pairings_of_the_same_players_are_one_event_under_any_file_names(imported, fixture, parts):
    first, second = (fixture(f"online-{part}.json").encode() for part in parts)
    imported(Upload("saved.json", first))
    update = imported(Upload("response.json", second))
    assert not update.new
    assert update.tournament.places
    assert update.tournament.pairings


def test_next_weeks_standings_with_most_of_the_same_players_are_another_event(imported, fixture):
    lines = json.loads(fixture("online-standings.json"))
    imported(fixture("online-pairings.json"), json.dumps(lines))
    next(line for line in lines if line["placing"])["player"] = "newcomer"
    assert imported(json.dumps(lines)).new


def test_typed_rounds_may_come_one_by_one_and_a_mended_name_replaces_the_slip(imported):
    header = "Round,Player 1,Player 2,Winner\n"
    imported(header + "1,Ann,Bo,1\n1,Cy,Di,1", event="Cup")
    assert len(imported(header + "2,Ann,Cy,1\n2,Bo,Dii,1", event="Cup").tournament.players) == 5
    tournament = imported(header + "2,Ann,Cy,1\n2,Bo,Di,1", event="Cup").tournament
    assert (list(tournament.players), len(tournament.pairings)) == (["ann", "bo", "cy", "di"], 4)


def test_a_sheet_is_not_mixed_into_a_tom_event(imported, refusal, fixture, cup):
    imported(cup, event="Cup")
    assert "cannot mix" in refusal(fixture("results.csv"), event="Cup")


def test_chosen_tiebreakers_outlast_a_newer_file(imported, cup, two_rounds):
    imported(two_rounds, tiebreakers=load_tiebreakers("handbook"))
    assert imported(cup).tournament.tiebreakers.name == "handbook"


def test_a_correction_changes_the_standings_and_outlasts_the_old_result_but_not_a_new_one(library, imported, cup):
    event = imported(cup).tournament.id
    correct_result(library, event, 3, "1", "misty", "The slip was misread")
    assert Standings(imported(cup).tournament).rows[0].name == "Misty Cerulean"
    tournament = imported(
        cup.replace('outcome="2"><player1 userid="7000001"', 'outcome="3"><player1 userid="7000001"')
    )[0]
    assert tournament.tables(3)[0].result.outcome == "tie"
    assert [(change.what, change.reason) for change in history(library, tournament) if change.reason] == [
        ("Round 3, table 1: “Érika Céladon won” became “Misty Cerulean won”", "The slip was misread"),
        ("Round 3, table 1: “Misty Cerulean won” became “tie”", "The file changed."),
    ]


@pytest.mark.parametrize(
    ("round_", "table", "result", "reason", "message"),
    [
        (3, "1", "tie", " ", "needs a reason"),
        (9, "1", "tie", "x", "no round 9"),
        (3, "7", "tie", "x", "no table"),
        (3, "1", "Brock", "x", "did not play there"),
        (3, "Misty", "Erika", "x", "has that result already"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(library, imported, cup, round_, table, result, reason, message):
    event = imported(cup).tournament.id
    with pytest.raises(InputError, match=message):
        correct_result(library, event, round_, table, result, reason)


def test_a_removed_tournament_comes_back_with_its_file(library, imported, cup):
    change_settings(library, imported(cup).tournament.id, removed=True)
    assert tournaments(library) == []
    assert [imported(cup).tournament] == tournaments(library)


def test_the_released_path_of_the_module_that_loads_tournaments_still_works():
    from replay.tournament import shelf

    assert shelf.events_of is events_of
