"""Reading a stored match's source again, with today's importer and catalogue."""

from collections.abc import Iterator, Sequence

from eventstore.errors import DamagedStreamError, InputError
from eventstore.records import PokemonSettled, SourceKept
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.home.library import Library
from replay.importing.batch import Imported
from replay.importing.copies import flaws_of
from replay.importing.reading import contradicted_lines
from replay.importing.rebuilding import rebuilt, refile_keeping_notes, would_lose_facts
from replay.importing.settling import settle as settle
from replay.importing.storing import index, link


def reimport(library: Library) -> Iterator[Imported]:
    """Rebuild every match that has a source. One that comes out as before is a `duplicate`. Ids and notes stay."""
    catalogue = Catalogue.open(library.home)
    damaged: list[str] = []
    entries = library.entries(hidden=True, damaged=damaged.append)
    yield from (Imported(match, "refused", [match], reason="What is stored about it is damaged.") for match in damaged)
    for entry in entries:
        if entry.summary.source != "live" or entry.superseded_by:
            continue
        try:
            if source := library.source(entry.id):
                yield _reimport(library, library.load(entry.id), source, catalogue, entry.settled)
        except (InputError, DamagedStreamError) as error:
            yield Imported(entry.id, "refused", [entry.id], reason=str(error))


def _reimport(
    library: Library, match: Match, source: SourceKept, catalogue: Catalogue, settled: Sequence[PokemonSettled]
) -> Imported:
    row = Imported(source.file, "duplicate", [match.id])
    if would_lose_facts(match, catalogue):
        row.reason = "It was read with card facts that this home lacks, so it is left as it is."
        return row
    newer, filing = rebuilt(match, source, catalogue, settled)
    with library.store.transaction():
        index(library, match.id, filing.letters, filing.summary, is_flawed=flaws_of(newer.events) > 0)
        if refile_keeping_notes(library, match, newer, filing):
            row.status = "imported"
            link(library, filing)
    row.unread_lines, row.contradicted_lines = list(filing.summary.unread_lines), list(contradicted_lines(newer.events))
    return row
