"""The real cards that the engine knows, found by name, by set and number, or by an id."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards.database import number_key
from replay.cards.names import name_key
from replay.cards.printing import Printing
from replay.cards.sets import card_set
from replay.cards.shipped import DistinctCard, distinct_cards
from replay.engine.cards import Card
from replay.scripts.building import build
from replay.scripts.sets import scripts


class UnknownCardError(InputError):
    """A decklist's line, or a position's, does not mean one card that the engine knows."""


@cache
def _by_name() -> dict[str, list[DistinctCard]]:
    found = defaultdict(list)
    for distinct in distinct_cards():
        found[name_key(distinct.facts.identity)].append(distinct)
    return dict(found)


@cache
def _by_print() -> dict[tuple[str, str], list[DistinctCard]]:
    """By set code and number, and by Live's and TCGdex's ids. A set and its gallery may share a code and a number."""
    found = defaultdict(list)
    for distinct in distinct_cards():
        for each in distinct.prints:
            codes, number = card_set(each.id.rpartition("-")[0]).codes, number_key(each.number)
            for key in (*((code.lower(), number) for code in codes), ("", each.live), ("", each.id)):
                found[key].append(distinct)
    return dict(found)


@cache
def card_of(distinct: DistinctCard) -> Card:
    """The one object for a distinct card."""
    facts = distinct.facts
    middle = _by_name().get(name_key(facts.evolves_from or "")) if facts.kind == "stage2" else None
    return build(distinct, scripts(), label_of(facts), (middle[-1].facts.evolves_from or "") if middle else "")


def label_of(facts: Printing) -> str:
    """A card's name as in a decklist, with a set and a number where the name is not enough."""
    if facts.category != "pokemon" and len(_by_name().get(name_key(facts.identity), ())) < 2:
        return facts.identity
    return f"{facts.identity} {facts.set_code} {facts.number}" if facts.set_code else f"{facts.identity} {facts.id}"


def all_cards(marks: str = "") -> Iterator[tuple[DistinctCard, Card]]:
    """Every card, or those with a printing of one of these regulation marks."""
    for distinct in distinct_cards():
        if not marks or any(each.mark and each.mark in marks for each in distinct.prints):
            yield distinct, card_of(distinct)


def cards_named(name: str) -> list[Card]:
    return list(map(card_of, distinct_named(name)))


def card_with_id(card_id: str) -> Card | None:
    distinct = distinct_with_id(card_id)
    return card_of(distinct) if distinct else None


def find_card(entry: DeckEntry) -> Card:
    return card_of(find_distinct(entry))


def distinct_named(name: str) -> list[DistinctCard]:
    """Every distinct card of an English name, however it is spelled, newest first."""
    return _by_name().get(name_key(name), [])[::-1]


def distinct_with_id(card_id: str) -> DistinctCard | None:
    """The card of an id of Pokémon TCG Live, such as `sv6_130_ph`, or of TCGdex."""
    found = _by_print().get(("", "_".join(card_id.split("_")[:2]))) if card_id else None
    return found[0] if found else None


def find_distinct(entry: DeckEntry) -> DistinctCard:
    """The card that a decklist's line means. A Pokémon's name will do alone only if one card has it."""
    named = _by_name().get(name_key(entry.name), [])
    printed = _printed_as(entry)
    spelled = [
        each for each in printed if not entry.name or name_key(entry.name) in map(name_key, each.facts.names.values())
    ]
    if found := [each for each in printed if each in named] or spelled:
        return found[0]
    line = " ".join(filter(None, (entry.name, entry.set_code, entry.number, entry.printing)))
    if not named or (named[0].facts.category == "pokemon" and (entry.number or entry.printing)):
        raise UnknownCardError(f"{line} is not among the cards that the engine knows")
    if len(named) > 1:
        labels = [card_of(each).label for each in reversed(named)]
        raise UnknownCardError(f"{line} may be any of {len(named)} cards: give its set and number, as in {labels[0]}")
    return named[0]


def _printed_as(entry: DeckEntry) -> Sequence[DistinctCard]:
    keys = [(entry.set_code.lower(), number_key(entry.number)), ("", f"{entry.set_code}-{entry.number}")] * bool(
        entry.number
    )
    keys += [("", "_".join(entry.printing.split("_")[:2]))] * bool(entry.printing)
    return [distinct for key in keys for distinct in _by_print().get(key, ())]
