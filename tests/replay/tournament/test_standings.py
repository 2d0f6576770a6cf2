from fractions import Fraction

import pytest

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
