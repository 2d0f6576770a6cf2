"""Playing turns until a game is over."""

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.play.actions import legal_actions
from replay.play.combat import attack, checkup, settle_knock_outs
from replay.play.effects import Use, run_all
from replay.play.game import TURN_LIMIT, Game, Stopped
from replay.play.set_up import set_up
from replay.rules import demands
from replay.rules.demands import Outcome


def play_out(game: Game) -> None:
    """Play a match from its first event to its last."""
    try:
        while (outcome := _play_game(game)).play_again:
            game.record(e.SuddenDeathStarted())
        game.record(e.MatchEnded(outcome.winner, outcome.reasons))
    except Stopped as stop:
        game.record(stop.ending)


def _play_game(game: Game) -> Outcome:
    set_up(game)
    while game.board.turn < TURN_LIMIT:
        if outcome := play_turn(game):
            return outcome
    raise Stopped(None, "turn_limit")


def play_turn(game: Game) -> Outcome | None:
    """Play the next turn and its checkup, and say how the game ended if it did."""
    seat = start_turn(game)
    if outcome := demands.outcome(game.table):
        return outcome
    if demands.draw_due(game.table):
        game.draw(seat, 1, "turn")
    over = False
    while not (outcome := settle_knock_outs(game)) and not over:
        action = game.ask(seat, "action", legal_actions(game, seat))
        perform(game, action)
        over = isinstance(action, e.AttackUsed | e.TurnEnded)
    return outcome or checkup(game)


def start_turn(game: Game) -> int:
    seat = demands.next_seat(game.table)
    game.used.clear()
    game.barred.clear()
    game.boosts = ()
    game.record(e.TurnStarted(game.board.turn + 1, seat))
    return seat


def perform(game: Game, action: MatchEvent) -> None:
    """Record a legal action, and all that it brings about short of Knock Outs."""
    if isinstance(action, e.Retreated):
        return _retreat(game, action)
    game.record(action)
    match action:
        case e.TrainerPlayed(seat, card):
            run_all(game.cards[card.name].effects, Use(game, seat, card.name))
        case e.CardAttached(card=card) if game.cards[card.name].passive:
            game.update_hp(card.name)
        case e.AttackUsed():
            attack(game, action)
        case e.AbilityUsed(seat, user, name):
            pokemon = game.board.sides[seat].find(user)
            assert pokemon
            game.used.add((pokemon.id, name))
            ability = next(ability for ability in game.card(pokemon).abilities if ability.name == name)
            run_all(ability.effects, Use(game, seat, name, pokemon))
        case e.StadiumPlayed(card=card):
            game.used.discard((0, card.name))
            game.update_hp(card.name)
        case e.StadiumUsed(seat, name):
            game.used.add((0, name))
            run_all(game.cards[name].effects, Use(game, seat, name))
    return None


def _retreat(game: Game, retreat: e.Retreated) -> None:
    must_flip = "confused" in retreat.cured and game.ruleset.confused_retreat == "flip"
    if must_flip and game.flip(retreat.seat, condition="confused") == "tails":
        game.record(e.RetreatFailed(retreat.seat, retreat.pokemon, retreat.paid))
    else:
        game.record(retreat)
