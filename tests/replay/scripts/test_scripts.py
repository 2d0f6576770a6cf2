"""Every script, held against the shipped facts, and against the real texts where those are at hand."""

import gzip
import re
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from random import Random

import pytest

from benchmarks.crowded_table import playable
from benchmarks.soak_cards import soak
from replay import engine
from replay.cards import parse_decklist
from replay.cards.card_file import read_cards
from replay.cards.names import SYMBOLS
from replay.cards.shipped import FILE, distinct_cards, making
from replay.cards.shipped.wording import wordings
from replay.scripts import sets
from replay.scripts.pool import all_cards, cards_named, find_card

SOURCES = ("cards.jsonl.gz", "newest.jsonl")

# Numbers that a script says in another way than its text does.
RESTATED = {
    "Area Zero Underdepths": "5",  # The usual Bench
    "Collapsed Stadium": "5",  # One more than its limit
    "Dust Field": "4",
    "Disorienting Flash": "3",  # The usual counters
    "Scorching Aura": "4",  # 2 more than those
    "Crispin": "2",  # One, and then another
    "Damage Pump": "2",
    "Witch's Domain": "2",
    "Cross Switcher": "2",  # The copies that go with the one that is played
    "Crossceiver": "2",
    "Transformation Tome": "2",
    "Quad Stone": "4",
    "Fury Cutter": "2 20 50 80",  # 30 for each heads, less 10
}


@pytest.fixture(scope="module")
def real_texts(shared):
    """The name and the text of each wording in the catalogue, by its fingerprint."""
    shipped = {each.id for distinct in distinct_cards() for each in distinct.prints}
    found = {}
    for printing, _ in (each for file in SOURCES for each in read_cards(shared / "cards" / file)):
        if printing.id in shipped:
            texts = {"": printing.text} | {move.identity: move.text for _, move in printing.moves()}
            found |= {mark: (name or printing.identity, texts[name]) for name, mark in wordings(printing).items()}
    return found


def figures_in(text):
    """The numbers above 1 and the types. A Retreat Cost counts its symbols."""
    for energy, symbol in SYMBOLS.items():
        text = text.replace(symbol, energy.title())
    if "Retreat Cost" in text:
        text = re.sub(r"is ((?:Colorless ?)+)", lambda found: f"is {found[1].count('Colorless')} ", text)
        text = text.replace("each Colorless", "each")
    types = {energy.title() for energy in SYMBOLS if energy.title() in text}
    return types | set(re.findall(r"\d+", text)) - {"1"}


def test_each_script_fits_a_wording_of_the_catalogue(real_texts):
    textless = {"Summoning Star", "Legacy Star", "Starbirth", "Moisture Star"}  # See corrections.toml.
    assert {script.name for mark, script in sets.scripts().items() if mark not in real_texts} <= textless


def test_each_number_and_type_of_a_text_is_in_its_script(real_texts):
    lacking = {}
    for mark, script in sets.scripts().items():
        name, text = real_texts.get(mark, ("", ""))
        # Reminders in brackets, a text's own name, and the rule for a Stadium in two halves say nothing more.
        text = re.sub(r"\([^)]*\)|You must combine 2 different", "", text.replace(name, ""))
        if missing := figures_in(text) - figures_in(script.text()):
            lacking[script.name] = " ".join(sorted(missing))
    assert lacking == RESTATED


def test_the_shipped_facts_are_what_their_sources_make(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(making, "FILE", tmp_path / FILE.name)
    making.main(*(str(shared / "cards" / file) for file in ("supplement.tsv", *SOURCES)))
    assert gzip.decompress(making.FILE.read_bytes()) == gzip.decompress(FILE.read_bytes())


def test_every_card_of_standard_can_be_played():
    cards = [card for _, card in all_cards("HIJ")]
    assert len(cards) > 2000
    assert [card.label for card in cards if card.unscripted] == []


def test_every_card_of_the_real_lists_can_be_played(shared):
    lists = [parse_decklist(file.read_text(encoding="utf-8")) for file in (shared / "cards" / "decks").glob("*.txt")]
    cards = {find_card(entry) for decklist in lists for entry in decklist.entries}
    assert cards and [card.label for card in cards if card.unscripted] == []


def test_each_script_is_written_once_and_belongs_to_a_shipped_card():
    modules = (import_module(f"{sets.__name__}.{found.name}") for found in iter_modules(sets.__path__))
    written = Counter(script.fingerprint for module in modules for script in module.SCRIPTS)
    assert [mark for mark, count in written.items() if count > 1] == []
    assert set(written) <= {mark for distinct in distinct_cards() for mark in distinct.wordings.values()}


def test_each_script_describes_itself_in_whole_sentences():
    for script in sets.scripts().values():
        assert re.fullmatch(r"[A-Z][^{}_]*\.", script.text()), script.name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Poké Pad", "Search your deck for a Pokémon without a Rule Box and put it into your hand."),
        ("Judge", "Have each player shuffle their hand into their deck. Then have each player draw 4 cards."),
        ("Night Stretcher", "Put a Pokémon or Basic Energy card from your discard pile into your hand."),
        ("Crushing Hammer", "Flip a coin: if heads, discard 1 Energy from 1 of your opponent's Pokémon."),
        ("Air Balloon", "This Pokémon needs 2 less Energy to retreat."),
    ],
)  # fmt: skip
def test_a_description_is_plain_english(name, text):
    assert cards_named(name)[0].script.text() == text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Prism Tower", "Each player may use this once in their turn: discard 2 cards"),
        ("Gladion's Final Battle", "no cards in your hand (this card is not counted)"),
        ("Briar", "damage from the attacks of your Tera Pokémon"),
        ("Bianca's Devotion", "1 of your Pokémon with at most 30 HP left"),
        ("Pleasing Present", "in any way, your opponent first"),
        ("Magnetic Burst", "ignoring Weakness either way"),
        ("Midnight Fluttering", "stops no Ability of its own name"),
        ("Incarnate Solidarity", "needs no Colorless Energy"),
        ("Strong Bite", "at least 1 Tool card attached"),
    ],
)
def test_a_description_says_whom_and_when_a_text_is_for(name, words):
    [script] = (each for each in sets.scripts().values() if each.name == name)
    assert words in script.text_on(next((card.kind for card in cards_named(name)), None))


def test_evolution_lines_of_standard_are_whole():
    earlier = {"stage1": ("basic", "item"), "stage2": ("stage1",)}
    for _, card in all_cards("GHIJ"):
        if card.kind in earlier:
            assert any(each.kind in earlier[card.kind] for each in cards_named(card.evolves_from)), card.label


def test_the_engine_names_no_card():
    source = "\n".join(file.read_text(encoding="utf-8") for file in Path(engine.__file__).parent.glob("*.py"))
    names = {name for _, card in all_cards() for name in (card.name, *(each.name for each in card.abilities))}
    runs = {" ".join(found) for size in range(1, 6) for found in _runs(re.findall(r"[\w'’.-]*\w", source), size)}
    assert names & runs == set()


def _runs(words, size):
    return zip(*(words[start:] for start in range(size)), strict=False)


def test_a_sample_of_cards_is_used_on_crowded_tables_with_no_fault():
    assert list(soak(Random(0).sample(playable(), 60))) == []
