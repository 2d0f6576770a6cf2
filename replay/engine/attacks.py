"""Which attacks a Pokémon can use, and carrying one out."""

from collections.abc import Sequence
from typing import cast

from eventstore import events as e
from replay.engine import damage, piles
from replay.engine.cards import Move, Trigger
from replay.engine.choices import flip
from replay.engine.energy import energy_of, short_of
from replay.engine.modifiers import modifiers
from replay.engine.state import Pokemon, State
from replay.engine.triggers import count_use, go_off, is_stopped, within_limit
from replay.engine.use import Use


def attacks_of(state: State, pokemon: Pokemon) -> Sequence[Move]:
    """A Pokémon's own attacks, those of its Tools, and those that a card lends it."""
    attacks = pokemon.card.attacks
    for card in pokemon.attached:
        if card.attacks and not modifiers(state, "no_tools", pokemon):
            attacks += card.attacks
    if lending := modifiers(state, "lent_attacks", pokemon):
        lent = (attack for modifier, use in lending for card in modifier.lent(use) for attack in card.attacks)
        attacks = tuple(dict.fromkeys((*attacks, *lent)))
    return attacks


def is_stuck(pokemon: Pokemon, *, when_frozen: bool) -> bool:
    """Whether a Special Condition keeps it from attacking, or from retreating."""
    held = pokemon.conditions
    return bool(held) and ("asleep" in held or "paralyzed" in held or (when_frozen and "frozen" in held))


def legal_attacks(state: State, pokemon: Pokemon) -> list[Move]:
    if is_stuck(pokemon, when_frozen=not state.rules.frozen_attack):
        return []
    units, legal = energy_of(state, pokemon), []
    for attack in pokemon.card.attacks if state.attacks else attacks_of(state, pokemon):
        if not short_of(state, pokemon, attack, units) and _may_use(state, pokemon, attack):
            legal.append(attack)
    return legal


def _may_use(state: State, pokemon: Pokemon, attack: Move) -> bool:
    script = attack.script
    exempt = script.exempt if script else ()
    if pokemon is not state.sides[pokemon.seat].active and "from_bench" not in exempt:
        return False
    too_early = state.turn == 1 and not state.rules.first_turn_attack
    if too_early and "first_turn" not in exempt and not modifiers(state, "attack_first_turn", pokemon):
        return False
    if is_forbidden(state, pokemon, attack):
        return False
    return not script or is_allowed(attack_use(state, pokemon, attack), attack)


def is_forbidden(state: State, pokemon: Pokemon, attack: Move) -> bool:
    """Whether a card in play or a lasting effect keeps a Pokémon from using this attack."""
    found = modifiers(state, "no_attack", pokemon)
    return bool(found) and any(not each.names or attack.name in each.names for each, _ in found)


def attack_use(state: State, pokemon: Pokemon, attack: Move) -> Use:
    return Use(state, pokemon.seat, pokemon.seat, pokemon.card, pokemon, attack.name, "attack", attack=attack)


def is_allowed(use: Use, attack: Move) -> bool:
    script = attack.script
    return not script or (script.allowed(use) and (script.limit != "vstar" or within_limit(use, "vstar")))


def attack_with(state: State, pokemon: Pokemon, attack: Move) -> None:
    """Attack, with all that answers it short of Knock Outs."""
    state.attacks += 1
    state.attacker = pokemon
    if state.record:
        state.record(e.AttackUsed(pokemon.seat, pokemon.id, attack.name))
    if is_stopped(state, "attacking", pokemon):
        return
    if "confused" in pokemon.conditions and not flip(state, pokemon.seat, condition="confused"):
        damage.hurt_in_confusion(state, pokemon, attack.name)
        return
    use = attack_use(state, pokemon, attack)
    carry_out(use, attack)
    state.remember("attacked", pokemon, attack.name)
    piles.finish_shuffling(state)
    for trigger, answer in use.afterwards:
        go_off(cast("Trigger", trigger), answer)


def printed_damage(use: Use, attack: Move) -> int:
    for modifier, its in modifiers(use.state, "base_damage", use.pokemon) if use.pokemon else ():
        if attack.name in modifier.names:
            return modifier.size(its)
    return attack.damage


def carry_out(use: Use, attack: Move) -> None:
    """Do an attack's damage and then what its text says, unless the text places the damage itself."""
    script, defender = attack.script, use.state.sides[1 - use.seat].active
    use.attack = attack
    if script and script.limit == "vstar":
        count_use(use, "vstar")
    if attack.damage and defender and not (script and script.hits):
        damage.hit(use, defender, printed_damage(use, attack))
    if script:
        script.run(use)
