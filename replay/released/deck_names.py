"""The name that earlier releases gave a decklist. Users' filters and merges may still go by it."""

from collections import Counter
from collections.abc import Sequence

from eventstore.values import DeckEntry
from replay.cards.names import prize_value


def former_name(cards: Sequence[DeckEntry]) -> str:
    """Its most-played Pokémon that gives up several Prizes, else the card that it begins with."""
    copies: Counter[str] = Counter()
    for entry in cards:
        copies[entry.name] += entry.count
    return max(copies, key=lambda name: copies[name] * (prize_value(name) > 1 and copies[name] > 1), default="")
