"""Damage."""

from eventstore import events as e
from replay.rules.damage_audit import audit
from replay.rules.table import Table
from replay.rules.verdict import Verdict, rule

_AMOUNTS = "type_amounts cards"


@rule("damage-base", e.DamageDealt, parameters="cards", guide="J2 J3")
def damage_base(table: Table, event: e.DamageDealt) -> Verdict:
    """The base damage is the attack's number, changed by its own text and by nothing else."""
    return audit(table, event).get("base")


@rule("damage-effects", e.DamageDealt, guide="J6 J7 J12 J13 J14")
def damage_effects(table: Table, event: e.DamageDealt) -> Verdict:
    """Only the effects of cards change it further, and what remains after the last stage is the damage done."""
    return audit(table, event).get("effects")


@rule("damage-weakness", e.DamageDealt, parameters=f"weakness {_AMOUNTS}", guide="I42 J8 J9")
def damage_weakness(table: Table, event: e.DamageDealt) -> Verdict:
    """Weakness to the attacker's type raises the damage to an Active Pokémon, by the card's amount or the ruleset's."""
    return audit(table, event).get("weakness")


@rule("damage-resistance", e.DamageDealt, parameters=f"resistance {_AMOUNTS}", guide="I43 J10 J11")
def damage_resistance(table: Table, event: e.DamageDealt) -> Verdict:
    """Resistance to the attacker's type lowers an Active Pokémon's damage, by the card's amount or the ruleset's."""
    return audit(table, event).get("resistance")


@rule("damage-order", e.DamageDealt, parameters="damage_order", guide="J1 J15")
def damage_order(table: Table, event: e.DamageDealt) -> Verdict:
    """The five stages are applied in the ruleset's order."""
    return audit(table, event).get("order")


@rule("damage-stop", e.DamageDealt, parameters="damage_stops", guide="J4 J5 J16")
def damage_stop(table: Table, event: e.DamageDealt) -> Verdict:
    """A total of 0 or less ends the calculation at each of the ruleset's stops, and nowhere else."""
    return audit(table, event).get("stop")
