"""Sample matches for a new home: eight games of Red's, written for this project as battle logs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from eventstore.records import DeckNamed, MatchDated, MatchSuperseded
from replay import cards
from replay.cards import Catalogue
from replay.home.library import Library
from replay.importing import ImportOptions, import_text
from replay.importing.annotations import add_annotations

__all__ = ["add_samples", "remove_samples", "sample_catalogue"]

FOLDER = Path(__file__).parent
ERRATUM, ERRATUM_DECK = FOLDER / "phantom-dive.toml", "Dragapult Dusknoir"
# The last sample's id, and the step at which its review finds a missed win.
MISSED_WIN_MATCH, MISSED_WIN_STEP = "892a9eedac2654623fbb", 200


class Sample(NamedTuple):
    """A file in `logs`, Red's list in `decks`, and the name of the opponent's deck.

    replaces: The id that it had before its log was edited, under which an older demo stored it.
    """

    log: str
    deck: str
    opponents_deck: str
    replaces: str = ""


SAMPLES = (
    Sample("1-gardenia.txt", "Charizard", "Vileplume"),
    Sample("2-lorelei.txt", "Charizard", "Starmie"),
    Sample("3-surge.txt", "Charizard", "Manectric"),
    Sample("4-brock.txt", "Dragapult", "Lucario"),
    Sample("5-koga.txt", "Dragapult", "Okidogi"),
    Sample("6-gardenia.txt", "Dragapult", "Vileplume"),
    Sample("7-brock.txt", "Dragapult", "Lucario"),
    Sample("8-lorelei.txt", "Dragapult", "Starmie", replaces="80dcc5ff739ff90e0f6b"),
)


def add_samples(library: Library) -> list[str]:
    """Store the samples, one a day up to yesterday, and return their ids. Removed ones come back; none is doubled."""
    today = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    with sample_catalogue(library) as catalogue, library.store.transaction():
        matches = [
            _add(library, sample, catalogue, today + timedelta(days=day))
            for day, sample in enumerate(SAMPLES, -len(SAMPLES))
        ]
        library.restore([match for match in matches if library.entry(match).removed])
    return matches


def remove_samples(library: Library) -> list[str]:
    """Take every sample out of view, and return their ids."""
    matches = [entry.id for entry in library.entries() if entry.sample]
    library.remove(matches)
    return matches


@contextmanager
def sample_catalogue(library: Library) -> Iterator[Catalogue]:
    """The catalogue that the samples are read with, which is the home's."""
    yield Catalogue.open(library.home)


def _add(library: Library, sample: Sample, catalogue: Catalogue, date: datetime) -> str:
    text = (FOLDER / "logs" / sample.log).read_text(encoding="utf-8")
    result = import_text(library, text, sample.log, ImportOptions(sample=True, catalogue=catalogue))
    (match,) = result.matches
    if result.status == "imported":
        red = library.entry(match).summary.players.index("Red")
        decklist = cards.read_decklist(FOLDER / "decks" / f"{sample.deck}.txt").entries
        decks = DeckNamed(red, sample.deck, decklist), DeckNamed(1 - red, sample.opponents_deck)
        library.annotate(match, MatchDated(date), *decks)
        if sample.replaces in library and (older := library.entry(sample.replaces)).sample:
            add_annotations(library, match, older.annotations())
            library.annotate(older.id, MatchSuperseded(match))
    return match
