"""A ruleset's corrections to the facts of cards."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from eventstore.values import CardFacts, CardKind, MoveFacts, TypeEffect
from replay.cards.names import name_key

EnergyType = Literal[
    "grass", "fire", "water", "lightning", "psychic", "fighting", "darkness", "metal", "fairy", "dragon", "colorless"
]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
WEAKNESS_PATTERN, RESISTANCE_PATTERN = r"x[1-9][0-9]?|\+[0-9]{1,3}", r"-[0-9]{1,3}"
# On a card, an empty amount is the ruleset's.
PrintedWeakness = Annotated[str, Meta(pattern=f"^({WEAKNESS_PATTERN}|)$")]
PrintedResistance = Annotated[str, Meta(pattern=f"^({RESISTANCE_PATTERN}|)$")]
T = TypeVar("T")


class AttackErratum(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cost: tuple[EnergyType, ...] | None = None
    damage: Amount | None = None


class Erratum(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The facts of a card that differ from its print. Weakness and Resistance map a type to an amount."""

    kind: CardKind | None = None
    types: tuple[EnergyType, ...] | None = None
    hp: Annotated[int, Meta(ge=10, le=10_000)] | None = None
    evolves_from: str | None = None
    prizes: Amount | None = None
    retreat: Amount | None = None
    weaknesses: dict[EnergyType, PrintedWeakness] | None = None
    resistances: dict[EnergyType, PrintedResistance] | None = None
    attacks: dict[str, AttackErratum] = {}


def entry_for(facts: CardFacts | MoveFacts, errata: Mapping[str, T]) -> tuple[str, T] | None:
    """The entry that names a card or an attack, in English or as printed, however it is spelled."""
    spellings = (name_key(facts.name), name_key(facts.identity or facts.name))
    return next((entry for entry in errata.items() if name_key(entry[0]) in spellings), None)


def amend(facts: CardFacts, errata: Mapping[str, Erratum]) -> CardFacts:
    entry = entry_for(facts, errata)
    if entry is None:
        return facts
    changes = {fact: value for fact, value in asdict(entry[1]).items() if value is not None}
    for fact in changes.keys() & {"weaknesses", "resistances"}:
        changes[fact] = tuple(TypeEffect(*effect) for effect in changes[fact].items())
    changes["attacks"] = tuple(_amend_attack(attack, entry[1].attacks) for attack in facts.attacks)
    return replace(facts, **changes)


def _amend_attack(attack: MoveFacts, errata: Mapping[str, AttackErratum]) -> MoveFacts:
    entry = entry_for(attack, errata)
    if entry is None:
        return attack
    return replace(attack, **{fact: value for fact, value in asdict(entry[1]).items() if value is not None})
