"""Attacks."""

from eventstore import events as e
from replay.rules import demands
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict, rule


@rule("attack-from-active", e.AttackUsed, guide="I1 I39")
def attack_from_active(table: Table, event: e.AttackUsed) -> Verdict:
    """Only the Active Pokémon attacks."""
    side = table.board.sides[event.seat]
    pokemon = side.find(event.pokemon)
    if not pokemon or pokemon is side.active:
        return KEPT
    if (
        event.inferred
        or table.game.board_in_doubt
        or "from_bench" in table.cards.attack(pokemon.name, event.name).topics
    ):
        return NOT_CHECKED
    return Breach(f"{table.title(event.seat, pokemon)} used {event.name} from the Bench.")


@rule("attack-cost", e.AttackUsed, parameters="cards", guide="I9 I10 I11 I12 I40")
def attack_cost(table: Table, event: e.AttackUsed) -> Verdict:
    """An attack needs its Energy attached. A typed symbol needs that type, and a Colorless one takes any."""
    if not (pokemon := table.board.sides[event.seat].find(event.pokemon)):
        return None
    attack = table.cards.attack(pokemon.name, event.name)
    if attack.cost is None:
        return NOT_CHECKED
    units, unknown = demands.energy_in(table, pokemon.attached)
    if demands.pays(units, attack.cost):
        return KEPT
    if unknown or table.unsure(pokemon) or "attack_cost" in attack.topics:
        return NOT_CHECKED
    if any("attack_cost" in topics or "provides_energy" in topics for topics in table.at_work(event.seat)):
        return NOT_CHECKED
    has, needs = (", ".join(symbols).title() or "no Energy" for symbols in (units, attack.cost))
    message = f"{table.title(event.seat, pokemon)} used {event.name}, which needs {needs}, with {has} attached."
    return Breach(message, parameters=table.errata(pokemon.name, "cost", event.name))


@rule("attack-condition", e.AttackUsed, parameters="frozen_attack", guide="I45")
def attack_condition(table: Table, event: e.AttackUsed) -> Verdict:
    """An Asleep or Paralyzed Pokémon does not attack unless a card allows it, nor does a Frozen one by default."""
    verdict = unhindered(table, event.seat, event.pokemon, "attacked", "frozen_attack")
    if verdict is KEPT or not (pokemon := table.board.sides[event.seat].find(event.pokemon)):
        return verdict
    lifted = event.inferred or "despite_condition" in table.cards.attack(pokemon.name, event.name).topics
    return NOT_CHECKED if lifted else verdict


def unhindered(table: Table, seat: int, pokemon_id: int, did: str, frozen_key: str) -> Verdict:
    """Whether a Pokémon is free of the Special Conditions that keep it from attacking or retreating."""
    pokemon = table.board.sides[seat].find(pokemon_id)
    if not pokemon or not pokemon.conditions:
        return KEPT
    barring = ("asleep", "paralyzed") if getattr(table.ruleset, frozen_key) else ("asleep", "paralyzed", "frozen")
    condition = next((condition for condition in pokemon.conditions if condition in barring), None)
    if condition is None:
        return KEPT
    if table.game.board_in_doubt or table.speaks("despite_condition", seat):
        return NOT_CHECKED
    message = f"{table.title(seat, pokemon)} {did} while {condition.title()}."
    return Breach(message, parameters=None if condition == "frozen" else ())


@rule("attack-target", e.DamageDealt, guide="I39")
def attack_target(table: Table, event: e.DamageDealt) -> Verdict:
    """An attack damages the opposing Active Pokémon, and others only where its text says so."""
    side, turn = table.board.sides[event.seat], table.turn
    if turn.confusion == "tails" or not (pokemon := side.find(event.pokemon)):
        return None
    if pokemon is side.active and event.seat != turn.seat:
        return KEPT
    if (
        not turn.attack
        or "other_targets" in turn.attack.topics
        or table.game.board_in_doubt
        or table.speaks("other_targets")
    ):
        return NOT_CHECKED
    return Breach(f"{turn.attack.name} damaged {table.title(event.seat, pokemon)}, not the opposing Active Pokémon.")
