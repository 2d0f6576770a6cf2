"""Real events' official places, which are scrambled in each file before it is imported."""

import csv
import io
import json
import random
import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from replay.files import InputFile, Upload
from replay.tournament import Standings, Tournament, brackets, load_tiebreakers
from replay.tournament.changes import changes
from replay.tournament.consequences import wrong_advances
from replay.tournament.formats import read_event_file
from replay.tournament.model import fold
from replay.tournament.phases import phase_starts


def scramble(lines, key):
    """Deal the places out again, and shuffle the lines too. A player with no place keeps none."""
    placed = [line for line in lines if line.get(key)]
    places = [line.get(key) for line in placed]
    for line, place in zip(placed, places[1:] + places[:1], strict=True):
        line[key] = place
    random.Random(1).shuffle(lines)


def places(tournament, **options):
    return {row.player_id: row.place for row in Standings(tournament, **options).rows}


def scrambled_tom(file):
    root, official = ElementTree.parse(file).getroot(), {}
    for pod in root.iterfind("standings/pod"):
        lines = [line.attrib for line in pod]
        official |= {line["id"]: int(line["place"]) for line in lines}
        scramble(lines, "place")
        pod[:] = [ElementTree.Element("player", line) for line in lines]
    return ElementTree.tostring(root), official


@pytest.mark.parametrize(("number", "count"), [(1, 17), (2, 18), (3, 14), (4, 12), (5, 35), (6, 6)])
def test_every_place_of_a_tom_event_is_reproduced(shared, imported, number, count):
    data, official = scrambled_tom(shared / f"tournaments/tdf/finished-0{number}.tdf")
    tournament = imported(data).tournament
    assert len(official) == count
    assert places(tournament) == official != tournament.places


def test_a_third_place_match_orders_the_semi_finalists_and_first_round_losers_are_level(shared, imported):
    file = shared / "tournaments/tdf/finished-07.tdf"
    data, official = scrambled_tom(file)
    ours = places(imported(data).tournament)
    assert {player: min(place, 5) for player, place in ours.items()} == {
        player: min(place, 5) for player, place in official.items()
    }
    assert Standings(imported(file).tournament).agreement() == (4, 4, [])


def test_the_handbook_read_literally_gives_87_of_toms_102_places(shared, imported):
    files = (shared / f"tournaments/tdf/finished-0{number}.tdf" for number in range(1, 7))
    handbook = load_tiebreakers("handbook")
    assert sum(Standings(imported(file).tournament, rules=handbook).agreement().same for file in files) == 87


@pytest.mark.parametrize(("number", "players", "rounds"), [(1, 0, 0), (2, 17, 1), (3, 17, 1), (4, 19, 6), (5, 19, 8)])
def test_a_tom_event_that_is_under_way_ranks_the_members_of_its_pods(shared, imported, number, players, rounds):
    tournament = imported(shared / f"tournaments/tdf/running-0{number}.tdf").tournament
    assert (len(places(tournament)), tournament.rounds) == (players, rounds)


@pytest.mark.parametrize(
    ("number", "rules", "from_place", "figures"),
    [(1, None, 1, 11), (2, None, 1, 22), (3, None, 1, 31), (4, "limitless-2021", 1, 49), (5, None, 5, 31)],
)
def test_every_place_and_figure_of_a_limitless_sheet_is_reproduced(
    shared, imported, number, rules, from_place, figures
):
    folder = shared / "tournaments/csv"
    official = list(csv.DictReader(io.StringIO((folder / f"online-0{number}-standings.csv").read_text("utf-8"))))
    lines, text = [line.copy() for line in official], io.StringIO()
    scramble(lines, "Place")
    csv.writer(text).writerows([lines[0], *(line.values() for line in lines)])
    files = text.getvalue(), folder / f"online-0{number}-pairings.csv"
    ours = Standings(imported(*files, tiebreakers=rules and load_tiebreakers(rules)).tournament).by_player
    compared = 0
    for line in official[from_place - 1 :]:
        row = ours[line["Player ID"]]
        assert (row.place, row.points) == (int(line["Place"]), int(line["Points"]))
        if line["Opp. Win %"] or from_place == 1:  # One file lacks its cut, which is in the records.
            assert str(row.record) == re.sub("[ a-z]", "", line["Record"])
        if line["Opp. Win %"]:
            theirs = [float(line[column].rstrip("%")) for column in ("Opp. Win %", "Opp. Opp. %")]
            assert [100 * row.owp, 100 * row.oowp] == pytest.approx(theirs, abs=0.00501)
            compared += 1
    assert compared == figures


