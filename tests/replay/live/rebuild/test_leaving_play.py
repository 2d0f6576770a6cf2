"""Ways of leaving play that no real log at hand shows, in each order that the client might print them."""

import pytest

from replay.boards.board import names

HAND = "Bud, Bud, Mole, Bloom, Sun Energy, Heavy Baton, Lantern"
ARMED = """Red played Bud to the Bench.
Red played Mole to the Bench.
Red attached Sun Energy to Bud in the Active Spot.
Red attached Heavy Baton to Bud in the Active Spot.
"""
BLUE = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"
RED = "Red's Turn\nRed drew Tree.\n"
HIT = "Blue's Cub used Nip on Red's Bud for 60 damage.\n"
FALLS = "Red's Bud was Knocked Out!\n"
LISTS_BOTH = "- 2 cards were discarded from Red's Bud.\n   • Sun Energy, Heavy Baton\n"
LISTS_TOOL = "Heavy Baton was discarded from Red's Bud.\n"
PRIZE = f"Blue took a Prize card.\nA card was added to Blue's hand.\nRed's Mole is now in the Active Spot.\n{RED}"
PASSES_ON = "- Red attached Sun Energy to Mole on the Bench.\n"
BATON = f"Heavy Baton was activated.\n{PASSES_ON}"
TO_HAND = "- Red moved Red's Bud to their hand.\n"
RESCUE = f"Scarf was activated.\n{TO_HAND}"
CLOAKED = f"{BLUE}Blue played Pup to the Bench.\nBlue attached Cloak to Cub in the Active Spot.\n"


def red_after(play, lines):
    return play(ARMED + BLUE + HIT + lines + PRIZE, hand=HAND).board().side("Red")


@pytest.mark.parametrize(
    "lines",
    [
        FALLS + LISTS_TOOL + BATON,
        FALLS + BATON + LISTS_TOOL,
        FALLS + LISTS_BOTH + BATON,
        FALLS + PASSES_ON + LISTS_TOOL,
    ],
)
def test_energy_can_move_off_a_pokemon_after_its_knock_out_line(play, lines):
    red = red_after(play, lines)
    assert (names(red.active.attached), names(red.discard.known)) == (["Sun Energy"], ["Bud", "Heavy Baton"])


@pytest.mark.parametrize(
    "lines",
    [
        FALLS + LISTS_BOTH + TO_HAND,
        FALLS + LISTS_BOTH + RESCUE,
        RESCUE + FALLS + LISTS_BOTH,
        FALLS + LISTS_BOTH + "Bud was added to Red's hand.\n",
    ],
)
def test_a_knocked_out_pokemon_can_return_to_the_hand_without_its_cards(play, lines):
    red = red_after(play, lines)
    assert (names(red.hand.known).count("Bud"), len(red.bench)) == (1, 1)
    assert names(red.discard.known) == ["Sun Energy", "Heavy Baton"]


def test_a_knocked_out_pokemon_can_return_to_the_hand_with_its_cards(play):
    all_three = "- Red moved Red's 3 cards to their hand.\n   • Bud, Sun Energy, Heavy Baton\n"
    red = red_after(play, f"{FALLS}Red's Mole used Dig Out.\n{all_three}")
    assert (red.hand.count, red.discard.count) == (7, 0)


def test_a_lower_stage_that_is_listed_twice_returns_to_the_hand_once(play):
    game = play(f"""{BLUE}Blue ended their turn.\n{RED}Red evolved Bud to Bloom in the Active Spot.
{BLUE}Blue's Cub used Nip on Red's Bloom for 100 damage.
Red's Bloom was Knocked Out!
- Bud was discarded from Red's Bloom.
Scarf was activated.
- Red moved Red's 2 cards to their hand.
   • Bloom, Bud
""")
    red = game.board().side("Red")
    assert (names(red.hand.known).count("Bud"), red.discard.count) == (3, 0)


def test_an_unlisted_pokemon_that_a_trainer_picks_up_is_known_by_its_number_of_cards(play):
    game = play(
        f"{CLOAKED}Blue played Penny.\n- Blue moved Blue's a card to their hand.\nBlue ended their turn.\n{RED}"
    )
    blue = game.board().side("Blue")
    assert ([pokemon.name for pokemon in blue.in_play], names(blue.hand.known)) == (["Cub"], ["Pup"])


def test_an_unlisted_pokemon_is_known_by_the_line_that_discards_its_cards(play):
    lines = "- Blue moved Blue's a card to their hand.\n- Cloak was discarded from Blue's Cub.\n"
    game = play(f"{CLOAKED}Blue played Penny.\n{lines}Blue's Pup is now in the Active Spot.\n")
    blue = game.board().side("Blue")
    assert (names(blue.hand.known), names(blue.discard.known)) == (["Cub"], ["Penny", "Cloak"])


def test_unlisted_cards_are_no_pokemon_unless_something_suggests_it(play):
    hand = HAND.replace("Lantern", "Academy at Night")
    lines = "- Red moved Red's 9 cards to their deck.\n- Red moved Red's Mole to their hand.\n"
    game = play(f"Red played Mole to the Bench.\nRed played Academy at Night.\n{lines}", hand=hand)
    assert game.board().side("Red").active.name == "Bud"


def test_a_promotion_shows_that_an_unknown_trainer_picked_up_the_active_pokemon(play):
    lines = "- Blue moved Blue's 2 cards to their hand.\nBlue's Pup is now in the Active Spot.\n"
    blue = play(f"{CLOAKED}Blue played Novelty.\n{lines}").board().side("Blue")
    assert (blue.active.name, blue.bench, sorted(names(blue.hand.known))) == ("Pup", [], ["Cloak", "Cub"])


@pytest.mark.parametrize(
    ("one", "other", "in_play"),
    [("Owl", "Pup", ["Cub", "Owl"]), ("Pup", "Owl", ["Cub", "Owl"]), ("Cub", "Owl", ["Owl", "Pup"])],
)
def test_a_swap_with_a_card_in_a_pile_keeps_its_spot_though_it_speaks_of_the_active_one(play, one, other, in_play):
    line = f"- Blue's {one} was switched with Blue's {other} to become the Active Pokémon.\n"
    blue = play(f"{CLOAKED}Blue played Mask.\n{line}").board().side("Blue")
    assert [pokemon.name for pokemon in blue.in_play] == in_play
