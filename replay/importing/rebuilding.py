"""Working a stored match out again from its log."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import PokemonSettled, SourceKept
from eventstore.values import CardFacts
from replay.boards.doubts import steps_of_line
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.home.filing import Filing, prepare
from replay.home.library import Library
from replay.importing.reading import log_of
from replay.live.rebuild import rebuild
from replay.rules import ruleset_of


def rebuilt(
    match: Match, source: SourceKept, catalogue: Catalogue, settled: Sequence[PokemonSettled]
) -> tuple[Match, Filing]:
    log = log_of(source)
    events = rebuild(log, catalogue, ruleset_of(match.header), settled)
    filing = prepare(events, (), source, log.letters)
    filing.id = match.id  # even if a later importer finds that the log ends elsewhere
    return Match(events, match.id), filing


def would_lose_facts(match: Match, catalogue: Catalogue) -> bool:
    """Whether a match was read with synced cards that it needs, and this catalogue has had no sync."""
    return not catalogue and any(_is_lacking(card, catalogue) for card in match.header.cards)


def _is_lacking(card: CardFacts, catalogue: Catalogue) -> bool:
    hps = [printing.hp for printing in catalogue.printings(card.identity or card.name)]
    return card.hp not in hps if card.hp else card.category is not None and card.kind != "basic_energy" and not hps


def catalogue_for(library: Library, match: Match) -> Catalogue:
    """Card facts to rebuild a match with. Raises `InputError` if it would lose those that it has."""
    catalogue = Catalogue.open(library.home)
    if would_lose_facts(match, catalogue):
        raise InputError("This match was read with card facts that this home lacks. Sync the card catalogue first.")
    return catalogue


def rebuild_as_settled(library: Library, match: str) -> None:
    """Make a match's events agree with the settlings that stand. Raises `InputError` as `catalogue_for` does."""
    loaded, source = library.load(match), library.source(match)
    if source:
        catalogue = catalogue_for(library, loaded)
        refile_keeping_notes(library, loaded, *rebuilt(loaded, source, catalogue, library.entry(match).settled))


def refile_keeping_notes(library: Library, old: Match, new: Match, filing: Filing) -> bool:
    """As `Library.refile`. A note counts its line's events, doubts too, so it is put back on its step."""
    with library.store.transaction():
        for note in library.entry(old.id).notes.values():
            before, after = (steps_of_line(each, note.line or 0) for each in (old, new))
            if (step := old.step_of(note)) in before and after:
                wanted = after[min(before.index(step), len(after) - 1)]
                if new.step_of(note) != wanted:
                    moved = new.note_at(wanted, note.note, note.text)
                    library.annotate(old.id, replace(moved, variation=note.variation))
        return library.refile(filing)
