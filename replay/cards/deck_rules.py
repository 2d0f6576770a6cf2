"""The rules for building a deck."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from eventstore.values import DeckEntry
from replay.cards.deck import UNLIMITED, CardSource, DeckCard, deck_card
from replay.cards.names import fold

COPIES_MAX = 4

_Deck = list[tuple[DeckCard, int]]
_NOT_PART_OF_THE_NAME = re.compile(r"( LV\.X| δ)+$")
_ONE_IN_A_DECK: dict[str, Callable[[DeckCard], bool]] = {
    "ACE SPEC card": lambda card: card.ace_spec,
    "Radiant Pokémon": lambda card: card.identity.startswith("Radiant ") and card.category in ("pokemon", None),
    "Pokémon Star": lambda card: "☆" in fold(card.identity),
}
_NEVER_TOGETHER = ("Professor Juniper", "Professor Sycamore")


def problems(entries: Sequence[DeckEntry], catalogue: CardSource, size: int = 60) -> list[str]:
    """A sentence for each deck rule that the list is known to break. What is unknown of a card is not held against it.

    catalogue: The catalogue, or a function that gives each entry's `DeckCard`.
    """
    deck = [(deck_card(entry, catalogue), entry.count) for entry in entries]
    found = []
    if (total := sum(count for _, count in deck)) != size:
        found.append(f"The deck has {total} card{'' if total == 1 else 's'}; it must have {size}.")
    if not any(card.category in ("pokemon", None) and card.kind in ("basic", None) for card, _ in deck):
        found.append("The deck has no Basic Pokémon.")
    if {fold(name) for name in _NEVER_TOGETHER} <= {fold(card.identity) for card, _ in deck}:
        found.append(f"The deck has both {' and '.join(_NEVER_TOGETHER)}; it may have only one of them.")
    return [*found, *_too_many_of_a_name(deck), *_too_many_of_a_kind(deck)]


def _limit(card: DeckCard) -> int:
    if card.copies_max is not None:
        return card.copies_max
    return UNLIMITED if card.kind == "basic_energy" else 1 if "◇" in fold(card.identity) else COPIES_MAX


def _too_many_of_a_name(deck: _Deck) -> Iterator[str]:
    by_name: dict[str, _Deck] = {}
    for card, count in deck:
        by_name.setdefault(fold(_NOT_PART_OF_THE_NAME.sub("", card.identity)), []).append((card, count))
    for copies in by_name.values():
        total, limit = sum(count for _, count in copies), max(_limit(card) for card, _ in copies)
        if total > limit:
            yield f"The deck has {total} copies of {copies[0][0].identity}; it may have {limit}."


def _too_many_of_a_kind(deck: _Deck) -> Iterator[str]:
    for kind, is_one in _ONE_IN_A_DECK.items():
        held: Counter[str] = Counter()
        for card, count in deck:
            if is_one(card):
                held[card.identity] += count
        if held.total() > 1:
            listed = ", ".join(f"{count} {name}" for name, count in held.items())
            yield f"The deck may have one {kind}, and has {held.total()}: {listed}."
