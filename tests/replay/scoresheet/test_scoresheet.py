from datetime import date

import pytest

from eventstore import codec
from eventstore import events as e
from eventstore.errors import InputError
from eventstore.records import SeatClaimed
from replay import Match
from replay.files.sheets.reading import read_sheet
from replay.files.sheets.writing import write_xlsx
from replay.scoresheet import GUIDE, Knockout, Scoresheet, csv_template, is_scoresheet, read_scoresheets, xlsx_template
from replay.scoresheet.reading import COLUMNS

SHEET = """\
Date,Round,Game,Player,Opponent,Deck,Opp deck,First,Winner,Ending,Turns,KO turn,Lost by,Pokémon,By,Attack,Prizes
2026-03-14,1,1,Ash Ketchum,Misty,Fire,Water,Misty,Ash,conceded,7,3,me,Charmander,Staryu,Splash,
,,,,,,,,,,,6,Misty,Lapras ex,Charizard ex,Inferno,
2026-03-14,2,,Ash Ketchum,Brock,,,,loss,,,,,,,,
"""
FIRST = Scoresheet(
    players=("Ash Ketchum", "Misty"),
    winner=0,
    decks=("Fire", "Water"),
    first=1,
    ending="concession",
    turns=7,
    day=date(2026, 3, 14),
    round="1",
    knockouts=(
        Knockout(0, "Charmander", 3, "Staryu", "Splash"),
        Knockout(1, "Lapras ex", 6, "Charizard ex", "Inferno"),
    ),
)


def read(text, **options):
    return read_scoresheets("sheet.csv", text.encode(), **options)


def test_a_sheet_and_the_form_give_the_same_match():
    first, second = read(SHEET)
    assert first.id == FIRST.filing().id
    assert (second.summary.winner, second.summary.turns) == (1, 0)


def test_a_scoresheet_steps_through_as_a_prize_race():
    match = Match(codec.unpack(FIRST.filing().data))
    scores = [
        (board.turn, board.turn_seat, *(side.prizes.count for side in board.sides))
        for board, event in zip(match.boards(), match.events, strict=True)
        if isinstance(event, e.PrizesTaken | e.MatchEnded)
    ]
    assert scores == [(3, 1, 6, 5), (6, 0, 4, 5), (7, 1, 4, 5)]


def test_the_matchs_cells_may_be_repeated_on_each_knock_out():
    filled = SHEET.replace(",,,,,,,,,,,6", "2026-03-14,1,1,Ash Ketchum,Misty,Fire,Water,Misty,Ash,conceded,7,6")
    assert [filing.id for filing in read(filled)] == [filing.id for filing in read(SHEET)]


def test_a_name_is_spelled_one_way_throughout_and_a_dash_is_no_fact():
    clean = "Round,Me,Opponent,Deck,Result\n1,Ash,Misty,Fire,W\n2,Ash,Brock,Fire,W\n3,Ash,Misty,,L\n"
    typed = "Round,Me,Opponent,Deck,Result\nR１,Ash,Misty,Fire,W\n2.0E+00,ASH,Brock,fire.,W\n03,ash,Ｍisty,-,L\n"
    assert [filing.id for filing in read(typed)] == [filing.id for filing in read(clean)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Brock", "Brock."),
        ("Lapras ex", "Lapras ex."),
        ("Ketchum,Misty", "Ketchum,MISTY"),
        ("1,1,Ash Ketchum", "1,1,ash ketchum"),
        (SHEET, f"```csv\n{SHEET}```\n"),
    ],
)
def test_a_slip_in_a_name_or_a_code_fence_makes_no_new_match(old, new):
    assert [filing.id for filing in read(SHEET.replace(old, new))] == [filing.id for filing in read(SHEET)]


def test_a_curly_apostrophe_is_a_straight_one():
    [filing] = read("Me,Opponent,Result\nAsh,O’Neil,W\n")
    assert filing.summary.players == ("Ash", "O'Neil")


@pytest.mark.parametrize("name", ["Misty C.", "Brock Jr.", "Brock Jnr.", "JP", "sparky99", "well..."])
def test_a_name_that_the_sheet_spells_one_way_is_kept(name):
    [filing] = read(f"Me,Opponent,Result\nAsh,{name},W\n")
    assert filing.summary.players == ("Ash", name)


def test_games_with_the_same_result_stay_apart():
    assert len({filing.id for filing in read("Me,Opponent,Result\nAsh,Misty,W\nAsh,Misty,W\n")}) == 2


@pytest.mark.parametrize(
    ("header", "me", "claimed"),
    [("Player,Opponent", "", [0]), ("Player 1,Player 2", "", []), ("Player 1,Player 2", "misty", [1])],
)
def test_the_user_is_the_player_unless_the_sheet_is_neutral(header, me, claimed):
    [filing] = read(f"{header},Winner\nAsh,Misty,tie\n", me=me)
    assert filing.annotations == [SeatClaimed(seat) for seat in claimed]


def test_the_last_knock_out_takes_only_the_prizes_that_are_left_and_ends_the_match():
    knockouts = (Knockout(1, "Pidgey"), Knockout(1, "Mew VMAX"), Knockout(1, "Mew VMAX"))
    events = Scoresheet(players=("Ash", "Misty"), winner=0, knockouts=knockouts).events()
    assert [event.count for event in events if isinstance(event, e.PrizesTaken)] == [1, 3, 2]
    assert events[-1] == e.MatchEnded(0, ("prizes",))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Misty,Ash,", "Misty,Gary,", "Row 2, column 'Winner': 'Gary' is neither"),
        ("loss", "", "Row 4, column 'Winner': it is empty"),
        ("6,Misty", "6,", "Row 3, column 'Lost by'"),
        ("6,Misty", ",Misty", "Row 2: Give the turn of every Knock Out, or of none"),
        ("conceded,7", "conceded,5", "Row 2: There is a Knock Out in turn 6"),
        ("conceded", "rain", "'rain' is not one of: prizes"),
        ("Splash,", "Splash,6", "Row 2: Misty took every Prize, but Ash Ketchum is the winner"),
        ("Water", "#REF!", "Row 2, column 'Opp deck': its formula failed"),
        ("Brock", "Ash Ketchum", "Row 4: Both players are named"),
    ],
)
def test_a_mistake_is_refused_with_its_row(old, new, message):
    with pytest.raises(InputError, match=message):
        read(SHEET.replace(old, new))


def test_the_templates_are_scoresheets_whose_every_column_is_read():
    assert is_scoresheet("a.csv", csv_template()) and is_scoresheet("a.xlsx", xlsx_template())
    [row] = read_sheet(write_xlsx({"Filled": [list(GUIDE), ["x"] * len(GUIDE)]}), COLUMNS, [])
    assert list(row.headers.values()) == list(GUIDE)
    with pytest.raises(InputError, match="no match under it"):
        read_scoresheets("a.xlsx", xlsx_template())


@pytest.mark.parametrize("data", [b"", b"Setup\nAsh chose heads.\n", b"\x89PNG", b"PK\x03\x04", b'{"player": 1}'])
def test_other_files_are_not_scoresheets(data):
    assert not is_scoresheet("file.csv", data)
