"""Doubts between look-alikes that a card's script settles. The cards are real, and the logs are written for these."""

import pytest

from eventstore import events as e
from replay.boards.board import names
from replay.cards import Catalogue

BLUE = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"
RED = "Blue ended their turn.\nRed's Turn\nRed drew a card.\n"
SETUP = """\
Setup
Red chose heads for the opening coin flip.
Red won the coin toss.
Red decided to go first.
Red drew 7 cards for the opening hand.
- 7 drawn cards.
Blue drew 7 cards for the opening hand.
- 7 drawn cards.
Red played {hand} to the Active Spot.
Blue played Budew to the Active Spot.

Red's Turn
Red drew a card.
"""
PSYCHIC, DARKNESS = "Basic Psychic Energy", "Basic Darkness Energy"


@pytest.fixture
def game(play):
    def game(active, bench, text):
        benched = "".join(f"Red played {name} to the Bench.\n" for name in bench)
        return play(benched + text, hand=active, cards=Catalogue.shipped(), setup=SETUP)

    return game


def red(game, name):
    """The damage and the cards of each of Red's Pokémon of a name, if all are certain."""
    copies = [each for each in game.board().side("Red").in_play if each.name == name]
    return sorted((each.damage, len(each.attached)) for each in copies) if all(c.certain for c in copies) else None


def attached(energy, pokemon, where="on the Bench"):
    return f"Red attached {energy} to {pokemon} {where}.\n"


@pytest.mark.parametrize(
    ("user", "attack", "expected"), [("Smoochum", "Delightful Kiss", [(0, 0), (0, 2)]), ("Uxie", "Full Heart", None)]
)
def test_an_attack_with_one_target_gives_it_all_the_energy(game, user, attack, expected):
    text = f"{BLUE}{RED}Red's {user} used {attack}.\n" + f"- {attached(PSYCHIC, 'Slowpoke')}" * 2
    assert red(game(user, ["Slowpoke"] * 2, text), "Slowpoke") == expected


def test_counters_that_answer_an_attachment_go_on_the_pokemon_that_got_it(game):
    curse = "Blue's Gengar ex used Gnawing Curse.\n- Red put 2 damage counters on Red's Dreepy.\n"
    text = f"{BLUE}Blue played Gengar ex to the Bench.\n{RED}{attached(PSYCHIC, 'Dreepy')}{curse}"
    assert red(game("Uxie", ["Dreepy"] * 2, text), "Dreepy") == [(0, 0), (20, 1)]


HURT_AND_ON_THE_BENCH = f"""{BLUE}Blue's Budew used Itchy Pollen on Red's Comfey for 10 damage.
Red's Turn
Red drew a card.
Red retreated Comfey to the Bench.
Red's Comfey is now in the Active Spot.
{attached(PSYCHIC, "Comfey", "in the Active Spot")}{BLUE}Blue's Budew used Itchy Pollen on Red's Comfey for 10 damage.
Red's Turn
Red drew a card.
"""


def test_a_heal_after_a_switch_is_for_the_pokemon_that_left(game):
    cart = """Red played Switch Cart.
- Red's Uxie was switched with Red's Comfey to become the Active Pokémon.
- Red's Comfey healed 30 damage.
"""
    assert red(game("Comfey", ["Comfey", "Uxie"], HURT_AND_ON_THE_BENCH + cart), "Comfey") == [(0, 1), (10, 0)]


def test_the_pokemon_that_is_healed_is_the_one_that_gives_up_its_energy(game):
    wally = f"""Red played Wally's Compassion.
- Red's Comfey healed 10 damage.
- Red moved Red's {PSYCHIC} to their hand.
"""
    assert red(game("Comfey", ["Comfey"], HURT_AND_ON_THE_BENCH + wally), "Comfey") == [(0, 0), (10, 0)]


def test_an_attack_that_discards_from_the_bench_leaves_its_users_energy(game):
    mewtwo = "Team Rocket's Mewtwo ex"
    text = f"""{attached(PSYCHIC, mewtwo, "in the Active Spot")}{BLUE}{RED}{attached(PSYCHIC, mewtwo)}\
Red's {mewtwo} used Erasure Ball on Blue's Budew for 20 damage.
- {PSYCHIC} was discarded from Red's {mewtwo}.
"""
    side = game(mewtwo, [mewtwo], text).board().side("Red")
    assert [(names(each.attached), each.certain) for each in side.in_play] == [([PSYCHIC], True), ([], True)]


