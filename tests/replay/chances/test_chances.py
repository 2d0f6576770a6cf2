import pytest

from benchmarks.chances import measure, read_turns
from eventstore import events as e
from eventstore.values import Face
from replay import Match
from replay.chances import largest_swings, turn_chances, win_chance
from replay.chances.model import Counts, chance_of, weights
from tests.replay.review.scenes import PLAYERS, race, table

EVEN = Counts(prizes=4, pokemon=4, evolved=1, energy=2, damage=50, hand=5, deck=20)
BETTER = {"prizes": 3, "pokemon": 5, "evolved": 2, "energy": 3, "damage": 0, "hand": 6}


@pytest.mark.parametrize("count", BETTER)
def test_a_better_count_helps_whoever_has_it(count):
    better = EVEN._replace(**{count: BETTER[count]})
    assert chance_of(EVEN, better) < chance_of(EVEN, EVEN) < chance_of(better, EVEN)


def test_a_deck_matters_only_as_it_runs_out():
    assert chance_of(EVEN._replace(deck=10), EVEN) == chance_of(EVEN, EVEN)
    assert chance_of(EVEN._replace(deck=0), EVEN) < 0.2


def test_a_turns_chance_is_the_same_whatever_happens_later():
    match = race((0, 2), (1, 1), (0, 2), (1, 1), (0, 2), winner=0)
    chances = turn_chances(match)
    assert [(each.turn, each.seat) for each in chances] == [(1, 0), (2, 1), (3, 0), (4, 1), (5, 0)]
    for each in chances:
        assert turn_chances(Match(match.events[: each.step + 1]))[-1] == each
        assert win_chance(match.board(each.step)) == each.chance


def test_what_only_hindsight_tells_changes_nothing():
    board = table(e.TurnStarted(1, 0)).board()
    board.sides[0].active.damage = 60
    before = win_chance(board)
    board.sides[0].active.hp = 70
    board.sides[1].hand.known.append(Face("Sage", "nobody"))
    assert win_chance(board) == before


def test_a_swing_names_its_turn_and_its_cause():
    (swing,) = largest_swings(turn_chances(race((0, 0), (1, 0), (0, 5), (1, 0))), PLAYERS)
    assert (swing.turn, swing.seat) == (3, 0)
    assert f"from {swing.before:.0%} to {swing.after:.0%}: Ann's Prizes left 6 → 1" in swing.text


def test_a_late_turn_that_changes_nothing_is_a_swing_to_the_next_player():
    swings = largest_swings(turn_chances(race((0, 5), (1, 5), (0, 0), (1, 0))), PLAYERS)
    assert (swings[-1].turn, swings[-1].seat, swings[-1].text.split(": ")[1]) == (3, 1, "Bo is next to play.")


def test_a_scoresheet_has_no_chances():
    assert turn_chances(Match([e.MatchStarted(PLAYERS, source="scoresheet"), e.TurnStarted(1, 0)])) == []


@pytest.mark.soak
def test_the_shipped_weights_are_those_of_the_real_logs_and_beat_the_prize_count(shared):
    fitted, figures = measure(read_turns([shared / "live" / "logs", shared / "live" / "more"]))
    assert fitted == pytest.approx(weights(), abs=0.03)
    assert figures["brier"] < figures["brier_prizes_alone"] - 0.01
