import json
from collections import Counter
from pathlib import Path

import pytest

from replay import Library
from replay.backups import back_up, restore_backup
from replay.files import InputFile, walk
from replay.season import SeasonTable, import_season, seasons
from replay.tournament import import_tournament

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"
PLAYERS = {"A": ("Ann Oak", "1111111"), "B": ("Bo Elm", "2222222"), "C": ("Cy Ash", ""), "D": ("Di Fir", "")}
RULES = 'name = "League"\nsince = 2026-01-01\n'
BY_WINS = RULES + "[points]\nwin = 1\n"


class League:
    def __init__(self, cli, folder):
        self.cli, self.folder = cli, folder

    def __call__(self, command, *arguments):
        return self.cli("season", command, "league", *arguments)

    def week(self, number, order, **others):
        """Two rounds that end 2-0, 1-1, 1-1 and 0-2, in this order. `others` are players with another name or id."""
        first, second, third, last = ((PLAYERS | others)[letter] for letter in order)
        tables = [(1, first, second), (1, third, last), (2, first, third), (2, second, last)]
        rows = "".join(f"{round_},{a[0]},{b[0]},1,{a[1]},{b[1]}\n" for round_, a, b in tables)
        (file := self.folder / "week.csv").write_text(f"Round,Player 1,Player 2,Winner,ID 1,ID 2\n{rows}")
        assert self.cli("tournament", "import", file, "--event", f"week-{number}").status == 0
        self.cli("tournament", "set", f"week-{number}", "--date", f"2026-01-{number:02}")

    def rules(self, text, *options):
        (file := self.folder / "league.toml").write_text(text, encoding="utf-8")
        return self.cli("season", "import", file, *options)

    def table(self, *fields):
        return [tuple(row[field] for field in fields or ("name", "points")) for row in self("table", "--json").rows]

    def points_of(self, name):
        return sorted(points for each, points in self.table() if each.startswith(name))


@pytest.fixture
def league(cli, tmp_path):
    made = League(cli, tmp_path)
    made.week(1, "ABCD")
    made.week(2, "BACD")
    return made


def test_places_records_weights_and_the_best_results_make_the_points(league):
    league.week(3, "ACBD")
    league.rules(
        RULES + "best = 2\n[points]\nattendance = 0.5\nwin = 3\n[weights]\n'Week 2' = 1.5\n"
        "[places]\n1 = 10\n2-3 = { points = 2, players = 4 }\n4 = { points = 1, players = 5 }"
    )
    # A win of an event is 16.5, second or third 5.5, and last 0.5.
    assert league.table() == [("Ann Oak", 33), ("Bo Elm", 30.25), ("Cy Ash", 13.75), ("Di Fir", 1.25)]
    history = [(row["place"], row["points"], row["counted"]) for row in league("player", "1111111", "--json").rows]
    assert history == [(1, 16.5, True), (2, 8.25, False), (1, 16.5, True)]


def test_level_players_go_by_all_their_results_and_else_share_a_place(league):
    league.rules(RULES + "best = 1\n[points]\nwin = 1")
    assert league.table("place", "name")[:3] == [(1, "Ann Oak"), (1, "Bo Elm"), (3, "Cy Ash")]
    league.week(3, "CBDA")
    assert league.table("place", "name")[:3] == [(1, "Bo Elm"), (1, "Cy Ash"), (3, "Ann Oak")]


def test_the_table_follows_corrections_disqualifications_and_removals(cli, league):
    league.rules(BY_WINS + "[places]\n1 = 10")
    cli("tournament", "penalty", "week-1", "Ann", "dq", "--reason", "Marked sleeves")
    assert (league.points_of("Ann"), league.points_of("Bo")) == ([1], [23])
    cli("tournament", "set", "week-2", "--remove")
    assert (league.points_of("Ann"), league.points_of("Bo")) == ([0], [11])


@pytest.mark.parametrize(
    ("which", "events"),
    [
        ('events = ["Week 2"]', ["week-2"]),
        ("until = 2026-01-01", ["week-1"]),
        ('since = "2026-01-02"\nevents = ["week-1"]\nwithout = ["Hoenn Online"]', ["week-1", "week-2"]),
        ('organizer = "hoenn league"', ["hoenn-online-2026-03-14"]),
        ('organiser = 7\nformat = "Standard"', ["hoenn-online-2026-03-14"]),
        ('organiser = 7\nformat = "glc"', []),
    ],
)
def test_events_are_named_or_fit(cli, league, tmp_path, which, events):
    details = json.loads((FIXTURES / "online-details.json").read_bytes())
    details |= {"organizer": {"id": 7, "name": "Hoenn League"}, "format": "STANDARD"}
    (tmp_path / "details.json").write_text(json.dumps(details))
    cli("tournament", "import", tmp_path / "details.json", FIXTURES / "online-pairings.json")
    assert league.rules(f'name = "League"\n{which}\n[points]\nwin = 1').status == 0
    assert [row["tournament"] for row in league("events", "--json").rows] == events


