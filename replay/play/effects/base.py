"""What every effect has, and the words for whom it reaches and which cards it takes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct

from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.board import Pokemon, Side
from replay.play.game import Game
from replay.rules.errata import EnergyType

if TYPE_CHECKING:
    from replay.play.cards import Card

Event = TypeVar("Event", bound=MatchEvent)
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


class Use(Struct, frozen=True):
    """A card, an Ability or an attack that is being used, or weighed.

    pokemon: The one whose Ability or attack it is.
    in_hand: The card has yet to leave the hand.
    """

    game: Game
    seat: int
    cause: str
    pokemon: Pokemon | None = None
    in_hand: bool = False

    @property
    def side(self) -> Side:
        return self.game.board.sides[self.seat]

    @property
    def by(self) -> str:
        return self.pokemon.name if self.pokemon else self.cause

    def owner(self, target: Target) -> int:
        return 1 - self.seat if target.startswith("opponent") else self.seat

    def reach(self, target: Target) -> list[Pokemon]:
        if target == "self":
            return [self.pokemon] if self.pokemon else []
        side = self.game.board.sides[self.owner(target)]
        if target.endswith("active"):
            return [side.active] if side.active else []
        return side.bench.copy() if target.endswith("bench") else side.in_play

    def settle(self, events: Sequence[Event], *, each: bool = False) -> Sequence[Event]:
        """Record all of these events, or the one that the player chooses, and return those recorded."""
        chosen = events if each or not events else [self.game.ask(self.seat, "effect", events)]
        for event in chosen:
            self.game.record(event)
        return chosen

    def matching(self, faces: Sequence[Face], wanted: Wanted, of_type: EnergyType | None = None) -> list[str]:
        cards = self.game.cards
        return [card.name for card in faces if fits(cards[card.name], wanted, of_type)]


class BaseEffect(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    """One thing that a card can do. Its tag is the value of `do` in a card file.

    topics: What the referee must know that it speaks of.
    is_cost: Without it, the rest of a Trainer card or an Ability cannot be used.
    """

    topics: ClassVar[tuple[str, ...]] = ()
    is_cost: ClassVar[bool] = False

    def possible(self, use: Use) -> bool:
        """Whether it may do anything, by what its player can see."""
        return True

    def run(self, use: Use) -> None:
        raise NotImplementedError

    def text(self) -> str:
        """What it does, as a clause in lower case."""
        raise NotImplementedError


def usable(effects: Sequence[BaseEffect], use: Use) -> bool:
    """A Trainer card or an Ability needs its costs met, and must not be used for nothing."""
    useful = False
    for effect in effects:
        if effect.is_cost:
            if not effect.possible(use):
                return False
        elif not useful:
            useful = effect.possible(use)
    return useful or (bool(effects) and effects[-1].is_cost)


def run_all(effects: Sequence[BaseEffect], use: Use) -> None:
    for effect in effects:
        effect.run(use)


def fits(card: "Card", wanted: Wanted, of_type: EnergyType | None = None) -> bool:
    if of_type and of_type not in card.types:
        return False
    return wanted in ("card", card.kind, card.category) or (wanted == "evolution" and bool(card.evolves_from))


def repeat(times: int, act: Callable[[], object]) -> None:
    """Do something so many times, or until it says that it did nothing."""
    for _ in range(times):
        if not act():
            return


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
