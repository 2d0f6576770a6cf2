"""Coins and shuffles. Only `Random.random` is called, since only its sequence is the same in every Python version."""

from collections.abc import Callable, Sequence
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
        self.random: Callable[[], float] = Random(f"{seed} {purpose}").random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        random = self.random
        return sorted(items, key=lambda _: random())

    def coin(self) -> CoinFace | None:
        """None if it lands where neither player can see it."""
        number = self.random()
        return None if number < OUT_OF_SIGHT else "heads" if number < (1 + OUT_OF_SIGHT) / 2 else "tails"


class Tape:
    """Stands in for a stream's `random`, and keeps its numbers, so that setting `place` back gives them again."""

    def __init__(self, random: Callable[[], float]) -> None:
        self._random, self._numbers, self.place = random, list[float](), 0

    def __call__(self) -> float:
        if self.place == len(self._numbers):
            self._numbers.append(self._random())
        self.place += 1
        return self._numbers[self.place - 1]
