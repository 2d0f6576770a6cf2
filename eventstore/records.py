"""What is recorded about a match, as opposed to what happened in it. None of it changes the match's id."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from eventstore.events import MatchEvent
from eventstore.values import Count, DeckEntry, Ending, Seat, Source, Spot, Value

MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{20}\Z")]


class Record(Value, frozen=True, tag_field="type"):
    """An event in one of the streams beside the matches."""


class SourceKept(Record, frozen=True, tag="source_kept"):
    """The text that a match was imported from.

    first_line: The number of the text's first line in its file.
    file: The file's name, without its folder.
    """

    text: str
    first_line: Count = 1
    file: str = ""


class MatchFiled(Record, frozen=True, tag="match_filed"):
    """A version of a match was stored. This sums it up, so that a list of matches need not replay them.

    game_key: A hash of facts that both players see, which is the same in both their logs.
    """

    players: tuple[str, str]
    source: Source
    ruleset: str
    turns: Count
    finished: bool
    winner: Seat | None = None
    reasons: tuple[Ending, ...] = ()
    first: Seat | None = None
    viewpoint: Seat | None = None
    prizes_taken: tuple[Count, Count] = (0, 0)
    unread_lines: tuple[Count, ...] = ()
    game_key: str = ""


class MatchDated(Record, frozen=True, tag="match_dated"):
    """When the match was played, as far as anyone knows.

    chosen: Someone said so, and it is no mere time of a file. Any but a match's first date is taken to be chosen.
    """

    date: Annotated[datetime, Meta(tz=True)]
    chosen: bool = False


class MarkedAsSample(Record, frozen=True, tag="marked_as_sample"):
    """The match came with prizelog, and is none of the user's own."""


class SeatClaimed(Record, frozen=True, tag="seat_claimed"):
    """The user said which player they are. Otherwise they are the one whose hand the source shows.

    seat: Null if they are neither, as in a game that was handed in to them as an organiser.
    """

    seat: Seat | None


class DeckNamed(Record, frozen=True, tag="deck_named"):
    """The deck that a player used.

    version: Which version of the user's saved deck it was, counted from 1. It is 0 for any other deck.
    """

    seat: Seat
    name: str
    cards: tuple[DeckEntry, ...] = ()
    version: Count = 0


class Variation(Value, frozen=True):
    """A line that was tried from a step of a match.

    events: A small match of its own, which lays the table out and then plays the line.
    first: The step of those events at which the line begins.
    seat: The player who was taken over, among the players of those events.
    remarks: Where its hidden cards came from, and what may be wrong in it.
    attempt: What the engine needs to play on from it. Showing it never reads this.
    """

    events: tuple[MatchEvent, ...]
    first: Count
    seat: Seat = 0
    remarks: tuple[str, ...] = ()
    attempt: str = ""


class NoteWritten(Record, frozen=True, tag="note_written"):
    """A note was written, or rewritten. One with no text is a bookmark.

    note: Its id within the match.
    line: The source line that it points at, which a reimport leaves alone. Null if the match has no source.
    step: With a line, which of that line's steps, counted from 0. Without, the step of the match.
    variation: A line that leaves the match at that step. The text is then its name.
    """

    note: str
    text: str
    line: Count | None = None
    step: Count = 0
    variation: Variation | None = None


class NoteDeleted(Record, frozen=True, tag="note_deleted"):
    """A note was taken back."""

    note: str


class TagsSet(Record, frozen=True, tag="tags_set"):
    """These are now the match's tags."""

    tags: tuple[str, ...]


class PokemonSettled(Record, frozen=True, tag="pokemon_settled"):
    """A reviewer said how an uncertain Pokémon stood after a line of the source. A reimport keeps to it.

    cards: The cards under it and attached to it.
    copies: At least so many of the player's Pokémon stood so.
    pokemon: The id of the one that the reviewer meant, or 0.
    changes_left: How many changes the line had yet to make to the player's Pokémon.
    withdrawn: This takes back the earlier record that says the same.
    """

    line: Count
    seat: Seat
    spot: Spot
    name: str
    damage: Count = 0
    cards: tuple[str, ...] = ()
    copies: Count = 1
    pokemon: Count = 0
    changes_left: Count = 0
    withdrawn: bool = False


class PuzzleMarked(Record, frozen=True, tag="puzzle_marked"):
    """The user solved the puzzle that a turn of the match makes, or took that back.

    turn: It names the puzzle, since a reimport renumbers the steps and a newer review may start it at another.
    """

    turn: Count
    solved: bool = True


class GameLinked(Record, frozen=True, tag="game_linked"):
    """Another stored match is a log of the same game.

    later: This one was stored second, so statistics count the other.
    """

    match: MatchId
    later: bool = False


class MatchSuperseded(Record, frozen=True, tag="match_superseded"):
    """Another match stands in for this one: a longer or a cleaner log of it, or its corrected scoresheet.

    withdrawn: It does so no longer, as the correction was taken back.
    """

    by: MatchId
    withdrawn: bool = False


class MatchRemoved(Record, frozen=True, tag="match_removed"):
    """The match was taken out of view. It is still stored."""


class MatchRestored(Record, frozen=True, tag="match_restored"):
    """A removed match was brought back."""


class DeckSaved(Record, frozen=True, tag="deck_saved"):
    """The user saved a deck. Saving other cards under the same name makes its next version.

    removed: This takes the deck off the list instead, if true, or puts it back, if false. Its versions are kept.
    """

    name: str
    cards: tuple[DeckEntry, ...]
    removed: bool | None = None


class DeckChosen(Record, frozen=True, tag="deck_chosen"):
    """The user chose the deck that new imports take. An empty name chooses none."""

    name: str


class DeckRenamed(Record, frozen=True, tag="deck_renamed"):
    """Statistics now count the decks of one name under another, which merges the two if both are in use.

    to: Empty to count them under their own name again.
    """

    name: str
    to: str


# What a user has said about a match. These travel with it in an archive.
Annotation = (
    MatchDated
    | MarkedAsSample
    | SeatClaimed
    | DeckNamed
    | NoteWritten
    | NoteDeleted
    | TagsSet
    | PokemonSettled
    | PuzzleMarked
)
MatchRecord = Annotation | MatchFiled | GameLinked | MatchSuperseded | MatchRemoved | MatchRestored
DeckRecord = DeckSaved | DeckChosen
