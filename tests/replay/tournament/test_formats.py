import json
import re
from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.errors import InputError
from replay.files import InputFile, Upload
from replay.files.sheets.writing import write_xlsx
from replay.tournament import Standings, results_template
from replay.tournament.changes import changes
from replay.tournament.formats import read_event_file
from replay.tournament.model import Tournament, fold
from replay.tournament.phases import phase_starts


def lines(tournament):
    return [(row.division, row.place, row.name, str(row.record), row.owp) for row in Standings(tournament).rows]


def read(data):
    data = data.encode() if isinstance(data, str) else data
    return fold("event", changes(Tournament("event"), [read_event_file(InputFile("event", data))], "event"))


def outcomes(tournament):
    return [tournament.describe(pairing.result) for pairing in tournament.tables()]


# TOM


def test_no_birth_date_is_stored_anywhere(library, imported, fixture):
    imported(fixture("cup.tdf"))
    stored = repr([batch.events for batch in library.store.read_all()])
    years = set(re.findall(r"02/27/(\d{4})", fixture("cup.tdf")))
    assert "Cerulean" in stored and len(years) == 6
    assert [text for text in (*years, "02/27", "02-27") if text in stored] == []
    assert {file.name.partition("-")[0] for file in library.home.iterdir()} == {"events.sqlite"}


@pytest.mark.parametrize(
    ("day", "divisions"),
    [("08/31/2026", ["Masters", "Senior", "Junior"]), ("09/01/2026", ["Masters", "Senior", "Senior"])],
)
def test_before_an_event_is_finalised_divisions_go_by_the_season_and_the_year_of_birth(fixture, day, divisions):
    players = read(re.sub("(?s)<standings>.*</standings>", "", fixture("cup.tdf")).replace("03/14/2026", day)).players
    assert [players[f"700000{number}"].division for number in (2, 5, 6)] == divisions


def test_a_finalised_files_divisions_overrule_the_years_of_birth(fixture):
    assert read(fixture("cup.tdf").replace("2009", "2016")).players["7000002"].division == "Masters"


def test_tom_has_double_losses_deleted_matches_and_disqualifications(fixture):
    text = fixture("cup.tdf").replace('outcome="3"', 'outcome="10"').replace('outcome="8"', 'outcome="9"')
    tournament = read(text.replace("<status>1<", "<status>2<").replace("</birthdate>", "</birthdate><late>true</late>"))
    assert outcomes(tournament)[:4] == ["Misty Cerulean won", "double loss", "bye", "Misty Cerulean won"]
    assert [row.name for row in Standings(tournament).unranked] == ["Koga Fuchsia"]


def test_someone_in_no_pod_gets_no_place_and_a_member_who_never_played_gets_one(fixture):
    idle = (
        '<player userid="8"><firstname>Idle</firstname></player><player userid="9"><firstname>Out</firstname></player>'
    )
    text = fixture("cup.tdf").replace("<players>\n\t\t<", f"<players>{idle}<")
    rows = Standings(read(text.replace('<player userid="7000001"/>', '<player userid="7000001"/><player userid="8"/>')))
    assert (rows.by_player["8"].place, rows.by_player["9"].place) == (5, None)


def test_xml_entities_are_refused(refusal):
    assert "entities" in refusal('<!DOCTYPE tournament [<!ENTITY name "Cup">]><tournament>&name;</tournament>')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["cup.tdf", "online-pairings.json", "results.csv"])
def test_a_file_reads_the_same_however_it_was_saved(fixture, name, encoding):
    assert lines(read(("\n" + fixture(name)).replace("\n", "\r\n").encode(encoding))) == lines(read(fixture(name)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("<tournament><data>", "cut short"),
        ("<html></html>", "not a TOM file"),
        ('[{"round": 1,', "not well-formed JSON"),
        ('[{"round": "soon"}]', r"\$\[0\].round"),
        ('{"error": "not found"}', "neither Limitless"),
        ("Dear players,\nsee you on Sunday", "no header row"),
    ],
)
def test_what_is_no_tournaments_file_is_refused_with_the_cause(refusal, text, message):
    assert re.search(message, refusal(text))


# Limitless

PARTS = ("details", "pairings", "standings")


