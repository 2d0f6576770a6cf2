"""The real cards that a decklist's lines mean, and which of them the engine cannot play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.values import Category, DeckEntry
from replay.cards import DeckCard, parse_decklist
from replay.cards.catalogue import Catalogue
from replay.cards.deck import deck_card
from replay.engine.cards import Card
from replay.scripts.pool import UnknownCardError, find_card

_CATEGORIES: tuple[Category, ...] = ("pokemon", "trainer", "energy")


class Lookup(NamedTuple):
    """The card that a line means, if the engine knows it. `problem` says why it cannot be played, if it cannot."""

    card: Card | None
    problem: str = ""


def look_up(entry: DeckEntry) -> Lookup:
    if not entry.name and (name := deck_card(entry, Catalogue.empty())).kind:  # The bare id of a Basic Energy.
        entry = DeckEntry(entry.count, name.identity)
    try:
        card = find_card(entry)
    except UnknownCardError as error:
        return Lookup(None, str(error))
    return Lookup(card, problem_with(card, _line(entry, card)))


def problem_with(card: Card, line: str) -> str:
    lacking = ["its text" if name == card.name else name for name in card.unscripted]
    return f"{line} is a card of which the engine lacks {' and '.join(lacking)}" if lacking else ""


def lines_of(deck: str, entries: Sequence[DeckEntry]) -> dict[str, int]:
    """How many of each card a list has, by a line in English. Raises `InputError` if any is unplayable."""
    counts: Counter[str] = Counter()
    for entry, card in zip(entries, _playable(deck, entries), strict=True):
        counts[_line(entry, card)] += entry.count
    return dict(counts)


def _line(entry: DeckEntry, card: Card) -> str:
    """The English name, with the list's own set and number where it gives them."""
    line = f"{card.name} {entry.set_code} {entry.number}"
    numbered = entry.number and entry.set_code.isupper() and card.kind != "basic_energy"
    return line if numbered else card.label


@lru_cache(maxsize=4096)
def entry_of(line: str, count: int = 1) -> DeckEntry:
    try:
        entry = parse_decklist(f"1 {line}").entries[0]
    except InputError:
        return DeckEntry(count, line)
    return DeckEntry(count, entry.name, entry.set_code, entry.number, entry.printing)


@lru_cache(maxsize=4096)
def real_card(line: str) -> Card:
    (card,) = _playable(line, [entry_of(line)])
    return card


@lru_cache(maxsize=256)
def deck_cards(deck: str, lines: tuple[str, ...]) -> list[DeckCard]:
    """What the deck rules need to know of each line. Raises `InputError`, naming every card that cannot be played."""
    return [
        DeckCard(card.name, next(filter(card.tags.__contains__, _CATEGORIES)), card.kind, "ace_spec" in card.tags)
        for card in _playable(deck, list(map(entry_of, lines)))
    ]


def _playable(deck: str, entries: Sequence[DeckEntry]) -> list[Card]:
    found = list(map(look_up, entries))
    if problems := list(dict.fromkeys(each.problem for each in found if each.problem)):
        cards = "a card" if len(problems) == 1 else f"{len(problems)} cards"
        raise InputError(f"The deck {deck} has {cards} that the engine cannot play. {'. '.join(problems)}.")
    return [each.card for each in found if each.card]
