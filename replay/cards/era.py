"""Which printings a match may have been played with, going by the regulation marks of its cards."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from replay.cards.printing import Printing, Printings

# An age is a regulation mark's letter as a number. Two more stand for the cards from before marks.
_BEFORE_LIVE, _UNMARKED, _FIRST_MARK, _LAST_MARK = 0, 1, ord("D"), ord("Z")
_BLACK_AND_WHITE = "2011-04"  # Live has no older cards.
_MARKS_SINCE = (
    ("2026", "J"), ("2025-03", "I"), ("2024-03", "H"), ("2023-03", "G"), ("2022", "F"), ("2021-03", "E"), ("2020", "D"),
)  # fmt: skip
_STANDARD_SPAN = 3  # Standard has three marks, and a fourth in the weeks before a rotation.


class Era(Struct, frozen=True, cache_hash=True):
    """The ages of the printings that a match allows, and of those that it points to."""

    allowed: range
    core: range


def _age(printing: Printing) -> int:
    if printing.mark:
        return ord(printing.mark)
    if printing.category == "trainer":  # Reprints such as Dark Patch are recorded without their mark.
        for since, mark in _MARKS_SINCE:
            if printing.released >= since:
                return ord(mark)
    return _BEFORE_LIVE if "" < printing.released < _BLACK_AND_WHITE else _UNMARKED


@lru_cache(maxsize=4096)
def _ages(printings: Printings) -> tuple[int, int] | None:
    """The first and last age of a card. Basic Energy has no mark and is legal in every era."""
    ages = [_age(printing) for printing in printings if printing.kind != "basic_energy"]
    return (min(ages), max(ages)) if ages else None


def era_of(cards: Iterable[Printings]) -> Era:
    """The era of a match, given the possible printings of each card in it."""
    spans = [span for span in map(_ages, cards) if span]
    # One card did not exist before `newest`, and one was not printed after `oldest`.
    newest = max((first for first, _ in spans), default=_UNMARKED)
    oldest = min((last for _, last in spans), default=_LAST_MARK)
    core = range(min(oldest, newest), max(oldest, newest) + 1)
    if oldest < _FIRST_MARK or newest - oldest > _STANDARD_SPAN:
        return Era(range(min(oldest, _UNMARKED), _LAST_MARK + 1), core)
    return Era(range(max(newest - _STANDARD_SPAN, _FIRST_MARK), oldest + _STANDARD_SPAN + 1), core)


@lru_cache(maxsize=16_384)
def in_era(printings: Printings, era: Era) -> Printings:
    """The printings that the era allows, or all if it allows none. Those at its core come first."""
    allowed = [printing for printing in printings if _age(printing) in era.allowed] or printings
    return tuple(sorted(allowed, key=lambda printing: _age(printing) not in era.core))
