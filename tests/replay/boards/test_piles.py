from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore import Face
from replay.boards.board import Pile, Side, names
from replay.boards.piles import MisfitError, learn_hand, move, take

IONO, ARVEN, JUDGE = map(Face, ("Iono", "Arven", "Judge"))


def holding(count, *known):
    return Side("Red", hand=Pile(count, list(known)))


def test_a_named_card_is_taken_from_the_known_ones_first():
    side = holding(3, IONO, ARVEN)
    take(side, "hand", 2, [IONO, JUDGE])
    assert side.hand == Pile(1, [ARVEN])


def test_a_pile_whose_every_face_is_known_gives_up_no_other_card():
    side = holding(2, IONO, ARVEN)
    with pytest.raises(MisfitError, match="Red's hand holds no Judge"):
        take(side, "hand", 2, [IONO, JUDGE])
    assert side == holding(2, IONO, ARVEN)


def test_an_unnamed_card_leaving_could_be_any_of_the_known_ones():
    side = holding(3, IONO, ARVEN)
    move(side, "hand", "deck", 1, [])
    assert (side.hand, side.deck) == (Pile(2), Pile(1))


def test_a_whole_pile_takes_its_known_faces_along():
    side = holding(3, IONO, ARVEN)
    move(side, "hand", "deck", 3, [])
    assert side.deck == Pile(3, [IONO, ARVEN])


def test_a_card_put_on_top_comes_first():
    side = holding(2, IONO, ARVEN)
    move(side, "hand", "deck", 1, [IONO])
    move(side, "hand", "deck", 1, [ARVEN], on_top=True)
    assert side.deck.known == [ARVEN, IONO]


def test_hindsight_cannot_name_more_cards_than_a_hand_holds():
    with pytest.raises(MisfitError, match="more cards than"):
        learn_hand(holding(2, IONO), [ARVEN, JUDGE])


@given(st.randoms(use_true_random=False))
def test_what_is_known_of_a_pile_is_always_true(random):
    truth = {"deck": list("AAABBCDE"), "hand": [], "prizes": []}
    side = Side("Red", deck=Pile(8))
    for _ in range(30):
        source, target = random.sample(list(truth), 2)
        moved = random.sample(truth[source], random.randint(0, len(truth[source])))
        for name in moved:
            truth[source].remove(name)
        truth[target] += moved
        move(side, source, target, len(moved), [Face(name) for name in moved if random.random() < 0.7])
        for zone, cards in truth.items():
            assert side.pile(zone).count == len(cards)
            assert Counter(names(side.pile(zone).known)) <= Counter(cards)
