from fractions import Fraction

import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from replay.tournament import Standings, brackets, load_tiebreakers, why

MISTY, BROCK, ERIKA, KOGA, BUGSY, LIZA = (f"700000{number}" for number in range(1, 7))


@pytest.fixture
def cup(imported, fixture):
    return imported(fixture("cup.tdf")).tournament


def sheet(*rows):
    return "\n".join(["Round,Player 1,Player 2,Winner", *rows])


def order(tournament, **options):
    return "".join(row.name for row in Standings(tournament, **options).rows)


def test_each_division_is_ranked_from_first_place(cup):
    assert [(row.division, row.place, row.player_id, row.points, str(row.record)) for row in Standings(cup).rows] == [
        ("Masters", 1, ERIKA, 7, "2-0-1"),
        ("Masters", 2, MISTY, 6, "2-1-0"),
        ("Masters", 3, BROCK, 6, "2-1-0"),
        ("Masters", 4, KOGA, 1, "0-1-1"),
        ("Senior", 1, BUGSY, 3, "1-2-0"),
        ("Junior", 1, LIZA, 3, "1-2-0"),
    ]
    assert str(Standings(cup).agreement()) == "All 6 places agree with the file's own standings."


def test_tom_leaves_a_bye_out_counts_a_tie_as_half_and_has_a_floor(cup):
    brock, bugsy, erika = Fraction(2, 3), Fraction(1, 4), Fraction(5, 6)
    assert Standings(cup).by_player[MISTY].owp == (brock + bugsy + erika) / 3


def test_tom_freezes_a_dropped_players_figures_and_limitless_does_not(cup):
    assert Standings(cup).by_player[KOGA].owp == (Fraction(3, 4) + Fraction(1, 2)) / 2
    limitless = Standings(cup, rules=load_tiebreakers("limitless"))
    assert limitless.by_player[KOGA].owp == (Fraction(5, 6) + Fraction(2, 3)) / 2


def test_standings_can_be_had_as_of_any_round(cup):
    assert [row.player_id for row in Standings(cup, 2).divisions["Masters"]] == [MISTY, ERIKA, BROCK, KOGA]
    assert [Standings(cup, number).by_player[KOGA].dropped for number in (1, 2)] == [None, 2]
    assert Standings(cup, 2).agreement() is None
    with pytest.raises(InputError, match="no round 4"):
        Standings(cup, 4)


def test_why_names_the_deciding_tiebreaker_and_the_records_behind_it(cup):
    explained = why(Standings(cup), MISTY)
    assert [(each.neighbour.player_id, each.ahead, each.step) for each in explained.comparisons] == [
        (ERIKA, False, "points"),
        (BROCK, True, "owp"),
    ]
    assert "58.33% against 38.89%" in explained.comparisons[1].reason
    assert [str(each.record) for each in explained.opponents] == ["2-1-0", "1-2-0", "2-0-1"]


def test_the_opponents_that_why_lists_average_to_each_players_figures(cup):
    standings = Standings(cup)
    for player, row in standings.by_player.items():
        counted = [each for each in why(standings, player).opponents if each.record]
        assert sum(each.win_rate for each in counted) / len(counted) == row.owp
        assert sum(each.owp for each in counted) / len(counted) == row.oowp


def test_an_unreported_match_counts_for_nothing_and_a_double_loss_for_both(imported):
    rows = Standings(imported(sheet("1,A,B,", "1,C,D,double loss")).tournament).by_player
    assert [(str(rows[player].record), rows[player].owp) for player in "ac"] == [("0-0-0", 0), ("0-1-0", 0.25)]


def test_the_handbook_parts_two_level_players_by_their_match_and_tom_by_the_roster(imported, tmp_path):
    tournament = imported(sheet("1,A,B,B", "1,C,D,C", "2,A,D,A", "2,B,C,C")).tournament
    (tmp_path / "ours.toml").write_text('order = ["head_to_head"]', encoding="utf-8")
    (tmp_path / "none.toml").write_text("order = []", encoding="utf-8")
    assert order(tournament, rules=load_tiebreakers(str(tmp_path / "ours.toml"))) == "CBAD"
    assert order(tournament, rules=load_tiebreakers(str(tmp_path / "none.toml"))) == "CABD"


@pytest.mark.parametrize(("text", "message"), [("tie_percent = 150", "<= 100"), ("ties = 1", "unknown field `ties`")])
def test_a_wrong_file_of_tiebreakers_is_explained(tmp_path, text, message):
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_tiebreakers(str(tmp_path / "ours.toml"))


SWISS = ("1,A,B,A", "1,C,D,C", "2,A,C,A", "2,B,D,B", "3,A,D,A", "3,B,C,B")


