import gzip
import json
import re
from pathlib import Path
from typing import get_args

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match, cards
from replay.cards.topics import TOPICS, topics_of
from replay.play import (
    built_in_cards,
    built_in_decks,
    load_cards,
    load_decks,
    play_again,
    play_match,
    printings,
    standard_decks,
)
from replay.play.cards import Passive
from replay.play.effects import Effect, flattened
from replay.rules import judge

POOL = built_in_cards()
DOCS = (Path(__file__).parents[3] / "docs" / "simulating.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1]


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def effects_of(card):
    return flattened([effect for part in (card, *card.attacks, *card.abilities) for effect in part.effects])


def test_the_pool_has_60_cards_and_every_one_is_in_a_deck():
    assert len(POOL) >= 60 and len(built_in_decks()) >= 6
    assert {name for deck in built_in_decks().values() for name in deck.cards} == POOL.keys()


def test_the_pool_has_every_kind_of_card_and_every_prize_value():
    assert {card.kind for card in POOL.values()} == {
        "basic", "stage1", "stage2", "item", "tool", "supporter", "stadium", "secret_machine",
        "basic_energy", "special_energy",
    }  # fmt: skip
    assert {card.facts.prizes for card in POOL.values()} == {None, 1, 2, 3}


def test_the_pool_uses_every_effect():
    assert {type(effect) for card in POOL.values() for effect in effects_of(card)} == set(get_args(Effect))


def test_the_docs_list_the_whole_vocabulary_and_every_deck():
    words = [*(kind.__struct_config__.tag for kind in get_args(Effect)), *Passive.__struct_fields__]
    assert [word for word in words if f"| `{word}` |" not in DOCS] == []
    assert all(f"| {deck.name} | {deck.description} |" in DOCS for deck in built_in_decks().values())
    assert all(f"| {deck.name} | {deck.description} |" in DOCS for deck in standard_decks().values())


def test_a_cards_plain_text_speaks_of_the_topics_that_its_facts_have():
    for card, printing in zip(POOL.values(), printings(), strict=True):
        spoken = topics_of(" ".join([printing.text, *(move.text for move in printing.abilities)]))
        assert set(card.facts.topics) <= spoken <= set(TOPICS), card.name
        for facts, move in zip(card.facts.attacks, printing.attacks, strict=True):
            assert set(facts.topics) - {"item_lock"} <= topics_of(move.text), move.identity


def test_real_pokemon_have_the_hp_and_the_line_of_a_real_printing(shared, tmp_path):
    with gzip.open(shared / "cards" / "cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        namesakes = [line for line in lines if json.loads(line)["name"].get("en") in POOL]
    (tmp_path / "cards.jsonl").write_text("".join(namesakes), encoding="utf-8")
    catalogue = cards.load(tmp_path, tmp_path / "cards.jsonl")
    for card in POOL.values():
        real = {(each.kind, each.hp, each.evolves_from) for each in catalogue.printings(card.name)}
        assert card.category != "pokemon" or (card.kind, card.facts.hp, card.facts.evolves_from) in real, card.name


def test_a_built_in_deck_reads_back_from_its_decklist(file):
    deck = built_in_decks()["Wildfire"]
    assert load_decks(file(cards.format_decklist(deck.entries), "list.txt"))[0].cards == deck.cards


@pytest.mark.parametrize("size", [14, 40, 100])
def test_built_in_decks_are_scaled_to_a_rulesets_size(size):
    for deck in built_in_decks().values():
        assert sum(deck.fitted(size, POOL).cards.values()) == size


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r"), ("cp1252", "\n")]
)
def test_the_docs_cards_and_deck_play_and_travel_with_the_match(encoding, ending, file):
    path = file(EXAMPLE.replace("\n", ending), encoding=encoding)
    events = play_match(1, decks=[path])
    path.unlink()
    assert any(isinstance(event, e.AttackUsed) and event.name == "Ash Cloud" for event in events)
    assert not judge(Match(events)).findings and play_again(events) == (events, None)


@pytest.mark.parametrize("decks", ['"Dragapult Dusknoir", "Mega Lucario"', '"Wildfire", "Glacier"'])
def test_the_docs_program_runs_on_real_decks_and_on_the_practice_decks_that_it_was_released_with(decks):
    program = re.search(r"```python\n(from replay.play import play_again.*?)```", DOCS, re.DOTALL)[1]
    exec(program.replace('"Dragapult Dusknoir", "Mega Lucario"', decks), found := {})
    events, again = found["events"], found["again"]
    assert again.events[0].ruleset == "sword-shield" and again.events[1 : again.split] == events[1 : again.split]
    assert ", ".join(f'"{name}"' for name in events[0].decks) == decks


def test_the_no_break_spaces_of_a_paste_are_spaces(file):
    assert load_decks(file(EXAMPLE.replace(" ", "\N{NO-BREAK SPACE}"))) == load_decks(file(EXAMPLE))


def test_a_users_card_replaces_the_built_in_one_for_both_players(file):
    giant = load_cards(file('[[cards]]\nname = "machop"\nkind = "basic"\ntypes = ["fighting"]\nhp = 300'))
    events = [each for seed in range(3) for each in play_match(seed, decks=[*load_decks("Glacier", giant), "Dojo"])]
    assert {each.hp for each in events if isinstance(each, e.PokemonPlayed) and each.card.name == "Machop"} == {300}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Cindermouse = 4", "Cindermouse = 5", "not legal. The deck has 61 cards.*5 copies of Cinderm"),
        ("Cindermouse = 4", "Cindermoose = 4", "Cindermoose, which the engine has no card for. Did you mean Cind"),
        ("Cindermouse = 4", "Cindermouse = 0", "Expected `int` >= 1"),
        ("retreat = 1", "retreet = 1", "Cindermouse: .*unknown field `retreet`. Did you mean `retreat`"),
        ('do = "condition"', 'do = "conditon"', "Did you mean `condition`"),
        ('"burned"', '"burnt"', "Did you mean `burned`"),
        ("hp = 70", "hp = 75", "multiple of 10"),
        ("hp = 70", "", "Cindermouse: a card of the kind basic needs `hp`"),
        ('kind = "basic"', 'kind = "item"', "kind item cannot have `types`"),
        ('kind = "basic"', 'kind = "stage1"\nevolves_from = "Egg"', "evolves from Egg, which the engine has no card"),
        ('{ do = "draw", count = 2 }', '{ do = "damage", amount = 10, to = "opponent_active" }', "only an attack"),
        ('{ do = "draw", count = 2 }', '{ do = "heal", amount = 10 }', 'a Trainer card has no "self"'),
        ('name = "Field Notes"', 'name = "cindermouse"', "two cards named"),
        ("[[decks]]", "[[deck]]", "`deck` has no place here"),
        ("[[decks]]", "[[decks", "not a TOML file"),
    ],
)  # fmt: skip
def test_a_faulty_file_or_an_illegal_deck_is_refused_with_the_reason(old, new, message, file):
    assert old in EXAMPLE
    with pytest.raises(InputError, match=message):
        play_match(0, decks=[file(EXAMPLE.replace(old, new, 1))])


def test_what_is_no_deck_is_refused(file, tmp_path):
    for source, message in [
        ("Wildfyre", "Did you mean Wildfire"),
        (tmp_path / "absent.toml", "cannot be read"),
        (tmp_path, "cannot be read"),
        (file("", "empty.toml"), r"has no \[\[decks"),
        (file("Dear diary", "notes.txt"), "not a decklist"),
        (file("60 Basic Fire Energy", "energy.txt"), "no Basic Pokémon"),
    ]:
        with pytest.raises(InputError, match=message):
            play_match(0, decks=[source])
