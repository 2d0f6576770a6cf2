"""Numbers that depend on the table. A number is also a condition, which holds unless it is 0."""

import operator
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from replay.engine.use import Use


class Word(Struct, frozen=True, repr_omit_defaults=True):
    """A piece of a script."""

    def text(self) -> str:
        """What it means, in our own words."""
        raise NotImplementedError

    def walk(self) -> Iterator["Word"]:
        """This word, and every word within it."""
        yield self
        for field in self.__struct_fields__:
            value = getattr(self, field)
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Word):
                    yield from part.walk()


class Value(Word, frozen=True):
    """Values take `+ - * //`, `< <= > >=` and `.equals()`. As conditions, they take `&`, `|` and `~`."""

    def value(self, use: Use) -> int:
        raise NotImplementedError

    def number_text(self) -> str:
        return self.text()

    def claim(self) -> str:
        """Its words as a condition."""
        return self.amounts_to("at least 1")

    def denial(self) -> str:
        return f"it is not so that ({self.claim()})" if isinstance(self, Sum) else self.amounts_to("0")

    def amounts_to(self, amount: str) -> str:
        """The claim that it is so much, such as "at least 3"."""
        return f"{self.number_text()} is {amount}"

    def compared(self, operation: str, other: "Value") -> str:
        return f"{_operand(self)} {operation.replace('is exactly', 'equals')} {_operand(other)}"

    def unit(self) -> str:
        """What it counts, as the words that follow "for each", if there are such."""
        return ""

    def equals(self, other: "Number") -> "Value":
        return Sum(self, "is exactly", other)

    def at_most(self, other: "Number") -> "Value":
        """The smaller of the two."""
        return Sum(self, "but at most", other)

    def __add__(self, other: "Number") -> "Value":
        return Sum(self, "plus", other)

    def __radd__(self, other: int) -> "Value":
        return Sum(other, "plus", self)

    def __sub__(self, other: "Number") -> "Value":
        return Sum(self, "minus", other)

    def __rsub__(self, other: int) -> "Value":
        return Sum(other, "minus", self)

    def __mul__(self, other: "Number") -> "Value":
        return Sum(self, "times", other)

    def __rmul__(self, other: int) -> "Value":
        return Sum(other, "times", self)

    def __floordiv__(self, other: int) -> "Value":
        return Sum(self, "divided by", other)

    def __ge__(self, other: "Number") -> "Value":
        return Sum(self, "is at least", other)

    def __gt__(self, other: "Number") -> "Value":
        return Sum(self, "is more than", other)

    def __le__(self, other: "Number") -> "Value":
        return Sum(self, "is at most", other)

    def __lt__(self, other: "Number") -> "Value":
        return Sum(self, "is less than", other)

    def __and__(self, other: "Value") -> "Value":
        return Sum(self, "and", other)

    def __or__(self, other: "Value") -> "Value":
        return Sum(self, "or", other)

    def __invert__(self) -> "Value":
        return Untrue(self)


Number = int | Value


def number(value: Number, use: Use) -> int:
    return value if isinstance(value, int) else value.value(use)


def said(value: Number) -> str:
    """A number's words, in brackets unless it is a plain one."""
    return str(value) if isinstance(value, int) else f"({value.number_text()})"


def rate(value: Number) -> tuple[Number, str]:
    """A number as a simpler one and the words that follow its noun, such as 20 and " for each heads"."""
    if isinstance(value, int):
        return value, ""
    if isinstance(value, Sum) and value.operation == "times" and isinstance(value.left, int):
        if isinstance(value.right, Value) and value.right.unit():
            return value.left, f" for each {value.right.unit()}"
    elif isinstance(value, Either) and isinstance(value.then, int) and value.otherwise != 0:
        return value.otherwise, f", or {value.then} if {value.condition.claim()}"
    return (1, f" for each {value.unit()}") if value.unit() else (value, "")


def counted(value: Number, noun: str, rest: str = "") -> str:
    """As in "2 cards". `rest` comes before any "for each"."""
    number, each = rate(value)
    return f"{said(number)} {noun}{'s' * (number != 1 and not noun.endswith('damage'))}{rest}{each}"


def more(value: Number, noun: str = "") -> str:
    """A change, as in "30 more damage" or "10 less damage for each heads"."""
    change, each = rate(value)
    return (
        f"{-change} less{noun}{each}" if isinstance(change, int) and change < 0 else f"{said(change)} more{noun}{each}"
    )


Operation = Literal[
    "plus", "minus", "times", "divided by", "but at most",
    "is exactly", "is at least", "is more than", "is at most", "is less than", "and", "or",
]  # fmt: skip
_OPERATIONS: dict[Operation, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "divided by": operator.floordiv,
    "but at most": min,
    "is exactly": operator.eq,
    "is at least": operator.ge,
    "is more than": operator.gt,
    "is at most": operator.le,
    "is less than": operator.lt,
    "and": lambda left, right: bool(left and right),
    "or": lambda left, right: bool(left or right),
}


def _operand(part: Number) -> str:
    return said(part) if isinstance(part, int | Sum | Either) else part.number_text()


class Sum(Value, frozen=True):
    """Two numbers put together or compared. The operators of `Value` make these."""

    left: Number
    operation: Operation
    right: Number

    def value(self, use: Use) -> int:
        return int(_OPERATIONS[self.operation](number(self.left, use), number(self.right, use)))

    def _is_claim(self) -> bool:
        return self.operation in ("and", "or") or self.operation.startswith("is ")

    def text(self) -> str:
        return f"1 if {self.claim()}, else 0" if self._is_claim() else self._joined(_operand)

    def claim(self) -> str:
        if self.operation in ("and", "or"):
            return self._joined(self._clause)
        if self._is_claim() and isinstance(self.left, Value):
            if isinstance(self.right, Value):
                return self.left.compared(self.operation, self.right)
            if (self.operation, self.right) == ("is exactly", 0):
                return self.left.denial()
            return self.left.amounts_to(f"{self.operation.removeprefix('is ')} {self.right}")
        return self._joined(_operand) if self._is_claim() else super().claim()

    def _joined(self, words: Callable[[Number], str]) -> str:
        return f"{words(self.left)} {self.operation} {words(self.right)}"

    def _clause(self, part: Number) -> str:
        assert isinstance(part, Value)
        nested = isinstance(part, Sum) and part.operation in ("and", "or") and part.operation != self.operation
        return f"({part.claim()})" if nested else part.claim()


class Untrue(Value, frozen=True):
    condition: Value

    def value(self, use: Use) -> int:
        return int(not self.condition.value(use))

    def text(self) -> str:
        return f"1 if {self.claim()}, else 0"

    def claim(self) -> str:
        return self.condition.denial()


class Either(Value, frozen=True):
    """One number where a condition holds, and another where it does not."""

    condition: Value
    then: Number
    otherwise: Number = 0

    def value(self, use: Use) -> int:
        return number(self.then if self.condition.value(use) else self.otherwise, use)

    def text(self) -> str:
        return f"{said(self.then)} if {self.condition.claim()}, else {said(self.otherwise)}"
