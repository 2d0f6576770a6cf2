"""Reading a stored match's source again: with today's importer and catalogue, or with a reviewer's word on it."""

from collections.abc import Iterator, Sequence

from eventstore.errors import DamagedStreamError, InputError
from eventstore.events import MatchEvent
from eventstore.records import PokemonSettled, SourceKept
from eventstore.values import Spot
from replay.boards.board import Board, names
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.home.filing import Filing, prepare
from replay.home.library import Library
from replay.importing.batch import Imported
from replay.importing.reading import contradicted_lines, log_of
from replay.importing.storing import index, link
from replay.live.rebuild import rebuild
from replay.rules import ruleset_of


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
    if not catalogue and any(card.hp for card in match.header.cards):
        row.reason = "It was read with card facts that this home lacks, so it is left as it is."
        return row
    events, filing = _rebuilt(match, source, catalogue, settled)
    with library.store.transaction():
        index(library, match.id, filing.letters, filing.summary.game_key)
        if library.refile(filing):
            row.status = "imported"
            link(library, filing)
    row.unread_lines, row.contradicted_lines = list(filing.summary.unread_lines), list(contradicted_lines(events))
    return row


def _rebuilt(
    match: Match, source: SourceKept, catalogue: Catalogue, settled: Sequence[PokemonSettled]
) -> tuple[list[MatchEvent], Filing]:
    log = log_of(source)
    events = rebuild(log, catalogue, ruleset_of(match.header), settled)
    filing = prepare(events, (), source, log.letters)
    filing.id = match.id  # even if a later importer finds that the log ends elsewhere
    return events, filing


def settle(library: Library, match: str, step: int, pokemon: int, *, other: bool = False) -> None:
    """Say that an uncertain Pokémon is as the board shows it, or else as its doubt reads, and rebuild the match."""
    loaded, source = library.load(match), library.source(match)
    line = loaded.board(step).line
    if not source or line is None:
        raise InputError("This match was not imported from a log, so it has nothing to settle.")
    # The search compares readings between lines, so take the board at the end of this one, or else of the one before.
    lines = [event.line or 0 for event in loaded.events]
    ends = (sum(each <= limit for each in lines) - 1 for limit in (line, line - 1))
    record = next(filter(None, (_word_on(loaded.board(end), pokemon, other) for end in ends if end >= 0)), None)
    if not record:
        raise InputError(f"No Pokémon with the id {pokemon} is uncertain at step {step}.")
    settled = [*library.entry(match).settled, record]
    _, filing = _rebuilt(loaded, source, Catalogue.open(library.home), settled)
    with library.store.transaction():
        library.annotate(match, record)
        library.refile(filing)


def _word_on(board: Board, pokemon: int, other: bool) -> PokemonSettled | None:
    for seat, side in enumerate(board.sides):
        if (found := side.find(pokemon)) and (doubt := found.doubt) and board.line:
            spot: Spot = "active" if found is side.active else "bench"
            if other:
                return PokemonSettled(board.line, seat, spot, doubt.name, doubt.damage, doubt.under + doubt.attached)
            cards = tuple(names(found.under + found.attached))
            return PokemonSettled(board.line, seat, spot, found.name, found.damage, cards)
    return None