@pytest.mark.parametrize(("also_played", "certain"), [("Uxie", True), ("Mossling", False), ("Meganium", False)])
def test_the_attacker_is_the_copy_that_can_pay_unless_some_card_may_explain_it(game, also_played, certain):
    text = f"""{attached(PSYCHIC, "Dreepy")}{BLUE}{RED}Red retreated Budew to the Bench.
Red's Dreepy is now in the Active Spot.
Red's Dreepy used Petty Grudge on Blue's Budew for 10 damage.
"""
    active = game("Budew", ["Dreepy", "Dreepy", also_played], text).board().side("Red").active
    assert (names(active.attached), active.certain) == ([PSYCHIC], certain)


def test_the_user_of_a_tools_attack_holds_the_tool(game):
    machine = "Technical Machine: Devolution"
    text = f"""{attached(machine, "Dreepy")}Red retreated Budew to the Bench.
Red's Dreepy is now in the Active Spot.
Red's Dreepy used Devolution.
"""
    active = game("Budew", ["Dreepy"] * 2, text).board().side("Red").active
    assert (names(active.attached), active.certain) == ([machine], True)


@pytest.mark.parametrize(("uses", "expected"), [(2, [(0, 1), (0, 1)]), (1, None)])
def test_each_user_of_an_ability_has_the_energy_that_it_needs(game, uses, expected):
    text = f"{attached(DARKNESS, 'Munkidori')}{BLUE}{RED}{attached(DARKNESS, 'Munkidori')}"
    match = game("Uxie", ["Munkidori"] * 2, text + "Red's Munkidori used Adrena-Brain.\n" * uses + BLUE)
    assert red(match, "Munkidori") == expected
    assert len({use.pokemon for use in match.of(e.AbilityUsed)}) == uses


@pytest.mark.parametrize("head", ["Blue played Risky Ruins to the Stadium spot.", "Itchy Pollen was activated."])
def test_a_bench_that_shrinks_loses_the_pokemon_of_the_player_who_is_named(game, head):
    text = f"""Red played Area Zero Underdepths to the Stadium spot.
{BLUE}Blue played Meowth ex to the Bench.
{head}
- Red discarded Meowth ex.
"""
    assert [len(side.bench) for side in game("Uxie", ["Meowth ex"], text).board().sides] == [0, 1]


def test_a_stadium_that_answers_an_attacks_benching_does_not_hit_the_attacker_of_that_name(game):
    text = """Red played Risky Ruins to the Stadium spot.
Red's Drilbur used Call for Family.
- Red drew Drilbur and played it to the Bench.
Risky Ruins was activated.
- Red put 2 damage counters on Red's Drilbur.
"""
    side = game("Drilbur", [], text).board().side("Red")
    assert (side.active.damage, side.bench[0].damage) == (0, 20)


def test_a_card_that_swaps_does_so_though_a_namesake_is_in_play(game):
    text = """Red played Ultra Ball.
- Red discarded 2 cards.
   • Dreepy, Iono
Red played Transformation Tome.
- Red discarded Transformation Tome.
- Red's Uxie was switched with Red's Dreepy.
"""
    assert [each.name for each in game("Uxie", ["Dreepy"], text).board().side("Red").in_play] == ["Dreepy"] * 2


def test_a_counter_attack_finds_the_attacker_that_has_gone_to_the_bench(game):
    text = f"""{attached(PSYCHIC, "Abra", "in the Active Spot")}{BLUE}\
Blue attached Spiky Energy to Budew in the Active Spot.
{RED}Red's Abra used Teleportation Attack on Blue's Budew for 10 damage.
- Red's Abra was switched with Red's Abra to become the Active Pokémon.
Spiky Energy was activated.
- Red put 2 damage counters on Red's Abra.
"""
    assert red(game("Abra", ["Abra"], text), "Abra") == [(0, 0), (20, 1)]
