"""Handles the viewer's requests, such as saving a note. A request that arrives twice is carried out once."""

from datetime import date, datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dashboard.viewer import ANONYMOUS, export_html
from dashboard.web.background_reviews import background_reviews
from dashboard.web.places import Place
from dashboard.web.playing import Playing, kept
from eventstore import records as r
from eventstore.errors import DamagedStreamError, InputError, PrizelogError, StoreError
from eventstore.values import Count, Seat
from replay import Entry, Library, Match
from replay.advice.kept_reviews import KeptReviews
from replay.advice.puzzles import mark_solved, unreviewed
from replay.boards.doubts import describe
from replay.files.text import single_spaced
from replay.home.decks import find_deck, saved_decks, versions_of
from replay.importing import settling
from replay.review.tags import tidy_tags

Json = dict[str, Any]


class Answer(Struct, omit_defaults=True):
    """An empty one says that it is done.

    later: The problem may pass, so the request should be sent again.
    undo: The request that takes it back.
    step: Where the result shows, if that may not be the step on screen.
    """

    message: str | None = None
    problem: str | None = None
    later: bool = False
    undo: Json | None = None
    step: int | None = None
    file: dict[str, str] | None = None


class _Request(Struct, tag_field="action"):
    id: str
    match: str

    def carry_out(self, library: Library) -> Answer:
        raise NotImplementedError


class _Write(_Request):
    """A request that changes the match."""


class WriteNote(_Write, tag="write_note"):
    note: str
    place: Place
    text: str

    def carry_out(self, library: Library) -> Answer:
        notes, match = library.entry(self.match).notes, library.load(self.match)
        note = match.note_at(self.place.step_in(match), self.note, self.text)
        if self.note in notes:
            library.annotate(self.match, replace(notes[self.note], text=self.text))
        elif self.text or all(replace(each, note=self.note) != note for each in notes.values()):
            library.annotate(self.match, note)  # A step takes one bookmark, whichever tab sets it.
        return Answer()


class DeleteNote(_Write, tag="delete_note"):
    note: str

    def carry_out(self, library: Library) -> Answer:
        note = library.entry(self.match).notes.get(self.note)
        library.annotate(self.match, r.NoteDeleted(self.note))
        if note and note.variation:
            return Answer("The variation is deleted.", undo={"action": "restore_note", "note": self.note})
        if not note or not note.text:
            return Answer()
        place = {"step": library.load(self.match).step_of(note)}
        undo = {"action": "write_note", "note": self.note, "place": place, "text": note.text}
        return Answer("The note is deleted.", undo=undo)


class RestoreNote(_Write, tag="restore_note"):
    """Bring a deleted note back as it last stood, with its variation."""

    note: str

    def carry_out(self, library: Library) -> Answer:
        batches = library.store.read(f"about/{library.resolve(self.match)}")
        records = (record for batch in batches for record in batch.events)
        if written := [each for each in records if isinstance(each, r.NoteWritten) and each.note == self.note]:
            library.annotate(self.match, written[-1])
        return Answer()


class KeepVariation(_Write, tag="keep_variation"):
    note: str
    text: str
    attempt: Playing

    def carry_out(self, library: Library) -> Answer:
        step, variation = kept(library, self.match, self.attempt)
        note = replace(library.load(self.match).note_at(step, self.note, self.text), variation=variation)
        same = (each for each in library.entry(self.match).notes.values() if each.variation == variation)
        if (twin := next(same, None)) and twin.step == note.step and twin.line == note.line:
            return Answer(f"This line is kept already, as “{twin.text}”.")
        library.annotate(self.match, note)
        return Answer("The line is kept as a variation.", undo={"action": "delete_note", "note": self.note})


class Settle(_Write, tag="settle"):
    place: Place
    pokemon: int
    other: bool

    def carry_out(self, library: Library) -> Answer:
        step = self.place.step_in(library.load(self.match))
        settling.settle(library, self.match, step, self.pokemon, other=self.other)
        match, record = library.load(self.match), library.entry(self.match).settled[-1]
        return Answer(
            settling.outcome(match, record),
            undo={"action": "unsettle", "record": record},
            step=settling.step_of_settling(match, record) if record.changes_left else None,
        )


class Unsettle(_Write, tag="unsettle"):
    record: r.PokemonSettled

    def carry_out(self, library: Library) -> Answer:
        settling.unsettle(library, self.match, [self.record])
        return Answer("The settling is taken back.")


class _DeckChange(Struct):
    """version: Of the saved deck with this name. 0 is no list, and null keeps the list that the match has."""

    seat: Seat
    name: str
    version: int | None

    def record(self, library: Library, entry: Entry) -> r.DeckNamed:
        if self.version:
            return find_deck(library, self.name, self.version).used_by(self.seat)
        cards = entry.decks[self.seat].cards if self.version is None and self.seat in entry.decks else ()
        return r.DeckNamed(self.seat, single_spaced(self.name), cards)


class Details(_Write, tag="details"):
    """What is null stays as it is."""

    decks: list[_DeckChange] = []
    tags: str | None = None
    day: date | None = None
    me: Literal["0", "1", "neither"] | None = None

    def carry_out(self, library: Library) -> Answer:
        entry = library.entry(self.match)
        records: list[r.MatchRecord] = [deck.record(library, entry) for deck in self.decks]
        if self.tags is not None:
            records.append(r.TagsSet(tidy_tags(self.tags.split(","))))
        if self.day:
            records.append(r.MatchDated(datetime.combine(self.day, entry.date.astimezone().time()).astimezone()))
        if self.me:
            records.append(r.SeatClaimed(None if self.me == "neither" else int(self.me)))
        if records:
            library.annotate(self.match, *records)
        return Answer()


