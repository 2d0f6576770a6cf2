"""What a library knows of a match without replaying it."""

import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from eventstore import records as r
from eventstore.codec import StoredEvent


class Entry(Struct):
    """A stored match's summary, with its date, decks, notes and tags. Reading one needs no replay.

    `twin` is the other player's log of the same game, and `position` is where in the store the match was first filed.
    """

    id: str
    summary: r.MatchFiled
    position: int
    date: datetime = datetime.fromtimestamp(0, UTC)
    sample: bool = False
    claimed_seat: int | None = None
    disowned: bool = False
    decks: dict[int, r.DeckNamed] = {}
    notes: dict[str, r.NoteWritten] = {}
    tags: tuple[str, ...] = ()
    settled: list[r.PokemonSettled] = []
    twin: r.GameLinked | None = None
    superseded_by: str = ""
    removed: bool = False
    date_is_chosen: bool = False
    solved_turns: frozenset[int] = frozenset()

    @property
    def visible(self) -> bool:
        return not self.removed and not self.superseded_by

    @property
    def origin(self) -> str:
        """`sample`, `simulated`, or `own`: the kinds of match that statistics keep apart."""
        return "simulated" if self.summary.source == "simulated" else "sample" if self.sample else "own"

    @property
    def me(self) -> int | None:
        """The user's seat: the one that they claimed, else the one whose hand the source shows, unless disowned."""
        return self.summary.viewpoint if self.claimed_seat is None and not self.disowned else self.claimed_seat

    @property
    def winner(self) -> str | None:
        return None if self.summary.winner is None else self.summary.players[self.summary.winner]

    def annotations(self) -> list[r.Annotation]:
        """The fewest records that say what has been said about the match."""
        return [
            r.MatchDated(self.date, self.date_is_chosen),
            *([r.MarkedAsSample()] if self.sample else []),
            *([] if self.claimed_seat is None and not self.disowned else [r.SeatClaimed(self.claimed_seat)]),
            *self.decks.values(),
            *self.notes.values(),
            *([r.TagsSet(self.tags)] if self.tags else []),
            *self.settled,
            *map(r.PuzzleMarked, sorted(self.solved_turns)),
        ]


def seat_named(players: Sequence[str], name: str) -> int | None:
    """The seat of the player whom a user means. Case and the like matter only where they tell the two apart."""
    for spelling in (str, _loosely):
        seats = [seat for seat, player in enumerate(players) if spelling(player) == spelling(name)]
        if len(seats) == 1:
            return seats[0]
    return None


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip()).replace("’", "'").casefold()


def read_entry(match: str, position: int, records: Iterable[StoredEvent]) -> Entry:
    """Fold the records about one match, which begin with its first filing."""
    first, *rest = records
    assert isinstance(first, r.MatchFiled)
    entry, dated = Entry(match, first, position), False
    for record in rest:
        match record:
            case r.MatchFiled():
                entry.summary = record
            case r.MatchDated():
                entry.date, entry.date_is_chosen, dated = record.date, record.chosen or dated, True
            case r.MarkedAsSample():
                entry.sample = True
            case r.SeatClaimed():
                entry.claimed_seat, entry.disowned = record.seat, record.seat is None
            case r.DeckNamed():
                entry.decks[record.seat] = record
            case r.NoteWritten():
                entry.notes[record.note] = record
            case r.NoteDeleted():
                entry.notes.pop(record.note, None)
            case r.TagsSet():
                entry.tags = record.tags
            case r.PokemonSettled(withdrawn=True):
                entry.settled = [each for each in entry.settled if replace(each, withdrawn=True) != record]
            case r.PokemonSettled():
                entry.settled.append(record)
            case r.PuzzleMarked(solved=True):
                entry.solved_turns |= {record.turn}
            case r.PuzzleMarked():
                entry.solved_turns -= {record.turn}
            case r.GameLinked():
                entry.twin = record
            case r.MatchSuperseded():
                entry.superseded_by = "" if record.withdrawn else record.by
            case r.MatchRemoved() | r.MatchRestored():
                entry.removed = isinstance(record, r.MatchRemoved)
    return entry
