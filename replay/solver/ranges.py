"""What can be told of a script's numbers, filters and selectors without knowing how the turn will go."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, cast

from replay.engine.cards import Card
from replay.engine.use import Use
from replay.scripts.language import filters as f
from replay.scripts.language.measures import HEADS, PRIZES_TAKEN, THEIR_PRIZES_TAKEN, TURN, Happened
from replay.scripts.language.selectors import PRIZES, THEIR_PRIZES, Amount, Pokemons, UpTo
from replay.scripts.language.values import Either, Sum, Untrue, Value

Measure = Callable[[Value], float]  # The most that something which a text counts can come to.

_fitting: dict[tuple[int, Card], tuple[bool, f.Filter]] = {}
_NO_USE = cast("Use", None)  # The filters that go by the card alone do not look at it.


def times(first: float, second: float) -> float:
    """A product in which nothing times no limit is nothing."""
    return first and second and first * second


def unmeasured(value: Value) -> float:
    return inf


def span(amount: Amount, heads: bool = True, measure: Measure = unmeasured) -> tuple[float, float]:
    """The least and the most that an amount can be. Without `heads`, every coin lands tails."""
    match amount:
        case int():
            return amount, amount
        case UpTo():
            return 0, span(amount.most, heads, measure)[1]
        case Either():
            ends = (*span(amount.then, heads, measure), *span(amount.otherwise, heads, measure))
            return min(ends), max(ends)
        case Sum():
            return _of_sum(span(amount.left, heads, measure), amount.operation, span(amount.right, heads, measure))
        case Untrue():
            return 0, 1
    return 0, 0 if amount == HEADS and not heads else measure(amount)


def _of_sum(left: tuple[float, float], operation: str, right: tuple[float, float]) -> tuple[float, float]:
    match operation:
        case "plus":
            return left[0] + right[0], left[1] + right[1]
        case "minus":
            return left[0] - right[1], left[1] - right[0]
        case "times":
            products = [times(a, b) for a in left for b in right]
            return min(products), max(products)
        case "but at most":
            return min(left[0], right[0]), min(left[1], right[1])
        case "divided by":
            return min(left[0], 0), max(left[1], 0)
    return 0, 1


def may_fit(only: f.Filter | None, card: Card) -> bool:
    """Whether a card may fit a filter at some moment of the turn."""
    if only is None:
        return True
    key = id(only), card
    if key not in _fitting:  # To hash a whole filter takes longer than to ask it. It is kept, so that its id is too.
        _fitting[key] = _fits(only, card) is not False, only
    return _fitting[key][0]


def _fits(only: f.Filter, card: Card) -> bool | None:
    """None where it depends on more than the card."""
    match only:
        case f.Is() | f.Named() | f.NameHas() | f.OwnedBy():
            return only.fits(_NO_USE, card, None)
        case f.OfType() if card.kind != "special_energy":
            return only.fits(_NO_USE, card, None)
        case f.Not():
            inner = _fits(only.only, card)
            return None if inner is None else not inner
        case f.Both() | f.AnyOf():
            parts, decisive = (_fits(only.first, card), _fits(only.second, card)), isinstance(only, f.AnyOf)
            return decisive if decisive in parts else None if None in parts else not decisive
    return None


def is_settled(condition: Value, *, prizes_change: bool) -> bool:
    """Whether a condition goes by nothing that can change before the turn's attack."""
    settled = (TURN,) if prizes_change else (TURN, PRIZES, THEIR_PRIZES, PRIZES_TAKEN, THEIR_PRIZES_TAKEN)
    return all(
        word in settled
        or isinstance(word, Sum | Untrue | Either | f.Is | f.OwnedBy | f.OfType)
        or (isinstance(word, Happened) and word.turn != "this_turn")
        for word in condition.walk()
    )


class Reach(NamedTuple):
    """Which Pokémon a selector may mean. `own` and `opposing` are as the player to move sees them.

    most: How many it means at once.
    """

    own: bool
    opposing: bool
    active: bool = True
    bench: bool = True
    most: float = inf


_REACHES = {
    "self": Reach(True, False, most=1),
    "my_active": Reach(True, False, bench=False, most=1),
    "their_active": Reach(False, True, bench=False, most=1),
    "both_active": Reach(True, True, bench=False, most=1),
    "my_bench": Reach(True, False, active=False),
    "their_bench": Reach(False, True, active=False),
    "benches": Reach(True, True, active=False),
    "mine": Reach(True, False),
    "theirs": Reach(False, True),
}
ANYONE, NOBODY = Reach(True, True), Reach(False, False, most=0)


def reach(whom: Pokemons, *, opposing: bool, it: Reach = ANYONE) -> Reach:
    """opposing: The text speaks to the opponent of the player to move. it: What `IT` may be."""
    if whom.who == "attacker":
        return _REACHES["my_active"]
    found = it if whom.who == "it" else _REACHES.get(whom.who, ANYONE)
    if opposing and whom.who != "it":
        found = found._replace(own=found.opposing, opposing=found.own)
    if whom.choose is None:
        return found
    return found._replace(most=min(found.most, span(whom.choose)[1]))
