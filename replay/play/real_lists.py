"""The real cards that a decklist's lines mean, and which of them the engine cannot play."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.values import Category, DeckEntry
from replay.cards import DeckCard, parse_decklist
from replay.cards.catalogue import Catalogue
from replay.cards.deck import deck_card
from replay.engine.cards import Card
from replay.scripts.home_cards import HomeCard, HomeCards
from replay.scripts.pool import UnknownCardError, distinct_with_id, find_card
from replay.words import counted

_CATEGORIES: tuple[Category, ...] = ("pokemon", "trainer", "energy")


class Lookup(NamedTuple):
    """The card that a line means, if the engine knows it. `problem` says why it cannot be played, if it cannot."""

    card: Card | None
    problem: str = ""


def look_up(entry: DeckEntry, find: Callable[[DeckEntry], Card] = find_card) -> Lookup:
    entry = _named(entry)
    try:
        card = find(entry)
    except UnknownCardError as error:
        return Lookup(None, str(error))
    return Lookup(card, problem_with(card, _line(entry, card)))


def _named(entry: DeckEntry) -> DeckEntry:
    """Give a name to the bare id of a Basic Energy."""
    card = None if entry.name else deck_card(entry, Catalogue.empty())
    return DeckEntry(entry.count, card.identity) if card and card.kind else entry


def problem_with(card: Card, line: str) -> str:
    lacking = ["its text" if name == card.name else name for name in card.unscripted]
    return f"For {line}, the engine lacks {' and '.join(lacking)}" if lacking else ""


def lines_of(deck: str, entries: Sequence[DeckEntry], known: HomeCards) -> tuple[dict[str, int], dict[str, HomeCard]]:
    """How many of each card a list has, by a line in English, and the cards that are not as shipped.

    Raises `InputError`, naming every card that cannot be played.
    """
    counts: Counter[str] = Counter()
    own = known.mended()  # All of them, since a built-in opponent may hold any.
    for entry, card in zip(entries, _playable(deck, [look_up(each, known.find_card) for each in entries]), strict=True):
        counts[line := _line(entry, card)] += entry.count
        if (home_card := known.home_card(_named(entry))) and not distinct_with_id(home_card.distinct.facts.id):
            own[line] = home_card
    return dict(counts), own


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


def real_cards(deck: str, lines: Iterable[str], own: Mapping[str, HomeCard]) -> list[Card]:
    """The card of each line of a deck. Raises `InputError`, naming every card that cannot be played."""

    def find(line: str) -> Lookup:
        shipped = _shipped(line)
        home_card = own.get(line) or (own.get(shipped.card.label) if shipped.card else None)
        return Lookup(card := home_card.built(), problem_with(card, line)) if home_card else shipped

    return _playable(deck, list(map(find, lines)))


def real_card(line: str) -> Card:
    """A shipped card, by its line."""
    return real_cards(line, [line], {})[0]


@lru_cache(maxsize=4096)
def _shipped(line: str) -> Lookup:
    return look_up(entry_of(line))


@lru_cache(maxsize=4096)
def for_deck_rules(card: Card) -> DeckCard:
    return DeckCard(card.name, next(filter(card.tags.__contains__, _CATEGORIES)), card.kind, "ace_spec" in card.tags)


def _playable(deck: str, found: Sequence[Lookup]) -> list[Card]:
    if problems := list(dict.fromkeys(each.problem for each in found if each.problem)):
        cards = counted(len(problems), "card")
        raise InputError(f"The deck {deck} has {cards} that the engine cannot play. {'. '.join(problems)}.")
    return [each.card for each in found if each.card]
