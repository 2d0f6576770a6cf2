"""What a player knows from their decklist: which Pokémon are the attackers, and what Energy each will need."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from replay.engine.cards import Card, Move
from replay.engine.cards import Script as AnyScript
from replay.engine.energy import lacking
from replay.scripts import language as words

_TYPICAL_COUNT = 4  # Of whatever an attack's damage is multiplied by.
_COPIED_DAMAGE = 170


class Role(NamedTuple):
    """What a Pokémon is for, counting what it evolves into.

    power: The damage of the line's best attack that the deck's Energy can pay for.
    costs: The Energy that the line has a use for, each with how much that use is worth.
    helps: The line has an Ability.
    """

    power: float
    costs: tuple[tuple[tuple[str, ...], float], ...]
    helps: bool


NO_ROLE = Role(0, (), False)


def parts(script: AnyScript | None) -> Iterator[words.Word]:
    return script.walk() if isinstance(script, words.Script) else iter(())


@cache
def power(attack: Move) -> float:
    """Roughly what an attack does, on no particular table."""
    total = float(attack.damage)
    if attack.printed.endswith(("×", "x")):
        total *= _TYPICAL_COUNT
    elif attack.printed.endswith("+"):
        total += max(attack.damage, 80)
    for word in parts(attack.script):
        if isinstance(word, words.Damage) and word.to.who not in ("self", "my_bench"):
            total += word.amount if isinstance(word.amount, int) else 100
        elif isinstance(word, words.PutCounters | words.Spread):
            total += 10 * word.count if isinstance(word.count, int) else 150
        elif isinstance(word, words.CopyAttack | words.KnockOut):
            total += _COPIED_DAMAGE
    return total


@lru_cache(maxsize=256)
def roles(decklist: tuple[Card, ...]) -> dict[Card, Role]:
    copies = Counter(decklist)
    supply = tuple(unit for card in copies for unit in (card.units or _any_energy(card)) * 5)
    return {card: _role(card, copies, supply) for card in copies if "pokemon" in card.tags}


@lru_cache(maxsize=256)
def bench_copiers(decklist: tuple[Card, ...]) -> list[tuple[Card, words.Pokemons]]:
    """Each Pokémon that copies attacks from its own Bench, with whose it can copy."""
    found = (
        (card, word) for card in dict.fromkeys(decklist) for attack in card.attacks for word in parts(attack.script)
    )
    copying = ((card, word.of) for card, word in found if isinstance(word, words.CopyAttack))
    return [(card, among) for card, among in copying if isinstance(among, words.Pokemons) and among.who == "my_bench"]


def _any_energy(card: Card) -> tuple[str, ...]:
    return (words.EVERY_TYPE,) if card.kind == "special_energy" else ()


def _role(card: Card, copies: Counter[Card], supply: tuple[str, ...]) -> Role:
    line = [card, *(other for other in copies if card.name in (other.evolves_from, other.first_stage))]
    costs = []
    for member in line:
        # A deck plays many copies of what it means to attack with.
        weight = min(0.55 + 0.15 * copies[member], 1) * (1 if member is card else 0.9)
        for attack in member.attacks:
            if not lacking(
                tuple(unit for unit in supply if any(map(unit.__contains__, attack.cost))) + _FILLER, attack.cost
            ):
                costs.append((attack.cost, weight * (power(attack) + 20)))
    best = max((worth for _, worth in costs), default=0)
    for ability in card.powers:
        needs = (word for word in parts(ability.script) if isinstance(word, words.Energy) and word.on == words.SELF)
        costs += [((word.type or "colorless",), 110.0) for word in needs]
    return Role(best, tuple(costs), any(member.abilities for member in line))


_FILLER = ("colorless",) * 5
