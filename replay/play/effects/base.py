"""What every effect has, and the words for whom it reaches and which cards it takes."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from replay.released.effects import Use
from replay.rules.errata import EnergyType

Several = Annotated[int, Meta(ge=1, le=60)]
Damage = Annotated[int, Meta(ge=0, le=1000, multiple_of=10)]
Change = Annotated[int, Meta(ge=-1000, le=1000, multiple_of=10)]
Target = Literal[
    "self", "your_active", "your_bench", "your_pokemon", "opponent_active", "opponent_bench", "opponent_pokemon"
]
Wanted = Literal["card", "pokemon", "basic", "evolution", "trainer", "supporter", "item", "tool", "basic_energy"]

_TARGETS: dict[Target, str] = {
    "self": "this Pokémon",
    "your_active": "your Active Pokémon",
    "your_bench": "{} of your Benched Pokémon",
    "your_pokemon": "{} of your Pokémon",
    "opponent_active": "your opponent's Active Pokémon",
    "opponent_bench": "{} of your opponent's Benched Pokémon",
    "opponent_pokemon": "{} of your opponent's Pokémon",
}
_WANTED = {"card": "card", "basic": "Basic Pokémon", "pokemon": "Pokémon", "basic_energy": "Basic Energy card"}


class BaseEffect(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    """One thing that a card can do. Its tag is the value of `do` in a card file.

    topics: What the referee must know that it speaks of.
    is_cost: Without it, the rest of a Trainer card or an Ability cannot be used.
    """

    topics: ClassVar[tuple[str, ...]] = ()
    is_cost: ClassVar[bool] = False

    def possible(self, use: Use) -> bool:
        """Whether it may do anything, by what its player can see."""
        return use.game.weigh(self, use)

    def run(self, use: Use) -> None:
        """Carry it out. The engine calls this and `possible` only for a program's own subclass of an effect."""
        use.game.carry_out(self, use)

    def text(self) -> str:
        """What it does, as a clause in lower case."""
        raise NotImplementedError


def whom(target: Target, each: bool = False) -> str:
    return _TARGETS[target].format("each" if each else 1)


def more_or_less(amount: int) -> str:
    return f"{abs(amount)} {'less' if amount < 0 else 'more'}"


def some(count: int, noun: str) -> str:
    if count == 1:
        return f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"
    return f"{count} {noun}{'' if noun.endswith(('Pokémon', 'Energy')) else 's'}"


def up_to(count: int, wanted: Wanted, of_type: EnergyType | None = None) -> str:
    noun = _WANTED.get(wanted, f"{wanted.title()} card")
    if of_type:
        noun = f"Basic {of_type.title()} {noun[6:]}" if noun.startswith("Basic ") else f"{of_type.title()} {noun}"
    return "up to " * (count > 1) + some(count, noun)
