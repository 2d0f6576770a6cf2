"""Importing many files. One that is refused does not stop the rest, and running it all again is safe."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import DamagedStreamError, InputError
from eventstore.records import DeckNamed
from replay.boards.match import PackedMatch
from replay.cards import Catalogue
from replay.files import InputFile
from replay.home.decks import current_deck
from replay.home.library import Library
from replay.importing.reading import ImportOptions, Read, catalogue_of, check_options, read_file
from replay.importing.storing import store
from replay.importing.usual_deck import drop_if_another
from replay.live.autosaver import SavedFacts, facts_by_footer
from replay.parallel import map_chunks
from replay.scoresheet.game import oddity

# Files share a commit, since waiting for the disk costs more than reading a log.
_COMMIT_SECONDS = 0.25
# Small files share a worker's task, since sending one to a cluster costs the writer more than storing a match.
TASK_FILES, _TASK_BYTES = 16, 2**20


class Imported(Struct):
    """What became of one file. It is reported only once its matches are safely stored.

    reason: Why it was refused, or something else that its user should know.
    contradicted_lines: Lines that do not fit the board, and were applied as far as they could be.
    stored_already: Those of its matches that were not new.
    """

    file: str
    status: Literal["imported", "duplicate", "refused"]
    matches: list[str] = []
    unread_lines: list[int] = []
    reason: str = ""
    contradicted_lines: list[int] = []
    stored_already: list[str] = []


class _Parcel(NamedTuple):
    """All that a worker needs to read a file."""

    file: InputFile
    saved: dict[str, SavedFacts]


class _Outcome(NamedTuple):
    name: str
    reads: list[Read] | str  # or why it is refused


def import_files(
    library: Library,
    files: Iterable[InputFile],
    options: ImportOptions | None = None,
    executor: Executor | None = None,
    *,
    in_commit: Callable[[list[Imported]], object] = lambda stored: None,
    with_current_deck: bool = True,
) -> Iterator[Imported]:
    """Import each file, and yield what became of it, in order. An executor's workers read, and this process stores.

    in_commit: Is given the files of each commit before it ends, so that what it stores lands with them or not at all.
    with_current_deck: False for logs that are someone else's.
    """
    options = check_options(options or ImportOptions())
    if options.catalogue is None:
        options = replace(options, catalogue=Catalogue.open(library.home))
    current = None if options.sample or options.deck or not with_current_deck else current_deck(library)
    read = partial(_read, options, current.used_by(0) if current else None)
    outcomes: Iterator[_Outcome | _Parcel]
    if executor:
        tasks = map_chunks(partial(_read_away, read), _bundles(map(_wrap, files)), executor, chunk_size=1)
        outcomes = chain.from_iterable(chain.from_iterable(tasks))
    else:
        outcomes = chain.from_iterable(map_chunks(read, (_Parcel(file, {}) for file in files), chunk_size=1))
    pending: list[_Outcome] = []
    due = 0.0
    for outcome in outcomes:
        pending.append(read(outcome) if isinstance(outcome, _Parcel) else outcome)
        if time.monotonic() >= due:
            yield from _commit(library, pending, in_commit)
            pending, due = [], time.monotonic() + _COMMIT_SECONDS
    yield from _commit(library, pending, in_commit)


def import_text(library: Library, text: str, name: str = "pasted", options: ImportOptions | None = None) -> Imported:
    """Import a pasted log, which is dated now."""
    (imported,) = import_files(library, [InputFile(name, text.encode("utf-8", "replace"))], options)
    return imported


def _wrap(file: InputFile) -> _Parcel:
    """Look up here whatever takes the files beside this one, or this machine's time zone."""
    alone = InputFile(file.name, file.data, file.problem, file.modified)
    try:
        return _Parcel(alone, facts_by_footer(file, file.text()))
    except InputError:
        return _Parcel(alone, {})


def _bundles(parcels: Iterable[_Parcel]) -> Iterator[list[_Parcel]]:
    bundle: list[_Parcel] = []
    for parcel in parcels:
        bundle.append(parcel)
        if len(bundle) >= TASK_FILES or sum(len(each.file.data) for each in bundle) >= _TASK_BYTES:
            yield bundle
            bundle = []
    if bundle:
        yield bundle


def _read_away(read: Callable[[_Parcel], _Outcome], bundle: list[_Parcel]) -> list[_Outcome | _Parcel]:
    """A worker hands a scoresheet back, since its days are in the user's time zone."""
    return [parcel if _is_scoresheet(outcome := read(parcel)) else outcome for parcel in bundle]


def _is_scoresheet(outcome: _Outcome) -> bool:
    reads = [] if isinstance(outcome.reads, str) else outcome.reads
    return any(each.filing.summary.source == "scoresheet" for each in reads)


def _read(options: ImportOptions, deck: DeckNamed | None, parcel: _Parcel) -> _Outcome:
    try:
        reads = read_file(parcel.file, options, deck, parcel.saved)
    except InputError as error:
        return _Outcome(parcel.file.name, str(error))
    for read in reads:
        if deck:
            drop_if_another(read, deck, catalogue_of(options))
        if read.filing.summary.source == "scoresheet":
            read.remark_if_new = oddity(PackedMatch(read.filing.id, read.filing.data).unpack().events)
    return _Outcome(parcel.file.name, reads)


def _commit(library: Library, pending: list[_Outcome], in_commit: Callable[[list[Imported]], object]) -> list[Imported]:
    if not pending:
        return []
    with library.store.transaction():
        stored = [
            Imported(name, "refused", reason=reads) if isinstance(reads, str) else _store(library, name, reads)
            for name, reads in pending
        ]
        in_commit(stored)
    return stored


def _store(library: Library, name: str, reads: list[Read]) -> Imported:
    imported, remarks = Imported(name, "duplicate"), []
    for read in reads:
        try:
            match, new = store(library, read)
            removed = not new and match in library and library.entry(library.latest(match)).removed
        except DamagedStreamError as error:
            return Imported(name, "refused", imported.matches, reason=str(error))
        if new:
            imported.status = "imported"
            remarks.append(read.remark_if_new)
        elif removed:
            remarks.append(
                f"Match {match} was removed from view. `prizelog restore {library.latest(match)}` brings it back."
            )
        elif library.was_purged(match):
            remarks.append(f"Match {match} was purged, so it is not imported again.")
        elif read.filing.summary.source == "scoresheet" and library.entry(match).superseded_by:
            remarks.append(f"Match {match} has been corrected since, and the correction stands.")
        if match not in imported.matches:
            imported.matches.append(match)
            imported.stored_already += [] if new else [match]
        imported.unread_lines += read.filing.summary.unread_lines
        imported.contradicted_lines += read.contradicted_lines
        remarks.append(read.warning)
    imported.reason = " ".join(dict.fromkeys(filter(None, remarks)))
    return imported
