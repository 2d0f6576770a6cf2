"""Reading a stored match's source again, with today's importer and catalogue."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from eventstore.errors import DamagedStreamError, InputError
from eventstore.records import PokemonSettled, SourceKept
from replay.boards.match import PackedMatch
from replay.cards import Catalogue
from replay.home.filing import Filing
from replay.home.library import Library
from replay.importing.batch import Imported
from replay.importing.copies import flaws_of
from replay.importing.reading import contradicted_lines
from replay.importing.rebuilding import rebuilt, refile_keeping_notes, would_lose_facts
from replay.importing.settling import settle as settle
from replay.importing.storing import index, link
from replay.parallel import map_chunks

# While this file is in a home, its catalogue has changed and not every log has been read again.
_OVERDUE = "cards.changed"
_TASK_MATCHES = 8


class _Stored(NamedTuple):
    match: PackedMatch
    source: SourceKept
    settled: Sequence[PokemonSettled]


class _Reread(NamedTuple):
    stored: _Stored
    filing: Filing
    is_flawed: bool
    contradicted_lines: tuple[int, ...]


def reimport(library: Library, executor: Executor | None = None) -> Iterator[Imported]:
    """Rebuild every match that has a source. One that comes out as before is a `duplicate`. Ids and notes stay.

    executor: Its workers read the logs, and this process stores the matches.
    """
    catalogue = Catalogue.open(library.home)
    read = partial(_read_again, catalogue)
    chunks = map_chunks(read, _stored_logs(library), executor, chunk_size=_TASK_MATCHES if executor else 1)
    for outcome in chain.from_iterable(chunks):
        yield _refile(library, catalogue, outcome) if isinstance(outcome, _Reread) else outcome
    with suppress(OSError):
        Path(library.home, _OVERDUE).unlink()


def is_reimport_due(library: Library, former_stamp: int) -> bool:
    """Whether the catalogue has changed since it had this stamp, or changed earlier and the reimport was cut short."""
    overdue = Path(library.home, _OVERDUE)
    if Catalogue.open(library.home).stamp == former_stamp:
        return overdue.exists()
    with suppress(OSError):
        overdue.touch()
    return True


def _stored_logs(library: Library) -> Iterator[_Stored | Imported]:
    damaged: list[str] = []
    entries = library.entries(hidden=True, damaged=damaged.append)
    yield from (_refused(match, "What is stored about it is damaged.") for match in damaged)
    for entry in entries:
        if entry.summary.source == "live" and not entry.superseded_by:
            try:
                if source := library.source(entry.id):
                    yield _Stored(library.load_packed(entry.id), source, entry.settled)
            except (InputError, DamagedStreamError) as error:
                yield _refused(entry.id, str(error))


def _read_again(catalogue: Catalogue, stored: _Stored | Imported) -> _Reread | Imported:
    if isinstance(stored, Imported):
        return stored
    try:
        match = stored.match.unpack()
        if would_lose_facts(match, catalogue):
            reason = "It was read with card facts that this home lacks, so it is left as it is."
            return Imported(stored.source.file, "duplicate", [match.id], reason=reason)
        newer, filing = rebuilt(match, stored.source, catalogue, stored.settled)
    except (InputError, DamagedStreamError) as error:
        return _refused(stored.match.id, str(error))
    return _Reread(stored, filing, flaws_of(newer.events) > 0, contradicted_lines(newer.events))


def _refile(library: Library, catalogue: Catalogue, reread: _Reread) -> Imported:
    (old, source, settled), filing = reread.stored, reread.filing
    row = Imported(source.file, "duplicate", [old.id])
    try:
        with library.store.transaction():
            if (settled_now := library.entry(old.id).settled) != settled:  # Its user was at work on it meanwhile.
                old = library.load_packed(old.id)
                filing = rebuilt(old.unpack(), source, catalogue, settled_now)[1]
            index(library, old.id, filing.letters, filing.summary, is_flawed=reread.is_flawed)
            new = PackedMatch(old.id, filing.data)
            if new != old and refile_keeping_notes(library, old.unpack(), new.unpack(), filing):
                row.status = "imported"
                link(library, filing)
    except (InputError, DamagedStreamError) as error:
        return _refused(old.id, str(error))
    row.unread_lines, row.contradicted_lines = list(filing.summary.unread_lines), list(reread.contradicted_lines)
    return row


def _refused(match: str, reason: str) -> Imported:
    return Imported(match, "refused", [match], reason=reason)
