"""The tables of tournaments, declared as those of matches are in `tables`.

Change `VERSION` whenever a column or its meaning changes, and every home builds these tables again.
"""

import datetime
from typing import Annotated

from dashboard.stats.tables import Row

VERSION = 1

EntryKey = Annotated[int, "The player's row in `entries`."]
DeckName = Annotated[str | None, "The player's deck, as in `entries`."]


class EventOrigin(Row):
    key: Annotated[int, "The event's number in this home, which joins faster than its id. It changes with the event."]
    event: Annotated[str, "The event's id."]
    source: Annotated[str, "`own` or `sample`."]


class EventRow(Row):
    """One row for each tournament in view."""

    name: Annotated[str, "Its name."]
    date: Annotated[datetime.date | None, "Its first day, if that is known."]
    format: Annotated[str | None, "Such as `standard`, if that is known."]
    organiser: Annotated[str | None, "Who ran it, if that is known."]
    organiser_id: Annotated[str | None, "The id that Limitless gives them."]
    own_rules: Annotated[bool, "It had bans or special rules of its own."]
    players: Annotated[int, "Its rows in `entries`."]
    rounds: Annotated[int, "Its rounds, counting each stage of the cut as one."]
    decks: Annotated[int, "The players whose deck is known."]
    lists: Annotated[int, "The players whose list is known."]


class EntryRow(Row):
    """One row for each player of each event, but for those who have no place and never played."""

    entry: Annotated[int, "The entry's number, which joins `pairings` and `lists`."]
    player_id: Annotated[str, "The player's id in the event's files."]
    player: Annotated[str, "Their name."]
    division: Annotated[str, "Their division, or `Open`."]
    deck: Annotated[str | None, "The deck's name, given or inferred, after merges. Null if it is not known."]
    deck_inferred: Annotated[bool, "The name comes from the cards of the list."]
    cards: Annotated[int | None, "The cards in their list. Null if there is none."]
    place: Annotated[int | None, "Their place in the division, as the standings work it out."]
    wins: Annotated[int, "Their wins, byes and the cut included."]
    losses: Annotated[int, "Their losses, double losses and missed rounds included."]
    ties: Annotated[int, "Their ties."]
    made_cut: Annotated[bool | None, "Null if the division had no cut, or it has not begun."]


class PairingRow(Row):
    """One row for each player of each pairing. `WHERE seat = 1` leaves one for each pairing."""

    round: Annotated[int, "The round."]
    in_cut: Annotated[bool, "It is a match of the cut."]
    seat: Annotated[int, "1 or 2."]
    entry: EntryKey
    deck: DeckName
    opponent_entry: Annotated[int | None, "The opponent's. Null for a bye or a missed round."]
    opponent_deck: Annotated[str | None, "The opponent's deck."]
    result: Annotated[str, "`win`, `loss`, `tie`, `double_loss`, `bye`, `missed` or `unreported`, after corrections."]
    won: Annotated[bool | None, "Null unless the result is `win` or `loss`."]


class ListRow(Row):
    """One row for each line of each decklist."""

    entry: EntryKey
    line: Annotated[int, "Counts the list's lines from 1."]
    card: Annotated[str, "The card's English name."]
    category: Annotated[str | None, "`pokemon`, `trainer` or `energy`. Null if the catalogue lacks the card."]
    set_code: Annotated[str, "The printing's set, as the list has it."]
    number: Annotated[str, "Its number."]
    count: Annotated[int, "The copies on this line."]
    copies: Annotated[int | None, "The copies of this name in the whole list, on its first line. Null on its others."]


EVENT_TABLES: dict[str, type[Row]] = {
    "events": EventRow,
    "entries": EntryRow,
    "pairings": PairingRow,
    "lists": ListRow,
}
