"""The values that events are made of."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Change = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]

Zone = Literal["hand", "deck", "prizes", "discard", "lost_zone"]
Spot = Literal["active", "bench"]
Condition = Literal["asleep", "burned", "confused", "frozen", "paralyzed", "poisoned"]
CoinFace = Literal["heads", "tails"]
Seen = Literal["both", "owner", "opponent", "nobody"]
Stage = Literal["base", "attacker", "weakness", "resistance", "defender"]
Source = Literal["live", "simulated", "scoresheet", "recorded"]
Ending = Literal["prizes", "no_pokemon", "deck_out", "concession", "timeout", "turn_limit", "other"]
Category = Literal["pokemon", "trainer", "energy"]
CardKind = Literal[
    "basic", "stage1", "stage2", "evolution",
    "item", "tool", "supporter", "stadium", "secret_machine",
    "basic_energy", "special_energy",
]  # fmt: skip


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are not stored, so a field can be added without changing old matches or their ids."""


class Face(Value, frozen=True):
    """The face of one card, and who saw it at this step.

    name: The card's name, as the match's source prints it.
    seen: Who saw it, counted from the card's owner.
    hindsight: The source names this card only at a later line.
    printing: The source's id for the printing, if it gives one.
    """

    name: str
    seen: Seen = "both"
    hindsight: bool = False
    printing: str = ""


class DamageStage(Value, frozen=True):
    """One line of a damage calculation.

    change: What this line adds; the base damage counts from 0.
    total: The damage after this line.
    label: The card or effect behind it. For Weakness and Resistance, the type or the printed amount.
    """

    stage: Stage
    change: Change
    total: Change
    label: str = ""


class Doubt(Value, frozen=True):
    """Another reading that the source allows of one Pokémon. If it cannot be spelled out, it repeats the board's."""

    pokemon: Count
    name: str
    damage: Count = 0
    under: tuple[str, ...] = ()
    attached: tuple[str, ...] = ()


class TypeEffect(Value, frozen=True):
    """A Weakness or a Resistance.

    amount: As printed: `x2`, `+20` or `-30`. Empty if the card leaves it to the ruleset.
    """

    type: str
    amount: str = ""


class MoveFacts(Value, frozen=True):
    """What is known of an attack or an Ability.

    name: As the match's source prints it.
    identity: The English name, if it differs.
    cost: An attack's Energy symbols, such as `fire` and `colorless`.
    damage: The printed number, for an attack whose text does not change it.
    topics: The parts of the game that its text speaks of.
    """

    name: str
    identity: str = ""
    cost: tuple[str, ...] | None = None
    damage: Count | None = None
    topics: tuple[str, ...] = ()


class CardFacts(Value, frozen=True):
    """What is known of the cards of one name. A fact is null if it is unknown, or if the likely printings disagree.

    name: As the match's source prints it.
    identity: The English name, if it differs. It is the same in every language.
    types: A Pokémon's types, or the Energy that an Energy card provides, in lower case.
    evolves_from: The identity of the previous stage.
    prizes: The Prize cards that it gives up when Knocked Out.
    topics: The parts of the game that the card's own text or its Abilities speak of, on any likely printing.
    image: The path of a picture at the catalogue's service.
    mixed: Its likely printings agree on neither type nor HP. Any other Pokémon that lacks both may be a new one.
    newer: The match shows that this Pokémon is a printing that the catalogue lacks, so its HP on a board is a guess.
    """

    name: str
    identity: str = ""
    category: Category | None = None
    kind: CardKind | None = None
    types: tuple[str, ...] | None = None
    hp: Count | None = None
    evolves_from: str | None = None
    prizes: Count | None = None
    retreat: Count | None = None
    weaknesses: tuple[TypeEffect, ...] | None = None
    resistances: tuple[TypeEffect, ...] | None = None
    attacks: tuple[MoveFacts, ...] = ()
    abilities: tuple[MoveFacts, ...] = ()
    topics: tuple[str, ...] = ()
    image: str = ""
    mixed: bool = False
    newer: bool = False


class DeckEntry(Value, frozen=True):
    """One line of a decklist.

    set_code: The decklist code of the set, such as `TWM`.
    printing: The id that Pokémon TCG Live gives the printing, such as `sv6_130`.
    """

    count: Count
    name: str
    set_code: str = ""
    number: str = ""
    printing: str = ""
