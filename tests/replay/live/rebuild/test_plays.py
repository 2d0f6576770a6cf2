import pytest

from eventstore import events as e
from eventstore.values import DamageStage
from replay.boards.board import names

BLUE_BUILDS = """Red ended their turn.
Blue's Turn
Blue drew a card.
Blue played Pup to the Bench.
Blue attached Moon Energy to Cub in the Active Spot.
Red's Turn
Red drew A.
"""
ATTACK = "Red's Bud used Poke on Blue's Cub for 70 damage.\n"
KNOCKOUT, DISCARD = "Blue's Cub was Knocked Out!\n", "Moon Energy was discarded from Blue's Cub.\n"
TOOK, ADDED = "Red took a Prize card.\n", "Gem was added to Red's hand.\n"
PROMOTED = "Blue's Pup is now in the Active Spot.\n"


def kinds(game, since):
    start = game.events.index(game.of(since)[-1])
    return [type(event) for event in game.events[start:] if not isinstance(event, e.DoubtsChanged | e.HpChanged)]


@pytest.mark.parametrize(
    "aftermath",
    [KNOCKOUT + DISCARD + TOOK + ADDED, ADDED + TOOK + DISCARD + KNOCKOUT, TOOK + KNOCKOUT + ADDED + DISCARD],
)
def test_a_knock_out_comes_before_its_prize_in_whatever_order_they_print(play, aftermath):
    game = play(BLUE_BUILDS + ATTACK + aftermath + PROMOTED)
    assert kinds(game, e.AttackUsed) == [e.AttackUsed, e.DamageDealt, e.KnockedOut, e.PrizesTaken, e.Promoted]
    assert names(game.of(e.PrizesTaken)[0].cards) == ["Gem"]
    assert [event.line for event in game.events] == sorted(event.line for event in game.events)
    (knockout,) = game.of(e.KnockedOut)
    assert (knockout.how, knockout.by, knockout.cause) == ("attack", "Bud", "Poke")


def test_a_counter_attack_printed_after_its_knock_out_lands_first(play):
    game = play(f"""{BLUE_BUILDS}Red's Bud used Poke on Blue's Cub for 10 damage.
Red's Bud was Knocked Out!
Red's Bud used Payback.
- Red put 6 damage counters on Blue's Bud.
Blue took a Prize card.
""")
    assert kinds(game, e.DamageDealt) == [e.DamageDealt, e.AbilityUsed, e.CountersPlaced, e.KnockedOut, e.PrizesTaken]
    assert (game.of(e.KnockedOut)[0].how, game.of(e.KnockedOut)[0].by) == ("counters", "Cub")
    assert game.of(e.AbilityUsed)[0].seat == 1


def test_a_switch_and_its_echo_are_one_step(play):
    game = play(f"""{BLUE_BUILDS}Red played Lantern.
- Blue's Pup was switched with Blue's Cub to become the Active Pokémon.
{PROMOTED}""")
    assert kinds(game, e.TrainerPlayed) == [e.TrainerPlayed, e.Switched]


def test_a_pokemon_sent_to_the_lost_zone_is_knocked_out_once(play):
    game = play(f"""{BLUE_BUILDS}Blue's Turn
Blue drew a card.
Blue evolved Cub to Bear in the Active Spot.
Red's Turn
Red drew B.
Red's Bud used Poke on Blue's Bear for 170 damage.
Blue's Bear was Knocked Out!
Void was activated.
- Moon Energy was discarded from Blue's Bear.
Blue moved Blue's Bear to the Lost Zone.
Blue's Cub was Knocked Out!
Void was activated.
- Blue moved Blue's Cub to the Lost Zone.
{TOOK}{ADDED}{PROMOTED}""")
    blue = game.board().side("Blue")
    assert [knockout.name for knockout in game.of(e.KnockedOut)] == ["Bear"]
    assert (names(blue.lost_zone.known), names(blue.discard.known)) == (["Bear", "Cub"], ["Moon Energy"])


def test_a_knock_out_that_the_log_leaves_out_is_supplied_and_marked(play):
    game = play(f"""{BLUE_BUILDS}Blue's Turn
Blue drew a card.
Blue evolved Pup to Hound on the Bench.
Red's Turn
Red drew B.
Red's Bud used Unmake.
- Red devolved Blue's Hound to Pup on the Bench.
- Blue moved Blue's Hound to their hand.
Pup was discarded from Blue's Hound.
{TOOK}{ADDED}""")
    assert [(knockout.name, knockout.inferred) for knockout in game.of(e.KnockedOut)] == [("Pup", True)]
    assert names(game.board().side("Blue").hand.known) == ["Hound"]


