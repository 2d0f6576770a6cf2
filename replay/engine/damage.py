"""Damage from attacks, damage counters and healing."""

from collections.abc import Collection
from typing import Literal

from eventstore import events as e
from eventstore.values import Condition, DamageStage
from replay.engine import team
from replay.engine.cards import Trigger
from replay.engine.modifiers import Topic, at_work, is_shielded, max_hp, modifiers, total, types_of
from replay.engine.state import Harm, Pokemon, State
from replay.engine.triggers import PREVENTED, Moment, go_off, set_off
from replay.engine.use import Use
from replay.rules.damage import Calculation, calculate, printed_against

# What an attack's text can have its damage pass over. `effects` are those on the Pokémon that takes it.
Ignored = Literal["weakness", "resistance", "effects"]


def work_out(
    state: State, attacker: Pokemon, target: Pokemon, base: int, ignoring: Collection[Ignored] = (), attack: str = ""
) -> Calculation:
    """What an attack of this base damage would do to a Pokémon. It changes nothing."""
    opposing = target.seat != attacker.seat
    active = opposing and target is state.sides[target.seat].active
    heeded, index = _heeds_effects(state, attacker, target, ignoring), at_work(state)

    def changes(topic: Topic, pokemon: Pokemon, other: Pokemon) -> list[tuple[int, str]]:
        if topic not in index or not (found := modifiers(state, topic, pokemon, other)):
            return []
        found = [pair for pair in found if (opposing or pair[0].own_too) and attack in (pair[0].names or (attack,))]
        return [(size, use.cause) for each, use in found if (size := each.size(use))]

    on_attacker = changes("deals_to_any", attacker, target)
    weakness = resistance = None
    if active:
        on_attacker += changes("deals", attacker, target)
        on_attacker += changes("dealt", target, attacker) if heeded else ()
        types = types_of(state, attacker)
        weakness = None if "weakness" in ignoring else weakness_of(state, target, types, heeded)
        resistance = None if "resistance" in ignoring else printed_against(types, target.card.resistances)
    on_defender = changes("takes", target, attacker) if heeded else []
    worked = calculate(
        state.rules, base, attacker=on_attacker, weakness=weakness, resistance=resistance, defender=on_defender
    )
    for modifier, use in modifiers(state, "prevent_damage", target, attacker) if heeded and worked.damage else ():
        most = modifier.size(use)  # 1 stands for any amount, which is always a multiple of 10.
        if (opposing or modifier.own_too) and (most == 1 or worked.damage <= most):
            return _prevented(worked, use.cause)
    for modifier, use in modifiers(state, "prevent_big_damage", target, attacker) if heeded and opposing else ():
        if worked.damage >= modifier.size(use):
            return _prevented(worked, use.cause)
    return worked


def weakness_of(state: State, target: Pokemon, types: tuple[str, ...], heeded: bool = True) -> str | None:
    """The amount of its Weakness to an attacker of these types, as `calculate` takes it."""
    if heeded and modifiers(state, "no_weakness", target):
        return None
    amount = printed_against(types, target.card.weaknesses)
    for modifier, _ in modifiers(state, "weakness_is", target):
        amount = "" if modifier.names[0] in types else None
    for modifier, use in modifiers(state, "weakness_times", target) if amount is not None else ():
        amount = f"x{modifier.size(use)}"
    return amount


def _prevented(worked: Calculation, cause: str) -> Calculation:
    return Calculation(0, (*worked.stages, DamageStage("defender", -worked.damage, 0, cause)))


def hit(use: Use, target: Pokemon, base: int, ignoring: Collection[Ignored] = ()) -> int:
    """Do an attack's damage to one Pokémon, and return how much that came to."""
    state, attacker = use.state, use.pokemon
    assert attacker
    worked = work_out(state, attacker, target, base, ignoring, use.cause)
    heeded = _heeds_effects(state, attacker, target, ignoring)
    for trigger, answer in _answers(use, "would_be_damaged", target, worked.damage) if heeded else ():
        if worked.damage and go_off(trigger, answer) and answer.done == PREVENTED:
            worked = _prevented(worked, answer.cause)
    amount = worked.damage
    if state.record:
        state.record(e.DamageDealt(target.seat, target.id, amount, attacker.id, worked.stages, cause=use.cause))
    for modifier, its in modifiers(state, "takes", target, attacker):
        if modifier.used_up and any(stage.label == its.cause for stage in worked.stages):
            team.detach(state, target, (its.card,), "discard", its.cause)
    if not amount:
        return 0
    _hurt(state, target, amount, Harm("attack", attacker.card.name, use.cause))
    state.remember("damaged", target, amount=amount)
    use.afterwards += tuple(_answers(use, "damaged", target, amount))
    if heeded and target.damage >= max_hp(state, target):
        for trigger, answer in _answers(use, "would_be_knocked_out", target, amount):
            go_off(trigger, answer)
    target.felled = target.seat != attacker.seat and target.damage >= max_hp(state, target)
    return amount


