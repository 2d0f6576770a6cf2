"""The facts on which all the printings that a name may mean agree."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from eventstore.values import CardFacts, MoveFacts
from replay.cards.meaning import Reader, meaning_of_text
from replay.cards.names import basic_energy_type, plain_identity
from replay.cards.printing import Move, Printing, parts_at_work

T = TypeVar("T")


def _agreed(values: Iterable[T | None]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _topics(parts: Iterable[Printing | Move], read: Reader) -> tuple[str, ...]:
    return tuple(sorted({topic for part in parts for topic in read(part).topics}))


def _unless_same(identity: str, name: str) -> str:
    return "" if identity == name else identity


@lru_cache(maxsize=8192)
def card_facts(
    name: str, printings: tuple[Printing, ...], likely: tuple[Printing, ...] = (), read: Reader = meaning_of_text
) -> CardFacts:
    """The facts that `printings` share, without moves. Topics also come from the other `likely` printings."""
    if energy := basic_energy_type(name):
        identity = _unless_same(plain_identity(name), name)
        image = printings[0].image if printings else ""
        return CardFacts(name, identity, "energy", "basic_energy", (energy,), image=image)
    if not printings:
        return CardFacts(name)
    in_play = (part for printing in {*printings, *likely} for part in parts_at_work(printing))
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
        topics=_topics(in_play, read),
        image=printings[0].image,
        mixed=types is None and hp is None,
    )


def move_facts(name: str, moves: Sequence[Move], with_numbers: bool, read: Reader = meaning_of_text) -> MoveFacts:
    """The facts that the versions of a move share. Cost and damage are given only `with_numbers`."""
    return MoveFacts(
        name=name,
        identity=_unless_same(moves[0].identity, name),
        cost=_agreed(move.cost for move in moves) if with_numbers else None,
        damage=_agreed(_fixed_damage(move, read) for move in moves) if with_numbers else None,
        topics=_topics(moves, read),
    )


def _fixed_damage(move: Move, read: Reader) -> int | None:
    """The printed number, unless the text may change it or cancel the attack."""
    return int(move.damage) if move.damage.isdecimal() and not read(move).changes_damage else None
