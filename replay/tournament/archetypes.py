"""A home's own namer: the archetypes that ship, and those of every labelled event that was imported."""

import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from eventstore.errors import DamagedStreamError
from replay.cards import Catalogue
from replay.cards.archetypes import Namer
from replay.cards.archetypes.card_index import index_of
from replay.cards.archetypes.learning import with_learned
from replay.cards.archetypes.profiles import CATCH_ALLS, Profile, count_lists, pooled
from replay.files.replacing import drafting
from replay.home.library import Library
from replay.tournament.streams import PREFIX, load_tournament

FILE_NAME = "archetypes.json"
_EVENTS_WORTH_A_FILE = 10  # Fewer are read again in no time.
_WHOLE_LIST_MIN = 40
_PROFILES_APART_MAX = 3_000  # Bounds the memory that many events take.


class _Learned(Struct):
    """The counts of a home's events. They can be made again at any time.

    events: For each stream that was read, a checksum of its last batch and one of what it taught.
    """

    catalogue: int = 0
    events: dict[str, tuple[int, int]] = {}
    profiles: list[Profile] = []


_kept: dict[Path, tuple[_Learned, Namer]] = {}


def namer_of(library: Library) -> Namer:
    """The namer of a home. Only the events that have changed since it was last asked for are read."""
    home, catalogue = library.home.absolute(), Catalogue.open(library.home)
    before, namer = _kept.get(home) or (_read(home / FILE_NAME), None)
    learned = _caught_up(before, library, catalogue)
    if namer is None or learned.profiles is not before.profiles or namer.cards.catalogue is not catalogue:
        namer = with_learned(Namer.shipped(catalogue), learned.profiles)
    if learned.events != before.events and not library.read_only:
        _write(home / FILE_NAME, learned)
    _kept.clear()
    _kept[home] = learned, namer
    return namer


def lessons_stamp(library: Library) -> int:
    """A number that changes with what the home's events teach. It is 0, and found at once, if it has none."""
    return namer_of(library).stamp if library.store.streams(PREFIX) else 0


def _caught_up(before: _Learned, library: Library, catalogue: Catalogue) -> _Learned:
    tips = dict(_tips(library))
    if before.catalogue != catalogue.stamp or not before.events.keys() <= tips.keys():
        before = _Learned(catalogue.stamp)
    events, new = dict(before.events), list[Profile]()
    for stream, tip in tips.items():
        if stream in events and events[stream][0] == tip:
            continue
        taught = _taught(library, stream, catalogue)
        checksum = zlib.crc32(msgspec.json.encode(taught)) if taught else 0
        had = events.get(stream, (0, 0))[1]
        if had and had != checksum:  # Counts that were added up cannot be taken apart again.
            return _caught_up(_Learned(), library, catalogue)
        if checksum and not had:
            new = pooled([*new, *taught]) if len(new) > _PROFILES_APART_MAX else [*new, *taught]
        events[stream] = tip, checksum
    return _Learned(catalogue.stamp, events, pooled([*before.profiles, *new]) if new else before.profiles)


def _tips(library: Library) -> Iterator[tuple[str, int]]:
    for stream in library.store.streams(PREFIX):
        with contextlib.suppress(DamagedStreamError):
            yield stream, zlib.crc32(library.store.last_packed(stream) or b"", library.store.version(stream))


def _taught(library: Library, stream: str, catalogue: Catalogue) -> list[Profile]:
    """The counts of an event's labelled lists. A sample's labels are our own, and teach nothing."""
    try:
        event = load_tournament(library, stream.removeprefix(PREFIX))
    except DamagedStreamError:
        return []
    if event.settings.sample or event.settings.removed:
        return []
    lists = [
        (deck.name, deck.cards)
        for deck in event.decks.values()
        if deck.name not in CATCH_ALLS and sum(entry.count for entry in deck.cards) >= _WHOLE_LIST_MIN
    ]
    return count_lists(lists, index_of(catalogue))


def _read(file: Path) -> _Learned:
    try:
        return msgspec.json.decode(file.read_bytes(), type=_Learned)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return _Learned()


def _write(file: Path, learned: _Learned) -> None:
    with contextlib.suppress(OSError):  # The next run then reads the events again.
        if len(learned.events) < _EVENTS_WORTH_A_FILE:
            file.unlink(missing_ok=True)
            return
        with drafting(file) as draft:
            draft.write_bytes(msgspec.json.encode(learned))
