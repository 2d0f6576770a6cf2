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
        decks = _read(library)
        versions = decks.versions.get(_key(name), [])
        if _key(name) in decks.removed:
            restore_deck(library, name)
        if versions and _contents(versions[-1].cards) == _contents(cards):
            return versions[-1]
        library.store.append(STREAM, [DeckSaved(name, tuple(cards))], None)
    return SavedDeck(name, tuple(cards), len(versions) + 1)


def choose_deck(library: Library, name: str) -> SavedDeck | None:
    """Make a deck the one that new imports take. An empty name chooses none."""
    with library.store.transaction():
        deck = find_deck(library, name) if name else None
        if deck:
            restore_deck(library, name)
        if deck != current_deck(library):
            library.store.append(STREAM, [DeckChosen(deck.name if deck else "")], None)
    return deck


def remove_deck(library: Library, name: str) -> SavedDeck:
    """Take a deck off the list, so that new imports do not take it either. Its matches keep it."""
    return _set_removed(library, name, removed=True)


def restore_deck(library: Library, name: str) -> SavedDeck:
    return _set_removed(library, name, removed=False)


def _set_removed(library: Library, name: str, *, removed: bool) -> SavedDeck:
    with library.store.transaction():
        deck = find_deck(library, name)
        if (_key(name) in _read(library).removed) != removed:
            library.store.append(STREAM, [DeckSaved(deck.name, (), removed)], None)
    return deck


def saved_decks(library: Library, *, removed: bool = False) -> list[SavedDeck]:
    """The latest version of each deck on the list, or else of each removed one, by name."""
    decks = _read(library)
    return [versions[-1] for key, versions in sorted(decks.versions.items()) if (key in decks.removed) == removed]


def versions_of(library: Library, name: str) -> list[SavedDeck]:
    """Every version of a deck, the first first. There are none if no deck is called so."""
    return _read(library).versions.get(_key(name), [])


def current_deck(library: Library) -> SavedDeck | None:
    """The latest version of the deck that new imports take."""
    decks = _read(library)
    return decks.versions[decks.chosen][-1] if decks.chosen in decks.versions.keys() - decks.removed else None


def find_deck(library: Library, name: str, version: int | None = None) -> SavedDeck:
    """A version of a deck, by default its latest. Case makes no difference. Raises `InputError` if there is none."""
    versions = versions_of(library, name)
    if not versions:
        raise InputError(f"No saved deck is called {name!r}. `prizelog decks list` shows the names.")
    if version is not None and not 1 <= version <= len(versions):
        raise InputError(f"The deck {versions[-1].name!r} has no version {version}: its latest is {len(versions)}.")
    return versions[(version or 0) - 1]


class _Decks(Struct):
    """All by their keys."""

    versions: dict[str, list[SavedDeck]] = {}
    removed: set[str] = set()
    chosen: str = ""


def _read(library: Library) -> _Decks:
    decks = _Decks()
    for record in (record for batch in library.store.read(STREAM) for record in batch.events):
        match record:
            case DeckSaved(removed=None):
                versions = decks.versions.setdefault(_key(record.name), [])
                versions.append(SavedDeck(record.name, record.cards, len(versions) + 1))
            case DeckSaved():
                (decks.removed.add if record.removed else decks.removed.discard)(_key(record.name))
            case DeckChosen():
                decks.chosen = _key(record.name)
    return decks


def _key(name: str) -> str:
    return single_spaced(name).casefold()


def _contents(cards: Sequence[DeckEntry]) -> Counter[DeckEntry]:
    """The cards, whatever the order of their lines and however those are split."""
    return Counter(replace(entry, count=1) for entry in cards for _ in range(entry.count))
