"""The cards that ship with prizelog, alone and under a synced catalogue."""

import json
import pickle

import pytest

from eventstore.values import Face, TypeEffect
from replay.cards import Catalogue, Lineup, deck_card, load, parse_decklist
from replay.cards.meaning import ANYTHING
from replay.cards.printing import Move
from replay.scripts.printed import meaning_of, script_of
from tests.replay.cards.conftest import attack, pokemon


def loaded(home, *records):
    (home / "file").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return load(home, home / "file")


@pytest.mark.parametrize(
    ("name", "language"),
    [("Ultra Ball", "en"), ("Hyperball", "de"), ("Hyper Ball", "fr"), ("Ultra Ball", "it"), ("Ultra Ball", "es"),
     ("Ultrabola", "es_la"), ("Ultra Bola", "ptbr")],
)  # fmt: skip
def test_a_new_home_knows_recent_cards_in_every_language(tmp_path, name, language):
    newest = Catalogue.open(tmp_path).printings(name, language)[0]
    assert (newest.identity, newest.kind, newest.text) == ("Ultra Ball", "item", "")
    assert script_of(newest)


def test_a_card_or_a_move_is_found_by_the_translation_of_any_of_its_printings():
    shipped = Catalogue.shipped()
    for name in ("Carchacrok-ex de Cynthia", "Carchacrock-ex de Cynthia"):
        assert shipped.printings(name, "fr")[0].identity == "Cynthia's Garchomp ex"
    assert [move.identity for _, move in shipped.moves("Puñalada Acelerada", "es")] == ["Accelerating Stab"]


def test_a_shipped_card_is_one_object_by_its_name_its_ids_and_its_number():
    shipped = pickle.loads(pickle.dumps(Catalogue.shipped()))
    dragapult = shipped.by_id("sv06-130")
    assert (dragapult.hp, dragapult.tags, dragapult.image) == (320, ("tera",), "en/sv/sv06/130")
    assert shipped.by_live_id("sv6_130_ph") is dragapult is shipped.by_number("TWM", "130")[0]
    assert dragapult in shipped.printings("Katapuldra-ex", "de")
    assert [(kind, move.damage) for kind, move in shipped.moves("Phantom Dive")] == [("attack", "200")]
    assert deck_card(parse_decklist("1 sv6_165").entries[0], shipped).ace_spec


def test_a_synced_record_gives_the_texts_and_ours_win_where_it_is_wrong_or_has_a_gap(tmp_path):
    dive = attack("Phantom Dive", 200, ["Fire", "Psychic"], effect="Some other words.")
    catalogue = loaded(tmp_path, pokemon("sv06-130", "Dragapult ex", 320, dive, mark=""))
    card = catalogue.by_id("sv06-130")
    assert (card.kind, card.evolves_from, card.weaknesses, card.tags, card.mark) == (
        "stage2",
        "Drakloak",
        (),
        ("tera",),
        "H",
    )
    assert [(move.identity, move.text) for move in card.attacks] == [
        ("Jet Headbutt", ""), ("Phantom Dive", "Some other words.")
    ]  # fmt: skip
    assert script_of(card.attacks[1]).name == "Phantom Dive"
    in_german = catalogue.printings("Katapuldra-ex", "de")
    assert [each for each in in_german if each.id == card.id] == [card] and len(in_german) > 1


def test_a_card_of_ones_own_with_a_shipped_id_takes_nothing_from_ours(tmp_path):
    card = loaded(tmp_path, pokemon("sv06-130", "Mossling", 60)).by_id("sv06-130")
    assert (card.identity, card.kind, card.weaknesses) == ("Mossling", "basic", (TypeEffect("fire", "x2"),))


def test_the_stamp_changes_with_the_cards_and_only_with_them(tmp_path):
    stamps = [Catalogue.open(tmp_path).stamp]
    stamps += [loaded(tmp_path, pokemon("sv05-300", "Mossling", hp)).stamp for hp in (60, 70, 60)]
    assert len(set(stamps)) == 3 and stamps[1] == stamps[3]


def test_topics_come_from_the_script_else_from_the_text_and_with_neither_any_may_apply():
    faces = [Face("Area Zero Underdepths"), Face("Ultra Ball")]
    facts = Lineup(Catalogue.shipped(), "en", faces, [], meaning_of).facts()
    assert [card.topics for card in facts] == [("larger_bench",), ()]
    assert meaning_of(Move({}, "Odd", text="You win this game.", wording="new")).topics == {"wins"}
    assert meaning_of(Move({}, "Odd", wording="new")) == ANYTHING
    assert not meaning_of(Move({}, "Plain")).topics


def test_a_sync_changes_no_fact_of_a_card_that_ships(shared, tmp_path):
    def facts(card):
        moves = {(move.identity, tuple(sorted(move.cost)), move.wording) for _, move in card.moves()}
        return card.kind, card.hp, card.types, card.evolves_from, card.weaknesses, card.retreat, card.wording, moves

    synced = load(tmp_path, shared / "cards" / "newest.jsonl")
    ids = [json.loads(line)["id"] for line in (shared / "cards" / "newest.jsonl").read_text("utf-8").splitlines()]
    ours = {card_id: facts(card) for card_id in ids if (card := Catalogue.shipped().by_id(card_id))}
    assert len(ours) > 200 and ours == {card_id: facts(synced.by_id(card_id)) for card_id in ours}