def _answers(use: Use, moment: Moment, target: Pokemon, amount: int) -> list[tuple[Trigger, Use]]:
    ready = set_off(use.state, moment, target, use.pokemon, done=amount)
    return [(trigger, answer) for trigger, answer in ready if target.seat != use.owner or trigger.own_too]


def _heeds_effects(state: State, attacker: Pokemon, target: Pokemon, ignoring: Collection[Ignored]) -> bool:
    if "effects" in ignoring:
        return False
    return target is not state.sides[1 - attacker.seat].active or not modifiers(state, "ignores_effects", attacker)


def _hurt(state: State, pokemon: Pokemon, amount: int, harm: Harm) -> None:
    pokemon.damage += amount
    pokemon.harm, state.unsettled = harm, True


def is_spared(use: Use, pokemon: Pokemon, *, counters: bool = False) -> bool:
    """Whether an effect on a Pokémon is prevented, which is then recorded."""
    spared = is_shielded(use, pokemon) or (counters and is_shielded(use, pokemon, "prevent_counters"))
    if spared and use.state.record:
        use.state.record(e.EffectPrevented("effect", pokemon.card.name, cause=use.cause))
    return spared


def put_counters(use: Use, pokemon: Pokemon, count: int) -> int:
    """Put damage counters by a card's effect, and return how many landed."""
    if count <= 0 or is_spared(use, pokemon, counters=True):
        return 0
    _hurt(use.state, pokemon, 10 * count, Harm("counters", use.by, use.cause))
    if use.state.record:
        use.state.record(e.CountersPlaced(pokemon.seat, pokemon.id, count, cause=use.cause))
    return count


def move_counters(use: Use, giver: Pokemon, taker: Pokemon, count: int) -> int:
    """Counters that may not be put where they were meant to go leave their Pokémon all the same."""
    state = use.state
    if is_spared(use, giver):
        return 0
    if is_spared(use, taker, counters=True):
        lift_damage(state, giver, 10 * count, use.cause)
        return 0
    giver.damage -= 10 * count
    _hurt(state, taker, 10 * count, Harm("counters", use.by, use.cause))
    if state.record:
        state.record(e.CountersMoved(giver.seat, giver.id, taker.seat, taker.id, count, cause=use.cause))
    return count


def suffer(state: State, pokemon: Pokemon, counters: int, condition: Condition) -> None:
    """Put the damage counters of a Special Condition."""
    if counters > 0:
        _hurt(state, pokemon, 10 * counters, Harm("condition", "", condition))
        if state.record:
            state.record(e.CountersPlaced(pokemon.seat, pokemon.id, counters, condition))


def hurt_in_confusion(state: State, pokemon: Pokemon, attack: str) -> None:
    rules, card = state.rules, pokemon.card
    if rules.confusion_penalty == "counters":
        suffer(state, pokemon, total(state, "confusion", pokemon) or rules.confusion_damage // 10, "confused")
        return
    weakness, resistance = (printed_against(card.types, each) for each in (card.weaknesses, card.resistances))
    amount, stages, _ = calculate(rules, rules.confusion_damage, weakness=weakness, resistance=resistance)
    _hurt(state, pokemon, amount, Harm("condition", "", "confused"))
    if state.record:
        state.record(e.DamageDealt(pokemon.seat, pokemon.id, amount, pokemon.id, stages, cause=attack))


def heal(state: State, pokemon: Pokemon, amount: int, cause: str) -> int:
    """Heal up to so much damage, and return how much there was to heal."""
    amount = min(amount * (total(state, "healing_times", pokemon) or 1), pokemon.damage)
    if amount <= 0 or modifiers(state, "no_healing", pokemon):
        return 0
    lift_damage(state, pokemon, amount, cause)
    state.remember("healed", pokemon)
    return amount


def lift_damage(state: State, pokemon: Pokemon, amount: int, cause: str) -> None:
    pokemon.damage -= amount
    if state.record:
        state.record(e.Healed(pokemon.seat, pokemon.id, amount, cause=cause))
