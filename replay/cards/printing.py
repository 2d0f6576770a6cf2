"""One printing of a card."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from eventstore.values import CardKind, Category, TypeEffect

MoveKind = Literal["attack", "ability"]


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack or an Ability.

    names: By the language codes of logs.
    identity: The English name.
    cost: Energy types, in lower case.
    damage: As printed (`30`, `30+`, `20×`), or "".
    text: Its English text, or "" if it has none or the catalogue lacks it.
    wording: The fingerprint of its text, by which its script is found. "" for an attack that only does its damage.
    """

    names: dict[str, str]
    identity: str
    cost: tuple[str, ...] = ()
    damage: str = ""
    text: str = ""
    wording: str = ""

    def __hash__(self) -> int:
        return hash((self.identity, self.cost, self.damage))


class Printing(Struct, frozen=True, omit_defaults=True, eq=False, gc=False):
    """A card as one set prints it. None means unknown. A catalogue gives one object for each printing.

    id: TCGdex's id, such as `sv06-130`.
    identity: The English name as Live spells it, which is the same for every printing and language.
    names: By the language codes of logs.
    types: A Pokémon's types, or a basic Energy's, in lower case.
    evolves_from: The identity of the previous stage.
    text: A Trainer's or an Energy's English text. The cards that ship with prizelog have none until a sync.
    mark: The regulation mark, or "".
    released: An ISO date, or "" for a set that is newer than we know.
    image: The path of a picture at TCGdex, such as `en/sv/sv06/130`.
    set_code, number: As a decklist gives them.
    wording: The fingerprint of `text`, by which its script is found. A card has it even where the text is lacking.
    tags: Any of `tera`, `ancient` and `future`. Only the cards that ship with prizelog have them.
    """

    id: str
    identity: str
    names: dict[str, str]
    category: Category
    kind: CardKind | None = None
    hp: int | None = None
    types: tuple[str, ...] = ()
    evolves_from: str | None = None
    prizes: int | None = None
    retreat: int | None = None
    weaknesses: tuple[TypeEffect, ...] | None = None
    resistances: tuple[TypeEffect, ...] | None = None
    attacks: tuple[Move, ...] = ()
    abilities: tuple[Move, ...] = ()
    text: str = ""
    mark: str = ""
    released: str = ""
    image: str = ""
    set_code: str = ""
    number: str = ""
    ace_spec: bool = False
    wording: str = ""
    tags: tuple[str, ...] = ()

    def moves(self) -> Iterator[tuple[MoveKind, Move]]:
        for attack in self.attacks:
            yield "attack", attack
        for ability in self.abilities:
            yield "ability", ability

    def texts(self) -> list[str]:
        """What it says that holds while it is in play: its own text, and its Abilities'."""
        return [self.text, *[ability.text for ability in self.abilities]]


Printings = tuple[Printing, ...]


def parts_at_work(printing: Printing) -> tuple[Printing | Move, ...]:
    """What holds while a card is in play: its own text, and its Abilities."""
    return printing, *printing.abilities
