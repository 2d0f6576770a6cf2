"""Names a deck that showed too few cards after the same player's deck in their other matches."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

_SHARED_MIN = 0.8  # So much of what a match shows of a deck must have been seen in the other matches.
_CARDS_MIN = 2


class Side(NamedTuple):
    """A row of `sides`. `sure` is None for a deck that was given its name."""

    side: int
    player: str
    deck: str
    sure: bool | None
    cards: list[str]


class _Deck:
    """The matches in which one player is known to have played a deck of one name."""

    def __init__(self) -> None:
        self.cards: set[str] = set()
        self.sides: list[int] = []

    def distance(self, side: int) -> int:
        at = bisect(self.sides, side)
        return min(abs(side - other) for other in self.sides[max(at - 1, 0) : at + 1])


def names_from_other_matches(sides: Iterable[Side]) -> dict[int, str]:
    """For each unsure side, the player's deck that holds most of its cards. Of equals, the one filed nearest counts."""
    decks: dict[str, dict[str, _Deck]] = defaultdict(lambda: defaultdict(_Deck))
    unsure = []
    for side in sorted(sides):
        if side.sure is False:
            unsure.append(side)
        else:
            decks[side.player][side.deck].cards.update(side.cards)
            decks[side.player][side.deck].sides.append(side.side)
    names = {}
    for side in (side for side in unsure if len(side.cards) >= _CARDS_MIN):
        fits = (
            (len(deck.cards.intersection(side.cards)), -deck.distance(side.side), name)
            for name, deck in decks[side.player].items()
        )
        shared, _, name = max(fits, default=(0, 0, ""))
        if shared >= _SHARED_MIN * len(side.cards) and name != side.deck:
            names[side.side] = name
    return names
