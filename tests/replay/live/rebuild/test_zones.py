import pytest

from eventstore import events as e
from replay import view
from replay.boards.board import names

BLUE = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"


def counts(board, zone):
    return [side.pile(zone).count for side in board.sides]


def test_prize_cards_are_dealt_though_the_log_is_silent(play):
    board = play("").at("Red's Turn")
    assert (counts(board, "prizes"), counts(board, "deck"), counts(board, "hand")) == ([6, 6], [47, 47], [6, 6])


def test_a_hand_disruption_credited_wholly_to_its_user_reaches_both_players(play):
    game = play(f"""{BLUE}Blue played Storm.
- Blue shuffled 6 cards into their deck.
- Blue moved Blue's 7 cards to their deck.
   • Bud, Bud, Bloom, Sun Energy, Sun Energy, Moon Energy, Lantern
- Blue drew 5 cards.
- Blue drew 2 cards.
   • Bud, Lantern
""")
    assert counts(game.board(), "hand") == [2, 5]
    assert names(game.board().side("Red").hand.known) == ["Bud", "Lantern"]


def test_a_hand_that_prints_as_a_group_and_a_single_card_is_one_move(play):
    game = play(f"""{BLUE}Blue played Lillie's Determination.
- Blue shuffled 5 cards into their deck.
- Blue put a card on top of their deck.
- Blue drew 8 cards.
""")
    assert [(move.count, move.place) for move in game.of(e.CardsMoved)] == [(6, "within")]


@pytest.mark.parametrize(("hand_size", "source"), [(5, "hand"), (6, "deck")])
def test_a_later_hand_size_shows_where_an_unknown_effect_took_its_card(play, hand_size, source):
    game = play(f"""{BLUE}Blue's Cub used Brew.
- Blue attached Moon Energy to Cub in the Active Spot.
Blue played Lillie's Determination.
- Blue shuffled {hand_size} cards into their deck.
- Blue drew 8 cards.
""")
    assert [(event.source, event.inferred) for event in game.of(e.CardAttached)] == [(source, True)]


def test_a_cards_text_gives_the_zone_when_the_table_has_no_row(play, catalogue):
    text = """
        Red played Mole to the Bench.
        Red played Ultra Ball.
        - Red discarded Sun Energy.
        Red's Mole used Unearth.
        - Red attached Sun Energy to Bud in the Active Spot.
        - Red shuffled their deck.
    """
    (attached,) = play(text, "Bud, Mole, Ultra Ball, Sun Energy, A, B, C", catalogue).of(e.CardAttached)
    assert (attached.source, attached.inferred) == ("discard", False)


def test_a_knock_out_shows_that_an_unknown_effect_moved_energy_between_pokemon(play):
    game = play(f"""{BLUE}Blue played Pup to the Bench.
Blue attached Moon Energy to Cub in the Active Spot.
Blue played Relay.
- Blue attached Moon Energy to Pup on the Bench.
Red's Turn
Red drew A.
Red's Bud used Poke on Blue's Cub for 70 damage.
Blue's Cub was Knocked Out!
Red took a Prize card.
B was added to Red's hand.
""")
    assert len(game.of(e.AttachmentMoved)) == 1


def test_counters_printed_for_the_wrong_owner_go_to_the_player_who_has_that_pokemon(play):
    game = play("Red's Bud used Curse.\n- Red put 2 damage counters on Red's Cub.\n")
    assert game.board().side("Blue").active.damage == 20


def test_counters_on_a_name_that_both_sides_have_follow_the_effect(play):
    game = play(f"""{BLUE}Blue played Bud to the Bench.
Blue's Cub used Cursed Blast.
- Blue put 2 damage counters on Blue's Bud.
""")
    assert [side.in_play[-1].damage for side in game.board().sides] == [20, 0]
    assert game.board().side("Red").active.certain


def test_counters_that_either_side_may_have_taken_leave_both_uncertain(play):
    game = play(f"""{BLUE}Blue played Bud to the Bench.
Blue's Cub used Hex.
- Blue put 2 damage counters on Blue's Bud.
Red's Turn
""")
    assert [side.in_play[-1].certain for side in game.board().sides] == [False, False]


def test_a_replaced_stadium_goes_to_its_owner_whoever_the_line_names(play):
    game = play(f"""Red played Lantern to the Stadium spot.
{BLUE}Blue played Lantern.
- Red drew a card.
Blue played Fog to the Stadium spot.
- Blue discarded Lantern.
""")
    board = game.board()
    assert [names(side.discard.known) for side in board.sides] == [["Lantern"], []]
    assert [(used.seat, used.name) for used in game.of(e.StadiumUsed)] == [(1, "Lantern")]
    assert counts(board, "hand") == [6, 7]


