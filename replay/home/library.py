"""The matches of one home.

A match has up to three streams: `match/<id>`, with one batch for each version of its events; `source/<id>`, with the
text that it was imported from; and `about/<id>`, with its summary, notes and the like.
"""

import os
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self, cast

import platformdirs

from eventstore import codec
from eventstore import records as r
from eventstore.archive import Archive, write_archive
from eventstore.errors import DamagedFileError, DamagedStreamError, InputError, PrizelogError, StoreError
from eventstore.events import MatchEvent
from eventstore.redaction import forget_file_names
from eventstore.store import PURGED, Batch, EventStore
from eventstore.values import Source
from replay.boards.match import Match, PackedMatch
from replay.home.entry import Entry, read_entry
from replay.home.filing import Filing, prepare

STORE_FILE = "events.sqlite"
REVIEWS_FOLDER = "reviews"  # Derived files, each named after its match.
# While this variable is set, no library of the process, or of its children, can write.
READ_ONLY_VARIABLE = "PRIZELOG_READ_ONLY"

_STREAM_KINDS = ("match", "source", "about")


class Problem(NamedTuple):
    """Something that `verify` found. `match` is empty if no one match is to blame."""

    match: str
    problem: str


def default_home() -> Path:
    return Path(os.environ.get("PRIZELOG_HOME") or platformdirs.user_data_dir("prizelog", appauthor=False))


def home_path(home: Path | str | None) -> Path:
    """The home that was given, else the default. A `~` that stands for no known user is left as it is."""
    path = Path(home or default_home())
    user = path.parts[0] if path.parts and path.parts[0].startswith("~") else "~"
    expand = os.path.expanduser  # Path's own would raise. Windows guesses a folder for any name.
    return Path(expand(path)) if user == "~" or Path(expand(user)).is_dir() else path


def all_read_only() -> bool:
    return bool(os.environ.get(READ_ONLY_VARIABLE))


def match_of(stream: str) -> str:
    """The id of the match that a stream belongs to, or "" if it belongs to none."""
    kind, _, match = stream.removeprefix(PURGED).partition("/")
    return match if kind in _STREAM_KINDS else ""


