"""Lines that a log leaves out, prints as something else, or gives to the wrong player."""

import pytest

from eventstore import events as e
from replay import Match
from replay.boards.board import names
from replay.cards import Catalogue
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.rules import load_ruleset
from tests.replay.live.rebuild.conftest import SETUP

HALVES = "Bud, Bud, Bud, Old Cave, Old Cave, Moon Energy, Lantern"
ATTACHED, PLAYED = "Red attached Old Cave to Old Cave.\n", "Red played Old Cave to the Stadium spot.\n"
BLUES_TURN = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"
BLUES_HAND = "Blue drew 7 cards for the opening hand.\n- 7 drawn cards.\n"


@pytest.mark.parametrize("lines", [ATTACHED + PLAYED, PLAYED + ATTACHED])
def test_both_halves_of_a_stadium_leave_the_hand(play, lines):
    board = play(lines, HALVES).board()
    assert names(board.stadium.cards) == ["Old Cave"] * 2
    assert (board.sides[0].hand.count, "Old Cave" in names(board.sides[0].hand.known)) == (5, False)


@pytest.mark.parametrize("removal", ["Blue played Fog to the Stadium spot.\n", "Blue's Cub used Quake.\n"])
@pytest.mark.parametrize(
    "discard",
    [
        "- Red discarded Old Cave.\n",
        "- Blue discarded Old Cave.\n" * 2,
        "- Red discarded 2 cards.\n   • Old Cave, Old Cave\n",
        "- Old Cave was discarded from Red's Old Cave.\n- Red discarded Old Cave.\n",
        "- 2 cards were discarded from Red's Old Cave.\n   • Old Cave, Old Cave\n",
    ],
)
def test_both_halves_are_discarded_however_that_is_printed(play, removal, discard):
    game = play(ATTACHED + PLAYED + BLUES_TURN + removal + discard, HALVES)
    again = Match(rebuild(parse_logs(write_log(game, 0))[0], Catalogue.empty(), load_ruleset()))
    for board in (game.board(), again.board()):
        assert [names(side.discard.known) for side in board.sides] == [["Old Cave"] * 2, []]
        assert (board.sides[0].hand.count, board.sides[1].deck.count) == (5, 46)
        assert (board.stadium and board.stadium.card.name) == ("Fog" if "Fog" in removal else None)


def test_a_missing_opening_hand_is_drawn_all_the_same(play):
    game = play(BLUES_TURN, setup=SETUP.replace(BLUES_HAND, ""))
    assert game.board().sides == play(BLUES_TURN).board().sides
    assert [(draw.seat, draw.inferred) for draw in game.of(e.CardsDrawn)[:2]] == [(0, False), (1, True)]


def test_a_player_with_no_line_for_their_hand_can_take_a_mulligan(play):
    mulligan = "Blue took a mulligan.\n- Cards revealed from Mulligan 1\n   • " + ", ".join(["Sun Energy"] * 7) + "\n"
    game = play(BLUES_TURN, setup=SETUP.replace(BLUES_HAND, mulligan))
    assert (len(game.of(e.MulliganTaken)), game.board().sides[1].hand.count) == (1, 7)


@pytest.mark.parametrize("card", ["Transformation Tome", "New Trick"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("spot", "swapped"), [("Bench", 3), ("Active Spot", 1)])
def test_a_swap_that_prints_as_two_moves_keeps_what_is_on_the_pokemon(play, card, order, spot, swapped):
    moves = [f"- Red moved Red's Rock to the {spot}.\n", "- Red moved Red's Bud to the discard pile.\n"][::order]
    game = play(
        "Red played Bud to the Bench.\nRed played Rock to the Bench.\n"
        f"Red attached Sun Energy to Bud {'on the' if spot == 'Bench' else 'in the'} {spot}.\n"
        "Red played Quick Ball.\n- Red discarded Rock.\n"
        f"Red played {card}.\n- Red discarded {card}.\n{''.join(moves)}",
        f"Bud, Bud, Rock, Rock, Quick Ball, {card}, {card}",
    )
    red = game.board().sides[0]
    assert (red.find(swapped).name, names(red.find(swapped).attached), len(red.bench)) == ("Rock", ["Sun Energy"], 2)
    assert sorted(names(red.discard.known)) == sorted(["Quick Ball", "Bud", card, card])
    assert (red.hand.count, red.deck.count) == (0, 46)


def test_a_swap_is_no_switch_though_a_namesake_of_the_new_card_is_in_play(play):
    game = play(
        "Red played Cub to the Bench.\nRed played Rock to the Bench.\nRed played Quick Ball.\n- Red discarded Rock.\n"
        "Red played Transformation Tome.\n- Red's Cub was switched with Red's Rock.\n",
        "Bud, Cub, Rock, Rock, Quick Ball, Transformation Tome, Transformation Tome",
    )
    assert [pokemon.name for pokemon in game.board().sides[0].in_play] == ["Bud", "Rock", "Rock"]


@pytest.mark.parametrize(
    "mirror", ["", "Blue played Bud to the Bench.\nBlue attached Sun Energy to Bud on the Bench.\n"]
)
@pytest.mark.parametrize(
    ("attached", "discard"),
    [
        (["Sun Energy"], "Sun Energy was discarded from Blue's Bud.\n"),
        (["Sun Energy", "Lantern"], "- 2 cards were discarded from Blue's Bud.\n   • Sun Energy, Lantern\n"),
    ],
)
def test_the_cards_of_a_knock_out_are_its_pokemons_whoever_is_named(play, mirror, attached, discard):
    game = play(
        "Red played Bud to the Bench.\n"
        + "".join(f"Red attached {card} to Bud in the Active Spot.\n" for card in attached)
        + f"{BLUES_TURN}{mirror}Blue's Cub used Nip on Red's Bud for 60 damage.\nRed's Bud was Knocked Out!\n{discard}"
        "Blue took a Prize card.\nRed's Bud is now in the Active Spot.\n"
    )
    red, blue = game.board().sides
    assert (sorted(names(red.discard.known)), blue.discard.count) == (sorted(["Bud", *attached]), 0)
    assert [names(pokemon.attached) for pokemon in blue.bench] == [["Sun Energy"]] * bool(mirror)


def test_a_hand_that_is_moved_to_the_deck_goes_where_the_card_says(play):
    game = play(
        "Red played Special Red Card.\n- Red moved Red's 6 cards to their deck.\n- Red drew 3 cards.\n",
        "Bud, Bud, Bud, Bloom, Sun Energy, Moon Energy, Special Red Card",
    )
    assert [(move.seat, move.place) for move in game.of(e.CardsMoved)] == [(1, "bottom")]


def test_counters_that_a_stadium_keeps_off_the_bench_only_leave_their_pokemon(play):
    game = play("""
        Red played Cage to the Stadium spot.
        Red ended their turn.
        Blue's Turn
        Blue drew a card.
        Blue played Pup to the Bench.
        Blue's Cub used Nip on Red's Bud for 40 damage.
        Red's Turn
        Red drew Tree.
        Red's Bud used Pass It On.
        - Red moved 3 damage counters from Red's Bud to Blue's Pup.
        Cage was activated.
        - Damage to Pup was prevented.
        Red ended their turn.
        """, hand="Bud, Cage, Bud, Bloom, Sun Energy, Moon Energy, Lantern")  # fmt: skip
    assert [[pokemon.damage for pokemon in side.in_play] for side in game.board().sides] == [[10], [0, 0]]