def test_divisions_have_their_own_tables_unless_the_file_says_not(cli, league):
    (event,) = cli("tournament", "import", FIXTURES / "cup.tdf", "--json").rows
    divisions = Counter(row["division"] for row in cli("tournament", "standings", event["tournament"], "--json").rows)
    rules = f'name = "League"\nevents = ["{event["tournament"]}"]\n'
    league.rules(rules + "[places]\n1 = 10")
    assert [name for name, points in league.table("division", "points") if points] == list(divisions)
    league.rules(rules + "one_table = true\n[places]\n1 = 10")
    assert league.table("division", "place")[: len(divisions)] == [("All divisions", 1)] * len(divisions)
    assert len(divisions) > 1


def test_an_id_outlasts_a_new_name_and_a_row_number_is_no_id(league):
    league.week(3, "ABCD", A=("Ann Birch", "1111111"), C=("Cy Ash", "7"), D=("Di Fir", "8"))
    league.week(4, "ABCD", A=("Ann Birch", "01111111"), C=("Cy Ash", "8"), D=("Di Fir", "7"))
    league.rules(BY_WINS)
    assert league.table() == [("Ann Birch", 7), ("Bo Elm", 5), ("Cy Ash", 4), ("Di Fir", 0)]


def test_namesakes_are_offered_joined_for_later_events_too_and_parted_again(league):
    league.week(3, "ABCD", A=("Ann Oak", ""))
    league.rules(BY_WINS)
    (pair,) = league("namesakes", "--json").rows
    assert (league.points_of("Ann"), pair["player"], pair["other"]) == ([2, 3], "id:1111111", "name:annoak")
    assert "may be any of 2 players" in league("player", "Ann Oak").err
    assert "so they are two people" in league("join", "1111111", "Bo").err
    league("join", pair["player"], pair["other"])
    for parting in ((), ("week-3",)):
        league("part", "Ann Oak", *parting)
        assert league.points_of("Ann") == [2, 3]
        league("undo")
    league.week(4, "ABCD", A=("ann oak", ""))
    assert (league.table()[0], league("namesakes", "--json").rows) == (("ann oak", 7), [])


def test_a_result_is_parted_from_a_namesake_and_can_be_joined_to_a_third(league):
    league.week(3, "CABD")
    league.week(4, "CABD")
    league.rules(BY_WINS)
    for week in ("week-3", "week-4"):
        league("part", "name:cyash", week)
    assert league.points_of("Cy") == [2, 2, 2]
    league("join", "name:cyash/week-3", "name:cyash/week-4")
    assert league.points_of("Cy") == [2, 4]


def test_joined_players_who_later_meet_count_once(league):
    league.week(3, "ABCD", A=("Annie", ""))
    league.rules(BY_WINS)
    league("join", "Annie", "1111111")
    league.week(4, "ABCD", B=("Annie", ""))
    assert (league.points_of("Ann"), "Only the better counts" in league("table").err) == ([7], True)


def test_every_change_is_in_the_history_and_is_undone_alone(cli, league):
    league.rules(BY_WINS)
    assert league.rules(league("show").out, "--json").rows[0]["status"] == "unchanged"
    assert "added win = 5" in league.rules(BY_WINS.replace("= 1", "= 5"), "--dry-run").err
    league.rules(BY_WINS.replace("= 1", "= 2"))
    league.rules("best = 1\n" + BY_WINS.replace("= 1", "= 2"))
    league("undo", 2)
    assert (league.points_of("Ann"), league("undo", 2).status) == ([2], 2)
    assert [row["undone"] for row in league("history", "--json").rows] == [False, True, False, False]
    for away, back in ((("undo", 1), ("undo",)), (("remove",), ("remove", "--restore"))):
        league(*away)
        assert cli("season", "list", "--json").rows == []
        league(*back)
        assert cli("season", "list", "--json").rows == [{"season": "league", "name": "League"}]


