"""The scorer in CI checks these boards in depth. These tests check what it does not."""

import random

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.boards.board import ZONES
from replay.cards import Catalogue
from replay.files.text import decode
from replay.home.filing import prepare
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.rules import load_ruleset


@pytest.fixture(scope="module")
def texts(shared):
    return [decode(path.read_bytes()) for path in sorted((shared / "live" / "logs").glob("*.txt"))]


def read(text):
    return Match(rebuild(parse_logs(text)[0], Catalogue.empty(), load_ruleset()))


def cards_of(board, seat):
    side = board.sides[seat]
    in_play = sum(1 + len(pokemon.under) + len(pokemon.attached) for pokemon in side.in_play)
    return in_play + sum(side.pile(zone).count for zone in ZONES) + bool(board.stadium and board.stadium.owner == seat)


def table(match):
    board = match.board()
    sides = [(len(side.in_play), [side.pile(zone).count for zone in ZONES]) for side in board.sides]
    return board.turn, board.winner, sides, [sum(each.damage for each in side.in_play) for side in board.sides]


def test_a_real_match_written_as_a_log_and_read_again_ends_on_the_same_table(texts):
    for match in map(read, texts[4::6]):
        for seat in (0, 1):
            again = read(write_log(match, seat))
            assert not any(isinstance(event, e.LineUnread) for event in again.events)
            assert table(again) == table(match)


@pytest.mark.parametrize("seed", range(40))
def test_a_log_with_lines_lost_doubled_or_swapped_still_makes_a_whole_match(texts, seed):
    rng = random.Random(seed)
    lines = rng.choice(texts).splitlines()[:120]
    for _ in range(6):
        here, there = rng.randrange(len(lines)), rng.randrange(len(lines))
        lines[here : here + rng.randrange(2)] = lines[there : there + rng.randrange(3)]
    try:
        match = read("\n".join(lines))
    except InputError as error:
        assert "Setup" in str(error) or "opening hand" in str(error)
        return
    prepare(match.events)
    assert {cards_of(board, seat) for board in match.boards() for seat in (0, 1)} == {60}
