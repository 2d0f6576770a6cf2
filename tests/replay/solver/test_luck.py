from fractions import Fraction
from math import comb

import pytest

from replay import Match
from replay.positions.opening import opening_events
from replay.rules import judge
from replay.scripts.pool import cards_named
from replay.solver.luck import best_gamble
from replay.solver.solving import solve
from replay.solver.wording import gamble_in_words
from tests.replay.solver.test_solving import BUDEW, DRAGAPULT, DREEPY, position

KANGASKHAN = '{ card = "Mega Kangaskhan ex MEG 104" }'
UNPAID = DRAGAPULT.replace(', attached = ["Basic Fire Energy", "Basic Psychic Energy"]', "")
DRAKLOAK = '{ card = "Drakloak TWM 129", under = ["Dreepy TWM 128"] }'


def gamble(state, unseen=()):
    found = best_gamble(state, solve(state), unseen)
    assert found is None or judge(Match([*opening_events(state), *found.events])).findings == []
    return found


def cards(name, count):
    return cards_named(name)[:1] * count


@pytest.mark.parametrize(("catchers", "chance"), [(1, Fraction(1, 2)), (2, Fraction(3, 4))])
def test_coins_are_counted(catchers, chance):
    found = gamble(position(DRAGAPULT, KANGASKHAN, you=f'prizes = 1\nhand = ["{catchers} Pokémon Catcher"]'))
    assert (found.prizes, found.chance, found.outs, found.complete) == (None, chance, {}, True)


def test_a_draw_has_the_chance_of_its_outs():
    deck = '["2 Basic Fire Energy", "3 Basic Psychic Energy", "4 Iono", "4 Judge", "17 unknown"]'
    found = gamble(position(UNPAID, BUDEW, you=f"""prizes = 1\nhand = ["Professor's Research"]\ndeck = {deck}"""))
    assert found.chance == 1 - Fraction(comb(25, 7), comb(30, 7))
    assert gamble_in_words(found) == "a win with any of 5 outs (2 Basic Fire Energy and 3 Basic Psychic Energy), 76%"


def test_with_a_list_an_out_may_be_among_the_prize_cards():
    state = position(UNPAID, BUDEW, bench=DRAKLOAK, their_bench=DREEPY, you="prizes = 4\ndeck = 16")
    found = gamble(state, cards("Basic Fire Energy", 3) + cards("Iono", 17))
    assert (found.prizes, found.chance) == (1, 1 - Fraction(comb(17, 2), comb(20, 2)))


def test_a_hand_that_is_shuffled_in_thins_the_chance_of_an_unseen_out():
    you = """prizes = 2\ndeck = 8\nhand = ["Lillie's Determination", "2 Iono"]"""
    found = gamble(position(UNPAID, BUDEW, you=you), cards("Basic Fire Energy", 1) + cards("Judge", 9))
    assert found.chance == Fraction(8, 10) * Fraction(6, 10)


def test_there_is_no_gamble_where_a_win_is_sure_or_no_luck_helps():
    assert gamble(position(DRAGAPULT, DREEPY, their_bench="")) is None
    assert gamble(position(DREEPY, KANGASKHAN, you='hand = ["Iono"]')) is None
