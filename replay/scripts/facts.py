"""Converts the engine's cards to the facts that a match stores, and applies a ruleset's errata to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from eventstore.values import CardFacts, Category, MoveFacts
from replay.engine.cards import UNKNOWN, Card, Move
from replay.rules import Ruleset
from replay.rules.errata import entry_for
from replay.scripts.errata import rescripted
from replay.scripts.topics import topics_of

T = TypeVar("T")

_CATEGORIES: tuple[Category, ...] = ("pokemon", "trainer", "energy")


def facts_of(cards: Iterable[Card]) -> tuple[CardFacts, ...]:
    """For each name, sorted, what its cards agree on. Events name cards, and a match may hold two of one name."""
    by_name = defaultdict(list)
    for card in dict.fromkeys(cards):
        if card is not UNKNOWN:
            by_name[card.name].append(card)
    return tuple(_facts(tuple(by_name[name])) for name in sorted(by_name))


def _agreed(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


@lru_cache(maxsize=4096)
def _facts(cards: tuple[Card, ...]) -> CardFacts:
    first, played = cards[0], [card.in_play or card for card in cards]
    category = next(category for category in _CATEGORIES if category in first.tags)
    abilities = [ability for card in played for ability in card.abilities]
    topics = topics_of(*(card.script for card in cards), *(ability.script for ability in abilities))
    attacks = _moves([attack for card in cards for attack in card.attacks], with_numbers=True)
    if "pokemon" not in played[0].tags:
        plain = all(" " not in unit for unit in first.units)
        types = first.units or None if plain else None
        return CardFacts(first.name, "", category, first.kind, types, attacks=attacks, topics=topics)
    return CardFacts(
        first.name,
        category=category,
        kind=_agreed(card.kind for card in cards if card.kind),
        types=_agreed(card.types for card in played),
        hp=_agreed(card.hp for card in played),
        evolves_from=_agreed(card.evolves_from for card in cards) or None,
        prizes=_agreed(card.prizes for card in played),
        retreat=_agreed(card.retreat for card in played),
        weaknesses=_agreed(card.weaknesses for card in played),
        resistances=_agreed(card.resistances for card in played),
        attacks=attacks,
        abilities=_moves([ability for ability in abilities if ability.name != first.name], with_numbers=False),
        topics=topics,
    )


def _moves(moves: Sequence[Move], *, with_numbers: bool) -> tuple[MoveFacts, ...]:
    found = []
    for name in dict.fromkeys(move.name for move in moves):
        versions = [move for move in moves if move.name == name]
        cost = _agreed(move.cost for move in versions) if with_numbers else None
        damage = _agreed(None if move.script and move.script.hits else move.damage or None for move in versions)
        found.append(MoveFacts(name, "", cost, damage, topics_of(*(move.script for move in versions))))
    return tuple(found)


def amended(card: Card, ruleset: Ruleset) -> Card:
    """The card with a ruleset's erratum, or the very card if it has none. An attack given a number does just that."""
    if not ruleset.cards or card is UNKNOWN or not (entry := entry_for(_facts((card,)), ruleset.cards)):
        return card
    card = rescripted(card, ruleset)
    facts = ruleset.amend(_facts((card,)))

    def attack(old: Move) -> Move:
        found = entry_for(MoveFacts(old.name), entry[1].attacks)
        if not found:
            return old
        cost, damage = found[1].cost, found[1].damage
        new = old if cost is None else replace(old, cost=cost)
        return new if damage is None else replace(new, damage=damage, printed=str(damage), fixed=True)

    played = card.in_play or card
    if "pokemon" not in played.tags:
        types = entry[1].types
        tags = card.tags - {card.kind or ""} | {facts.kind or ""}
        changed = replace(card, kind=facts.kind, tags=tags, attacks=tuple(map(attack, card.attacks)))
        return changed if types is None else replace(changed, units=types, types=types if card.types else ())
    changed = replace(
        played,
        types=facts.types or (),
        hp=facts.hp or 0,
        prizes=facts.prizes or 0,
        retreat=facts.retreat or 0,
        weaknesses=facts.weaknesses or (),
        resistances=facts.resistances or (),
        attacks=tuple(map(attack, played.attacks)),
    )
    if card.in_play:
        changed.in_piles = replace(card, in_play=changed)
        return changed.in_piles
    stage = {facts.kind or ""} | ({"evolution"} if facts.kind != "basic" else set())
    tags = card.tags - {card.kind or "", "evolution"} | stage
    return replace(changed, kind=facts.kind, tags=tags, evolves_from=facts.evolves_from or "")
