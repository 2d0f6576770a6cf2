"""Which card each line of a decklist means, and the list written out again."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from eventstore.values import CardKind, Category, DeckEntry
from replay.cards.catalogue import Catalogue
from replay.cards.names import LANGUAGES, SYMBOLS, basic_energy_type, name_key, plain_identity
from replay.cards.printing import Printing

UNLIMITED = 1_000_000

_HEADERS: dict[Category, str] = {"pokemon": "Pokémon", "trainer": "Trainer", "energy": "Energy"}
# The sets of basic Energy alone go through the types in this order, again and again.
_ENERGY_ORDER = ("grass", "fire", "water", "lightning", "psychic", "fighting", "darkness", "metal")
_ENERGY_SET_ID = re.compile(r"(?:sve|mee)_(\d{1,3})")


class DeckCard(Struct, frozen=True):
    """What the deck rules need to know of a card. None means unknown.

    copies_max: How many a deck may hold, if that does not follow from the card's name or kind.
    """

    identity: str
    category: Category | None = None
    kind: CardKind | None = None
    ace_spec: bool = False
    copies_max: int | None = None


# Where facts come from: the catalogue, or a function for those who have a card pool of their own.
CardSource = Catalogue | Callable[[DeckEntry], DeckCard]


def find_printing(entry: DeckEntry, catalogue: Catalogue) -> Printing | None:
    """The printing that an entry names, else the newest of its name. Where name and number disagree, the name wins."""
    return exact_printing(entry, catalogue) or next(
        iter(printings_named(entry.name, catalogue) or printings_numbered(entry, catalogue)), None
    )


def exact_printing(entry: DeckEntry, catalogue: Catalogue) -> Printing | None:
    """The printing with an entry's set and number, if it also has the entry's name. Lists often leave out a δ."""
    entry = _in_expedition(entry, catalogue)
    key = name_key(entry.name)
    for printing in printings_numbered(entry, catalogue):
        if not key or key in map(
            name_key, (printing.identity.removesuffix(" δ"), printing.identity, *printing.names.values())
        ):
            return printing
    return None


def printings_named(name: str, catalogue: Catalogue) -> tuple[Printing, ...]:
    """Every printing of a name, in the first language that has it, newest first."""
    found = (catalogue.printings(name, language) for language in LANGUAGES if name_key(name))
    return next(filter(None, found), ())


def _in_expedition(entry: DeckEntry, catalogue: Catalogue) -> DeckEntry:
    """Expedition's code is EX, so `Pikachu EX 124` is read as a Pikachu-EX until the catalogue shows otherwise."""
    if entry.number and not entry.set_code and entry.name.endswith(" EX"):
        name = entry.name.removesuffix(" EX")
        if any(
            name_key(name) in map(name_key, card.names.values()) for card in catalogue.by_number("EX", entry.number)
        ):
            return replace(entry, name=name, set_code="EX")
    return entry


def printings_numbered(entry: DeckEntry, catalogue: Catalogue) -> tuple[Printing, ...]:
    """The printings with an entry's id, or its set and number, whatever their names."""
    found = catalogue.by_live_id(entry.printing) if entry.printing else None
    if not found and entry.set_code.islower():
        found = catalogue.by_id(f"{entry.set_code}-{entry.number}")
    return (found,) if found else catalogue.by_number(entry.set_code, entry.number)


def deck_card(entry: DeckEntry, cards: CardSource) -> DeckCard:
    """The facts of an entry. An unknown card goes by its name, or by its id if it has no name."""
    if not isinstance(cards, Catalogue):
        return cards(entry)
    if found := find_printing(entry, cards):
        return DeckCard(found.identity, found.category, found.kind, found.ace_spec, _copies_max(found))
    name = entry.name or "_".join(entry.printing.split("_")[:2])
    if numbered := _ENERGY_SET_ID.fullmatch(name):
        name = f"{_ENERGY_ORDER[(int(numbered[1]) - 1) % len(_ENERGY_ORDER)]} Energy"
    if basic_energy_type(name):
        return DeckCard(plain_identity(name), "energy", "basic_energy")
    # A bare id may be basic Energy, so no limit can be held against it.
    return DeckCard(plain_identity(name), copies_max=None if entry.name else UNLIMITED)


def _copies_max(printing: Printing) -> int | None:
    if printing.identity.startswith("Shining ") and printing.id.startswith("neo"):
        return 1
    return UNLIMITED if printing.identity == "Arceus" and printing.id.startswith("pl4-") else None


def count_cards(entries: Iterable[DeckEntry], cards: CardSource) -> Counter[str]:
    """How many of each card a deck holds, by identity, across printings, languages and spellings."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for entry in entries:
        identity = deck_card(entry, cards).identity
        counts[spellings.setdefault(name_key(identity), identity)] += entry.count
    return counts


def format_decklist(entries: Sequence[DeckEntry], catalogue: Catalogue | None = None) -> str:
    """A decklist as Pokémon TCG Live exports it. It has no sections if the catalogue knows none of its cards."""
    catalogue = Catalogue.empty() if catalogue is None else catalogue
    lines = [_line(_in_expedition(entry, catalogue), catalogue) for entry in entries]
    blocks = ["\n".join(lines)]
    if any(find_printing(entry, catalogue) for entry in entries):
        sections: dict[Category, list[str]] = {category: [] for category in _HEADERS}
        category: Category = "pokemon"
        for entry, line in zip(entries, lines, strict=True):
            category = deck_card(entry, catalogue).category or category  # An unknown card stays with its neighbour.
            sections[category].append(line)
        blocks = ["\n".join([f"{_HEADERS[key]}: {len(held)}", *held]) for key, held in sections.items() if held]
    return "\n\n".join([*blocks, f"Total Cards: {sum(entry.count for entry in entries)}"]) + "\n"


def _line(entry: DeckEntry, catalogue: Catalogue) -> str:
    identity = deck_card(entry, catalogue).identity
    if energy := basic_energy_type(identity):
        name = f"Basic {SYMBOLS[energy]} Energy"
    else:
        printing = find_printing(entry, catalogue)
        english = printing.names.get("en", identity) if printing else entry.name
        name = entry.name if name_key(entry.name) == name_key(english) else identity
    return " ".join(part for part in (str(entry.count), name, *_place(entry, catalogue)) if part)


def _place(entry: DeckEntry, catalogue: Catalogue) -> tuple[str, ...]:
    """The set and number. An id is written as it is only if the catalogue cannot translate it."""
    if not entry.printing and not entry.set_code.islower():
        return entry.set_code, entry.number
    if found := next((printing for printing in printings_numbered(entry, catalogue) if printing.set_code), None):
        return found.set_code, found.number
    return (entry.printing or f"{entry.set_code}-{entry.number}",)