def test_the_cut_goes_before_points_and_its_losers_go_by_their_swiss_figures(imported):
    tournament = imported(sheet(*SWISS, "Top 4,A,D,D", "Top 4,B,C,C", "Final,C,D,D")).tournament
    assert order(tournament) == "DCAB"
    assert [row.points for row in Standings(tournament).rows] == [0, 3, 9, 6]


def test_a_third_place_match_overrules_the_swiss_figures(imported):
    tournament = imported(sheet(*SWISS, "SF,A,D,D", "SF,B,C,C", "Final,C,D,D", "3rd place,A,B,B")).tournament
    assert order(tournament) == "DCBA"
    (cut,) = brackets(Standings(tournament))
    assert ([stage.title for stage in cut.stages], cut.third_place.players) == (["Semi-finals", "Final"], ("a", "b"))


def test_those_still_playing_in_the_cut_stand_above_its_losers(imported):
    assert order(imported(sheet(*SWISS, "Top 4,A,D,D", "Top 4,B,C,")).tournament) == "DBCA"


def test_tiebreakers_may_be_pasted_from_a_web_page(tmp_path):
    (tmp_path / "ours.toml").write_text("```toml\ntie_points\N{NO-BREAK SPACE}= 0\n```\n", encoding="utf-8")
    assert load_tiebreakers(str(tmp_path / "ours.toml")).tie_points == 0


def test_why_names_the_stage_of_the_cut(imported):
    tournament = imported(sheet(*SWISS, "Top 4,A,D,D", "Top 4,B,C,C", "Final,C,D,D")).tournament
    assert why(Standings(tournament), "c").comparisons[1].reason == (
        "Decided by progress in the cut: lost in the Final, against one who lost in the Semi-finals."
    )


@pytest.mark.parametrize("words", ["Earned bye,", "R1 BYE,", "Bye (awarded),", "Bye,earned bye"])
def test_an_earned_bye_is_a_win_over_an_opponent_who_wins_everything(imported, words):
    standings = Standings(imported(sheet(f"1,A,{words}", "1,B,C,B", "1,D,Bye,", "2,A,B,B", "2,C,D,C")).tournament)
    rows = standings.by_player
    assert (rows["a"].owp, rows["b"].owp, rows["c"].owp) == (1, Fraction(1, 2), (1 + Fraction(1, 4)) / 2)
    assert [each.win_rate for each in why(standings, "a").opponents] == [1, 1]


TWO_PHASES = """Round,Stage,Player 1,Player 2,Winner,Dropped
1,Swiss,A,B,A\n1,Swiss,C,D,C\n1,Swiss,E,F,E
2,Swiss,A,C,A\n2,Swiss,E,B,E\n2,Swiss,D,F,D
3,Day 2,A,E,E\n3,Day 2,C,B,C"""


def test_a_second_phase_stands_above_the_first_whose_figures_stop_where_it_ended(imported):
    tournament = imported(TWO_PHASES).tournament
    now, then = Standings(tournament), Standings(tournament, 2)
    assert order(tournament) == "EACBDF"
    assert [now.by_player[player].owp for player in "df"] == [then.by_player[player].owp for player in "df"]
    assert why(now, "b").comparisons[1].reason == "Decided by the Swiss phase reached: 2 against 1."
    assert now.by_player["a"].owp == (Fraction(1, 4) + Fraction(2, 3) + 1) / 3


def test_limitless_carries_points_into_a_second_phase_and_nothing_else(imported):
    standings = Standings(imported(TWO_PHASES, tiebreakers=load_tiebreakers("limitless")).tournament)
    row, explained = standings.by_player["a"], why(standings, "a")
    assert (row.points, str(row.record), row.owp, row.oowp) == (6, "2-1-0", 1, Fraction(1, 4))
    assert [each.win_rate for each in explained.opponents] == [None, None, 1]


def test_limitless_ranks_a_player_in_the_phase_that_they_qualified_for_and_left(imported):
    left = TWO_PHASES.replace("E,B,E", "E,B,E,E").replace("A,E,E", "A,D,A")
    standings = Standings(imported(left, tiebreakers=load_tiebreakers("limitless")).tournament)
    assert [(row.name, row.owp) for row in standings.rows[1:3]] == [("C", Fraction(1, 4)), ("E", 0)]


def test_limitless_tiebreakers_stored_before_phases_were_known_keep_phases_apart(imported):
    stored = replace(load_tiebreakers("limitless"), phases_apart=False)
    assert imported(TWO_PHASES, tiebreakers=stored).tournament.tiebreakers == load_tiebreakers("limitless")
