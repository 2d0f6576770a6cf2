from concurrent.futures import ThreadPoolExecutor

import pytest

from eventstore import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.home.decks import SavedDeck, choose_deck, current_deck, find_deck, save_deck, saved_decks

LIST = (DeckEntry(4, "Dreepy"), DeckEntry(2, "Iono"))
OTHER = (DeckEntry(4, "Dreepy"), DeckEntry(3, "Iono"))


def test_only_other_cards_make_a_new_version(library):
    rearranged = (DeckEntry(1, "Iono"), DeckEntry(4, "Dreepy"), DeckEntry(1, "Iono"))
    assert [save_deck(library, "Pult", cards).version for cards in (LIST, rearranged, OTHER, LIST)] == [1, 1, 2, 3]
    assert find_deck(library, "Pult", 2) == SavedDeck("Pult", OTHER, 2)


def test_a_name_is_the_same_in_any_case_spacing_or_composition(library):
    save_deck(library, "Flabébé box", LIST)
    save_deck(library, " FLABE\u0301BE\u0301  Box", OTHER)
    assert [deck.version for deck in saved_decks(library)] == [2]


def test_the_current_deck_follows_its_versions_until_none_is_chosen(library):
    save_deck(library, "Pult", LIST)
    assert current_deck(library) is None
    choose_deck(library, "pult")
    save_deck(library, "Pult", OTHER)
    save_deck(library, "Another", LIST)
    assert current_deck(library) == SavedDeck("Pult", OTHER, 2)
    choose_deck(library, "")
    assert current_deck(library) is None


def test_what_names_no_deck_is_refused(library):
    save_deck(library, "Pult", LIST)
    with pytest.raises(InputError, match="needs a name"):
        save_deck(library, " ", LIST)
    with pytest.raises(InputError, match="No saved deck"):
        choose_deck(library, "Zard")
    for version in (0, 2):
        with pytest.raises(InputError, match="its latest is 1"):
            find_deck(library, "Pult", version)


def test_two_writers_never_get_the_same_version(library):
    def write(card):
        with Library(library.home) as own:
            return [save_deck(own, "Pult", [DeckEntry(count, card)]) for count in range(1, 16)]

    with ThreadPoolExecutor(2) as pool:
        saved = [deck for decks in pool.map(write, ["Iono", "Arven"]) for deck in decks]
    assert sorted(deck.version for deck in saved) == list(range(1, 31))
    assert all(find_deck(library, "Pult", deck.version) == deck for deck in saved)
