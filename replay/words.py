"""Counts and lists in plain English, for every message that prizelog prints."""

from collections import Counter
from collections.abc import Iterable, Sequence

_NAMED_MAX = 6


def plural(count: int, one: str, many: str = "") -> str:
    """`1 log`, or `1,200 logs`. Give `many` where the plural is not made with an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def counted(count: int, thing: str) -> str:
    """`a card`, or `3 cards`."""
    return f"a {thing}" if count == 1 else plural(count, thing)


def plural_or_no(count: int, thing: str) -> str:
    """`no cards`, `1 card`, or `3 cards`."""
    return plural(count, thing) if count else f"no {thing}s"


def ordinal(number: int) -> str:
    """`1st`, `12th`, or `23rd`."""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """`A`, `A and B`, or `A, B and C`."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def first_few(items: Iterable[str]) -> str:
    """`A, B and C`, or for a long list, its first few and how many more there are."""
    every = list(items)
    more = len(every) - _NAMED_MAX
    return listed([*every[:_NAMED_MAX], f"{more:,} more"] if more > 1 else every)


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
