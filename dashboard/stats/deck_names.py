"""Correcting and merging decks' names."""

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import DeckNamed, DeckRenamed
from replay import Library

_STREAM = "deck-names"


def merges(library: Library) -> dict[str, str]:
    """The name that statistics use in place of each name that was renamed or merged."""
    names: dict[str, str] = {}
    for batch in library.store.read(_STREAM):
        for record in batch.events:
            assert isinstance(record, DeckRenamed)
            if record.to:
                names = {name: record.to if to == record.name else to for name, to in names.items()}
                names |= {record.name: record.to, record.to: record.to}
            else:
                names.pop(record.name, None)
    return {name: to for name, to in names.items() if name != to}


def merge_decks(library: Library, names: list[str], into: str) -> None:
    """Count the decks of these names under another, in past and future matches. The matches are not changed."""
    into = " ".join(into.split())
    if not into:
        raise InputError("A deck's name cannot be empty.")
    library.store.append(_STREAM, [DeckRenamed(name, into) for name in names], None)


def unmerge_deck(library: Library, name: str) -> None:
    """Count a deck under its own name again."""
    if name not in merges(library):
        raise InputError(f"No deck named {name!r} has been merged or renamed.")
    library.store.append(_STREAM, [DeckRenamed(name, "")], None)


def name_deck(library: Library, match: str, player: str, name: str) -> None:
    """Correct the name of one player's deck in one match. An empty name lets it be inferred again."""
    entry = library.entry(match)
    if player not in entry.summary.players:
        raise InputError(f"{player!r} did not play in this match: it was {' against '.join(entry.summary.players)}.")
    seat, name = entry.summary.players.index(player), " ".join(name.split())
    named = entry.decks.get(seat, DeckNamed(seat, name))
    library.annotate(entry.id, named if named.name == name else replace(named, name=name, version=0))
