import pytest

from replay.positions.reading import read_position
from tests.replay.follow.conftest import LOG
from tests.replay.positions.test_positions import POSITION


@pytest.fixture
def imported(cli):
    return lambda text=LOG: cli("import", "--json", "-", stdin=text.encode()).rows[0]["matches"][0]


def test_follow_gives_a_row_a_match(cli, imported):
    match = imported()
    result = cli("follow", "--json")
    assert result.status == 0
    assert result.rows == [{"match": match, "actions": 18, "followed": 18, "unscripted": 0, "reread": 0, "misses": []}]
    assert "18 of 18 actions (100.0%)" in result.err


def test_follow_says_where_and_why_it_could_not(cli, imported):
    result = cli("follow", imported(LOG.replace("Dreepy for 10", "Dreepy for 20"))[:6])
    assert result.status == 1
    assert "line 28, using Itchy Pollen: the damage on Red's Dreepy is 20 in the log, and 10 for the" in result.out


def test_follow_in_an_empty_home_says_so(cli):
    result = cli("follow")
    assert (result.status, result.out) == (0, "")
    assert "no matches" in result.err


def test_position_prints_what_the_player_to_move_knew(cli, imported):
    result = cli("position", imported(), "--step", 28)
    state = read_position(result.out)
    assert (result.status, state.turn, state.sides[0].active.card.name) == (0, 3, "Drakloak")
    assert 'by = "Itchy Pollen"' in result.out
    assert "Iono" not in result.out  # It is a Prize card still.
    assert "with Red to move" in result.err
    assert cli("position", imported(), "--step", 999).status == 2


def test_check_finds_a_card_that_did_more_than_it_says(cli, imported):
    imported()
    wrong = imported(LOG.replace("Blue drew 3 cards", "Blue drew 4 cards"))
    result = cli("check", "--json")
    assert result.status == 1
    assert [(row["match"], row["rule"], row["line"], row["recorded"], row["expected"]) for row in result.rows] == [
        (wrong, "card-effect", 46, 4, 3)
    ]
    assert "card-effect" in cli("export", wrong, "--as", "html").out


def test_a_users_own_script_counts_for_follow_and_check(cli, home, imported):
    imported(LOG.replace("Blue drew 3 cards", "Blue drew 4 cards"))
    (home / "scripts").mkdir()
    script = cli("cards", "show", "Fezandipiti ex SFA 38").out
    (home / "scripts" / "mine.toml").write_text(script.replace("Draw(3)", "Draw(4)"), "utf-8")
    assert (cli("follow").status, cli("check").status) == (0, 0)


@pytest.fixture
def position(tmp_path):
    (tmp_path / "turn7.toml").write_text(POSITION, "utf-8")
    return tmp_path / "turn7.toml"


def test_simulate_starts_each_match_from_a_position(cli, position):
    run = cli("simulate", "--position", position, "--matches", 3, "--jobs", 1)
    assert run.status == 0 and "unknown cards, which nobody can play" in run.err
    matches = [row["match"] for row in cli("list", "--json").rows]
    assert len(matches) == 3
    assert [cli(command).status for command in ("check", "follow", "verify")] == [0, 0, 0]
    assert cli("position", matches[0], "--step", 0).out.startswith('turn = 7\nused = ["supporter"]')
    assert cli("simulate", "--position", position, "--deck", "x").status == 2


def test_a_person_plays_on_from_a_position_and_can_come_back_to_it(cli, position):
    first = cli("play", "--position", position, "--seed", 1, stdin=b"1\n1\n")
    assert "Flip the Script" in first.out
    (row,) = cli("list", "--json").rows
    again = cli("play", "--from", row["match"], stdin=b"1\n1\n")
    assert (first.status, again.status) == (0, 0)
    assert "is stored as" in again.out
