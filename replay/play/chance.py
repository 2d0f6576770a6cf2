"""Coins and shuffles. Only `Random.random` is called, since only its sequence is the same in every Python version."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Literal, TypeVar

from eventstore.values import CoinFace

T = TypeVar("T")
ShuffleMethod = Literal["uniform", "ten_piles"]

OUT_OF_SIGHT = 0.01  # The share of coins that roll off the table.
PILES = 10


class Stream:
    """Random numbers for one purpose in one match, which no other purpose disturbs."""

    def __init__(self, seed: int, purpose: str) -> None:
        self.random = Random(f"{seed} {purpose}").random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        random = self.random
        return sorted(items, key=lambda _: random())

    def coin(self) -> CoinFace | None:
        """None if it lands where neither player can see it."""
        number = self.random()
        return None if number < OUT_OF_SIGHT else "heads" if number < (1 + OUT_OF_SIGHT) / 2 else "tails"


class Shuffler:
    """Shuffles what is left of one player's deck."""

    def __init__(self, stream: Stream, decklist: dict[str, int], method: ShuffleMethod) -> None:
        self._stream, self._method = stream, method
        self._copies = [(name, copy) for name, count in sorted(decklist.items()) for copy in range(count)]

    def shuffle(self, cards: Sequence[str]) -> list[str]:
        """The cards in their new order, top first."""
        if self._method == "ten_piles":
            piles = [cards[first::PILES][::-1] for first in range(PILES)]
            return [card for pile in self._stream.shuffled(piles) for card in pile]
        # Ordering the whole list and skipping what is gone is as uniform, and a deck that a rules change leaves one
        # card shorter still comes out in nearly the same order.
        held = Counter(cards)
        return [name for name, copy in self._stream.shuffled(self._copies) if copy < held.get(name, 0)]
