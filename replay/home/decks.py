"""The user's named decks, which are the events of the stream `decks`."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import DeckChosen, DeckNamed, DeckSaved
from eventstore.values import DeckEntry
from replay.files.text import single_spaced
from replay.home.library import Library

__all__ = ["SavedDeck", "choose_deck", "current_deck", "find_deck", "save_deck", "saved_decks"]

STREAM = "decks"


class SavedDeck(Struct, frozen=True):
    """One version of a deck. Versions count from 1."""

    name: str
    cards: tuple[DeckEntry, ...]
    version: int

    @property
    def size(self) -> int:
        return sum(entry.count for entry in self.cards)

    def used_by(self, seat: int) -> DeckNamed:
        """The record that says a player of a match used this deck."""
        return DeckNamed(seat, self.name, self.cards, self.version)


def save_deck(library: Library, name: str, cards: Sequence[DeckEntry]) -> SavedDeck:
    """Save a deck and return its latest version, which is new only if the cards have changed."""
    name = single_spaced(name)
    if not name:
        raise InputError("A deck needs a name.")
    with library.store.transaction():
        versions = _read(library)[0].get(_key(name), [])
        if versions and _contents(versions[-1].cards) == _contents(cards):
            return versions[-1]
        library.store.append(STREAM, [DeckSaved(name, tuple(cards))], None)
    return SavedDeck(name, tuple(cards), len(versions) + 1)


def choose_deck(library: Library, name: str) -> SavedDeck | None:
    """Make a deck the one that new imports take. An empty name chooses none."""
    with library.store.transaction():
        deck = find_deck(library, name) if name else None
        if deck != current_deck(library):
            library.store.append(STREAM, [DeckChosen(deck.name if deck else "")], None)
    return deck


def saved_decks(library: Library) -> list[SavedDeck]:
    """The latest version of each deck, by name."""
    return [versions[-1] for _, versions in sorted(_read(library)[0].items())]


def current_deck(library: Library) -> SavedDeck | None:
    """The latest version of the deck that new imports take."""
    decks, chosen = _read(library)
    return decks[chosen][-1] if chosen in decks else None


def find_deck(library: Library, name: str, version: int | None = None) -> SavedDeck:
    """A version of a deck, by default its latest. Case makes no difference. Raises `InputError` if there is none."""
    versions = _read(library)[0].get(_key(name))
    if not versions:
        raise InputError(f"No saved deck is called {name!r}. `prizelog decks list` shows the names.")
    if version is not None and not 1 <= version <= len(versions):
        raise InputError(f"The deck {versions[-1].name!r} has no version {version}: its latest is {len(versions)}.")
    return versions[(version or 0) - 1]


def _read(library: Library) -> tuple[dict[str, list[SavedDeck]], str]:
    """Every version of each deck by its key, and the key of the chosen one."""
    decks: dict[str, list[SavedDeck]] = {}
    chosen = ""
    for batch in library.store.read(STREAM):
        for record in batch.events:
            if isinstance(record, DeckSaved):
                versions = decks.setdefault(_key(record.name), [])
                versions.append(SavedDeck(record.name, record.cards, len(versions) + 1))
            elif isinstance(record, DeckChosen):
                chosen = _key(record.name)
    return decks, chosen


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _contents(cards: Sequence[DeckEntry]) -> Counter[DeckEntry]:
    """The cards, whatever the order of their lines and however those are split."""
    return Counter(replace(entry, count=1) for entry in cards for _ in range(entry.count))
