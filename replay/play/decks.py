"""A deck that the engine can play."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import DeckCard, problems
from replay.cards.deck_rules import COPIES_MAX
from replay.play.cards import Card, Name, Part
from replay.play.real_lists import entry_of, for_deck_rules, real_cards
from replay.scripts.home_cards import HomeCard


class Deck(Part, frozen=True):
    """A deck that the engine can play, as the number of copies of each card.

    fit: Under a ruleset with another deck size, it is scaled rather than refused.
    own_cards: The cards that it brings, beside or in place of the practice cards.
    real: Its cards are real ones, each named as in a decklist: `Dreepy TWM 128`. Otherwise they are practice cards.
    home_cards: The real cards that came from a synced catalogue or a user's scripts, by their lines.
    """

    name: Name
    cards: dict[str, Annotated[int, Meta(ge=1, le=1000)]]
    description: str = ""
    fit: bool = False
    own_cards: tuple[Card, ...] = ()
    real: bool = False
    home_cards: dict[str, HomeCard] = {}

    @property
    def entries(self) -> tuple[DeckEntry, ...]:
        """Its lines, as `replay.cards.format_decklist` takes them."""
        return tuple(
            entry_of(name, count) if self.real else DeckEntry(count, name) for name, count in self.cards.items()
        )

    def fitted(self, size: int, pool: Mapping[str, Card]) -> "Deck":
        """The deck as it is played with this many cards. Raises `InputError` if it is not legal."""
        if self.real:
            cards = dict(
                zip(self.cards, map(for_deck_rules, real_cards(self.name, self.cards, self.home_cards)), strict=True)
            )
        elif unknown := [name for name in self.cards if name not in pool]:
            raise InputError(f"The deck {self.name} has {unknown[0]}, which the engine has no card for.")
        else:
            cards = {name: DeckCard(name, pool[name].category, pool[name].kind) for name in self.cards}
        deck = self._scaled(size, cards) if self.fit and sum(self.cards.values()) != size else self
        if found := _problems(tuple((count, cards[name]) for name, count in deck.cards.items()), size):
            raise InputError(f"The deck {self.name} is not legal. {' '.join(found)}")
        return deck

    def _scaled(self, size: int, cards: Mapping[str, DeckCard]) -> "Deck":
        """Deal out the places one by one to the card that is furthest below its share, starting with a Basic."""
        counts = dict.fromkeys(self.cards, 0)
        counts[max(self.cards, key=lambda name: (cards[name].kind == "basic", self.cards[name]))] = 1

        def has_room(card: DeckCard) -> bool:
            most = 1 if card.ace_spec or card.identity.startswith("Radiant ") else COPIES_MAX
            copies = sum(count for name, count in counts.items() if cards[name].identity == card.identity)
            return copies < most or card.kind == "basic_energy"

        for _ in range(size - 1):
            by_need = sorted(counts, key=lambda name: -self.cards[name] / (2 * counts[name] + 1))
            if neediest := next((name for name in by_need if has_room(cards[name])), None):
                counts[neediest] += 1
        return replace(self, cards={name: count for name, count in counts.items() if count})


@lru_cache(maxsize=256)
def _problems(deck: tuple[tuple[int, DeckCard], ...], size: int) -> Sequence[str]:
    cards = {card.identity: card for _, card in deck}
    return problems([DeckEntry(count, card.identity) for count, card in deck], lambda entry: cards[entry.name], size)