def test_a_prize_after_an_attack_that_knocks_nothing_out_invents_no_knock_out(play):
    game = play(BLUE_BUILDS + ATTACK + TOOK + ADDED)
    assert (game.of(e.KnockedOut), game.board().side("Red").prizes.count) == ([], 5)


def test_a_special_condition_ends_on_the_bench_unprinted(play):
    game = play(f"""{BLUE_BUILDS}Red's Bud used Spore.
- Blue's Cub is now Poisoned.
Pokémon Checkup
1 damage counter was placed on Blue's Cub for the Special Condition Poisoned.
Blue's Turn
Blue drew a card.
Blue retreated Cub to the Bench.
{PROMOTED}""")
    assert game.at("Blue drew").side("Blue").active.conditions == ("poisoned",)
    assert [(cub.damage, cub.conditions) for cub in game.board().side("Blue").bench] == [(10, ())]


def test_a_breakdown_becomes_stages_in_the_order_applied(play):
    game = play("""
        Red's Bud used Poke on Blue's Cub for 40 damage. Blue's Cub took 30 more damage because of Grass Weakness.
        - Damage breakdown:
           • Base damage: 20 damage
           • Weakness to Grass: 30 damage
           • (Ability) Hide: -20 damage
           • (Pokémon Tool) Band: 10 damage
           • Total damage: 40 damage
    """)
    assert game.of(e.DamageDealt)[0].stages == (
        DamageStage("base", 20, 20, game.of(e.DamageDealt)[0].stages[0].label),
        DamageStage("attacker", 10, 30, "Band"),
        DamageStage("weakness", 30, 60, "Grass"),
        DamageStage("defender", -20, 40, "Hide"),
    )


@pytest.mark.parametrize(("then", "kind"), [("Blue's Turn", e.AttackUsed), ("Red ended their turn.", e.AbilityUsed)])
def test_a_move_that_no_card_explains_is_an_attack_only_if_it_ends_the_turn(play, then, kind):
    game = play(f"Red's Bud used Mystery.\n{then}\n")
    assert [event.inferred for event in game.of(kind)] == [True]


MULLIGANS = """\
Setup
Blue chose tails for the opening coin flip.
Red won the coin toss.
Blue decided to go second.
Red drew 7 cards for the opening hand.
- 7 drawn cards.
   • A, B, C, D, E, F, G
Blue drew 7 cards for the opening hand.
- 7 drawn cards.
Red took a mulligan.
- Cards revealed from Mulligan 1
   • A, B, C, D, E, F, G
Red took 2 mulligans.
- Cards revealed from Mulligan 2
   • H, I, J, K, L, M, N
Blue drew 2 more cards because Red took at least 1 mulligan.
- Blue drew 2 cards.
Red played Bud to the Active Spot.
Blue played Cub to the Active Spot.
"""


def test_mulligan_counts_are_running_totals_and_the_printed_hand_is_the_rejected_one(play):
    game = play("", setup=MULLIGANS)
    assert len(game.of(e.MulliganTaken)) == 2
    assert [side.hand.count for side in game.board().sides] == [6, 8]
    assert names(game.at("Blue drew 2 cards").side("Red").hand.known) == ["Bud"]
    assert game.of(e.TurnOrderSet)[0].first == 0


def test_sudden_death_sets_the_board_up_again_with_one_prize_each(play):
    game = play(f"{BLUE_BUILDS}{ATTACK}{KNOCKOUT}{DISCARD}Entering Sudden Death.\n{TOOK}{ADDED}{MULLIGANS}Red's Turn\n")
    board = game.board()
    assert [(side.prizes.count, side.discard.count) for side in board.sides] == [(1, 0), (1, 0)]
    assert (board.turn, len(game.of(e.PrizesTaken))) == (4, 1)
    assert [each.as_dict()["turn"] for each in (game.at("Blue played Cub"), board)] == [0, 1]


def test_an_ability_that_only_answers_a_move_gets_no_credit_for_its_knock_out(play):
    game = play(f"""{BLUE_BUILDS}Red's Bud used Burst.
Red's Bud was Knocked Out!
Blue's Pup used Duck.
- Effects of Burst did not affect Pup.
Blue's Cub was Knocked Out!
{DISCARD}""")
    assert [(knockout.by, knockout.cause) for knockout in game.of(e.KnockedOut)] == [("Bud", "Burst")] * 2