def test_a_backup_holds_a_season_and_a_merge_keeps_both_of_two_courses(cli, league, tmp_path):
    league.rules(BY_WINS)
    league("part", "Cy", "week-2")
    cli("tournament", "penalty", "week-1", "Ann", "dq", "--reason", "Marked sleeves")
    cli("backup", tmp_path / "backup.sqlite")
    with Library(tmp_path / "other") as other:
        import_tournament(other, walk([FIXTURES / "cup.tdf"]))
        import_season(other, InputFile("a.toml", BY_WINS.replace("= 1", "= 9").encode()))
        for _ in range(2):
            restore_backup(other, tmp_path / "backup.sqlite")
        restored, own = seasons(other)
        assert (restored.id, own.rules.win) == ("league-restored", 900)
        rows = [row for row in SeasonTable(other, restored).rows if row.division == "Open"]
        assert [(row.name, row.points) for row in rows] == league.table()
        assert back_up(other, tmp_path / "again.sqlite").problems == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BY_WINS + "best = 3", "`best` goes at the top"),
        (RULES + "bets = 3", "Did you mean `best`?"),
        (RULES, "Nothing earns a point"),
        ('name = "League"\n[points]\nwin = 1', "Say which events count"),
        ('events = ["nowhere"]\n' + BY_WINS, "No tournament has the id 'nowhere'"),
        ('until = "01/02/2026"\n' + BY_WINS, "must be a day"),
        (RULES + "[places]\n1-4 = 2\n4 = 1", "Place 4 is in `places` twice"),
        (RULES + "[places]\ntop8 = 2", "is not a place"),
        (RULES + "[points]\nwin = -1", "`points.win` cannot be -1"),
        (RULES + "[points]\nwin = nan", "`points.win` cannot be"),
        (RULES + "points = 3", "must be a table"),
        (RULES + "[points", "line 3"),
    ],
)
def test_a_mistake_in_the_file_is_named_and_nothing_is_stored(cli, tmp_path, text, cause):
    run = League(cli, tmp_path).rules(text)
    assert (run.status, cli("season", "list", "--json").rows) == (2, [])
    assert cause in run.err


@pytest.mark.parametrize(
    ("played", "sign"),
    [
        (lambda table: table["round"] == 1, "it has 1 of its 2 Swiss rounds"),
        (lambda table: table["phase"] == 1, "its top cut has not begun"),
        (lambda table: table.get("match") != "T2-1", "its top cut has no winner yet"),
        (lambda table: True, None),
    ],
)
def test_an_event_between_rounds_counts_with_a_warning(cli, tmp_path, played, sign):
    tables = json.loads((FIXTURES / "online-pairings.json").read_bytes())
    (tmp_path / "online-pairings.json").write_text(json.dumps(list(filter(played, tables))))
    (tmp_path / "online-details.json").write_bytes((FIXTURES / "online-details.json").read_bytes())
    cli("tournament", "import", *tmp_path.glob("*.json"))
    league = League(cli, tmp_path)
    league.rules(BY_WINS)
    run = league("table", "--json")
    assert run.rows and (f"Hoenn Online may not be over, as {sign}." in run.err if sign else not run.err)


def test_the_template_is_a_season(cli, league, tmp_path):
    cli("season", "template", tmp_path / "new.toml")
    (row,) = cli("season", "import", tmp_path / "new.toml", "--json").rows
    assert (row["events"], row["players"]) == (2, 4)


def test_real_events_give_the_points_that_their_published_places_and_records_do(library, shared):
    folders = [shared / "tournaments" / "season" / number for number in ("02", "03", "05", "14", "19")]
    import_tournament(library, walk(folders))
    earned = {}
    for folder in folders:
        for line in json.loads((folder / "standings.json").read_bytes()):
            points = 3 * line["record"]["wins"] + line["record"]["ties"] + {1: 10, 2: 5}.get(line["placing"], 0)
            earned.setdefault(f"limitless:{line['player']}", []).append(points)
    rules = RULES + "best = 2\n[points]\nwin = 3\ntie = 1\n[places]\n1 = 10\n2 = 5"
    table = SeasonTable(library, import_season(library, InputFile("league.toml", rules.encode())))
    expected = {player: sum(sorted(points)[-2:]) for player, points in earned.items() if any(points)}
    assert {row.person.key: row.points for row in table.rows if row.points} == expected
    assert max(map(len, earned.values())) > 2
