import pytest

from benchmarks.crowded_table import playable
from benchmarks.soak_solver import around_cards, in_matches
from replay.play import standard_decks
from replay.solver.ceiling import Ceiling
from replay.solver.prospects import Prospects
from tests.replay.solver.test_solving import BUDEW, DRAGAPULT, DREEPY, DUSCLOPS, LATIAS, position


def test_no_played_turn_goes_beyond_its_ceiling():
    assert [*in_matches(list(standard_decks().values()), 2), *around_cards(playable()[::400], 2)] == []


def test_the_check_fails_on_a_ceiling_that_is_too_low(monkeypatch):
    monkeypatch.setattr(Prospects, "ceiling", lambda _: Ceiling(0, False))
    assert "too low" in next(in_matches(list(standard_decks().values()), 6))


@pytest.mark.parametrize(
    ("active", "bench", "you", "prizes"),
    [
        (DREEPY, DREEPY, "", 0),
        (DRAGAPULT, DREEPY, "", 1),
        (DRAGAPULT, DUSCLOPS, "", 3),
        (DREEPY, DRAGAPULT, 'used = ["retreat"]', 0),
    ],
)
def test_the_ceiling_is_close_in_plain_positions(active, bench, you, prizes):
    state = position(active, LATIAS, bench=bench, their_bench=BUDEW)
    state.retreats = bool(you)
    assert Prospects(state).ceiling().prizes == prizes
