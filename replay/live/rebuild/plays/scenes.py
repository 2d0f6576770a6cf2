"""A scene is a top-level line with its sub-lines. A play is an action's scene and all that follow from it."""

from msgspec import Struct

from eventstore.values import Face, Zone
from replay.live.statements import Statement

HARM = frozenset(("attacked", "counters_placed", "counters_moved", "damaged", "condition_damage"))


class Scene(Struct, eq=False):
    """A top-level line with its sub-lines, and what other lines add to it.

    cards: The cards that left with a Knock Out, or the Prize cards that were taken.
    hidden: How many more cards left with a Knock Out, unnamed.
    target, attached_to: Where a Knocked Out Pokémon went, and where the cards on it did.
    saved: The cards that an effect took off it after its Knock Out line, and which that line may list all the same.
    replacement: The Pokémon that a retreat brought up.
    inferred: The log does not print the head.
    """

    head: Statement
    subs: list[Statement] = []
    cards: tuple[Face, ...] = ()
    hidden: int = 0
    target: Zone = "discard"
    attached_to: Zone = "discard"
    saved: tuple[Face, ...] = ()
    replacement: Face | None = None
    inferred: bool = False

    @property
    def lines(self) -> list[Statement]:
        return [self.head, *self.subs]

    def hold(self, line: Statement) -> None:
        self.cards += line.cards
        self.hidden += line.count - len(line.cards)


Play = list[Scene]


def name_in(line: Statement) -> str:
    """The Pokémon that a line is about."""
    return line.pokemon.name if line.pokemon else ""


def user_in(line: Statement) -> str:
    """The Pokémon that acts in a line, or that gives way to the other."""
    return line.from_pokemon.name if line.from_pokemon else ""
