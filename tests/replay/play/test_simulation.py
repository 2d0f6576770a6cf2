from concurrent.futures import ThreadPoolExecutor

import pytest

from eventstore.errors import InputError
from replay.play import Deck, match_seeds, play_match, simulate


def ids(library):
    return [entry.id for entry in library.entries()]


def test_a_run_stores_its_seeds_matches_in_order(library):
    run = simulate(library, 3, "xy", seed=2)
    matches = [tuple(play_match(seed, "xy")) for seed in match_seeds(2, 3)]
    assert [library.load(match).events for match in ids(library)] == matches
    assert (run.new, run.events, run.wins[0]) == (3, sum(map(len, matches)), sum(not m[-1].winner for m in matches))
    assert {entry.origin for entry in library.entries()} == {"simulated"}


def test_running_again_stores_only_what_is_missing(library):
    simulate(library, 3, "xy", seed=2)
    position = library.store.position()
    assert simulate(library, 3, "xy", seed=2).new == 0 and library.store.position() == position
    assert [simulate(library, 4, "xy", seed).new for seed in (2, 3)] == [1, 4]


def test_processes_and_other_executors_give_the_same_matches(library, monkeypatch):
    monkeypatch.setattr("replay.play.simulation.TASK_MATCHES", 2)
    decks = ["Glacier", "Wildfire"]
    assert simulate(library, 7, decks=decks).new == 7
    assert simulate(library, 7, jobs=2, decks=decks).new == 0
    with ThreadPoolExecutor(3) as threads:
        assert simulate(library, 7, executor=threads, decks=decks).new == 0


def test_an_illegal_deck_is_refused_before_anything_is_stored(library):
    with pytest.raises(InputError, match="The deck Tiny is not legal"):
        simulate(library, 100, decks=["Dojo", "Glacier", "Bulwark", Deck("Tiny", {"Gligar": 4})])
    assert ids(library) == []
