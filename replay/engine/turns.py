"""The course of a match, one step at a time. Between two steps, a `State` is all that there is to know."""

from collections.abc import Callable

from msgspec.structs import replace

from eventstore import events as e
from replay.engine import piles
from replay.engine.actions import legal_actions, perform
from replay.engine.attacks import legal_attacks
from replay.engine.checkup import checkup
from replay.engine.choices import Ask, Choice, Stopped
from replay.engine.modifiers import at_work, modifiers
from replay.engine.set_up import set_up
from replay.engine.settling import outcome_of, settle
from replay.engine.state import Outcome, Side, State
from replay.engine.triggers import fire

# A match that cannot end is a tie at either limit. An ordinary one has some 20 turns and 150 actions.
TURN_LIMIT = 200
ACTION_LIMIT = 10_000


def play_out(state: State) -> Outcome:
    """Play to the end of the match."""
    while state.phase != "over":
        step(state)
    assert state.outcome
    return state.outcome


def step(state: State) -> None:
    """Play a set-up, a turn's start, one action with all that follows from it, a turn's end, or a Checkup."""
    try:
        play_step(state)
    except Stopped as stop:
        state.outcome = Outcome(stop.winner, (stop.reason,))
    if state.outcome:
        _end_game(state, state.outcome)


def play_step(state: State) -> None:
    """`step`, but a game that is over is left as it stands, with its `outcome`."""
    _STEPS[state.phase](state)


def _set_up(state: State) -> None:
    set_up(state)
    state.phase = "start"


def begin_turn(state: State, seat: int) -> None:
    """Start a player's turn, short of its draw."""
    state.turn += 1
    state.seat, state.phase, state.used = seat, "turn", ()
    state.energy_played = state.supporters_played = state.stadiums_played = state.retreats = state.attacks = 0
    state.stadium_used = state.retreat_failed = state.extra_turn = False
    state.history = tuple([memory for memory in state.history if memory.turn >= state.turn - 2])
    if state.effects:
        state.effects = tuple(
            replace(each, waits_for=None) if each.waits_for == seat else each for each in state.effects
        )
        state.index = None
    if state.record:
        state.record(e.TurnStarted(state.earlier_turns + state.turn, seat))


def _start_turn(state: State) -> None:
    if state.earlier_turns + state.turn >= TURN_LIMIT:
        raise Stopped(None, "turn_limit")
    begin_turn(state, state.seat if state.extra_turn else 1 - state.seat)
    must_draw = state.turn > 1 or state.rules.first_turn_draw
    state.outcome = outcome_of(state, must_draw=must_draw)
    if not state.outcome:
        piles.draw(state, state.sides[state.seat], must_draw, reason="turn")
        settle(state)


def _act(state: State) -> None:
    state.actions += 1
    if state.actions > ACTION_LIMIT:
        raise Stopped(None, "turn_limit")
    action = state.chooser.choose(Ask(state, state.seat, "action", legal_actions(state)))
    assert action
    take_action(state, action)


def take_action(state: State, action: Choice) -> None:
    """Carry out one of `legal_actions`, and settle the table."""
    perform(state, action)
    settle(state, action.move.name if action.move else action.card.name if action.card else "")
    attacker, state.attacker = state.attacker, None
    if attacker and state.phase == "turn":
        again = state.attacks == 1 and attacker is state.sides[state.seat].active
        if not (again and modifiers(state, "attack_twice", attacker) and legal_attacks(state, attacker)):
            state.phase = "end"


def _end_turn(state: State) -> None:
    if "end_of_turn" in at_work(state):
        for pokemon in state.sides[state.seat].team():
            fire(state, "end_of_turn", pokemon)
    if state.effects:
        state.effects = tuple(each for each in state.effects if each.waits_for is not None or not each.ends)
        state.unsettled, state.index = True, None
    settle(state)
    state.phase = "start" if state.extra_turn else "checkup"


def _checkup(state: State) -> None:
    checkup(state)
    settle(state)
    state.phase = "start"


_STEPS: dict[str, Callable[[State], None]] = {
    "setup": _set_up,
    "start": _start_turn,
    "turn": _act,
    "end": _end_turn,
    "checkup": _checkup,
}


def _end_game(state: State, outcome: Outcome) -> None:
    if state.record:
        state.record(e.SuddenDeathStarted() if outcome.play_again else e.MatchEnded(outcome.winner, outcome.reasons))
    if not outcome.play_again:
        state.phase = "over"
        return
    first, second = (Side(side.seat, side.decklist, list(side.decklist)) for side in state.sides)
    state.sides, state.stadium, state.effects, state.history = (first, second), None, (), ()
    state.stadium_half = None
    state.earlier_turns += state.turn
    state.games += 1
    state.phase, state.turn, state.outcome, state.index, state.extra_turn = "setup", 0, None, None, False
