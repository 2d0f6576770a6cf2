"""Correcting and merging decks' names."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import DeckNamed, DeckRenamed
from replay import Library

_STREAM = "deck-names"


class Merge(NamedTuple):
    """One time that the user had some decks counted under another name. With one deck, it is a renaming."""

    names: tuple[str, ...]
    into: str

    def __str__(self) -> str:
        return f"{', '.join(self.names)} as {self.into}"

    def records(self) -> list[DeckRenamed]:
        return [DeckRenamed(name, self.into) for name in self.names]


def merges(library: Library) -> dict[str, str]:
    """The name that statistics use in place of each name that was renamed or merged."""
    return _counted_as(record for batch in _batches(library) for record in batch)


def merge_history(library: Library) -> list[Merge]:
    """The merges that have not been undone, oldest first. Made again in this order, they give `merges`."""
    history: list[Merge] = []
    for batch in _batches(library):
        for into, records in groupby(batch, key=lambda record: record.to):
            names = tuple(record.name for record in records)
            history = [*history, Merge(names, into)] if into else _without(history, names)
    counted_as = merges(library)
    if _counted_as(record for merge in history for record in merge.records()) != counted_as:
        # An earlier release's `unmerge` could leave names that no list of the merges explains. They stay as they are.
        targets = dict.fromkeys(counted_as.values())
        return [Merge(tuple(name for name, to in counted_as.items() if to == into), into) for into in targets]
    return history


def merge_decks(library: Library, names: list[str], into: str) -> None:
    """Count the decks of these names under another, in past and future matches. The matches are not changed."""
    into = " ".join(into.split())
    if not into:
        raise InputError("A deck's name cannot be empty.")
    library.store.append(_STREAM, Merge(tuple(names), into).records(), None)


def unmerge_deck(library: Library, name: str) -> None:
    """Count a deck under its own name again, along with the decks that were merged into it."""
    with library.store.transaction():
        if name not in merges(library):
            raise InputError(f"No deck named {name!r} has been merged or renamed.")
        _set_history(library, _without(merge_history(library), [name]))


def undo_merge(library: Library, merge: Merge | None = None) -> Merge:
    """Take back one merge, by default the latest, as if it had never been made. Returns it."""
    with library.store.transaction():
        history = merge_history(library)
        places = [at for at, made in enumerate(history) if merge in (None, made)]
        if not places:
            raise InputError("That merge has been undone already." if merge else "There is no merge to undo.")
        undone = history.pop(places[-1])
        _set_history(library, history)
    return undone


def _batches(library: Library) -> Iterator[Sequence[DeckRenamed]]:
    return (cast("Sequence[DeckRenamed]", batch.events) for batch in library.store.read(_STREAM))


def _counted_as(records: Iterable[DeckRenamed]) -> dict[str, str]:
    names: dict[str, str] = {}
    for record in records:
        if record.to:
            names = {name: record.to if to == record.name else to for name, to in names.items()}
            names |= {record.name: record.to, record.to: record.to}
        else:
            names.pop(record.name, None)
    return {name: to for name, to in names.items() if name != to}


def _without(history: list[Merge], names: Sequence[str]) -> list[Merge]:
    rest = (Merge(tuple(name for name in merge.names if name not in names), merge.into) for merge in history)
    return [merge for merge in rest if merge.names]


def _set_history(library: Library, history: list[Merge]) -> None:
    """The store only appends, so free every name and then make the merges that remain again."""
    merged = dict.fromkeys(name for merge in merge_history(library) for name in merge.names)
    for records in ([DeckRenamed(name, "") for name in merged], *(merge.records() for merge in history)):
        library.store.append(_STREAM, records, None)


def name_deck(library: Library, match: str, player: str, name: str) -> None:
    """Correct the name of one player's deck in one match. An empty name lets it be inferred again."""
    entry = library.entry(match)
    if player not in entry.summary.players:
        raise InputError(f"{player!r} did not play in this match: it was {' against '.join(entry.summary.players)}.")
    seat, name = entry.summary.players.index(player), " ".join(name.split())
    named = entry.decks.get(seat, DeckNamed(seat, name))
    library.annotate(entry.id, named if named.name == name else replace(named, name=name, version=0))
