"""Merges another home's matches, notes and decks into this one. Doing it again changes nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import cast

from msgspec.structs import replace

from eventstore import records as r
from eventstore.codec import StoredEvent
from eventstore.errors import DamagedStreamError, InputError
from eventstore.redaction import without_file_names
from eventstore.store import PURGED
from eventstore.tournament import FilesImported
from eventstore.values import DeckEntry
from replay.boards.match import PackedMatch
from replay.cards import Catalogue
from replay.home import decks
from replay.home.filing import Filing, prepare
from replay.home.library import Library, match_of
from replay.importing.annotations import add_annotations
from replay.importing.reading import ImportOptions, Read, events_of, log_of
from replay.importing.storing import store
from replay.scoresheet.correcting import correct_scoresheet
from replay.season.streams import PREFIX as SEASONS
from replay.tournament.streams import PREFIX as TOURNAMENTS

_COMMIT_MATCHES = 50  # Other writers get their turn between commits.
_RESTORED = re.compile(r"(-restored(-\d+)?)+$")


def merge(home: Library, other: Library, streams: Iterable[str]) -> list[str]:
    """Merge these streams of the other home, as far as they can be read. Return what its user should know."""
    wanted = [stream for stream in dict.fromkeys(streams) if match_of(stream) or not stream.startswith(PURGED)]
    matches = dict.fromkeys(filter(None, map(match_of, wanted)))
    # Decks come first, since a match names a version of one.
    parts = iter([*(stream for stream in wanted if not match_of(stream)), *(f"about/{match}" for match in matches)])
    remarks: list[str] = []
    while chunk := list(islice(parts, _COMMIT_MATCHES)):
        with home.store.transaction():
            for stream in chunk:
                try:
                    remarks += _merge_stream(home, other, stream)
                except (DamagedStreamError, InputError) as error:
                    remarks.append(f"{stream} was not merged. {error}")
    return remarks


def _merge_stream(home: Library, other: Library, stream: str) -> Iterator[str]:
    if match := match_of(stream):
        if other.was_purged(match) and match not in other:
            if match in home:
                yield f"The backup has purged match {match}, which this home keeps. `prizelog purge` deletes it."
        elif not home.was_purged(match):
            _merge_match(home, other, match)
    elif stream == decks.STREAM:
        yield from _merge_decks(home, other)
    elif stream.startswith((TOURNAMENTS, SEASONS)):
        yield from _merge_tournament(home, other, stream)
    else:
        _merge_deck_names(home, other, stream)


def _history(library: Library, stream: str) -> list[StoredEvent]:
    return [event for batch in library.store.read(stream) for event in batch.events]


# Matches


def _merge_match(home: Library, other: Library, match: str) -> None:
    """If the other home is what was whole of a damaged one, any part of the match may be missing from it."""
    history = _history(other, f"about/{match}")
    last = next((record for record in reversed(history) if type(record) is r.MatchSuperseded), None)
    if last and not last.withdrawn and last.by in other:
        _merge_correction(home, other, match, last)
        return  # The match that stands in for it has all that it had.
    said = [_renumbered(home, each) if type(each) is r.DeckNamed else each for each in history]
    annotations = [record for record in said if isinstance(record, r.Annotation)]
    if match in home:
        add_annotations(home, match, annotations, history)
    elif store(home, Read(_filing(home, other, match, annotations)))[1]:
        views = [record for record in history if isinstance(record, r.MatchRemoved | r.MatchRestored)]
        if views and type(views[-1]) is r.MatchRemoved:
            home.remove([match])


def _merge_correction(home: Library, other: Library, match: str, superseded: r.MatchSuperseded) -> None:
    """A scoresheet that only the other home has corrected must not count beside its correction."""
    if match in home and superseded not in _history(home, f"about/{match}"):
        entry, corrected = home.entry(match), other.latest(match)
        if entry.summary.source == "scoresheet" and not entry.superseded_by and not home.was_purged(corrected):
            _merge_match(home, other, corrected)
            correct_scoresheet(home, match, corrected)


def _filing(home: Library, other: Library, match: str, annotations: Sequence[r.Annotation]) -> Filing:
    source = next(reversed(cast("list[r.SourceKept]", _history(other, f"source/{match}"))), None)
    log = log_of(source) if source else None
    if data := other.store.last_packed(f"match/{match}"):
        events = PackedMatch(match, data).unpack().events
    elif log:
        events = tuple(events_of(log, ImportOptions(catalogue=Catalogue.open(home.home))))
    else:
        raise DamagedStreamError("The match's events are lost, and there is no log to read them from.")
    return replace(prepare(events, annotations, source, log.letters if log else ""), id=match)


# Decks


def _version_with(library: Library, name: str, cards: Sequence[DeckEntry]) -> int:
    return next((deck.version for deck in decks.versions_of(library, name) if set(deck.cards) == set(cards)), 0)


def _renumbered(home: Library, named: r.DeckNamed) -> r.DeckNamed:
    return replace(named, version=_version_with(home, named.name, named.cards)) if named.version else named


def _merge_decks(home: Library, other: Library) -> Iterator[str]:
    had_none = not decks.saved_decks(home)
    removed_there, removed_here = (decks.saved_decks(each, removed=True) for each in (other, home))
    for deck in [*decks.saved_decks(other), *removed_there]:
        before = len(decks.versions_of(home, deck.name))
        for version in decks.versions_of(other, deck.name):
            if not _version_with(home, deck.name, version.cards):
                decks.save_deck(home, deck.name, version.cards)
        if deck in removed_there and not before:
            removed_here.append(deck)
        if 0 < before < (latest := decks.find_deck(home, deck.name).version):
            yield f"The deck {deck.name} had other cards in the backup, which are now its version {latest}."
    for deck in removed_here:  # Saving a version puts a deck back on the list.
        decks.remove_deck(home, deck.name)
    if had_none and (current := decks.current_deck(other)):
        decks.choose_deck(home, current.name)


def _merge_deck_names(home: Library, other: Library, stream: str) -> None:
    """Where both homes have renamed a deck, this one's word stands."""
    renamed = {record.name for record in cast("list[r.DeckRenamed]", _history(home, stream))}
    if new := [each for each in _history(other, stream) if type(each) is r.DeckRenamed and each.name not in renamed]:
        home.store.append(stream, new, None)


