"""Finds which card a line of a list means, and how surely. A card is never refused on a guess."""

from difflib import SequenceMatcher

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue, DeckCard, Printing, deck_card, parse_decklist
from replay.cards.deck import exact_printing, printings_named, printings_numbered
from replay.cards.names import basic_energy_type, name_key, plain_identity
from replay.cards.printing import Move, Printings
from replay.cards.sets import newest_set, sets_with_code

_MISSPELT = 0.85  # How alike a name must be to that of the card with its number, to be a slip of the pen.


class ListedCard(Struct, frozen=True):
    """A line of a list, and the cards that it may mean.

    cards: Each with all its printings. It is one card, unless the line is a Pokémon's name alone. Empty if not known.
    doubt: Why it is not known. With `cards`, why it may be a printing that is newer than any of theirs.
    """

    entry: DeckEntry
    facts: DeckCard
    cards: tuple[Printings, ...] = ()
    doubt: str = ""

    @property
    def label(self) -> str:
        """The card as the list has it, such as `Dreepy TWM 128`."""
        entry = self.entry
        return " ".join(filter(None, (entry.name or self.facts.identity, entry.set_code, entry.number)))


def entry_of(line: str) -> DeckEntry | None:
    """A card that is written as in a decklist, but without a count."""
    try:
        return parse_decklist(f"1 {line}").entries[0]
    except InputError:
        return None


def identify(entry: DeckEntry, catalogue: Catalogue) -> ListedCard:
    named, numbered = printings_named(entry.name, catalogue), printings_numbered(entry, catalogue)
    misspelt = (each for each in numbered if not named and _is_alike(entry.name, each))
    if printing := exact_printing(entry, catalogue) or next(misspelt, None):
        return ListedCard(entry, deck_card(entry, catalogue), (reprints_of(printing, catalogue),))
    if basic_energy_type(entry.name or deck_card(entry, catalogue).identity):
        return ListedCard(entry, deck_card(entry, Catalogue.empty()))
    # Live gives its own reprints codes such as SVALT, whose numbers tell nothing.
    placed = bool(entry.printing or entry.set_code) and "ALT" not in (entry.set_code + entry.printing).upper()
    cards = tuple(dict.fromkeys(reprints_of(each, catalogue) for each in named))
    if named and not placed:
        return ListedCard(entry, deck_card(entry, catalogue), cards)
    doubt = _doubt(entry, named, numbered)
    if named and named[0].category != "pokemon":  # Its name says what it does, whichever printing it is.
        return ListedCard(entry, deck_card(entry, catalogue), cards, doubt if _may_be_new(entry) else "")
    facts = DeckCard(named[0].identity, "pokemon") if named else deck_card(entry, Catalogue.empty())
    return ListedCard(entry, facts, doubt=doubt)


def reprints_of(printing: Printing, catalogue: Catalogue) -> Printings:
    """Every printing of the same card, newest first."""
    same = (each for each in catalogue.printings(printing.identity) if _is_same_card(each, printing))
    return tuple(dict.fromkeys((*same, printing)))


def _is_same_card(one: Printing, other: Printing) -> bool:
    """A Trainer or an Energy card is its name, except that Master Ball the ACE SPEC is not the Master Ball of old."""
    if (one.identity, one.category, one.ace_spec) != (other.identity, other.category, other.ace_spec):
        return False
    if one.category != "pokemon":
        return True
    shapes = [(each.hp, each.types, len(each.attacks), len(each.abilities)) for each in (one, other)]
    moves = (one.attacks + one.abilities, other.attacks + other.abilities)
    return shapes[0] == shapes[1] and all(map(_is_same_move, *moves))


def _is_same_move(one: Move, other: Move) -> bool:
    """A promo's record may have an English name that was translated back, so a name in any language will do."""
    numbers = [(sorted(each.cost), each.damage.rstrip("+x×-")) for each in (one, other)]
    named_alike = one.identity == other.identity or not one.names.items().isdisjoint(other.names.items())
    return named_alike and numbers[0] == numbers[1]


def _is_alike(name: str, printing: Printing) -> bool:
    return any(
        SequenceMatcher(None, name_key(name), name_key(each)).ratio() >= _MISSPELT for each in printing.names.values()
    )


def _may_be_new(entry: DeckEntry) -> bool:
    """The current series' promos go on growing after our facts were gathered."""
    sets = sets_with_code(entry.set_code)
    return not sets or sets[0].series == newest_set().series


def _doubt(entry: DeckEntry, named: Printings, numbered: Printings) -> str:
    place, sets = entry.printing or f"{entry.set_code} {entry.number}".strip(), sets_with_code(entry.set_code)
    if numbered:
        return f"{place} is {numbered[0].identity}" + ("" if named else ", and no known card has this name")
    if entry.set_code and not sets and not entry.set_code.islower():
        return f"no known set has the code {entry.set_code}, so it may be newer than our facts"
    if named:
        return f"no known {plain_identity(entry.name)} is {place}"
    return f"no known card has this {'name' if entry.name else 'id'}"