@pytest.mark.parametrize(("number", "count"), [(1, 37), (2, 44)])
@pytest.mark.parametrize("with_details", [True, False])
def test_every_place_of_a_limitless_export_is_reproduced(shared, imported, number, count, with_details):
    def file(part):
        return shared / f"tournaments/json/limitless-0{number}-{part}.json"

    lines = json.loads(file("standings").read_bytes())
    official = {line["player"]: line["placing"] for line in lines if line["placing"]}
    records = {line["player"]: line["record"] for line in lines}
    scramble(lines, "placing")
    files = [Upload("s.json", json.dumps(lines).encode()), file("pairings"), *[file("details")] * with_details]
    tournament = imported(*files).tournament
    assert (places(tournament), len(official)) == (official, count)
    for player, row in Standings(tournament).by_player.items():
        assert row.record[:3] == tuple(records[player][key] for key in ("wins", "losses", "ties"))
        assert sum(card.count for card in tournament.decks[player].cards) == 60


def test_pokedatas_places_are_reproduced_as_far_as_toms_rules_go_and_wholly_by_its_own(shared, imported):
    document = json.loads((shared / "tournaments/json/standings-01.json").read_bytes())
    lines = document["tournament_data"][0]["data"]
    official = {line["name"]: line["placing"] for line in lines}
    scramble(lines, "placing")
    tournament = imported(json.dumps(document)).tournament
    different = [official[player] for player, place in places(tournament).items() if place != official[player]]
    assert (len(official) - len(different), min(different)) == (61, 59)
    assert places(tournament, rules=load_tiebreakers("pokedata")) == official


SECOND_PHASES = {1: [9], 5: [7], 9: [8], 22: [8], 27: [8]}  # by event, the round in which it begins


def season_event(shared, number, parts=("details", "pairings", "standings")):
    """An event of the season with its places scrambled, and the published ones."""
    folder = shared / f"tournaments/season/{number:02}"
    lines = [line | {"decklist": None} for line in json.loads((folder / "standings.json").read_bytes())]
    official = {line["player"]: line["placing"] for line in lines if line["placing"]}
    scramble(lines, "placing")
    data = {part: (folder / f"{part}.json").read_bytes() for part in parts} | {"standings": json.dumps(lines).encode()}
    files = [read_event_file(InputFile(part, data[part])) for part in parts]
    return fold("event", changes(Tournament("event"), files, "event")), official


@pytest.mark.parametrize("parts", [("details", "pairings", "standings"), ("pairings", "standings")])
def test_every_published_place_of_the_season_is_reproduced_but_among_level_players(shared, parts):
    agreements = []
    for number in range(1, 41):
        tournament, official = season_event(shared, number, parts)
        standings = Standings(tournament)
        tournament.places = official
        agreements.append(standings.agreement())
        assert agreements[-1].different == [], number
    assert (sum(each.same for each in agreements), sum(each.level for each in agreements)) == (2638, 9)


def test_the_pairings_alone_show_each_second_phase_of_the_season_and_no_other(shared):
    found = {}
    for number in range(1, 41):
        tournament, _ = season_event(shared, number)
        tournament.pairings = {key: replace(pairing, phase=0) for key, pairing in tournament.pairings.items()}
        found |= {number: starts["Open"]} if (starts := phase_starts(tournament)) else {}
        assert wrong_advances(tournament) == []
    assert found == SECOND_PHASES


def test_a_double_elimination_brackets_stages_are_named_for_its_two_sides(shared):
    (cut,) = brackets(Standings(season_event(shared, 26)[0]))
    titles = [stage.title for stage in cut.stages]
    assert (titles[1], titles[-2:]) == ("Winners' round 2 and Losers' round 1", ["Final", "Final, second match"])


@pytest.mark.parametrize("counts", [True, False])
def test_toms_file_with_an_awarded_bye_fits_either_rule_for_it(shared, imported, counts):
    tournament = imported(shared / "tournaments/tdf/finished-05.tdf").tournament
    assert sum(pairing.result.earned for pairing in tournament.tables()) == 1
    rules = replace(tournament.tiebreakers, earned_bye_counts=counts)
    assert Standings(tournament, rules=rules).agreement() == (35, 0, [])


def test_a_division_by_itself_gives_the_places_of_the_whole_file(shared, imported):
    whole = shared / "tournaments/json/standings-01.json"
    players = json.dumps(json.loads(whole.read_bytes())["tournament_data"][0]["data"])
    alone = imported(Upload("0000001_Masters.json", players.encode())).tournament
    update = imported(whole)
    assert (update.new, Standings(alone).rows) == (False, Standings(update.tournament).rows)


def test_places_that_fit_only_if_a_tie_is_a_loss_choose_those_tiebreakers(shared, imported):
    folder, rules = shared / "tournaments/season/06", load_tiebreakers("limitless-tie-loses")
    theirs = places(season_event(shared, 6)[0], rules=rules)
    lines = [
        line | {"placing": theirs.get(line["player"])} for line in json.loads((folder / "standings.json").read_bytes())
    ]
    update = imported(folder / "details.json", folder / "pairings.json", json.dumps(lines))
    assert (update.tournament.tiebreakers, "a tie counts as a loss" in update.warnings[0]) == (rules, True)
    assert imported(*sorted(folder.iterdir()), new=True).tournament.tiebreakers.name == "limitless"