# Tournaments and seasons


def _merge_tournament(home: Library, other: Library, stream: str) -> Iterator[str]:
    """Carry a tournament or season on if the other home only has more of it. Else keep both: rulings do not blend."""
    theirs = [batch.events for batch in other.store.read(stream)]
    # An earlier merge, either way, may have put this very course of events under another of the names.
    original = _RESTORED.sub("", stream)
    kin = [each for each in home.store.streams(original) if _RESTORED.sub("", each) == original]
    spare = chain([stream, f"{original}-restored"], (f"{original}-restored-{number}" for number in count(2)))
    for target in chain(sorted(kin, key=lambda each: each != stream), spare):
        ours = [batch.events for batch in home.store.read(target)]
        if all(_facts(here) == _facts(there) for here, there in zip(ours, theirs, strict=False)):
            break
    for events in theirs[len(ours) :]:
        home.store.append(target, without_file_names(events, home.was_purged), None)
    if target != stream and not ours:
        (kind, name), (_, copy) = stream.split("/", 1), target.split("/", 1)
        yield f"The {kind} {name} went differently in the backup, whose version is kept as {copy}."


def _facts(events: list[StoredEvent]) -> list[StoredEvent]:
    """The same file tells the same facts, whenever it was imported. A purge takes a log's file name out."""
    return [event for event in without_file_names(events, lambda match: True) if not isinstance(event, FilesImported)]
