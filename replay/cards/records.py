"""A card as TCGdex records it, and how that becomes a printing despite the records' gaps and slips."""

import re
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from eventstore.values import CardKind, Category, Count, TypeEffect
from replay.cards.names import LANGUAGES, basic_energy_type, plain_identity, plain_text, prize_value, tidy
from replay.cards.printing import Move, Printing
from replay.cards.sets import CardSet

CATEGORIES: dict[str, Category] = {
    "Pokemon": "pokemon", "Pokémon": "pokemon", "Trainer": "trainer", "Energy": "energy",
}  # fmt: skip
_KINDS: dict[str | None, CardKind] = {
    "Basic": "basic", "Baby": "basic", "Stage1": "stage1", "Stage2": "stage2",
    "VMAX": "evolution", "VSTAR": "evolution", "MEGA": "evolution", "BREAK": "evolution", "LEVEL-UP": "evolution",
    "Item": "item", "Tool": "tool", "Supporter": "supporter", "Stadium": "stadium",
    "Rocket's Secret Machine": "secret_machine",
}  # fmt: skip
_SIGNS = str.maketrans({"×": "x", "−": "-", "＋": "+"})

# The ACE SPEC cards of Black & White have no rarity of their own.
_FIRST_ACE_SPECS = {
    "Computer Search", "Crystal Edge", "Crystal Wall", "Dowsing Machine", "G Booster", "G Scope", "Gold Potion",
    "Life Dew", "Master Ball", "Rock Guard", "Scoop Up Cyclone", "Scramble Switch", "Victory Piece",
}  # fmt: skip

# TCGdex gives these as Basic Pokémon. Here is each one's true stage, and what it evolves from.
_MISRECORDED_STAGES = {
    ("me06", "Meowscarada ex"): ("Stage2", "Floragato"),
    ("me06", "Mega Golurk ex"): ("Stage1", "Golett"),
    ("me06", "Talonflame ex"): ("Stage2", "Fletchinder"),
}


class MoveRecord(Struct):
    name: dict[str, str] = {}
    cost: list[str] | None = None
    damage: int | str | None = None
    effect: str | None = None


class TypeRecord(Struct):
    type: str
    value: str | None = None


class Record(Struct, rename="camel"):
    """One line of a card file. Names are keyed by TCGdex's language codes; every other value is English."""

    id: str
    local_id: str | int
    set: str
    name: dict[str, str]
    category: str
    hp: Count | None = None
    types: list[str] | None = None
    stage: str | None = None
    evolve_from: dict[str, str] | None = None
    trainer_type: str | None = None
    energy_type: str | None = None
    retreat: Count | None = None
    regulation_mark: str | None = None
    rarity: str | None = None
    effect: str | None = None
    attacks: list[MoveRecord] | None = None
    abilities: list[MoveRecord] | None = None
    weaknesses: list[TypeRecord] | None = None
    resistances: list[TypeRecord] | None = None

    def __post_init__(self) -> None:
        if self.category not in CATEGORIES:
            raise ValueError(f"the category {self.category!r} is not Pokemon, Trainer or Energy")
        if not _english(self.name):
            raise ValueError("the card has no name")


def to_printing(record: Record, card_set: CardSet) -> Printing:
    category = CATEGORIES[record.category]
    identity = _identity(record)
    if corrected := _MISRECORDED_STAGES.get((record.set, identity)):
        record = replace(record, stage=corrected[0], evolve_from={"en": corrected[1]})
    kind = _kind(record, identity)
    mark = (record.regulation_mark or "").upper()
    mark = mark if re.fullmatch("[A-Z]", mark) else ""
    weaknesses = _weaknesses(record, mark) if category == "pokemon" else None
    # Sets that lack Weakness lack Resistance too; elsewhere a missing Resistance means none.
    resistances = _type_effects(record.resistances) or (None if weaknesses is None else ())
    # Fossils and Dolls are played as Pokémon. On other Trainers and on Energy, HP is a slip.
    has_hp = category == "pokemon" or (category == "trainer" and "as if it were" in (record.effect or ""))
    pictured_in = "en" if "en" in record.name else next(iter(record.name))
    return Printing(
        id=record.id,
        identity=identity,
        names=_by_language(record.name),
        category=category,
        kind=kind,
        hp=record.hp or None if has_hp else None,
        types=_types(record, identity),
        evolves_from=None if kind == "basic" else tidy((record.evolve_from or {}).get("en", "")) or None,
        prizes=_prizes(record, identity, mark),
        retreat=record.retreat if category == "pokemon" else None,
        weaknesses=weaknesses,
        resistances=resistances,
        attacks=_moves(record.attacks),
        abilities=_moves(record.abilities),
        text=plain_text(record.effect or ""),
        mark=mark,
        released=card_set.released,
        image=f"{pictured_in}/{card_set.series}/{record.set}/{record.local_id}",
        set_code=card_set.code,
        number=unquote(str(record.local_id)).lstrip("0") or "0",
        ace_spec="ACE SPEC" in (record.rarity or "") or (card_set.series == "bw" and identity in _FIRST_ACE_SPECS),
    )


def _english(names: dict[str, str]) -> str:
    return tidy(names.get("en") or next(iter(names.values()), ""))


def _by_language(names: dict[str, str]) -> dict[str, str]:
    return {ours: plain_text(names[theirs]) for ours, theirs in LANGUAGES.items() if names.get(theirs)}


def _identity(record: Record) -> str:
    name = _english(record.name)
    if record.energy_type == "Special" and basic_energy_type(name) in ("darkness", "metal"):
        return f"Special {name}"  # These two names were Special Energy before they were basic.
    return re.sub(r" (EX|GX)$", r"-\1", plain_identity(name))


def _kind(record: Record, identity: str) -> CardKind | None:
    if record.category == "Energy":  # Many Special Energy cards are recorded as "Normal".
        return "basic_energy" if basic_energy_type(identity) else "special_energy"
    if record.category == "Trainer":
        return _KINDS.get(record.trainer_type)
    if identity.endswith(" LEGEND"):
        return None
    return "evolution" if record.stage is None and record.evolve_from else _KINDS.get(record.stage)


def _types(record: Record, identity: str) -> tuple[str, ...]:
    if CATEGORIES[record.category] == "pokemon":
        return tuple(name.lower() for name in record.types or ())
    energy = basic_energy_type(identity)
    return (energy,) if energy else ()


def _prizes(record: Record, identity: str, mark: str) -> int | None:
    if CATEGORIES[record.category] == "pokemon":
        return prize_value(identity)
    return 1 if record.hp and mark and re.search("Fossil|Amber", identity) else None


def _weaknesses(record: Record, mark: str) -> tuple[TypeEffect, ...] | None:
    """A missing Weakness is a gap in the data, except on Dragons with a regulation mark, which have none."""
    return _type_effects(record.weaknesses) or (() if mark and record.types == ["Dragon"] else None)


def _type_effects(records: list[TypeRecord] | None) -> tuple[TypeEffect, ...]:
    amounts = ((record.type.lower(), (record.value or "").translate(_SIGNS)) for record in records or ())
    return tuple(TypeEffect(name, amount if re.fullmatch(r"[x+-]\d+", amount) else "") for name, amount in amounts)


def _moves(records: list[MoveRecord] | None) -> tuple[Move, ...]:
    return tuple(
        Move(
            names=_by_language(record.name),
            identity=_english(record.name),
            cost=tuple(symbol.lower() for symbol in record.cost or ()),
            damage=str(record.damage or ""),
            text=plain_text(record.effect or ""),
        )
        for record in records or ()
        if record.name
    )
