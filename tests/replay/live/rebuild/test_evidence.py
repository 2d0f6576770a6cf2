"""What breakdowns, answers to attacks, heals and costs show of Pokémon of one name."""

import pytest

from replay.boards.board import names

BLUE = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"
RED = "Red's Turn\nRed drew Tree.\n"
HAND = "Bud, Bud, Bud, Cloak, Basic Fire Energy, Basic Water Energy, Lantern"
TWO_BENCHED = "Red played Bud to the Bench.\n" * 2
COMES_UP = "Red played Lantern.\n- Red's Bud was switched with Red's Bud to become the Active Pokémon.\n"
ONE_CLOAKED = f"{TWO_BENCHED}Red attached Cloak to Bud on the Bench.\n{COMES_UP}"
BLUE_HITS = "Blue's Cub used Nip on Red's Bud for 20 damage.\n"
BOTH_HURT = f"""Red played Bud to the Bench.
{BLUE}Blue's Cub used Nip on Red's Bud for 40 damage.
- Red's Bud took 10 damage.
{RED}"""


def breakdown(change):
    return f"- Damage breakdown:\n   • Base damage: {20 - change} damage\n   • (Pokémon Tool) Cloak: {change} damage\n"


@pytest.mark.parametrize(
    "lines",
    [
        f"Red's Bud used Tap on Blue's Cub for 20 damage.\n{breakdown(10)}",
        BLUE + BLUE_HITS + breakdown(-10),
        f"{BLUE}{BLUE_HITS}Cloak was activated.\n- Blue put 2 damage counters on Blue's Cub.\n",
    ],
)
def test_a_card_that_changes_or_answers_an_attack_is_on_the_pokemon_involved(play, catalogue, lines):
    active = play(ONE_CLOAKED + lines, hand=HAND, cards=catalogue).board().side("Red").active
    assert (names(active.attached), active.certain) == (["Cloak"], True)


def test_without_such_a_line_the_copy_that_came_up_is_uncertain(play, catalogue):
    assert not play(ONE_CLOAKED + BLUE + BLUE_HITS, hand=HAND, cards=catalogue).board().side("Red").active.certain


def test_one_effect_heals_each_pokemon_once(play, catalogue):
    heals = "- Red's Bud healed 10 damage.\n" * 2
    buds = play(f"{BOTH_HURT}Red played Lantern.\n{heals}", cards=catalogue).board().side("Red").in_play
    assert [(bud.damage, bud.certain) for bud in buds] == [(30, True), (0, True)]


def test_a_card_that_heals_the_active_pokemon_heals_no_benched_namesake(play, catalogue):
    text = f"{BOTH_HURT}Red drew Tonic.\nRed played Tonic.\n- Red's Bud healed 10 damage.\n"
    buds = play(text, cards=catalogue).board().side("Red").in_play
    assert [(bud.damage, bud.certain) for bud in buds] == [(30, True), (10, True)]


def test_a_heal_straight_after_a_switch_is_for_the_pokemon_that_left(play, catalogue):
    buds = play(f"{BOTH_HURT}{COMES_UP}- Red's Bud healed 10 damage.\n", cards=catalogue).board().side("Red").in_play
    assert [(bud.damage, bud.certain) for bud in buds] == [(10, True), (30, True)]


def test_an_attacker_most_likely_has_the_type_of_energy_that_it_needs(play, catalogue):
    energy = "".join(f"Red attached Basic {each} Energy to Bud on the Bench.\n" for each in ("Fire", "Water"))
    text = f"{TWO_BENCHED}{energy}{COMES_UP}Red's Bud used Soak on Blue's Cub for 20 damage.\n"
    assert "Basic Water Energy" in names(play(text, hand=HAND, cards=catalogue).board().side("Red").active.attached)


def test_a_pokemon_that_retreats_for_free_most_likely_holds_the_card_that_allows_it(play, catalogue):
    cards = "".join(f"Red attached {card} to Bud on the Bench.\n" for card in ("Basic Fire Energy", "Skates"))
    retreat = "Red retreated Bud to the Bench.\nRed's Bud is now in the Active Spot.\n"
    game = play(TWO_BENCHED + cards + COMES_UP + retreat, hand=HAND.replace("Cloak", "Skates"), cards=catalogue)
    assert "Skates" in names(game.at("was switched").side("Red").active.attached)