@pytest.mark.parametrize("order", list(permutations(PARTS)))
@pytest.mark.parametrize("together", [True, False])
def test_limitless_files_make_one_event_in_any_order(imported, fixture, order, together):
    files = [Upload(f"online-{part}.json", fixture(f"online-{part}.json").encode()) for part in order]
    updates = [imported(*files)] if together else [imported(file) for file in files]
    tournament = updates[-1].tournament
    assert (len({update.tournament.id for update in updates}), tournament.name) == (1, "Hoenn Online")
    assert [(row.player_id, row.points) for row in Standings(tournament).rows] == [
        ("wallace", 9),
        ("norman", 7),
        ("roxanne", 6),
        ("0", 3),
        ("winona", 1),
        ("brawly", 0),
    ]
    assert [row.name for row in Standings(tournament).unranked] == ["Flannery Lavaridge"]
    assert Standings(tournament, 1).unranked == []


def test_a_user_name_of_digits_is_no_tie_and_a_brackets_stages_are_rounds(fixture):
    tournament = read(fixture("online-pairings.json"))
    assert outcomes(tournament)[:8] == [
        *("roxanne won", "0 won", "tie", "bye"),
        *("roxanne won", "norman won", "double loss", "missed round"),
    ]
    assert [(each.round, each.table) for each in tournament.tables() if each.cut] == [
        (3, "T4-1"),
        (3, "T4-2"),
        (4, "T2-1"),
    ]


def test_a_bye_may_have_only_a_second_player_and_any_other_winner_is_unreported():
    matches = [
        {"round": 1, "table": 1, "player1": "a", "player2": "b", "winner": None},
        {"round": 1, "table": 2, "player1": "c", "player2": "d", "winner": False},
        {"round": 1, "table": 3, "player2": "e", "winner": "e"},
    ]
    assert outcomes(read(json.dumps(matches))) == ["not reported", "not reported", "bye"]


def test_an_event_from_before_march_2022_counts_a_tie_as_no_win(fixture):
    details = fixture("online-details.json")
    assert read(details).tiebreakers.name == "limitless"
    assert read(details.replace("2026-03-14", "2022-01-14")).tiebreakers.name == "limitless-2021"


@pytest.mark.parametrize(
    ("decklist", "game"),
    [
        ([{"name": "Incineroar", "item": "Sitrus Berry", "tera": "Ghost"}], "the Pokémon video game"),
        ({"digimon": [], "egg": []}, "the Digimon Card Game"),
        ({"main": [{"count": 4, "name": "Bolt"}]}, "another game's"),
    ],
)
def test_standings_with_another_games_lists_keep_their_places_and_name_the_game(imported, fixture, decklist, game):
    lines = [line | {"decklist": decklist} for line in json.loads(fixture("online-standings.json"))]
    update = imported(json.dumps(lines))
    assert (len(update.tournament.places), [game in each for each in update.warnings]) == (6, [True])


# pokedata


def division(rounds, placings=None):
    """Each round is its tables, winner first. Players whose keys differ only in case are namesakes."""
    players = {}
    for number, tables in enumerate(rounds, 1):
        for table, pair in enumerate(tables.split(), 1):
            for me, other, result in ((pair[0], pair[1:], "W"), (pair[1:], pair[0], "L")):
                name = f"{other.upper()} [XA]" if other else "R1 BYE"
                players.setdefault(me, {})[number] = {"name": name, "result": result, "table": table}
    return [
        {
            "name": f"{me.upper()} [XA]",
            "placing": (placings or {}).get(me, 1),
            "drop": -1,
            "decklist": "",
            "rounds": own,
        }
        for me, own in players.items()
        if me
    ]


def pokedata(rounds, placings=None):
    data = division(rounds, placings)
    return read(json.dumps({"tournament": {"id": "1"}, "tournament_data": [{"division": "masters", "data": data}]}))


SWISS = ["ab cd ef gh", "ac eg bd fh", "ae cb gf dh"]


@pytest.mark.parametrize(
    ("cut", "rounds"),
    [([], []), (["ag ec"], [4]), (["ag ec", "ea"], [4, 5]), (["ag ec", "ea gc"], [4, 5]), (["ea"], [4])],
)
def test_pokedatas_cut_is_found_where_the_field_shrinks_and_losers_leave(cut, rounds):
    assert sorted({each.round for each in pokedata(SWISS + cut).tables() if each.cut}) == rounds


def test_pokedatas_namesakes_are_told_apart_by_their_tables_and_9999_is_no_place():
    standings = Standings(pokedata(["ab cA d", "Ab ac"], {"d": 9999}))
    assert sorted((row.name, str(row.record)) for row in standings.rows) == [
        ("A", "1-1-0"),
        ("A", "2-0-0"),
        ("B", "0-2-0"),
        ("C", "1-1-0"),
    ]
    assert [(row.name, str(row.record)) for row in standings.unranked] == [("D", "1-0-0")]


