"""A ruleset's corrections to cards: to their facts, and to their scripts, which `replay.scripts.errata` reads."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, TypeVar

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


class ScriptErratum(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The keys of a script that differ from the card's own, as `cards show` prints them."""

    script: tuple[str, ...] | str | None = None
    when: str | None = None
    limit: str | None = None
    exempt: tuple[str, ...] | None = None


SCRIPT_KEYS = ScriptErratum.__struct_fields__


class AttackErratum(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    cost: tuple[EnergyType, ...] | None = None
    damage: Amount | None = None
    script: tuple[str, ...] | str | None = None
    when: str | None = None
    limit: str | None = None
    exempt: tuple[str, ...] | None = None

    def of_script(self) -> ScriptErratum | None:
        erratum = ScriptErratum(self.script, self.when, self.limit, self.exempt)
        return None if erratum == ScriptErratum() else erratum


class Erratum(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What differs from a card's print. Weakness and Resistance map a type to an amount.

    text: The script of a Trainer or an Energy card.
    """

    kind: CardKind | None = None
    types: tuple[EnergyType, ...] | None = None
    hp: Annotated[int, Meta(ge=10, le=10_000)] | None = None
    evolves_from: str | None = None
    prizes: Amount | None = None
    retreat: Amount | None = None
    weaknesses: dict[EnergyType, PrintedWeakness] | None = None
    resistances: dict[EnergyType, PrintedResistance] | None = None
    attacks: dict[str, AttackErratum] = {}
    abilities: dict[str, ScriptErratum] = {}
    text: ScriptErratum | None = None

    def of_scripts(self) -> "Erratum | None":
        """The part that changes scripts, if any does."""
        attacks = {
            name: replace(each, cost=None, damage=None) for name, each in self.attacks.items() if each.of_script()
        }
        erratum = Erratum(attacks=attacks, abilities=self.abilities, text=self.text)
        return None if erratum == Erratum() else erratum

    def with_scripts_of(self, other: "Erratum") -> "Erratum":
        attacks = {name: AttackErratum(each.cost, each.damage) for name, each in self.attacks.items()}
        for name, each in other.attacks.items():
            name = entry[0] if (entry := entry_for(MoveFacts(name), attacks)) else name
            own = attacks.get(name, AttackErratum())
            attacks[name] = replace(each, cost=own.cost, damage=own.damage)
        return replace(self, attacks=attacks, abilities=other.abilities, text=other.text)


class ErratumKey(NamedTuple):
    """The parts of a key such as `cards.Mr. Mime.attacks.Pound.damage`. `table` is empty for a fact of the card."""

    card: str
    table: str
    move: str
    field: str

    @classmethod
    def of(cls, key: str) -> "ErratumKey":
        path, _, field = key.removeprefix("cards.").rpartition(".")
        for table in ("attacks", "abilities"):
            card, found, move = path.partition(f".{table}.")
            if found:
                return cls(card, table, move, field)
        return cls(path.removesuffix(".text"), "text" * (field in SCRIPT_KEYS), "", field)

    @property
    def is_script(self) -> bool:
        return self.field in SCRIPT_KEYS

    def moves_of(self, card: CardFacts) -> tuple[MoveFacts, ...]:
        """The card's attacks or its Abilities, whichever kind the key names."""
        return card.abilities if self.table == "abilities" else card.attacks

    def names_a_move_of(self, card: CardFacts) -> bool:
        return any(entry_for(move, {self.move: None}) for move in self.moves_of(card))


def entry_for(facts: CardFacts | MoveFacts, errata: Mapping[str, T]) -> tuple[str, T] | None:
    """The entry that names a card or an attack, in English or as printed, however it is spelled."""
    spellings = (name_key(facts.name), name_key(facts.identity or facts.name))
    return next((entry for entry in errata.items() if name_key(entry[0]) in spellings), None)


def amend(facts: CardFacts, errata: Mapping[str, Erratum]) -> CardFacts:
    entry = entry_for(facts, errata)
    if entry is None:
        return facts
    changes = {fact: value for fact, value in asdict(entry[1]).items() if value is not None}
    del changes["abilities"]
    changes.pop("text", None)
    for fact in changes.keys() & {"weaknesses", "resistances"}:
        changes[fact] = tuple(TypeEffect(*effect) for effect in changes[fact].items())
    changes["attacks"] = tuple(_amend_attack(attack, entry[1].attacks) for attack in facts.attacks)
    return replace(facts, **changes)


def _amend_attack(attack: MoveFacts, errata: Mapping[str, AttackErratum]) -> MoveFacts:
    entry = entry_for(attack, errata)
    if entry is None:
        return attack
    facts = {"cost": entry[1].cost, "damage": entry[1].damage}
    return replace(attack, **{fact: value for fact, value in facts.items() if value is not None})
