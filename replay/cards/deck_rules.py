"""The rules for building a deck. A format may tighten them, and adds which cards are legal: see `replay.legality`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from eventstore.values import DeckEntry
from replay.cards.deck import UNLIMITED, CardSource, DeckCard, deck_card
from replay.cards.names import name_key
from replay.words import plural

COPIES_MAX = 4

_Deck = list[tuple[DeckCard, int]]
_NOT_PART_OF_THE_NAME = re.compile(r"( LV\.X| δ)+$")
_ONE_IN_A_DECK: dict[str, Callable[[DeckCard], bool]] = {
    "ACE SPEC card": lambda card: card.ace_spec,
    "Radiant Pokémon": lambda card: card.identity.startswith("Radiant ") and card.category in ("pokemon", None),
    "Pokémon Star": lambda card: "☆" in name_key(card.identity),
}


class DeckLimits(Struct, frozen=True):
    """How many cards a deck holds, and how many of each.

    copies: The most of one name, except basic Energy.
    copies_of: The most of these cards, by their English names, in place of the usual limit.
    only_one_of: Groups of names. A deck may hold only one name of each group.
    """

    size: int = 60
    copies: int = COPIES_MAX
    copies_of: dict[str, int] = {}
    only_one_of: tuple[tuple[str, ...], ...] = (("Professor Juniper", "Professor Sycamore"),)


def problems(entries: Sequence[DeckEntry], catalogue: CardSource, size: int = 60) -> list[str]:
    """A sentence for each deck rule that the list is known to break. What is unknown of a card is not held against it.

    catalogue: The catalogue, or a function that gives each entry's `DeckCard`.
    """
    return [sentence for _, sentence in broken_rules(entries, catalogue, DeckLimits(size))]


def broken_rules(
    entries: Sequence[DeckEntry], cards: CardSource, limits: DeckLimits
) -> Iterator[tuple[list[str], str]]:
    """For each rule that the list breaks, the identities of the cards at fault, if any are, and a sentence."""
    deck = [(deck_card(entry, cards), entry.count) for entry in entries]
    if (total := sum(count for _, count in deck)) != limits.size:
        yield [], f"The deck has {plural(total, 'card')}; it must have {limits.size}."
    if not any(card.category in ("pokemon", None) and card.kind in ("basic", None) for card, _ in deck):
        yield [], "The deck has no Basic Pokémon."
    held = {name_key(card.identity): card.identity for card, _ in deck}
    for group in limits.only_one_of:
        if len(names := [held[name_key(name)] for name in group if name_key(name) in held]) > 1:
            both = "both " if len(names) == 2 else ""
            yield names, f"The deck has {both}{' and '.join(names)}; it may have only one of them."
    yield from _too_many_of_a_name(deck, limits)
    yield from _too_many_of_a_kind(deck)


def _limit(card: DeckCard, usual: int) -> int:
    if card.copies_max is not None:
        return card.copies_max
    return UNLIMITED if card.kind == "basic_energy" else 1 if "◇" in name_key(card.identity) else usual


def _too_many_of_a_name(deck: _Deck, limits: DeckLimits) -> Iterator[tuple[list[str], str]]:
    by_name: dict[str, _Deck] = {}
    for card, count in deck:
        by_name.setdefault(name_key(_NOT_PART_OF_THE_NAME.sub("", card.identity)), []).append((card, count))
    stated = {name_key(name): limit for name, limit in limits.copies_of.items()}
    for key, copies in by_name.items():
        total = sum(count for _, count in copies)
        limit = stated.get(key, max(_limit(card, limits.copies) for card, _ in copies))
        if total > limit:
            names = list(dict.fromkeys(card.identity for card, _ in copies))
            yield names, f"The deck has {total} copies of {names[0]}; it may have {limit}."


def _too_many_of_a_kind(deck: _Deck) -> Iterator[tuple[list[str], str]]:
    for kind, is_one in _ONE_IN_A_DECK.items():
        held: Counter[str] = Counter()
        for card, count in deck:
            if is_one(card):
                held[card.identity] += count
        if held.total() > 1:
            listed = ", ".join(f"{count} {name}" for name, count in held.items())
            yield list(held), f"The deck may have one {kind}, and has {held.total()}: {listed}."
