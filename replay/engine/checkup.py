"""The Pokémon Checkup between turns."""

from collections.abc import Callable

from eventstore import events as e
from eventstore.values import Condition
from replay.engine import team
from replay.engine.choices import flip
from replay.engine.damage import suffer
from replay.engine.modifiers import at_work, total
from replay.engine.state import Pokemon, State
from replay.engine.triggers import go_off, set_off


def checkup(state: State) -> None:
    """Treat the Special Conditions in the rules' order, then carry out the texts that wait for a Checkup."""
    rules, sides = state.rules, (state.sides[state.seat], state.sides[1 - state.seat])
    afflicted = [side.active for side in sides if side.active and side.active.conditions]
    if not afflicted and "checkup" not in at_work(state):
        return
    order = rules.checkup_order if "frozen" in rules.checkup_order else (*rules.checkup_order, "frozen")
    due = [
        (each, name) for name in order for each in afflicted if name in each.conditions and _is_due(state, each, name)
    ]
    waiting = [found for side in sides for pokemon in side.team() for found in set_off(state, "checkup", pokemon)]
    if state.record and (due or any(trigger.possible(use) for trigger, use in waiting)):
        state.record(e.CheckupStarted())
    for pokemon, condition in due:
        _TREATMENTS.get(condition, _recover)(state, pokemon, condition)
    for trigger, use in waiting:
        go_off(trigger, use)


def _is_due(state: State, pokemon: Pokemon, condition: Condition) -> bool:
    if condition == "poisoned":
        return _poison_counters(state, pokemon) > 0
    served = pokemon.seat == state.seat and pokemon.afflicted < state.turn
    return served or state.rules.recovery(condition) != "one_turn"


def _poison_counters(state: State, pokemon: Pokemon) -> int:
    return (pokemon.poison or state.rules.poison_counters) + total(state, "poison", pokemon)


def _poison(state: State, pokemon: Pokemon, condition: Condition) -> None:
    suffer(state, pokemon, _poison_counters(state, pokemon), condition)


def _burn(state: State, pokemon: Pokemon, condition: Condition) -> None:
    counters = state.rules.burn_counters + total(state, "burn", pokemon)
    if state.rules.burn == "cure":
        suffer(state, pokemon, counters, condition)
        _recover(state, pokemon, condition)
    elif not flip(state, pokemon.seat, condition=condition):
        suffer(state, pokemon, counters, condition)


def _recover(state: State, pokemon: Pokemon, condition: Condition) -> None:
    if state.rules.recovery(condition) == "one_turn" or flip(state, pokemon.seat, condition=condition):
        team.cure(state, pokemon, (condition,))


_TREATMENTS: dict[str, Callable[[State, Pokemon, Condition], None]] = {"poisoned": _poison, "burned": _burn}