class Library:
    """Stores, lists and loads the matches of a home, which is made on first use. A thread needs its own.

    Wherever a method takes a `match`, a unique prefix of its id will do. With `read_only`, the home must exist,
    and whatever would write raises `StoreError`.
    """

    def __init__(self, home: Path | str | None = None, *, read_only: bool = False) -> None:
        self.home, self.read_only = home_path(home), read_only or all_read_only()
        try:
            if not self.read_only:
                self.home.mkdir(parents=True, exist_ok=True)
            elif not (self.home / STORE_FILE).exists():
                raise StoreError(f"There is no store in {self.home} to read.")
        except OSError as error:
            raise StoreError(f"Cannot use {self.home} as the home: {error.strerror}.") from error
        self.store = EventStore(self.home / STORE_FILE, read_only=self.read_only)

    @classmethod
    def of_backup(cls, file: Path) -> Self:
        """The matches in a backup, to read."""
        library = cls.__new__(cls)
        library.home, library.read_only, library.store = file.parent, True, EventStore(file, read_only=True)
        return library

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    # Storing

    def record(self, events: Sequence[MatchEvent]) -> str:
        """Store a match and return its id. Storing it again changes nothing.

        Raises `InputError` if an event is not valid, and `ReplayError` if one cannot apply.
        """
        filing = prepare(events)
        if not self.file(filing) and self.was_purged(filing.id):
            raise InputError(f"Match {filing.id} was purged, and cannot be stored again.")
        return filing.id

    def file(self, filing: Filing) -> bool:
        """Store a prepared match unless it is there already or was purged, and say whether it was new."""
        with self.store.transaction():
            if filing.id in self or self.was_purged(filing.id):
                return False
            if self.store.version(f"match/{filing.id}") or (
                filing.source and self.store.version(f"source/{filing.id}")
            ):
                raise DamagedStreamError(_no_summary(filing.id))
            dated = any(isinstance(record, r.MatchDated) for record in filing.annotations)
            now = [] if dated else [r.MatchDated(datetime.now(UTC).replace(microsecond=0))]
            self.store.append_packed(f"match/{filing.id}", filing.data, 0)
            if filing.source:
                self.store.append(f"source/{filing.id}", [filing.source], 0)
            self.store.append(f"about/{filing.id}", [filing.summary, *now, *filing.annotations], 0)
        return True

    def refile(self, filing: Filing) -> bool:
        """Store a new version of a match's events if they differ from the last, and say whether they did."""
        with self.store.transaction():
            if self.load(filing.id).events == tuple(codec.unpack(filing.data)):
                return False
            self.store.append_packed(f"match/{filing.id}", filing.data, None)
            self.annotate(filing.id, filing.summary)
        return True

    def annotate(self, match: str, *records: r.MatchRecord) -> None:
        """Record something about a match, such as its date or its tags."""
        self.store.append(f"about/{self.resolve(match)}", records, None)

    def add_note(self, match: str, step: int, text: str) -> str:
        """Write a note on a step, and return the note's id."""
        note = self.load(match).note_at(step, uuid.uuid4().hex[:12], text)
        self.annotate(match, note)
        return note.note

    def remove(self, matches: Iterable[str]) -> None:
        """Take matches out of view. They stay stored, and `restore` brings them back."""
        self._annotate_each(matches, r.MatchRemoved())

    def restore(self, matches: Iterable[str]) -> None:
        self._annotate_each(matches, r.MatchRestored())

    def to_purge(self, matches: Iterable[str]) -> list[str]:
        """The ids that purging these matches deletes: theirs, and those of the matches that they superseded."""
        doomed = {self._purged_already(match) or self.resolve(match) for match in matches}
        entries = self.entries(hidden=True)
        if sample := next((entry for entry in entries if entry.sample and entry.id in doomed), None):
            raise InputError(f"Match {sample.id} is a sample, which holds nothing of yours. Remove it instead.")
        while shorter := {entry.id for entry in entries if entry.superseded_by in doomed} - doomed:
            doomed |= shorter
        return sorted(doomed)

    def purge(self, matches: Iterable[str]) -> list[str]:
        """Delete matches for good, and return their ids. The fact tables drop them at their next projection."""
        doomed = self.to_purge(matches)
        forget_file_names(self.store, doomed)
        self.store.purge(f"{kind}/{match}" for match in doomed for kind in _STREAM_KINDS)
        self._delete_findings(set(doomed))
        return doomed

    def _delete_findings(self, matches: set[str]) -> None:
        """Delete the reviews of these matches, and the kept runs that judged them."""
        from replay.parallel.runs import runs_naming

        reviews = (file for file in (self.home / REVIEWS_FOLDER).glob("*") if file.name.partition(".")[0] in matches)
        try:
            for file in (*reviews, *runs_naming(self.home, matches)):
                file.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot delete {error.filename}: {error.strerror}. Purge the match again.") from error

    def was_purged(self, match_id: str) -> bool:
        return match_id.isalnum() and self.store.version(f"{PURGED}about/{match_id}") > 0

    def _purged_already(self, match: str) -> str:
        """The id that a prefix stood for, so that a purge which was cut short can be repeated as it was typed."""
        purged, kept = self._beginning_with(match, PURGED), self._beginning_with(match)
        return purged[0] if len(purged) == 1 and not kept else ""

    def _annotate_each(self, matches: Iterable[str], record: r.MatchRecord) -> None:
        with self.store.transaction():
            for match in matches:
                self.annotate(match, record)

    # Loading

    def __contains__(self, match_id: str) -> bool:
        return self.store.version(f"about/{match_id}") > 0

    def resolve(self, match: str) -> str:
        """The id of the one match that begins with this text."""
        found = self._beginning_with(match)
        if not found and self._beginning_with(match, PURGED):
            raise InputError(f"Match {match} was purged.")
        if not found:
            raise InputError(f"No match has the id {match!r}. `prizelog list` shows the ids.")
        if len(found) > 1:
            raise InputError(f"{len(found)} matches have an id that begins with {match!r}. Give more of it.")
        return found[0]

    def _beginning_with(self, match: str, among: str = "") -> list[str]:
        prefix = match.strip().lower()
        return [match_of(stream) for stream in self.store.streams(f"{among}about/{prefix}")] if prefix.isalnum() else []

    def entries(self, *, hidden: bool = False, damaged: Callable[[str], object] = lambda match: None) -> list[Entry]:
        """The matches in view, oldest first. With `hidden`, removed and superseded ones too.

        damaged: Is given the id of each match that is left out because what is stored about it is damaged.
        """
        entries = (entry for entry in self._entries(damaged) if hidden or entry.visible)
        return sorted(entries, key=lambda entry: (entry.date, entry.position))

    def ids(self, source: Source | None = None) -> list[str]:
        """The ids of `entries`, or of those from one source, in a fraction of the memory. Unreadable ones come last."""
        unreadable: list[str] = []
        wanted = (each for each in self._entries(unreadable.append) if source in (None, each.summary.source))
        order = sorted((each.date.timestamp(), each.position, each.id) for each in wanted if each.visible)
        return [match for _, _, match in order] + ([] if source else unreadable)

    def unreadable(self) -> list[str]:
        """The matches that `entries` leaves out, because what is stored about them is damaged."""
        found: list[str] = []
        deque(self._entries(found.append), maxlen=0)
        return found

    def _entries(self, damaged: Callable[[str], object]) -> Iterator[Entry]:
        return map(_entry, self.store.read_streams("about/", lambda stream: damaged(match_of(stream))))

    def entry(self, match: str) -> Entry:
        return _entry(self.store.read(f"about/{self.resolve(match)}"))

    def latest(self, match: str) -> str:
        """The id of the match that stands in for this one, if it was superseded, or else its own."""
        seen = [self.resolve(match)]
        while (by := self.entry(seen[-1]).superseded_by) and by in self and by not in seen:
            seen.append(by)
        return seen[-1]

    def load(self, match: str) -> Match:
        """The latest version of a match. Raises `DamagedStreamError` if its stored bytes were changed."""
        return self.load_packed(match).unpack()

    def load_packed(self, match: str) -> PackedMatch:
        """`load`, leaving the decoding to whoever the match is sent to."""
        data = self.store.last_packed(f"match/{match}") if match.isalnum() else None
        if data is None:  # It was a prefix. A whole id, which is what a program gives, takes one query.
            match = self.resolve(match)
            data = self.store.last_packed(f"match/{match}")
        if data is None:
            raise DamagedStreamError(f"The events of match {match} are missing from the store.")
        return PackedMatch(match, data)

    def source(self, match: str) -> r.SourceKept | None:
        data = self.store.last_packed(f"source/{self.resolve(match)}")
        return cast("r.SourceKept", codec.unpack(data)[0]) if data else None

    def export(self, match: str) -> bytes:
        """The match as JSON Lines, with its source and notes."""
        loaded = self.load(match)
        return write_archive(
            loaded.id, Archive(list(loaded.events), self.source(match), self.entry(match).annotations())
        )

    def counts(self, entry: Entry) -> bool:
        """Whether statistics count a match. Of two logs of one game, they count the first that is in view."""
        twin = entry.twin
        return entry.visible and not (twin and twin.later and twin.match in self and self.entry(twin.match).visible)

    # Checking

    def damage(self) -> list[Problem]:
        """Check every hash chain and the ledger."""
        found = self.store.verify()
        return [Problem(match_of(stream), f"{stream}: {problem}" if stream else problem) for stream, problem in found]

    def verify(self) -> Iterator[Problem]:
        """Check every hash chain and the ledger, and replay every match."""
        yield from (problems := self.damage())
        with suppress(DamagedFileError):  # which is the first of the problems
            stored = {match_of(stream) for kind in ("match/", "about/") for stream in self.store.streams(kind)}
            for match in sorted(stored - {problem.match for problem in problems}):
                if (problem := self._why_unreplayable(match)) and not self.was_purged(match):  # as it may be meanwhile
                    yield Problem(match, problem)

    def _why_unreplayable(self, match: str) -> str:
        try:
            self.load(match).board()
            # The ledger cannot name a batch that was cut from the ledger too.
            return "" if match in self else _no_summary(match)
        except PrizelogError as error:
            return str(error)


def _no_summary(match: str) -> str:
    return f"The summary of match {match} is missing from the store. `prizelog restore` can mend it from a backup."


def _entry(batches: list[Batch]) -> Entry:
    records = (record for batch in batches for record in batch.events)
    return read_entry(match_of(batches[0].stream), batches[0].position, records)
