"""Counts and lists in plain English."""

from collections import Counter
from collections.abc import Iterable, Sequence


def counted(count: int, thing: str) -> str:
    """`a card`, or `3 cards`."""
    return f"a {thing}" if count == 1 else f"{count} {thing}s"


def listed(items: Sequence[str]) -> str:
    """`A`, `A and B`, or `A, B and C`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def cards_named(names: Iterable[str], count: int = 0) -> str:
    """`2 Dreepy, Iono and 3 more cards`, where `count` is how many there are in all."""
    copies = Counter(names)
    parts = [name if number == 1 else f"{number} {name}" for name, number in copies.items()]
    unnamed = count - copies.total()
    if not parts:
        return counted(count, "card")
    if unnamed > 0:
        parts.append("another card" if unnamed == 1 else f"{unnamed} more cards")
    return listed(parts)
