"""Finding matches, and positions in them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from msgspec import Struct

from eventstore.errors import DamagedStreamError
from replay.boards.match import Match
from replay.cards.names import name_key
from replay.home.entry import Entry
from replay.review.positions import Test, parse_position, positions
from replay.review.story import faces_in

Result = Literal["won", "lost", "tied", "unfinished"]


class Query(Struct, frozen=True):
    """What to look for. Every part that is given must hold, and a name may be given in part, in any case.

    words: Each must be in a player's name, a deck's name, a tag or a note, or begin the match's id.
    player: `result` and `position` are from this player's side, else from the user's, else from either.
    card: The match lands on the step where the card first shows.
    since, until: Days by the user's clock, both included.
    position: A condition that `parse_position` reads. The match lands on the first step where it holds.
    """

    words: str = ""
    player: str = ""
    deck: str = ""
    card: str = ""
    result: Result | None = None
    tag: str = ""
    since: date | None = None
    until: date | None = None
    position: str = ""


class Found(NamedTuple):
    """A match that a search found. It was judged from the side of `seat`, and opens at `step`, if there is one."""

    entry: Entry
    seat: int | None
    step: int | None = None


def find(
    entries: Iterable[Entry],
    query: Query,
    load: Callable[[str], Match],
    sides: Callable[[Entry], Sequence[int]] | None = None,
    damaged: Callable[[str], object] = lambda match: None,
) -> Iterator[Found]:
    """The matches that fit, lazily and in the order given. Only a card or a position makes it load any.

    sides: The seats to judge a match from, in place of the query's `player`. A match with none does not fit.
    damaged: Is given the id of each match that is passed over because it cannot be loaded.
    """
    test = parse_position(query.position) if query.position.strip() else None
    for entry in entries:
        chosen = (sides(entry) if sides else _seats(entry, query)) if _fits(entry, query) else ()
        seats = tuple(seat for seat in chosen if query.result in (None, result_of(entry, seat)))
        try:
            if seats and (found := _search(entry, seats, query.card.strip(), test, load)):
                yield found
        except DamagedStreamError:
            damaged(entry.id)


def result_of(entry: Entry, seat: int) -> Result:
    summary = entry.summary
    if not summary.finished:
        return "unfinished"
    return "tied" if summary.winner is None else "won" if summary.winner == seat else "lost"


def _loose(text: str) -> str:
    """Text without case, accents or curly apostrophes."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text.replace("’", "'")) if not unicodedata.combining(c))
    return text.casefold().strip()


def _among(part: str, texts: Iterable[str]) -> bool:
    return any(_loose(part) in _loose(text) for text in texts)


def _fits(entry: Entry, query: Query) -> bool:
    decks = [deck.name for deck in entry.decks.values()]
    texts = [*entry.summary.players, *decks, *entry.tags, *(note.text for note in entry.notes.values())]
    return (
        all(_among(word, texts) or entry.id.startswith(word.lower()) for word in query.words.split())
        and (not query.deck or _among(query.deck, decks))
        and (not query.tag or _loose(query.tag) in map(_loose, entry.tags))
        and (not query.since or entry.date.astimezone().date() >= query.since)
        and (not query.until or entry.date.astimezone().date() <= query.until)
    )


def _seats(entry: Entry, query: Query) -> list[int]:
    """The sides that the query speaks of."""
    seats = [0, 1] if entry.me is None else [entry.me]
    if query.player:
        players, wanted = [_loose(player) for player in entry.summary.players], _loose(query.player)
        seats = [seat for seat in (0, 1) if wanted == players[seat]] or [s for s in (0, 1) if wanted in players[s]]
    return seats


def _search(
    entry: Entry, seats: tuple[int, ...], card: str, test: Test | None, load: Callable[[str], Match]
) -> Found | None:
    found = Found(entry, seats[0] if len(seats) == 1 else entry.me)
    if not card and not test:
        return found
    match = load(entry.id)
    if card:
        step = _first_showing(match, card)
        if step is None:
            return None
        found = found._replace(step=step)
    if test:
        return next((Found(entry, seat, board.step) for board, seat in positions(match, test, seats)), None)
    return found


def _first_showing(match: Match, card: str) -> int | None:
    """The first step that names a card, by its printed or its English name."""
    wanted = name_key(card) or card
    translated = {facts.name for facts in match.header.cards if wanted in name_key(facts.identity)}
    for step, event in enumerate(match.events[1:], 1):
        if any(face.name in translated or wanted in name_key(face.name) for face in faces_in(event)):
            return step
    return None
