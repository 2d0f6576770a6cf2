from itertools import combinations

import pytest

from eventstore.values import DeckEntry
from replay import view
from replay.cards import Catalogue
from replay.cards.deck_check import check_deck
from replay.review import cards_left, draw_chance, visible_cards
from replay.review.odds import misfit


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


def misfit_of(entry, match, decklist):
    return misfit(match, check_deck(match, entry.me, decklist), Catalogue.empty())


def test_the_list_that_was_played_fits(samples):
    assert {misfit_of(entry, match, entry.decks[entry.me].cards) for entry, match in samples} == {None}


@pytest.mark.parametrize(
    ("dropped", "added", "grave", "words"),
    [
        (1, DeckEntry(1, "Potion"), False, "lacks a card that the match shows."),
        (2, DeckEntry(2, "Potion"), False, "lacks 2 cards"),
        (3, DeckEntry(3, "Potion"), True, "lacks 3 cards"),
        (2, DeckEntry(1, "Potion"), False, "shows and has 59 cards for a deck of 60"),
        (0, DeckEntry(3, "Potion"), True, "has 63 cards"),
        (3, DeckEntry(3, "", "XXX", "1"), True, "gives 3 cards by an id alone. A sync of the card catalogue"),
    ],
)
def test_a_list_may_be_two_cards_off_and_still_give_odds(samples, dropped, added, grave, words):
    entry, match = samples[0]
    cards = check_deck(match, entry.me, entry.decks[entry.me].cards).cards
    gone = [card.name for card in cards if card.seen == card.listed > 1][:dropped]
    decklist = [DeckEntry(card.listed - (card.name in gone), card.name) for card in cards]
    found = misfit_of(entry, match, [*decklist, added])
    assert found.grave == grave and words in found.message
