"""Cached summaries of the stored tournaments, so that an import can find its event without loading them all."""

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from eventstore.chain import PURGED
from eventstore.errors import DamagedStreamError
from eventstore.tournament import TournamentDescribed
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.model import Key, Pairing
from replay.tournament.streams import PREFIX, folded, when_imported


class Outline(NamedTuple):
    """A tournament, less its decks and results.

    title: The name that its files give it, simplified.
    names: The name and the id that the user knows it by, simplified.
    opening: The tables of its first round.
    placed: The players to whom its files give a place.
    """

    id: str
    imported: tuple[float, int]
    about: TournamentDescribed
    title: str
    names: tuple[str, str]
    players: frozenset[str]
    divisions: frozenset[str]
    opening: set[Key]
    placed: frozenset[str]
    has_pairings: bool


class _Seen(NamedTuple):
    position: int
    digest: str
    outlines: dict[str, Outline]


_seen: WeakKeyDictionary[Library, _Seen] = WeakKeyDictionary()


def first_round(pairings: Iterable[Pairing]) -> set[Key]:
    return {pairing.key for pairing in pairings if pairing.round == 1 and len(pairing.players) == 2}


def outlines(library: Library) -> Iterable[Outline]:
    """Those of all tournaments that can be read, removed ones too. Only what has changed is read again."""
    store, seen = library.store, _seen.get(library)
    position = store.position()
    if seen and seen.digest == store.digest(seen.position):  # It differs after a rehearsal is rolled back.
        known, changed = seen.outlines, {stream.removeprefix(PURGED) for _, stream, _ in store.changes(seen.position)}
    else:
        known, changed = {}, set(store.streams(PREFIX))
    for stream in changed:
        known.pop(stream, None)
        if stream.startswith(PREFIX) and (outline := _outline(library, stream)):
            known[stream] = outline
    _seen[library] = _Seen(position, store.digest(position), known)
    return known.values()


def _outline(library: Library, stream: str) -> Outline | None:
    try:
        batches = library.store.read(stream)
    except DamagedStreamError:
        return None
    if not batches:
        return None
    event = folded(batches)
    return Outline(
        id=event.id,
        imported=when_imported(batches),
        about=event.about,
        title=simplified(event.about.name),
        names=(simplified(event.name), simplified(event.id)),
        players=frozenset(event.players),
        divisions=frozenset(entry.division for entry in event.players.values()),
        opening=first_round(event.pairings.values()),
        placed=frozenset(event.places),
        has_pairings=bool(event.pairings),
    )
