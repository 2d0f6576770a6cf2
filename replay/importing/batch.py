"""Importing many files. One that is refused does not stop the rest, and running it all again is safe."""

import time
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import DamagedStreamError, InputError
from replay.cards import Catalogue
from replay.decks import current_deck
from replay.files import InputFile
from replay.importing.reading import ImportOptions, Read, check_options, read_file
from replay.importing.storing import store
from replay.library import Library

# Files share a commit, since waiting for the disk costs more than reading a log.
_COMMIT_SECONDS = 0.25


class Imported(Struct):
    """What became of one file. It is reported only once its matches are safely stored.

    reason: Why it was refused, or something else that its user should know.
    contradicted_lines: Lines that do not fit the board, and were applied as far as they could be.
    """

    file: str
    status: Literal["imported", "duplicate", "refused"]
    matches: list[str] = []
    unread_lines: list[int] = []
    reason: str = ""
    contradicted_lines: list[int] = []


def import_files(
    library: Library, files: Iterable[InputFile], options: ImportOptions | None = None
) -> Iterator[Imported]:
    """Import each file, and yield what became of it, in order."""
    options = check_options(options or ImportOptions())
    if options.catalogue is None:
        options = replace(options, catalogue=Catalogue.open(library.home))
    current = None if options.sample else current_deck(library)
    deck = current.used_by(0) if current else None
    pending: list[tuple[str, list[Read] | InputError]] = []
    due = 0.0
    for file in files:
        try:
            pending.append((file.name, read_file(file, options, deck)))
        except InputError as error:
            pending.append((file.name, error))
        if time.monotonic() >= due:
            yield from _commit(library, pending)
            pending, due = [], time.monotonic() + _COMMIT_SECONDS
    yield from _commit(library, pending)


def import_text(library: Library, text: str, name: str = "pasted", options: ImportOptions | None = None) -> Imported:
    """Import a pasted log, which is dated now."""
    (imported,) = import_files(library, [InputFile(name, text.encode("utf-8", "replace"))], options)
    return imported


def _commit(library: Library, pending: list[tuple[str, list[Read] | InputError]]) -> list[Imported]:
    if not pending:
        return []
    with library.store.transaction():
        return [
            Imported(name, "refused", reason=str(reads))
            if isinstance(reads, InputError)
            else _store(library, name, reads)
            for name, reads in pending
        ]


def _store(library: Library, name: str, reads: list[Read]) -> Imported:
    imported, remarks = Imported(name, "duplicate"), []
    for read in reads:
        try:
            match, new = store(library, read)
            removed = not new and match in library and library.entry(match).removed
        except DamagedStreamError as error:
            return Imported(name, "refused", imported.matches, reason=str(error))
        if new:
            imported.status = "imported"
        elif removed:
            remarks.append(f"Match {match} was removed from view, and `prizelog restore {match}` brings it back.")
        if match not in imported.matches:
            imported.matches.append(match)
        imported.unread_lines += read.filing.summary.unread_lines
        imported.contradicted_lines += read.contradicted_lines
        remarks.append(read.warning)
    imported.reason = " ".join(dict.fromkeys(filter(None, remarks)))
    return imported
