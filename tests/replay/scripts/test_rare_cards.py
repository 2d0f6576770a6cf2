"""Cards with a word or a topic of their own, which no shared ruling tries."""

import pytest

from eventstore import events as e
from replay.engine.modifiers import retreat_cost

PLAIN, SMALL = "Latias ex SSP 76", "Dreepy TWM 128"
DRAGAPULT = ("Dragapult ex TWM 130", "fire", "psychic")


def names(cards):
    return [card.name for card in cards]


def test_moonglow_reverse_gathers_counters_on_one_pokemon(table):
    game = table([("Cresselia LOR 74", "psychic", {"damage": 30}), (SMALL, {"damage": 10}), SMALL], [SMALL, PLAIN])
    game.do("Moonglow Reverse", "Latias ex")
    assert [each.damage for each in game.state.in_play()] == [10, 0, 0, 0, 30]


def test_overthink_makes_the_opponents_coins_tails_for_a_turn(table):
    game = table([("Psyduck MEW 54", "water")], [SMALL], coins=["heads"], opponent={"hand": ["2 Crushing Hammer"]})
    game.do("Overthink")
    held = []
    for _ in range(2):
        game.next_turn()
        game.do("Crushing Hammer")
        held.append(len(game.me.active.attached))
        game.next_turn()
    assert held == [1, 0]


@pytest.mark.parametrize(("confused_anew", "taken"), [(False, 80), (True, 30)])
def test_disorienting_flash_strengthens_only_its_own_confusion(confused_anew, taken, table):
    lanturn = ("Lanturn SCR 49", "water", "water")
    game = table([lanturn], [DRAGAPULT], ["Dangerous Laser"], coins=["heads"] * confused_anew + ["tails"])
    game.do("Disorienting Flash")
    game.next_turn()
    if confused_anew:
        game.next_turn()
        game.do("Dangerous Laser")
        game.next_turn()
    before = game.they.active.damage
    game.do("Jet Headbutt")
    assert game.they.active.damage - before == taken


def test_daydream_ends_the_turn_of_a_player_who_attaches_energy(table):
    game = table([("Hypno SFA 17", "psychic", "psychic")], [PLAIN], opponent={"hand": ["Basic Fire Energy"]})
    game.do("Daydream")
    game.next_turn()
    game.do("attach")
    assert game.state.phase == "end"


def test_lucky_bonus_benches_a_prize_card_and_may_take_another(table):
    game = table([DRAGAPULT], [SMALL, PLAIN], coins=["heads"], you={"prizes": ["Chansey MEW 113", "3 Switch"]})
    game.do("Jet Headbutt")
    assert (names(each.card for each in game.me.bench), names(game.me.hand)) == (["Chansey"], ["Switch"])


def test_gutsy_swing_costs_nothing_under_a_special_condition(table):
    teams = (["Conkeldurr TWM 105"], [("Conkeldurr TWM 105", {"conditions": ["poisoned"]})])
    assert [table(team, [PLAIN]).can("Gutsy Swing") for team in teams] == [False, True]


def test_crescent_purge_needs_a_face_down_prize_card(table):
    game = table([("Cresselia SFA 21", *["psychic"] * 3)], ["Dragapult ex TWM 130"], you={"prizes": ["Switch"]})
    for _ in range(2):
        game.do("Crescent Purge")
        game.next_turn()
        game.next_turn()
    assert game.they.active.damage == 160 + 80


def test_new_moon_keeps_off_what_a_stadium_changes(table):
    for friend, cost in (("Solrock OBF 93", 1), (SMALL, 0)):
        game = table(["Lunatone OBF 92", friend], [SMALL], stadium={"card": "Beach Court", "owner": "you"})
        assert retreat_cost(game.state, game.me.active) == cost


def test_stand_sentry_keeps_basic_energy_on_the_bench(table):
    for friend, left in (("Hoothoot ASR 120", 1), (SMALL, 0)):
        game = table([SMALL], [friend, (SMALL, "fire")], ["Crushing Hammer"], coins=["heads"])
        game.do("Crushing Hammer")
        assert len(game.they.bench[0].attached) == left


def test_reassuring_dam_keeps_the_deck(table):
    for friend, left in (("Bibarel PGO 60", 20), (SMALL, 19)):
        game = table([("Great Tusk TEF 97", "fire", "fire")], [SMALL, friend])
        game.do("Land Collapse")
        assert len(game.they.deck) == left


