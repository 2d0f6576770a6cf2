from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from eventstore import Face
from eventstore import events as e
from eventstore.values import CardFacts, DeckEntry
from replay import Match
from replay.cards.deck_check import StrayCard, check_deck

LIST = [DeckEntry(4, "Iono"), DeckEntry(2, "Arven"), DeckEntry(1, "Judge"), DeckEntry(5, "Fire Energy")]
DEAL = e.PrizesDealt(0, 3)


def faces(*names):
    return tuple(map(Face, names))


def draw(*names):
    return e.CardsDrawn(0, len(names), faces(*names))


def check(*events, listed=LIST, facts=()):
    return check_deck(Match([e.MatchStarted(("Red", "Misty"), deck_size=12, cards=facts), *events]), 0, listed)


def prizes(name, *events, **options):
    """The copies that certainly were in the Prizes, and the further ones that may have been."""
    (card,) = (card for card in check(*events, **options).cards if card.name == name)
    return card.prized, card.maybe_prized


def test_a_card_taken_as_a_prize_was_one():
    result = check(DEAL, e.PrizesTaken(0, 1, faces("Judge")))
    assert (result.cards[2].prized, result.cards[2].prize_steps, result.unknown_prizes) == (1, (2,), 2)


def test_copies_seen_at_once_were_not_prized_but_one_copy_seen_twice_counts_once():
    assert prizes("Arven", DEAL, draw("Arven", "Arven")) == (0, 0)
    assert prizes("Arven", DEAL, draw("Arven"), e.CardsMoved(0, "hand", "deck", 1), draw("Arven")) == (0, 1)


def test_a_copy_that_came_out_of_the_prizes_does_not_clear_another():
    assert prizes("Arven", DEAL, e.PrizesTaken(0, 1, faces("Arven"))) == (1, 1)
    assert prizes("Judge", DEAL, e.PrizesTaken(0, 1), e.TrainerPlayed(0, Face("Judge"))) == (0, 1)


def test_a_mulligan_shows_nothing_of_the_prizes_dealt_after_it():
    assert prizes("Judge", draw("Judge"), e.MulliganTaken(0, faces("Judge")), DEAL) == (0, 1)


def test_a_card_swapped_into_the_prizes_was_not_dealt_there():
    swap = [e.CardsMoved(0, "prizes", "hand", 1, faces("Iono")), e.CardsMoved(0, "hand", "prizes", 1, faces("Judge"))]
    assert prizes("Judge", DEAL, draw("Judge"), *swap, e.PrizesTaken(0, 1, faces("Judge"))) == (0, 0)


def test_what_no_other_card_can_fill_was_prized():
    seen = draw("Arven", "Arven", "Iono", "Iono", *["Basic Fire Energy"] * 4)
    assert prizes("Iono", DEAL, seen) == (1, 1)
    assert prizes("Iono", DEAL, seen, listed=LIST[:-1]) == (0, 2)


def test_once_every_prize_is_known_nothing_else_may_have_been_one():
    assert prizes("Iono", DEAL, e.PrizesTaken(0, 3, faces("Iono", "Judge", "Arven"))) == (1, 0)


def test_the_prizes_of_sudden_death_are_not_those_of_the_first_game():
    assert prizes("Judge", DEAL, e.SuddenDeathStarted(), e.PrizesDealt(0, 1, faces("Judge"))) == (0, 1)


def test_a_card_beyond_the_list_is_named_at_the_step_that_shows_it():
    hidden = e.CardsDrawn(0, 1, (Face("Eri", "owner", hindsight=True),))
    result = check(DEAL, hidden, draw("Judge"), draw("Judge"), e.TrainerPlayed(0, Face("Eri")))
    assert result.strays == (StrayCard("Judge", 1, 2, 4), StrayCard("Eri", 0, 1, 5))


def test_the_opponents_cards_are_no_strays():
    assert check(e.StadiumPlayed(1, Face("Artazon"), "deck"), e.CardsRevealed(1, faces("Eri"))).strays == ()


def test_an_english_list_fits_a_german_log():
    result = check(DEAL, draw("Enigmara", "Basis-Feuer-Energie"), facts=(CardFacts("Enigmara", "Iono"),))
    assert ([card.seen for card in result.cards], result.strays) == ([1, 0, 0, 1], ())


def test_a_card_listed_by_an_unknown_id_may_be_any_card():
    result = check(DEAL, draw("Eri"), listed=[*LIST, DeckEntry(2, "", printing="zz9_1")])
    assert (result.strays, result.unidentified) == ((), 2)


@given(st.randoms(use_true_random=False))
def test_the_true_prizes_always_lie_within_the_bounds(random):
    deck = [entry.name for entry in LIST for _ in range(entry.count)]
    random.shuffle(deck)
    dealt, piles, events = Counter(deck[:3]), {"prizes": deck[:3], "deck": deck[3:], "hand": [], "discard": []}, [DEAL]
    for _ in range(25):
        source, target = random.sample(list(piles), 2)
        moved = [piles[source].pop() for _ in range(min(random.randint(1, 3), len(piles[source])))]
        piles[target] += moved
        events.append(e.CardsMoved(0, source, target, len(moved), faces(*moved) if random.random() < 0.9 else ()))
    result = check(*events)
    assert result.strays == ()
    for card in result.cards:
        assert card.prized <= dealt[card.name.removeprefix("Basic ")] <= card.prized + card.maybe_prized
