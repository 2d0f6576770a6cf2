"""What the first engine, of commit e6af64f, stored and recorded must play the same for ever.

`fixtures/first-engine` was made by that commit, and is never made again.
"""

import shutil
import zlib

import pytest

from eventstore import codec
from eventstore import events as e
from replay import Library, Match
from replay.play import Card, Deck, load_cards, load_decks, play_again, play_match, recipe_of
from replay.play.cards import Attack
from replay.play.effects import Counters, Draw, Effect, Heal, run_all, usable
from replay.play.translation import effects_of
from replay.regress import Baseline, replay_all
from replay.rules import BUILT_IN, judge, ruleset_of
from tests.conftest import ROOT

FOLDER = ROOT / "fixtures" / "first-engine"
RECKONER = f"{FOLDER / 'reckoner.py'}:Reckoner"


@pytest.fixture
def old_home(tmp_path):
    shutil.copy(FOLDER / "events.sqlite", tmp_path)
    return tmp_path


@pytest.fixture
def stored(old_home):
    with Library(old_home) as library:
        return [library.load(match) for match in library.ids("simulated")]


def test_the_fixtures_have_every_ruleset_bot_shuffle_and_effect(stored):
    recipes = [recipe_of(match.header) for match in stored]
    assert {match.header.ruleset for match in stored} == {*BUILT_IN, "errata"}
    assert {bot for recipe in recipes for bot in recipe.bots} == {"sensible", "random", "Reckoner", "Person"}
    assert {recipe.shuffle for recipe in recipes} == {"uniform", "ten_piles"}
    used = {type(effect) for card in load_cards(FOLDER / "workshop.toml") for effect in effects_of(card)}
    assert used == set(Effect.__args__)


def test_every_stored_match_is_played_again_event_for_event(stored):
    for match in stored:
        events, split = play_again(match.events, watch=lambda board, event: None)
        assert tuple(events[: len(match)]) == match.events
        assert split == (None if match.board().finished else len(match))


def test_a_users_bot_is_told_all_that_it_was_told_then(stored, monkeypatch):
    monkeypatch.setattr("replay.play.engine._version_for", lambda decks: 1)
    played = [
        (match, recipe) for match in stored if {*(recipe := recipe_of(match.header)).bots} <= {"random", "Reckoner"}
    ]
    assert len(played) == 10
    for match, recipe in played:
        bots = [RECKONER if bot == "Reckoner" else bot for bot in recipe.bots]
        events = play_match(recipe.seed, ruleset_of(match.header), recipe.decks, bots, shuffle=recipe.shuffle)
        assert events[1:] == list(match.events[1:])


def test_random_bots_are_offered_the_options_that_they_were_then(monkeypatch):
    """One option more or fewer, anywhere in a match, changes its checksum."""
    monkeypatch.setattr("replay.play.engine._version_for", lambda decks: 1)
    workshop, changed = load_decks(FOLDER / "workshop.toml"), []
    for seed, checksum in enumerate((FOLDER / "random-matches.txt").read_text("utf-8").split()):
        events = play_match(seed, list(BUILT_IN)[seed % 10], () if seed % 3 else workshop, ("random", "random"))
        stored = codec.unpack(codec.pack(codec.encode(events[1:])))
        changed += [seed] * (f"{zlib.crc32(codec.encode(stored)):08x}" != checksum)
    assert (seed, changed) == (239, [])


def test_only_a_match_that_the_first_engine_could_not_play_again_has_a_newer_recipe():
    pairs = (["Dojo", "Glacier"], ["Thunderhead", "Bulwark"], ["Archaludon", "Mega Lucario"])
    assert [recipe_of(play_match(0, decks=pair)[0]).version for pair in pairs] == [1, 2, 2]


def test_regress_play_parts_them_only_where_a_rule_changes(old_home):
    with Library(old_home) as library:
        assert replay_all(library, "standard", "standard").changed == {}
        replays = replay_all(library, "standard", "wizards")
    assert replays.changed and not replays.problems


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("errata.toml", "prizes = 3", "prizes = 4", "4 Prize"),
        ("errata.toml", "prizes = 3", "prizes = 3\nenergy_per_turn = 2", "now possible"),
        ("workshop.toml", "hp = 90", "hp = 100", "hp: 100"),
    ],
)
def test_a_recorded_baseline_passes_until_a_rule_or_a_card_changes(file, old, new, told, tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "copy")
    assert Baseline(folder / "baseline").check().changed == []
    (folder / file).write_text((folder / file).read_text("utf-8").replace(old, new), encoding="utf-8")
    assert told in Baseline(folder / "baseline").check(accept=True).changed[0].failure
    assert Baseline(folder / "baseline").check().changed == []


def test_a_programs_own_subclass_of_an_effect_still_runs():
    class Lash(Draw, frozen=True):
        def run(self, use):
            more = (Counters(1), Heal(10))
            if use.matching(use.side.hand.known, "basic_energy") and usable(more, use):
                run_all(more, use)
            targets = use.reach("opponent_pokemon")
            use.settle(
                [e.CountersPlaced(use.owner("opponent_pokemon"), each.id, 3, cause=use.cause) for each in targets]
            )
            super().run(use)

    lasher = Card("Lasher", "basic", ("fire",), 100, attacks=(Attack("Lash", effects=(Lash(2),)),))
    deck = Deck("Own", {"Lasher": 4, "Basic Fire Energy": 56}, own_cards=(lasher,))
    events = play_match(0, decks=[deck, "Dojo"])
    caused = {(type(each), each.count) for each in events if each.cause == "Lash" and hasattr(each, "count")}
    assert caused == {(e.CountersPlaced, 1), (e.CountersPlaced, 3), (e.CardsDrawn, 2)}
    assert not judge(Match(events)).findings
