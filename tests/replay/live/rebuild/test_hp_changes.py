"""What the shipped cards, which have no texts, do to HP."""

import pytest
from msgspec.structs import replace

from replay.cards import Catalogue
from replay.live.rebuild.hp_changes import changes_of, endures, is_unknown, jams_tools


def card(name):
    shipped = Catalogue.shipped()
    return shipped.by_id(name) or shipped.printings(name)[0]


@pytest.mark.parametrize(
    ("source", "pokemon", "attached", "amounts"),
    [
        ("Hero's Cape", "Dragapult ex", [], (100,)),
        ("Bravery Charm", "Dreepy", [], (50,)),
        ("Bravery Charm", "Drakloak", [], (0,)),
        ("Luxurious Cape", "Dragapult ex", [], (0,)),
        ("Gravity Mountain", "Dragapult ex", [], (-30,)),
        ("Cynthia's Power Weight", "Cynthia's Gible", [], (70,)),
        ("Ancient Booster Energy Capsule", "Roaring Moon ex", [], (60,)),
        ("Ancient Booster Energy Capsule", "Dreepy", [], (60, 0)),
        ("sv06-111", "sv06-111", ["darkness"], (100, 0)),
        ("sv06-111", "sv06-111", ["fighting"], (0, 100)),
    ],
)
def test_a_script_tells_what_a_card_adds(source, pokemon, attached, amounts):
    (change,) = changes_of(card(source))
    assert change.amounts(card(pokemon), attached) == amounts


def test_a_script_tells_which_cards_jam_tools_or_prevent_a_knock_out():
    cards = [card(name) for name in ("Jamming Tower", "Survival Brace", "Artazon")]
    assert [(jams_tools(each), endures(each)) for each in cards] == [(True, False), (False, True), (False, False)]


def test_an_unscripted_card_goes_by_its_text_and_without_one_is_unknown():
    unscripted = replace(card("Hero's Cape"), wording="new")
    with_text = replace(unscripted, text="The Stage 1 Pokémon this card is attached to gets +20 HP.")
    assert (is_unknown(card("Hero's Cape")), is_unknown(unscripted), is_unknown(with_text)) == (False, True, False)
    (change,) = changes_of(with_text)
    assert [change.amounts(card(name), []) for name in ("Drakloak", "Dreepy")] == [(20,), (0,)]
