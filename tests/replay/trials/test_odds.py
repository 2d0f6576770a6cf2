"""Exact odds, against every deal of a small deck."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from eventstore.errors import InputError
from replay.cards import parse_decklist
from replay.trials import Need, Odds, parse_combination

# In capitals, the Basic Pokémon. The name `a` has a Basic and another card.
DECK, HAND, PRIZES = "AABaccd", 2, 2
ODDS = Odds(Counter(DECK.lower()), Counter(card.lower() for card in DECK if card.isupper()), HAND, PRIZES)
DEALS = list(permutations(DECK))
KEPT = [deal for deal in DEALS if any(card.isupper() for card in deal[:HAND])]


def share(happens):
    return Fraction(sum(map(happens, KEPT)), len(KEPT))


def test_the_mulligan_and_forced_starts_are_those_of_every_deal():
    assert ODDS.mulligan == 1 - Fraction(len(KEPT), len(DEALS))
    for name in "AB":
        assert ODDS.forced_start(name.lower()) == share(
            lambda deal, name=name: set(filter(str.isupper, deal[:HAND])) == {name}
        )
        assert ODDS.can_start(name.lower()) == share(lambda deal, name=name: name in deal[:HAND])


@pytest.mark.parametrize("turn", [0, 1, 2, 5])
@pytest.mark.parametrize(
    "needs", [[("a", 1)], [("c", 2)], [("b", 1), ("d", 1)], [("bc", 2), ("a", 1)], [("ac", 2), ("cd", 1)]]
)
def test_draws_are_those_of_every_deal(needs, turn):
    def met(deal):
        seen = "".join(deal[:HAND] + deal[HAND + PRIZES :][:turn]).lower()
        return all(sum(card in names for card in seen) >= count for names, count in needs)

    assert ODDS.by_turn([Need(tuple(names), count) for names, count in needs], turn) == share(met)


@pytest.mark.parametrize("name", "abcd")
def test_prizes_are_those_of_every_deal(name):
    counts = Counter("".join(deal[HAND : HAND + PRIZES]).lower().count(name) for deal in KEPT)
    assert ODDS.prized(name) == [Fraction(counts[copies], len(KEPT)) for copies in range(ODDS.copies[name] + 1)]


def test_printings_count_together_and_a_card_of_unknown_stage_is_named():
    odds = Odds.of(parse_decklist("2 Dreepy TWM 128\n1 Grolldra\n1 Dreepy XYZ 1\n4 Drakloak\n52 Fire Energy").entries)
    assert (odds.basics, round(float(odds.mulligan), 4)) == ({"Dreepy": 4}, 0.6005)
    with pytest.raises(InputError, match="not known of Fakemon"):
        Odds.of(parse_decklist("4 Dreepy\n1 Fakemon\n55 Fire Energy").entries)


def test_a_combination_is_read_as_a_player_writes_it():
    names = ["Dreepy", "Ultra Ball", "Nest Ball", "Basic Fire Energy"]
    needs = parse_combination("dreepy + 2x Fire Energy, Hyperball or nest + Dreepy", names)
    assert list(map(str, needs)) == ["2 Dreepy", "2 Basic Fire Energy", "Ultra Ball or Nest Ball"]
    for text, said in (("Ball", "may be Ultra Ball or Nest Ball"), ("Drepy", "Did you mean Dreepy"), ("+", "1 to 6")):
        with pytest.raises(InputError, match=said):
            parse_combination(text, names)
