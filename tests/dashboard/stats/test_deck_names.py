import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.stats import merge_decks, merges, unmerge_deck
from dashboard.stats.deck_names import Merge, merge_history, undo_merge
from eventstore.errors import InputError
from eventstore.records import DeckRenamed
from replay import Library

NAMES = st.sampled_from("ABCD")
STEPS = st.lists(st.none() | st.tuples(st.lists(NAMES, min_size=1, max_size=3, unique=True), NAMES), max_size=10)


@given(STEPS)
def test_undo_goes_back_to_the_names_before_the_latest_merge(steps):
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        earlier = []
        for step in steps + [None] * len(steps):
            if step:
                earlier.append(merges(library))
                merge_decks(library, *step)
            elif earlier:
                undo_merge(library)
                assert merges(library) == earlier.pop()
        assert merge_history(library) == []


def test_an_earlier_merge_or_one_of_its_decks_is_taken_back_and_the_rest_stay(library):
    merge_decks(library, ["A", "B", "C"], "M")
    merge_decks(library, ["M"], "N")
    unmerge_deck(library, "B")
    assert merges(library) == {"A": "N", "C": "N", "M": "N"}
    undo_merge(library, Merge(("A", "C"), "M"))
    assert merges(library) == {"M": "N"}
    with pytest.raises(InputError, match="undone already"):
        undo_merge(library, Merge(("A", "C"), "M"))


def test_names_that_an_earlier_release_left_stay_until_they_are_undone(library):
    for name, to in (("A", "M"), ("M", "N"), ("M", "")):
        library.store.append("deck-names", [DeckRenamed(name, to)], None)
    merge_decks(library, ["X"], "Y")
    undo_merge(library)
    assert (merges(library), merge_history(library)) == ({"A": "N"}, [Merge(("A",), "N")])
    undo_merge(library)
    assert merges(library) == {}
