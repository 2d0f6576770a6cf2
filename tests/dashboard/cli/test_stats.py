import polars as pl
import pytest

from dashboard.stats import REPORTS
from dashboard.stats.examples import EXAMPLES
from replay import Library
from tests.dashboard.stats.stories import a_win, file_season


@pytest.fixture
def ids(home):
    with Library(home) as library:
        return file_season(library)


def test_with_no_name_it_lists_the_reports(cli):
    assert [row["report"] for row in cli("stats", "--json").rows] == list(REPORTS)


def test_every_report_prints_with_no_further_argument(cli, ids):
    results = {name: cli("stats", name) for name in REPORTS}
    assert {result.status for result in results.values()} == {0}
    no_facts = {name for name, result in results.items() if REPORTS[name].title not in result.out}
    assert no_facts == {"mulligan-odds", "shuffles"} and "has the facts" in results["shuffles"].err


def test_an_empty_home_gives_no_rows_and_says_what_to_do(cli):
    assert cli("stats", "summary", "--json")[:2] == (0, "")
    assert "prizelog import" in cli("stats", "knockouts").err


def test_a_rate_is_printed_with_its_count_and_interval_and_the_caveat(cli, ids):
    result = cli("stats", "going-first")
    assert "50% (9–91), 1 of 2" in result.out and "thin" in result.out
    assert "5 matches of your own, seen from your side" in result.err and "partly on saved logs" in result.err


def test_options_filter(cli, ids):
    [row] = cli("stats", "summary", "--player", "Misty", "--since", "2026-03-02", "--played-out", "--json").rows
    assert (row["matches"], row["losses"]) == (1, 1)


def test_a_table_is_written_as_parquet_or_as_csv_in_which_a_formula_stays_text(cli, home, tmp_path):
    with Library(home) as library:
        a_win(players=("=1+1", "Misty")).file(library)
    for name in ("a.csv", "a.parquet"):
        assert cli("stats", "players", "--out", tmp_path / name).status == 0
    assert (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()[1].startswith("'=1+1,1,")
    assert pl.read_parquet(tmp_path / "a.parquet")["player"].to_list() == ["=1+1"]


def test_sql_prints_rows_and_says_when_there_were_more(cli, ids):
    result = cli("sql", "-", "--max-rows", 1, "--json", stdin=b"SELECT match, winner, first_player, turns FROM matches")
    assert result.rows == [{"match": ids["win"], "winner": "Ash", "first_player": "Ash", "turns": 6}]
    assert result.status == 1 and "--max-rows" in result.err


def test_every_example_query_finds_something(cli, ids):
    counts = " UNION ALL ".join(f"SELECT count(*) > 0 AS found FROM ({query})" for query in EXAMPLES.values())
    assert cli("sql", counts, "--json").rows == [{"found": True}] * len(EXAMPLES)


@pytest.mark.parametrize("arguments", [("stats", "nonsense"), ("sql", "DROP VIEW matches"), ("scoresheet", "a.doc")])
def test_a_wrong_argument_is_wrong_usage(cli, arguments):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "") and result.err.startswith("Error: ")


def test_deck_names_are_corrected_merged_and_unmerged(cli, ids):
    cli("deck-names", "set", ids["tie"][:6], "brock", "Stone")
    cli("deck-names", "merge", "Stone", "--into", "Rock")
    assert [row["matches"] for row in cli("stats", "opponents", "--json").rows] == [3, 2]
    assert cli("deck-names", "list", "--json").rows == [{"name": "Stone", "counted_as": "Rock"}]
    assert [cli("deck-names", "unmerge", "Stone").status for _ in range(2)] == [0, 2]


def test_a_template_filled_in_and_imported_is_counted(cli, tmp_path):
    sheet = tmp_path / "league.csv"
    assert [cli("scoresheet", sheet).status for _ in range(2)] == [0, 2]
    sheet.write_bytes(sheet.read_bytes() + b",,,Ash,Misty,,,,win\n")
    assert cli("import", sheet).status == 0
    assert cli("stats", "summary", "--json").rows[0]["wins"] == 1


def test_a_renamed_merge_is_undone_a_step_at_a_time(cli, ids):
    def counted_as():
        return {row["name"]: row["counted_as"] for row in cli("deck-names", "list", "--json").rows}

    cli("deck-names", "merge", "Rock", "Water", "--into", "Gyms")
    for way_back in (["undo"], ["unmerge", "Gyms"]):
        cli("deck-names", "merge", "Gyms", "--into", "Leaders")
        assert cli("deck-names", *way_back).status == 0
        assert counted_as() == {"Rock": "Gyms", "Water": "Gyms"}
    assert cli("deck-names", "undo").out == "No longer counting Rock, Water as Gyms.\n"
    assert (counted_as(), cli("deck-names", "undo").status) == ({}, 2)
