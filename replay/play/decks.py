"""A deck that the engine can play."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import CardKind, Category, DeckEntry
from replay.cards import DeckCard, problems
from replay.cards.deck_rules import COPIES_MAX
from replay.play.cards import Card, Name, Part


class Deck(Part, frozen=True):
    """So many copies of each card, by name.

    fit: Under a ruleset with another deck size, it is scaled rather than refused.
    own_cards: The cards that it brings, beside or in place of the built-in ones.
    """

    name: Name
    cards: dict[str, Annotated[int, Meta(ge=1, le=1000)]]
    description: str = ""
    fit: bool = False
    own_cards: tuple[Card, ...] = ()

    @property
    def entries(self) -> tuple[DeckEntry, ...]:
        """Its lines, as `replay.cards.format_decklist` takes them."""
        return tuple(DeckEntry(count, name) for name, count in self.cards.items())

    def fitted(self, size: int, pool: Mapping[str, Card]) -> "Deck":
        """The deck as it is played with this many cards. Raises `InputError` if it is not legal."""
        if unknown := [name for name in self.cards if name not in pool]:
            raise InputError(f"The deck {self.name} has {unknown[0]}, which the engine has no card for.")
        deck = self._scaled(size, pool) if self.fit and sum(self.cards.values()) != size else self
        facts = tuple((count, name, pool[name].category, pool[name].kind) for name, count in deck.cards.items())
        if found := _problems(facts, size):
            raise InputError(f"The deck {self.name} is not legal. {' '.join(found)}")
        return deck

    def _scaled(self, size: int, pool: Mapping[str, Card]) -> "Deck":
        """Deal out the places one by one to the card that is furthest below its share, starting with a Basic."""
        counts = dict.fromkeys(self.cards, 0)
        counts[max(self.cards, key=lambda name: (pool[name].kind == "basic", self.cards[name]))] = 1
        for _ in range(size - 1):
            open_ = [name for name in counts if counts[name] < COPIES_MAX or pool[name].kind == "basic_energy"]
            if open_:
                counts[max(open_, key=lambda name: self.cards[name] / (2 * counts[name] + 1))] += 1
        return replace(self, cards={name: count for name, count in counts.items() if count})


@lru_cache(maxsize=256)
def _problems(deck: tuple[tuple[int, str, Category, CardKind], ...], size: int) -> Sequence[str]:
    cards = {name: DeckCard(name, category, kind) for _, name, category, kind in deck}
    return problems([DeckEntry(count, name) for count, name, _, _ in deck], lambda entry: cards[entry.name], size)
