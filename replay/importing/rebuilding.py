"""Working a stored match out again from its log."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from eventstore.errors import InputError
from eventstore.records import PokemonSettled, SourceKept
from replay import cards
from replay.boards.doubts import steps_of_line
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.home.filing import Filing, prepare
from replay.home.library import Library
from replay.importing.reading import log_of
from replay.live.rebuild import rebuild
from replay.rules import ruleset_of

_SAMPLES_CARDS = Path(__file__).parents[1] / "samples" / "cards.jsonl"


def rebuilt(
    match: Match, source: SourceKept, catalogue: Catalogue, settled: Sequence[PokemonSettled]
) -> tuple[Match, Filing]:
    log = log_of(source)
    events = rebuild(log, catalogue, ruleset_of(match.header), settled)
    filing = prepare(events, (), source, log.letters)
    filing.id = match.id  # even if a later importer finds that the log ends elsewhere
    return Match(events, match.id), filing


def would_lose_facts(match: Match, catalogue: Catalogue) -> bool:
    return not catalogue and any(card.hp for card in match.header.cards)


@contextmanager
def catalogue_for(library: Library, match: Match) -> Iterator[Catalogue]:
    """Card facts to rebuild a match with. Raises `InputError` if it would lose those that it has."""
    catalogue = Catalogue.open(library.home)
    if not would_lose_facts(match, catalogue):
        yield catalogue
    elif library.entry(match.id).sample:
        with tempfile.TemporaryDirectory() as folder:
            yield cards.load(Path(folder), _SAMPLES_CARDS)
    else:
        raise InputError("This match was read with card facts that this home lacks. Get the card catalogue first.")


def rebuild_as_settled(library: Library, match: str) -> None:
    """Make a match's events agree with the settlings that stand. Raises `InputError` as `catalogue_for` does."""
    loaded, source = library.load(match), library.source(match)
    if source:
        with catalogue_for(library, loaded) as catalogue:
            refile_keeping_notes(library, loaded, *rebuilt(loaded, source, catalogue, library.entry(match).settled))


def refile_keeping_notes(library: Library, old: Match, new: Match, filing: Filing) -> bool:
    """As `Library.refile`. A note counts its line's events, doubts too, so it is put back on its step."""
    with library.store.transaction():
        for note in library.entry(old.id).notes.values():
            before, after = (steps_of_line(each, note.line or 0) for each in (old, new))
            if (step := old.step_of(note)) in before and after:
                wanted = after[min(before.index(step), len(after) - 1)]
                if new.step_of(note) != wanted:
                    library.annotate(old.id, new.note_at(wanted, note.note, note.text))
        return library.refile(filing)
