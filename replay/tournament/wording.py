"""Small pieces of the sentences that describe a tournament."""

from collections.abc import Iterable

from replay.review.words import listed

_NAMED_MAX = 6


def plural(count: int, one: str, many: str = "") -> str:
    """`1 log`, or `1,200 logs`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def some(items: Iterable[str]) -> str:
    """`A, B and C`, or the first few and how many more there are."""
    every = list(items)
    more = len(every) - _NAMED_MAX
    return listed([*every[:_NAMED_MAX], f"{more:,} more"] if more > 1 else every)