def test_pokedatas_second_day_is_found_where_only_the_leaders_stay():
    days = ["ab cd ef gh ij kl", "ac eg ik bd fh jl", "ae ic gk bf dh jl"]
    assert phase_starts(pokedata([*days, "ai eg bj", "ae ib jg"])) == {"Masters": [4]}
    assert phase_starts(pokedata([*days, "ai ce hl", "ac ih le"])) == {}


def test_pokedatas_divisions_may_come_one_by_one_and_their_namesakes_stay_apart(imported):
    def file(name, rounds):
        return Upload(f"0000123_{name}.json", json.dumps(division(rounds)).encode())

    imported(file("Masters", SWISS[:2]))
    imported(file("Seniors", ["ax y"]))
    tournament = imported(file("Masters", SWISS)).tournament
    sizes = {name: len(rows) for name, rows in Standings(tournament).divisions.items()}
    assert (sizes, len(tournament.pairings)) == ({"Masters": 8, "Senior": 3}, 14)
    assert "earned bye" in outcomes(tournament)


# Typed sheets


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        *((cell, "Misty Cerulean won") for cell in ("MISTY CERULEAN", "misty", "1", "1.0", "P1", "W", "Misty wins")),
        *(("2", "Brock Pewter won"), ("1-2", "Brock Pewter won 2–1"), ("2:0", "Misty Cerulean won 2–0")),
        *(("Draw", "tie"), ("1-1", "tie"), ("double-loss", "double loss"), ("", "not reported")),
    ],
)
def test_a_typed_result_may_be_written_in_many_ways(cell, meaning):
    assert outcomes(read(f"Rd;P1;Opponent;Result\nR1;Misty Cerulean;Brock Pewter;{cell}")) == [meaning]


def test_a_typed_sheet_may_have_a_title_empty_rows_and_each_round_once(fixture):
    header, *rows = (line.split(",") for line in fixture("results.csv").splitlines())
    for above, row in reversed(list(pairwise(rows))):
        row[0] = "" if row[0] == above[0] else row[0]
    grid = [["Spring Cup"], [], [name.upper() for name in header], *rows[:3], [], *rows[3:]]
    expected = lines(read(fixture("results.csv")))
    assert [line[2] for line in expected][:2] == ["Blaine Cinnabar", "Érika Céladon"]
    assert lines(read("\n".join(map("\t".join, grid)))) == lines(read(write_xlsx({"Results": grid}))) == expected


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,Ash Red,Ash Blue,Ash", "Row 2, column 'Winner': 'Ash' is not clearly"),
        ("1,A,B,0", "Row 2, column 'Winner'"),
        ("1,A,B,02-Jan", "Row 2.*made a date of"),
        ("1,A,B,A\n1,C,a,C", "Row 3, column 'Player 2': A already plays in this round, in row 2"),
        ("1,A,,", "Row 2, column 'Player 2': it is empty"),
        (",A,B,A", "Row 2, column 'Round'"),
        ("soon,A,B,A", "Row 2, column 'Round'"),
    ],
)
def test_what_is_ambiguous_in_a_typed_sheet_is_named_by_row_and_cause(refusal, rows, message):
    assert re.search(message, refusal(f"Round,Player 1,Player 2,Winner\n{rows}"))


def test_the_template_reads_once_it_is_filled_in():
    tournament = read(results_template(".csv") + b"1,1,A,B,B,masters,A,Fire,Water\n")
    assert (lines(tournament)[0][:3], tournament.drops, tournament.decks["b"].name) == (
        ("Masters", 1, "B"),
        {"a": 1},
        "Water",
    )


@pytest.mark.parametrize("name", ["cup.tdf", "online-pairings.json", "online-standings.json", "results.csv"])
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(fixture, name, data):
    parts = re.split(r"(\w+)", fixture(name))
    words = st.sampled_from(["", "0", "1", "-1", "9", "10", "99999999", "null", "Bye", "Final", "²", *parts[1::2]])
    for index in data.draw(st.lists(st.sampled_from(range(1, len(parts), 2)), min_size=1, max_size=3)):
        parts[index] = data.draw(words)
    try:
        tournament = read("".join(parts))
    except InputError:
        return
    standings = Standings(tournament)
    assert len(standings.rows) + len(standings.unranked) == len(tournament.players)


def test_a_typed_name_has_a_straight_apostrophe():
    assert read("Round,Player 1,Player 2,Winner\n1,Zoé O’Neil,Ash,1\n").name_of("zoe-oneil") == "Zoé O'Neil"
