"""An upper bound on a turn's Prize cards, which lets the search skip most lines.

It may be too high, and must never be too low. The tests and `benchmarks/soak_solver.py` hold it against played turns.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from math import inf
from typing import NamedTuple

from replay.engine.cards import Move
from replay.engine.modifiers import at_work
from replay.engine.state import Pokemon
from replay.rules.damage import amount_in_force, printed_against
from replay.scripts.language import CopyAttack, Script
from replay.solver.arsenal import Arsenal
from replay.solver.attackers import Attack, attacks_among
from replay.solver.measuring import measure
from replay.solver.powers import NO_POWER, Harm, Means, Power
from replay.solver.ranges import span, times
from replay.solver.reading import attack_power, measured_attack_power

_UNWEIGHED = ("types", "weakness_times", "more_energy")  # These modifiers are rare.
_SWITCHING_OFF = ("no_tools", "no_abilities", "plain_energy")


class Ceiling(NamedTuple):
    prizes: float
    wins: bool


NO_CEILING = Ceiling(inf, True)


def ceiling(arsenal: Arsenal, attack: Attack | None) -> Ceiling:
    """For the rest of the turn, if it has this attack or none."""
    state, power = arsenal.state, _power(arsenal, attack.pokemon, attack.move) if attack else NO_POWER
    if "anything" in arsenal.means or "anything" in power.means or power.passives:
        return NO_CEILING
    if "devolves" in arsenal.means:  # The attack would then meet another card, with another Weakness.
        return NO_CEILING
    if state.rules.deck_out == "empty" or state.games > 1 or not arsenal.passives.keys().isdisjoint(_UNWEIGHED):
        return NO_CEILING
    targets = state.sides[1 - state.seat].team()
    fallen = _may_fall(arsenal, attack, power, targets)
    worth = [each.card.prizes + arsenal.more_prizes + power.more_prizes for each in targets]
    prizes, clears = 0.0, False
    for places in fallen:
        prizes, clears = max(prizes, sum([worth[place] for place in places])), clears or len(places) == len(targets)
    if attack and prizes and arsenal.bearing_on("attack_twice", attack.pokemon, attack.card):
        return NO_CEILING
    return Ceiling(prizes, clears or prizes >= len(arsenal.side.prizes))


def _power(arsenal: Arsenal, pokemon: Pokemon | None, attack: Move, copied: tuple[Move, ...] = ()) -> Power:
    power = attack_power(attack, arsenal.heads)
    changes_what_it_counts = power.draws or "switch" in power.means or any(each.to for each in power.sources)
    if (inf in power.harm or power.harm.outright) and not changes_what_it_counts:
        power = measured_attack_power(attack, arsenal.heads, partial(measure, arsenal, pokemon))
    if "copies" not in power.means or not isinstance(attack.script, Script):
        return power
    others = NO_POWER
    for word in attack.script.walk():
        for other in attacks_among(arsenal, word.of) if isinstance(word, CopyAttack) else ():
            if other is not attack and other not in copied:
                others = others.plus(_power(arsenal, pokemon, other, (*copied, attack)), either=True)
    return power.plus(others)


def _may_fall(arsenal: Arsenal, attack: Attack | None, power: Power, targets: list[Pokemon]) -> Iterable[Sequence[int]]:
    """Sets of opposing Pokémon, by their places, that may all be Knocked Out."""
    twice = attack is not None and bool(arsenal.bearing_on("attack_twice", attack.pokemon, attack.card))
    before, means = arsenal.harm, arsenal.means | power.means
    harm = before.plus(power.harm).plus(power.harm) if twice else before.plus(power.harm)
    front = harm.front + _at_checkup(arsenal, means, targets[0])
    if not (any(harm) or front or "hp" in arsenal.passives or "devolves" in means):
        return
    left = [_hp_left(arsenal, each, means) for each in targets]
    # Another is in the Active Spot after a gust, or once the first has fallen.
    is_replaced = "gust" in means or before.outright or left[0] <= before.front + before.free + before.each
    left = [hp - harm.each for hp in left]
    if attack and any(power.harm[3:]):  # Damage to the Bench can be raised too.
        left = [
            hp - _bonus(arsenal, attack, each, ("deals_to_any",), ("takes",))
            for hp, each in zip(left, targets, strict=True)
        ]
    for at, target in enumerate(targets if is_replaced else targets[:1]):
        hit = _hit(arsenal, attack, target, harm) if attack and harm.hits else 0
        # Where two Pokémon may each be hurt in the Active Spot, that damage can go to any.
        loose = hit + front if "gust" in power.means else front if is_replaced else 0
        blow = 0 if "gust" in power.means else hit if is_replaced else hit + front
        free = harm.free + loose + harm.bench * ("gust" in power.means)
        needs, pool = left.copy(), harm.free + harm.bench + loose
        needs[at] = 0 if blow >= left[at] else left[at] - blow
        if harm.outright or min(needs) <= pool:
            yield from _affordable([max(need, 0) for need in needs], at, free, pool, harm.outright)


def _affordable(needs: list[float], active: int, free: float, pool: float, outright: float) -> Iterable[Sequence[int]]:
    """Of the `pool` of damage, only `free` can go to the Active Pokémon."""
    needs = [inf if need > (free if place == active else pool) else need for place, need in enumerate(needs)]
    places = [place for place, need in enumerate(needs) if outright or need != inf]
    for size in range(1, len(places) + 1):
        for fallen in combinations(places, size):
            costs = sorted([needs[place] for place in fallen])[: int(max(size - outright, 0))]
            if inf not in costs and sum(costs) <= pool:
                yield fallen


def _hp_left(arsenal: Arsenal, target: Pokemon, means: set[Means]) -> float:
    if "devolves" in means and target.under:
        lowest = min(card.hp - arsenal.lowering("hp", target, card, own=False) for card in (target.card, *target.under))
        return lowest - target.damage
    if "hp" not in arsenal.passives:
        return target.hp - target.damage
    hp = target.card.hp - arsenal.lowering("hp", target, target.card, own=False)
    if "strips" not in means and arsenal.passives.keys().isdisjoint(_SWITCHING_OFF):
        for modifier, use in at_work(arsenal.state).get("hp", ()):
            stays = use.pokemon is target and modifier.on.who == "self" and not modifier.when
            hp += max(span(modifier.amount)[0], 0) if stays and modifier.reaches(use, target, None, None) else 0
    return min(hp, target.hp) - target.damage


def _at_checkup(arsenal: Arsenal, means: set[Means], active: Pokemon) -> float:
    rules, counters = arsenal.state.rules, 0.0
    if "poisoned" in active.conditions or "poisons" in means:
        counters += max(active.poison, rules.poison_counters) + arsenal.all_raising("poison")
    if "burned" in active.conditions or "burns" in means:
        counters += rules.burn_counters + arsenal.all_raising("burn")
    return 10 * counters


def _bonus(arsenal: Arsenal, attack: Attack, target: Pokemon, dealt: Sequence[str], taken: Sequence[str]) -> float:
    more = 0.0
    for topic in arsenal.passives:
        if topic in dealt:
            more += arsenal.raising(topic, attack.pokemon, attack.card, target.card)
        elif topic in taken:
            more += arsenal.raising(topic, target, target.card, attack.card, own=False)
    return more


def _hit(arsenal: Arsenal, attack: Attack, target: Pokemon, harm: Harm) -> float:
    damage = harm.hit + _bonus(arsenal, attack, target, ("deals", "deals_to_any", "base_damage"), ("dealt", "takes"))
    types = attack.card.types
    weakness = printed_against(types, target.card.weaknesses)
    changes = (
        arsenal.bearing_on("weakness_is", target, target.card, own=False) if "weakness_is" in arsenal.passives else ()
    )
    if any(each.names[0] in types for each in changes):
        weakness = weakness or ""
    if weakness is not None:
        amount = amount_in_force(arsenal.state.rules, "weakness", weakness)
        damage = damage * int(amount[1:]) if amount[0] == "x" else damage + int(amount)
    return times(damage, harm.hits)