def test_a_berry_is_discarded_even_if_it_leaves_no_damage(table):
    game = table([(SMALL, "psychic")], [(PLAIN, "Haban Berry")])
    game.do("Petty Grudge")
    assert (game.they.active.damage, names(game.they.discard)) == (0, ["Haban Berry"])


def test_only_a_pokemon_with_full_hp_endures_where_its_text_says_so(table):
    for hurt, fell in ((0, False), (10, True)):
        game = table([DRAGAPULT], [("Pikachu ex SSP 57", {"damage": hurt}), PLAIN])
        assert any(isinstance(each, e.KnockedOut) for each in game.do("Phantom Dive")) == fell


def test_crispin_attaches_energy_of_another_type(table):
    game = table([SMALL], [SMALL], ["Crispin"], you={"deck": ["2 Basic Fire Energy", "Basic Water Energy"]})
    game.do("Crispin", "Basic Fire Energy")
    assert names(game.me.active.attached) == ["Basic Water Energy"]


def test_cards_go_on_top_of_the_deck_in_the_order_picked_even_for_a_search(table):
    game = table([SMALL], [SMALL], ["Ciphermaniac's Codebreaking"], you={"deck": ["Switch", "Judge", "Rare Candy"]})
    game.in_order = True
    game.do("Ciphermaniac's Codebreaking", "Switch", "Judge")
    assert names(game.me.deck[:2]) == ["Switch", "Judge"]


def test_a_copied_supporter_stays_in_the_opponents_hand(table):
    game = table([("Mr. Mime TEF 63", "psychic")], [SMALL, PLAIN], opponent={"hand": ["Boss's Orders"]})
    game.do("Look-Alike Show")
    assert (game.they.active.card.name, names(game.they.hand)) == ("Latias ex", ["Boss's Orders"])


def test_an_extra_turn_has_no_checkup_before_it(table):
    dialga = ("Origin Forme Dialga VSTAR ASR 114", *["metal"] * 5, {"conditions": ["poisoned"]})
    game = table([dialga], ["Dragapult ex TWM 130"])
    game.do("Star Chronos")
    game.next_turn()
    assert (game.state.seat, game.me.active.damage, game.can("Star Chronos")) == (0, 0, False)


def test_a_card_from_the_bottom_of_the_deck_leaves_its_copy_at_the_top(table):
    deck = ["Judge", "Rare Candy", "Switch", "Switch", "Judge"]
    game = table([SMALL], [SMALL], ["Expedition Uniform"], you={"deck": deck})
    game.me.ordered = True
    game.do("Expedition Uniform", "Judge")
    assert names(game.me.deck) == ["Judge", "Switch", "Switch", "Judge", "Rare Candy"]


def test_an_ability_that_ignores_effects_also_passes_a_flip_to_prevent_damage(table):
    game = table([("Walking Wake ex TEF 50", "water", "water", "water")], [("Fezandipiti TWM 96", "darkness"), SMALL])
    assert e.KnockedOut in map(type, game.do("Catharsis Roar"))


def test_healing_in_the_checkup_comes_after_poison(table):
    game = table([(SMALL, {"conditions": ["poisoned"]}), "Garganacl PAL 123"], [SMALL])
    game.next_turn()
    assert game.me.active.damage == 0


def test_a_look_at_the_opponents_deck_shows_its_owner_nothing(table):
    game = table([SMALL, "Gothitelle PAL 92"], [SMALL], opponent={"deck": ["Judge", "Switch", "Rare Candy"]})
    moved = [each for each in game.do("Read the Stars") if isinstance(each, e.CardsMoved)]
    assert [face.seen for each in moved for face in each.cards] == ["nobody"]


def test_a_flip_is_allowed_where_only_tails_can_do_anything_if_both_sides_help(table):
    assert table([SMALL, SMALL], [SMALL], ["Shauntal"]).can("Shauntal")


@pytest.mark.parametrize(("beside", "damage"), [(SMALL, 10), ("Psyduck ASC 39", 0)])
def test_an_ability_that_damp_takes_away_no_longer_counts_as_one(beside, damage, table):
    game = table(["Froslass TWM 53", beside], ["Dusclops SFA 19"])
    game.next_turn()
    assert game.they.active.damage == damage
