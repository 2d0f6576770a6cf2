"""Writes the rows of new and changed tournaments into their tables.

An event's key is the position of its latest change, so a changed event leaves its old part and joins the last.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache

import polars as pl

from dashboard.stats.deck_names import merges
from dashboard.stats.event_facts import EventFacts
from dashboard.stats.event_tables import EVENT_TABLES, EventOrigin
from dashboard.stats.parts import Folder, Frames, Manifest
from dashboard.stats.projection import Progress
from dashboard.stats.tables import Row, frame_of
from eventstore.chain import PURGED
from eventstore.errors import DamagedStreamError
from replay import Library
from replay.cards import Catalogue
from replay.tournament.archetypes import namer_of
from replay.tournament.decklists import counted_as, decks_of
from replay.tournament.model import Tournament
from replay.tournament.streams import PREFIX, in_view, load_tournament

CHECKPOINT_EVENTS = 50


def catch_up(library: Library, folder: Folder, manifest: Manifest, progress: Progress | None) -> Manifest:
    """Call it with the folder's lock held. It commits as it goes, so a kill loses only the last few events' work."""
    goal, counter = library.store.position(), _Counter(library, folder, manifest)
    changed = _changed(library, manifest.position, goal)
    # These come first, as nothing but the manifest's position says that they are still to do.
    work = [*(each for each in counter.outdated().items() if each[0] not in changed), *changed.items()]
    for start in range(0, len(work) or 1, CHECKPOINT_EVENTS):
        chunk = dict(work[start : start + CHECKPOINT_EVENTS])
        done = start + len(chunk)
        counter.count(chunk)
        if done >= len(work) - len(changed):
            manifest.namer = counter.stamp() if counter.has_named else manifest.namer
            manifest.position = goal if done == len(work) else max(manifest.position, work[done - 1][1])
            manifest.digest = library.store.digest(manifest.position)
        folder.commit(manifest)
        if progress and work:
            progress(done, len(work))
    return manifest


def _changed(library: Library, after: int, goal: int) -> dict[str, int]:
    """Each event that has changed, with the position of its latest change, in that order."""
    changed: dict[str, int] = {}
    for position, stream, _ in library.store.changes(after):
        if position <= goal and (name := stream.removeprefix(PURGED)).startswith(PREFIX):
            changed.pop(event := name.removeprefix(PREFIX), None)
            changed[event] = position
    return changed


class _Counter:
    """has_named: Some list in the tables goes by the name that the namer gave it."""

    def __init__(self, library: Library, folder: Folder, manifest: Manifest) -> None:
        self._library, self._folder, self._manifest = library, folder, manifest
        catalogue = Catalogue.open(library.home)
        manifest.catalogue = catalogue.stamp
        self._facts, self._merges = EventFacts(catalogue), merges(library)
        self._namer = cache(lambda: namer_of(library))
        self.has_named = False

    def stamp(self) -> str:
        """It changes with what an unnamed list would be counted as."""
        return f"{self._namer().stamp} {zlib.crc32(repr(self._merges).encode())}"

    def outdated(self) -> dict[str, int]:
        """The keys of the events whose rows are wrong although their own streams have not changed.

        A sample goes and comes with the sample matches, and the namer learns from other events.
        """
        named = self._keys("entries", pl.col("deck_inferred"))
        self.has_named = bool(named)
        shown = self._keys("events", pl.col("source") == "sample")
        samples = {
            name: key for name, key in self._manifest.samples.items() if (name in shown) != bool(self._load(name))
        }
        return samples | (named if named and self.stamp() != self._manifest.namer else {})

    def count(self, keys: Mapping[str, int]) -> None:
        """Put some events' rows in place of those that they had."""
        manifest, had_samples = self._manifest, not self._manifest.samples.keys().isdisjoint(keys)
        found = [self._rows(event, key) for name, key in keys.items() if (event := self._load(name, key))]
        stale = pl.col("event").is_in(list(keys)) & (pl.col("key") > 0)
        if had_samples or not manifest.samples.keys().isdisjoint(keys):
            stale |= pl.col("key") < 0
            found += [self._rows(event, -at) for at, event in enumerate(self._invented(), 1)]
        self._folder.add(manifest, _frames(found), self._keys("events", stale).values())

    def _invented(self) -> Iterator[Tournament]:
        """The sample metagame, while the sample tournament is in view. Its keys are below 0."""
        from replay.samples.metagame import sample_events
        from replay.tournament.demo import NAME

        samples = map(self._load, list(self._manifest.samples))
        if cup := next((event for event in samples if event and event.settings.name == NAME and event.day), None):
            yield from sample_events(before=date.fromisoformat(cup.day))

    def _load(self, name: str, key: int = 0) -> Tournament | None:
        """An event, if it is in view. Given its new key, this notes in the manifest that it is a sample, or damaged."""
        manifest = self._manifest
        if key:
            manifest.samples.pop(name, None)
        manifest.damaged.pop(name, None)
        try:
            if not self._library.store.version(PREFIX + name):
                return None
            event = load_tournament(self._library, name)
            if key and event.settings.sample:
                manifest.samples[name] = key
            return event if in_view(self._library, event) else None
        except DamagedStreamError as error:
            manifest.damaged[name] = str(error)
            return None

    def _rows(self, event: Tournament, key: int) -> tuple[EventOrigin, dict[str, Sequence[Row]]]:
        decks, _ = decks_of(event, self._namer)
        for player, deck in decks.items():
            if deck.inferred:  # A merge may go by an earlier release's name for it, which only its cards give.
                decks[player], self.has_named = deck._replace(name=counted_as(deck, self._merges)), True
        origin = EventOrigin(key, event.id, "sample" if event.settings.sample else "own")
        return origin, self._facts.rows_of(event, decks, key)

    def _keys(self, table: str, condition: pl.Expr) -> dict[str, int]:
        if not self._manifest.parts:
            return {}
        rows = self._folder.scan(self._manifest.parts, table).filter(condition).select("event", "key").unique()
        return dict(rows.sort("key").collect().iter_rows())


def _frames(events: Sequence[tuple[EventOrigin, dict[str, Sequence[Row]]]]) -> Frames:
    origins = frame_of(EventOrigin, [origin for origin, _ in events])
    frames = {}
    for table, kind in EVENT_TABLES.items():
        owners = pl.Series([at for at, (_, rows) in enumerate(events) for _ in rows[table]], dtype=pl.UInt32)
        frames[table] = origins[owners].hstack(frame_of(kind, [row for _, rows in events for row in rows[table]]))
    return frames
