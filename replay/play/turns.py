"""Playing turns until a game is over."""

from collections.abc import Callable
from typing import Any

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.play.actions import legal_actions, legal_moves, legal_plays
from replay.play.combat import attack, checkup, settle_knock_outs
from replay.play.effects import Use, run_all
from replay.play.game import STADIUM, TURN_LIMIT, Game, Stopped
from replay.play.set_up import set_up
from replay.rules import demands
from replay.rules.demands import Outcome

_LAST_ACTIONS = (e.AttackUsed, e.TurnEnded)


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
        action = _choose_action(game, seat)
        perform(game, action)
        over = type(action) in _LAST_ACTIONS
    return outcome or checkup(game)


def _choose_action(game: Game, seat: int) -> MatchEvent:
    if not game.trusted[seat]:
        return game.ask(seat, "action", legal_actions(game, seat))
    plays = legal_plays(game, seat)
    chosen = game.ask(seat, "action", [*plays, None]) if plays else None
    return chosen or game.ask(seat, "action", legal_moves(game, seat))


def start_turn(game: Game) -> int:
    seat = demands.next_seat(game.table)
    game.used.clear()
    game.barred.clear()
    game.boosts = ()
    game.record(e.TurnStarted(game.board.turn + 1, seat))
    return seat


def perform(game: Game, action: MatchEvent) -> None:
    """Record a legal action, and all that it brings about short of Knock Outs."""
    _PERFORMANCES.get(type(action), Game.record)(game, action)


def _play_trainer(game: Game, played: e.TrainerPlayed) -> None:
    game.record(played)
    run_all(game.cards[played.card.name].effects, Use(game, played.seat, played.card.name))


def _attach(game: Game, attached: e.CardAttached) -> None:
    game.record(attached)
    if game.cards[attached.card.name].passive:
        game.update_hp(attached.card.name)


def _use_ability(game: Game, used: e.AbilityUsed) -> None:
    game.record(used)
    pokemon = game.board.sides[used.seat].find(used.pokemon)
    assert pokemon
    game.used.add((pokemon.id, used.name))
    run_all(game.card(pokemon).ability(used.name).effects, Use(game, used.seat, used.name, pokemon))


def _play_stadium(game: Game, played: e.StadiumPlayed) -> None:
    game.record(played)
    game.used.discard((STADIUM, played.card.name))
    game.update_hp(played.card.name)


def _use_stadium(game: Game, used: e.StadiumUsed) -> None:
    game.record(used)
    game.used.add((STADIUM, used.name))
    run_all(game.cards[used.name].effects, Use(game, used.seat, used.name))


def _retreat(game: Game, retreat: e.Retreated) -> None:
    must_flip = "confused" in retreat.cured and game.ruleset.confused_retreat == "flip"
    if must_flip and game.flip(retreat.seat, condition="confused") == "tails":
        game.record(e.RetreatFailed(retreat.seat, retreat.pokemon, retreat.paid))
    else:
        game.record(retreat)


_PERFORMANCES: dict[type, Callable[[Game, Any], None]] = {
    e.TrainerPlayed: _play_trainer,
    e.CardAttached: _attach,
    e.AbilityUsed: _use_ability,
    e.StadiumPlayed: _play_stadium,
    e.StadiumUsed: _use_stadium,
    e.Retreated: _retreat,
    e.AttackUsed: attack,
}
