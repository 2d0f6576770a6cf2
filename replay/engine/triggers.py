"""Triggers: the texts in play that react to something, such as a Knock Out. Also limits on a text's uses."""

from collections.abc import Sequence
from typing import Literal, cast

from eventstore import events as e
from replay.engine import piles
from replay.engine.cards import Card, Limit, Trigger
from replay.engine.choices import Choice, ask
from replay.engine.modifiers import at_work, passives_on
from replay.engine.state import Pokemon, State
from replay.engine.use import Use

# `replay.scripts.language.meanings` says what each means.
Moment = Literal[
    "played", "benched", "evolved", "energy_attached", "this_attached", "this_discarded", "became_active",
    "left_active", "attacking", "would_be_damaged", "damaged", "would_be_knocked_out", "knocked_out", "felled",
    "end_of_turn", "checkup", "retreating", "playing", "milled", "taken_as_prize", "benched_from_hand",
]  # fmt: skip

VSTAR = "VSTAR"
PREVENTED = -1  # What a trigger leaves in `Use.done` to stop what set it off.


def set_off(
    state: State,
    moment: Moment,
    pokemon: Pokemon,
    other: Pokemon | None = None,
    card: Card | None = None,
    done: int = 0,
) -> Sequence[tuple[Trigger, Use]]:
    """The triggers that answer something that happens to a Pokémon, each ready to `go_off`."""
    found = passives_on(state, moment, pokemon, other, card)
    if not found:
        return ()
    ready = []
    for trigger, standing in found:
        use = standing.copy()
        use.it, use.done = (pokemon,), done
        if use.kind == "stadium":  # It speaks to the player concerned, whoever played it.
            use.seat = use.owner = pokemon.seat
        ready.append((trigger, use))
    return ready


def fire(
    state: State,
    moment: Moment,
    pokemon: Pokemon,
    other: Pokemon | None = None,
    card: Card | None = None,
    done: int = 0,
) -> Sequence[Use]:
    """Carry out the triggers of a moment, and return their uses."""
    ready = set_off(state, moment, pokemon, other, card, done)
    return [use for trigger, use in ready if go_off(trigger, use)] if ready else ()


def answer_from_pile(state: State, seat: int, card: Card, moment: Moment) -> None:
    """Carry out what a card that is not in play does at a moment of its own."""
    for passive, cause, kind in card.passives:
        if passive.topic == moment:
            go_off(cast("Trigger", passive), Use(state, seat, seat, card, None, cause, kind))


def is_stopped(state: State, moment: Moment, pokemon: Pokemon | None, card: Card | None = None) -> bool:
    """Carry out the triggers of something that is about to be done, and say whether one prevents it."""
    if pokemon is None or moment not in at_work(state):
        return False
    return any(use.done == PREVENTED for use in fire(state, moment, pokemon, card=card))


def go_off(trigger: Trigger, use: Use) -> bool:
    """Carry out a trigger unless it can do nothing or its player declines, and say whether it went off."""
    state = use.state
    if not within_limit(use, trigger.limit) or not trigger.possible(use):
        return False
    if trigger.may and not ask(state, use.seat, "effect", [Choice("yes", action=trigger), None], use):
        return False
    if state.record:
        chosen = trigger.may and use.seat == state.seat and state.phase == "turn" and not state.attacks
        if chosen and use.kind == "ability" and use.pokemon:
            state.record(e.AbilityUsed(use.seat, use.pokemon.id, use.cause))
        else:
            state.record(e.CardActivated(use.cause))
    count_use(use, trigger.limit)
    trigger.run(use)
    piles.finish_shuffling(state)
    return True


def within_limit(use: Use, limit: Limit) -> bool:
    if limit == "turn":
        return (use.pokemon.id if use.pokemon else 0, use.cause) not in use.state.used
    if limit == "name":
        return (-use.seat, use.cause) not in use.state.used
    return limit == "none" or (VSTAR if limit == "vstar" else use.cause) not in use.side.spent


def count_use(use: Use, limit: Limit) -> None:
    state = use.state
    if limit == "turn":
        state.used += ((use.pokemon.id if use.pokemon else 0, use.cause),)
    elif limit == "name":
        state.used += ((-use.seat, use.cause),)
    elif limit != "none":
        use.side.spent += (VSTAR if limit == "vstar" else use.cause,)
        if limit == "vstar" and state.record:
            state.record(e.PowerSpent(use.seat, VSTAR, cause=use.cause))
