import pytest

HEADER = "Round,Player 1,Player 2,Winner\n"
SWISS = "1,Ann Oak,Bo Elm,1\n1,Cy Ash,Di Fir,1\n2,Ann Oak,Cy Ash,1\n2,Bo Elm,Di Fir,1\n"


@pytest.fixture
def cup(cli, tmp_path):
    """Runs a command on the event. `cup.sheet(rows)` imports its results again."""

    def run(command, *arguments):
        return cli("tournament", command, "cup", *arguments)

    def sheet(rows):
        (tmp_path / "cup.csv").write_text(HEADER + rows, encoding="utf-8")
        assert cli("tournament", "import", tmp_path / "cup.csv", "--event", "cup").status == 0

    run.sheet = sheet
    run.give = lambda *arguments: run("penalty", *arguments, "--reason", "Marked sleeves")
    run.points = lambda *more: {row["name"][:2]: row["points"] for row in run("standings", "--json", *more).rows}
    sheet(SWISS)
    return run


AS_PLAYED, ANN_LOSES = {"An": 6, "Bo": 3, "Cy": 3, "Di": 0}, {"An": 3, "Bo": 3, "Cy": 6, "Di": 0}


def test_a_warning_is_only_recorded(cup):
    assert (cup.give("Ann", "warning", "--round", 2).status, cup.points()) == (0, AS_PLAYED)
    (row,) = cup("penalties", "--json").rows
    assert (row["change"], row["name"], row["penalty"], row["reason"]) == (2, "Ann Oak", "warning", "Marked sleeves")
    last = cup("history", "--json").rows[-1]
    assert (last["what"], last["reason"]) == ("Penalties: Warning for Ann Oak in round 2", "Marked sleeves")


def test_match_losses_decide_the_match_and_are_undone_in_any_order(cup):
    cup.give("Ann", "match-loss", "--round", 2, "--dry-run")
    assert cup.points() == AS_PLAYED
    cup.give("Ann", "match-loss", "--round", 2)
    assert cup.points() == ANN_LOSES
    assert "Take the penalty back first" in cup("correct", 2, "Ann", "tie", "--reason", "x").err
    cup.give("Cy", "Match loss", "--round", 2)
    assert cup.points() == ANN_LOSES | {"Cy": 3}
    cup("undo", 2)
    assert cup.points() == AS_PLAYED
    cup("undo", 4)
    cup("undo", 3)
    assert cup.points() == ANN_LOSES


def test_a_penalty_outlasts_a_new_result_a_new_spelling_and_a_renumbered_cut(cup):
    cup.sheet(SWISS + "Final,Ann Oak,Cy Ash,\n")
    cup.give("Ann", "match-loss", "--round", 3)
    cup.sheet((SWISS + "3,Ann Oak,Di Fir,1\n3,Bo Elm,Cy Ash,2\nFinal,Ann Oak,Cy Ash,1\n").replace("Ann ", "Anne "))
    assert [(row["name"], row["round"]) for row in cup("penalties", "--json").rows] == [("Anne Oak", 4)]
    assert list(cup.points().items())[:2] == [("Cy", 6), ("An", 9)]
    cup("undo", 3)
    assert next(iter(cup.points())) == "An"
    cup("undo")
    cup("undo", 4)
    assert [(row["name"], row["round"]) for row in cup("penalties", "--json").rows] == [("Ann Oak", 3)]
    assert next(iter(cup.points())) == "Cy"


def test_game_losses_decide_a_match_only_if_they_are_most_of_its_games(cup):
    assert "“best of” is not set" in cup.give("Ann", "game-loss", "--round", 2).err
    for best_of, points in ((1, ANN_LOSES), (3, AS_PLAYED)):
        cup("set", "--best-of", best_of)
        assert cup.points() == points
    cup.give("Ann", "game-loss", "--round", 2)
    assert cup.points() == ANN_LOSES


def test_a_disqualified_player_has_no_place_and_still_counts_for_opponents(cup):
    before = cup("standings", "--json").rows
    cup.give("Ann", "dq")
    assert cup("standings", "--json").rows == [row | {"place": row["place"] - 1} for row in before[1:]]
    assert "An" in cup.points("--round", 1)
    assert cup.give("Ann", "dq").status == 2
    cup("undo")
    cup.give("Ann", "dq", "--round", 2)
    assert cup.points() == {"Cy": 6, "Bo": 3, "Di": 0}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("yellow",), "not a penalty"), (("match-loss",), "needs the round"), (("dq", "--round", 9), "no pairing")],
)
def test_a_penalty_that_cannot_be_meant_is_refused(cup, arguments, cause):
    run = cup.give("Ann", *arguments)
    assert (run.status, cause in run.err, cup("penalties", "--json").rows) == (2, True, [])


def test_the_audit_expects_no_log_of_a_match_that_a_penalty_decided(cup):
    cup("set", "--online")
    cup.give("Ann", "match-loss", "--round", 2)
    assert [row["round"] for row in cup("audit", "--json").rows] == [1, 1, 2]
