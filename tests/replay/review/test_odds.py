from itertools import combinations

import pytest

from replay import view
from replay.cards import Catalogue
from replay.review import cards_left, draw_chance, visible_cards


@pytest.mark.parametrize(("copies", "draws"), [(0, 3), (1, 1), (2, 3), (4, 6), (3, 0), (9, 1)])
def test_the_chance_is_the_share_of_all_draws_that_hold_a_copy(copies, draws):
    hands = list(combinations(range(9), draws))
    assert draw_chance(copies, 9, draws) == pytest.approx(sum(any(c < copies for c in h) for h in hands) / len(hands))


def test_what_is_left_of_a_list_is_just_what_its_player_cannot_see(samples):
    for entry, match in samples:
        left = cards_left(match, entry.decks[entry.me].cards, Catalogue.empty())
        for board in match.boards():
            side = (seen := view(board, entry.me)).sides[entry.me]
            face_down = side.deck.count + side.prizes.count + side.hand.count - len(side.hand.known)
            assert left(visible_cards(seen, entry.me)).total() == face_down