def test_a_pokemon_that_is_picked_up_takes_its_lower_stage_along(play):
    game = play("""
        Red played Bud to the Bench.
        Red attached Sun Energy to Bud on the Bench.
        Red's Turn
        Red drew Net.
        Red evolved Bud to Bloom on the Bench.
        Red played Net.
        - Red moved Red's Bloom to their hand.
        - Sun Energy was discarded from Red's Bloom.
        - Red moved Red's Bud to their hand.
    """)
    red = game.board().side("Red")
    assert (red.active.name, red.bench, names(red.discard.known)) == ("Bud", [], ["Net", "Sun Energy"])
    assert sorted(names(red.hand.known)) == ["Bloom", "Bud", "Bud", "Lantern", "Moon Energy", "Sun Energy"]


def test_a_pokemon_swapped_with_a_card_in_the_deck_keeps_what_is_on_it(play):
    game = play("""
        Red attached Sun Energy to Bud in the Active Spot.
        Red's Bud used Transform.
        - Red's Bud was switched with Red's Hero.
        Red's Hero used Punch on Blue's Cub for 10 damage.
    """)
    active = game.board().side("Red").active
    assert (active.id, active.name, names(active.attached), active.under) == (1, "Hero", ["Sun Energy"], [])


def test_a_hidden_card_is_known_from_the_last_draw_before_it_is_played(play):
    game = play(f"{BLUE}Blue played Pup to the Bench.\n")
    assert names(game.at("Red ended").side("Blue").hand.known) == []
    board = game.at("Blue drew a card")
    assert [(face.name, face.hindsight) for face in board.side("Blue").hand.known] == [("Pup", True)]
    assert view(board, 0).side("Blue").hand.known == []


def test_two_copies_played_after_one_draw_prove_one_of_them_before_it(play):
    game = play(f"{BLUE}Blue played Pup to the Bench.\nBlue played Pup to the Bench.\n")
    assert names(game.at("Red ended").side("Blue").hand.known) == ["Pup"]


def test_a_prize_card_that_is_taken_was_in_the_prizes_from_the_start_unseen(play):
    game = play("Red played Lantern.\nRed took a Prize card.\nGem was added to Red's hand.\n")
    board = game.at("Red's Turn")
    assert names(board.side("Red").prizes.known) == ["Gem"]
    assert view(board, 0).side("Red").prizes.known == []


def test_a_card_that_the_hand_cannot_hold_is_played_as_printed_and_reported(play):
    game = play("Red attached Star Energy to Bud in the Active Spot.\n", contradicted=True)
    assert names(game.board().side("Red").active.attached) == ["Star Energy"]
    assert [event.problem for event in game.of(e.LineContradicted)] == ["Red's hand should hold Star Energy"]


def test_prize_cards_that_go_back_to_the_deck_are_replaced_though_the_log_is_silent(play):
    game = play(f"{BLUE}Blue played Redeemable Ticket.\n- Blue put 6 cards on the bottom of their deck.\n")
    assert (counts(game.board(), "prizes"), counts(game.board(), "deck")) == ([6, 6], [46, 46])


def test_an_unknown_ability_that_attaches_and_draws_takes_from_the_hand(play):
    game = play("Red's Bud used Sway.\n- Red attached Moon Energy to Bud in the Active Spot.\n- Red drew Bloom.\n")
    assert [event.source for event in game.of(e.CardAttached)] == ["hand"]


def test_an_ability_that_discards_its_namesake_to_draw_stays_in_play(play):
    game = play("Red's Bud used Sift.\n- Red discarded Bud.\n- Red drew Bloom.\n")
    assert (game.board().side("Red").active.name, counts(game.board(), "hand")[0]) == ("Bud", 7)


def test_an_unknown_effect_benches_for_the_player_who_goes_on_to_use_the_pokemon(play):
    game = play(f"""Red played Lantern.
- Red played Pup to the Bench.
{BLUE}Blue attached Sun Energy to Pup on the Bench.
""")
    assert [pokemon.name for pokemon in game.board().side("Blue").bench] == ["Pup"]


def test_the_first_card_that_an_unknown_trainer_banishes_is_its_cost(play):
    game = play(f"""Red attached Lantern to Bud in the Active Spot.
{BLUE}Blue played Sweep.
- Blue moved Blue's Pebble to the Lost Zone.
- Red moved Red's Lantern to the Lost Zone.
""")
    assert (counts(game.board(), "hand")[1], counts(game.board(), "lost_zone")) == (5, [1, 1])
