import pytest

from eventstore import events as e
from replay import Match
from replay.follow.following import Following
from replay.play import Deck, play_again
from replay.play.engine import play_position
from replay.play.from_position import Start
from replay.positions.opening import opening_events
from replay.positions.reading import load_position, read_position
from replay.positions.writing import write_position
from replay.rules import judge
from tests.replay.positions.test_positions import ITEM_LOCK, POSITION, changed


def played_on(state, seed):
    start = Start(write_position(state), state.rules, Deck("a position", {}, real=True))
    return Match(play_position(seed, start, ("random", "sensible")))


def test_a_match_from_a_position_opens_on_its_board():
    board = Match(opening_events(read_position(POSITION))).board()
    you, opponent = board.sides
    assert (board.turn, board.turn_seat, board.stadium.card.name) == (7, 0, "Risky Ruins")
    assert (you.deck.count, you.hand.count, opponent.deck.count, opponent.prizes.count) == (4, 6, 20, 3)
    assert [pokemon.name for pokemon in you.in_play] == ["Budew", "Dragapult ex", "Duskull", "Fezandipiti ex"]


@pytest.mark.parametrize("text", [POSITION, changed("turn = 7", ITEM_LOCK), changed("turn = 7", "sudden_death = true")])
def test_the_referee_accepts_a_match_from_a_position_and_the_engine_follows_it(text):
    for seed in range(4):
        match = played_on(read_position(text), seed)
        assert match.board().finished
        assert play_again(match.events).split is None
        assert (judge(match).findings, Following(match).misses) == ([], [])


def test_the_referee_judges_what_comes_after_the_position():
    events = opening_events(read_position(POSITION))
    assert [finding.rule for finding in judge(Match([*events, e.TurnEnded(1)])).findings] == ["own-turn"]


def test_every_puzzle_loads_and_can_be_played_on(shared):
    files = sorted((shared / "positions" / "puzzles").glob("*.toml"))
    assert len(files) >= 50
    for file in files:
        text = write_position(load_position(file))
        assert write_position(read_position(text)) == text
        assert judge(played_on(load_position(file), 0)).findings == [], file.name