class Remove(_Write, tag="remove"):
    def carry_out(self, library: Library) -> Answer:
        library.remove([self.match])
        return Answer()


class MarkPuzzle(_Write, tag="mark_puzzle"):
    """of: The puzzle's match, if it is not the one on screen."""

    turn: Count
    solved: bool
    of: str = ""

    def carry_out(self, library: Library) -> Answer:
        mark_solved(library, self.of or self.match, self.turn, self.solved)
        undo = {"action": "mark_puzzle", "of": self.of, "turn": self.turn, "solved": True}
        return Answer() if self.solved else Answer("The puzzle is marked as unsolved.", undo=undo)


class ReviewMatch(_Request, tag="review"):
    def carry_out(self, library: Library) -> Answer:
        match = library.resolve(self.match)
        background_reviews.forget_failure(KeptReviews(library), match)
        background_reviews.ask(library.home, [match])
        return Answer()


class ListPuzzles(_Request, tag="list_puzzles"):
    """The page does this one, and keeps the list up to date."""

    def carry_out(self, library: Library) -> Answer:
        return Answer()


class ReviewAll(_Request, tag="review_all"):
    def carry_out(self, library: Library) -> Answer:
        if library.read_only:
            raise InputError("This dashboard is read-only, so it cannot keep reviews.")
        background_reviews.ask(library.home, unreviewed(library))
        return Answer()


class StopReviews(_Request, tag="stop_reviews"):
    def carry_out(self, library: Library) -> Answer:
        background_reviews.stop()
        return Answer()


class ExportPage(_Request, tag="export_page"):
    view: Seat | None
    anonymous: bool

    def carry_out(self, library: Library) -> Answer:
        page = export_html(library, self.match, self.view, ANONYMOUS if self.anonymous else None, review_first=True)
        return Answer(file={"name": f"{self.match}.html", "text": page.decode()})


class ExportEvents(_Request, tag="export_events"):
    def carry_out(self, library: Library) -> Answer:
        return Answer(file={"name": f"{self.match}.jsonl", "text": library.export(self.match).decode()})


class GetCatalogue(_Request, tag="catalogue"):
    """The page does this one, since it shows the progress."""

    def carry_out(self, library: Library) -> Answer:
        return Answer()


_AnyRequest = (
    WriteNote | DeleteNote | RestoreNote | KeepVariation | Settle | Unsettle | Details | Remove
    | ExportPage | ExportEvents | GetCatalogue | MarkPuzzle | ListPuzzles | ReviewMatch | ReviewAll | StopReviews
)  # fmt: skip


def answer_all(library: Library, requests: list[Json], earlier: dict[str, Answer]) -> dict[str, Answer]:
    """Carry out the requests in order, but none with an `earlier` final answer. One that must wait stops the rest."""
    answers = {}
    for request in requests:
        known = earlier.get(request["id"])
        answer = answers[request["id"]] = known if known and not known.later else _answer(library, request)
        if answer.later:
            break
    return answers


def _answer(library: Library, sent: Json) -> Answer:
    try:
        request: _Request = msgspec.convert(sent, _AnyRequest)
        if not isinstance(request, _Write):
            return request.carry_out(library)
        with library.store.transaction():  # The id is remembered if and only if the change is.
            key, stream = f"request/{request.id}", f"about/{library.resolve(request.match)}"
            if library.store.find(key):
                return Answer()
            library.store.index(stream, key)
            return request.carry_out(library)
    except (PrizelogError, msgspec.ValidationError) as error:
        if isinstance(error, StoreError) and not library.read_only and not isinstance(error, DamagedStreamError):
            return Answer(problem=str(error), later=True)
        is_note = sent.get("text") and sent.get("action") == "write_note"
        return Answer(problem=f"{error} Your note was: {sent['text']}" if is_note else str(error))


def editing_data(library: Library, entry: Entry) -> Json:
    """What the viewer needs to offer these requests."""
    decks = [entry.decks.get(seat, r.DeckNamed(seat, "")) for seat in (0, 1)]
    return {
        "details": {
            "decks": [
                {"name": deck.name, "version": deck.version, "size": sum(card.count for card in deck.cards)}
                for deck in decks
            ],
            "savedDecks": [
                {"name": deck.name, "sizes": [each.size for each in versions_of(library, deck.name)]}
                for deck in saved_decks(library)
            ],
            "tags": ", ".join(entry.tags),
            "day": entry.date.astimezone().date().isoformat(),
            "isScoresheet": entry.summary.source == "scoresheet" and not entry.superseded_by,
            "isRemoved": entry.removed,
        },
        "settled": _settlings(library.load(entry.id), entry) if entry.settled else [],
    }


def _settlings(match: Match, entry: Entry) -> list[Json]:
    return [
        {
            "step": settling.step_of_settling(match, each),
            "seat": each.seat,
            "text": describe(each.name, each.damage, each.cards),
            "record": msgspec.to_builtins(each),
        }
        for each in entry.settled
    ]
