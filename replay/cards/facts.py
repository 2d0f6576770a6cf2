"""What several printings of one name agree on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from eventstore.values import CardFacts, MoveFacts
from replay.cards.names import basic_energy_type, plain_identity
from replay.cards.printing import Move, Printing
from replay.cards.topics import topics_of

T = TypeVar("T")

_CHANGING_DAMAGE = (
    "does nothing", "more damage", "less damage", "base damage", "instead", "damage for each", "damage times",
    "damage equal to", "no damage",
)  # fmt: skip


def _agreed(values: Iterable[T | None]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _topics(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({topic for text in texts for topic in topics_of(text)}))


def _unless_same(identity: str, name: str) -> str:
    return "" if identity == name else identity


@lru_cache(maxsize=8192)
def card_facts(name: str, printings: tuple[Printing, ...], likely: tuple[Printing, ...] = ()) -> CardFacts:
    """The facts that `printings` share, without moves. Topics also come from the other `likely` printings."""
    if energy := basic_energy_type(name):
        identity = _unless_same(plain_identity(name), name)
        image = printings[0].image if printings else ""
        return CardFacts(name, identity, "energy", "basic_energy", (energy,), image=image)
    if not printings:
        return CardFacts(name)
    texts = {text for printing in {*printings, *likely} for text in printing.texts()}
    types, hp = _agreed(printing.types for printing in printings), _agreed(printing.hp for printing in printings)
    return CardFacts(
        name=name,
        identity=_unless_same(printings[0].identity, name),
        category=_agreed(printing.category for printing in printings),
        kind=_agreed(printing.kind for printing in printings),
        types=types or None,
        hp=hp,
        evolves_from=_agreed(printing.evolves_from for printing in printings),
        prizes=_agreed(printing.prizes for printing in printings),
        retreat=_agreed(printing.retreat for printing in printings),
        weaknesses=_agreed(printing.weaknesses for printing in printings),
        resistances=_agreed(printing.resistances for printing in printings),
        topics=_topics(texts),
        image=printings[0].image,
        mixed=types is None and hp is None,
    )


def move_facts(name: str, moves: Sequence[Move], with_numbers: bool) -> MoveFacts:
    """The facts that the versions of a move share. Cost and damage are given only `with_numbers`."""
    return MoveFacts(
        name=name,
        identity=_unless_same(moves[0].identity, name),
        cost=_agreed(move.cost for move in moves) if with_numbers else None,
        damage=_agreed(map(_fixed_damage, moves)) if with_numbers else None,
        topics=_topics(move.text for move in moves),
    )


def _fixed_damage(move: Move) -> int | None:
    """The printed number, unless the text may change it or cancel the attack."""
    text = move.text.lower()
    return (
        int(move.damage) if move.damage.isdecimal() and not any(words in text for words in _CHANGING_DAMAGE) else None
    )
