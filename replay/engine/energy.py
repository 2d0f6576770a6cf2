"""The Energy that a Pokémon has, and what it can pay for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from replay.engine.cards import Card, Move
from replay.engine.modifiers import at_work, modifiers
from replay.engine.state import Pokemon, State
from replay.engine.use import Use

# A unit of Energy is a string of the types that it can be, so `"fire" in unit` asks whether it can be Fire.
EVERY_TYPE = "grass fire water lightning psychic fighting darkness metal fairy dragon colorless"


def provided(state: State, pokemon: Pokemon, card: Card) -> tuple[str, ...]:
    """The units that one attached card provides."""
    units = card.units
    if card.kind == "special_energy":
        if modifiers(state, "plain_energy", pokemon):
            return ("colorless",)
        if not units and card.script:
            return card.script.provided(Use(state, pokemon.seat, pokemon.seat, card, pokemon, card.name, "energy"))
    elif units and "more_energy" in at_work(state):
        for modifier, use in modifiers(state, "more_energy", pokemon, card=card)[:1]:
            return units * modifier.size(use)
    return units


def energy_of(state: State, pokemon: Pokemon) -> tuple[str, ...]:
    units: tuple[str, ...] = ()
    as_printed = "more_energy" not in (state.index or at_work(state))
    for card in pokemon.attached:
        units += card.units if as_printed and card.kind != "special_energy" else provided(state, pokemon, card)
    return units


@lru_cache(maxsize=16_384)
def lacking(units: tuple[str, ...], cost: tuple[str, ...]) -> int:
    """How many symbols of a cost these units cannot meet. A Colorless symbol takes any unit."""
    typed = [symbol for symbol in cost if symbol != "colorless"]
    return max(len(typed) - _most_met(units, typed), len(cost) - len(units))


def _most_met(units: tuple[str, ...], symbols: Sequence[str]) -> int:
    if not symbols:
        return 0
    fitting = {unit: index for index, unit in enumerate(units) if symbols[0] in unit}
    met = (1 + _most_met(units[:index] + units[index + 1 :], symbols[1:]) for index in fitting.values())
    return max(met, default=0) or _most_met(units, symbols[1:])


def cost_of(state: State, pokemon: Pokemon, attack: Move) -> tuple[tuple[str, ...], int]:
    """An attack's cost as the cards in play have it, and how many of its symbols, of any type, may go unpaid."""
    cost, index = attack.cost, state.index or at_work(state)
    if "cost" not in index and "cost_is" not in index and "any_cost" not in index:
        return cost, 0
    for modifier, use in modifiers(state, "cost_is", pokemon):
        if not modifier.names or attack.name == (use.cause if use.kind == "rule" else modifier.names[0]):
            cost = modifier.names[1:]
            if not cost:
                return (), 0
    changes = modifiers(state, "cost", pokemon)
    change = sum(each.size(use) for each, use in changes if not each.names or attack.name in each.names)
    typed = tuple(symbol for symbol in cost if symbol != "colorless")
    waived = sum(each.size(use) for each, use in modifiers(state, "any_cost", pokemon))
    return typed + ("colorless",) * max(len(cost) - len(typed) + change, 0), waived


def short_of(state: State, pokemon: Pokemon, attack: Move, units: tuple[str, ...]) -> int:
    """How many more units of Energy a Pokémon that has these would need for an attack."""
    cost, waived = cost_of(state, pokemon, attack)
    return max(lacking(units, cost) - waived, 0) if waived else lacking(units, cost)


def retreat_payments(state: State, pokemon: Pokemon, cost: int) -> Sequence[tuple[Card, ...]]:
    """Each way to discard attached cards, one at a time, until a Retreat Cost is met."""
    if not cost:
        return ((),)
    if not pokemon.attached:
        return ()
    held = [(card, units) for card in pokemon.attached if (units := len(provided(state, pokemon, card)))]
    return _payments(tuple(held), cost) if held else ()


@lru_cache(maxsize=4096)
def _payments(held: tuple[tuple[Card, int], ...], cost: int) -> Sequence[tuple[Card, ...]]:
    by_name = sorted(held, key=lambda each: each[0].label)
    ways = dict.fromkeys(way for size in range(1, cost + 1) for way in combinations(by_name, size))
    return [
        tuple(card for card, _ in way)
        for way in ways
        if 0 <= sum(units for _, units in way) - cost < max(units for _, units in way)
    ]
