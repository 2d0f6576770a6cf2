import pytest

from replay.positions.reading import read_position
from tests.replay.follow.conftest import LOG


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
