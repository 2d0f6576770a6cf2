"""A stored match as the scoresheet that it came from."""

import re
from datetime import date

from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from replay.boards.match import Match
from replay.home.entry import Entry
from replay.home.library import Library
from replay.scoresheet.game import PRIZES_USUAL, UNNAMED, Knockout, Scoresheet

_OCCASION = re.compile(
    r"(?:(?P<day>\d{4}-\d\d-\d\d), )?(?:(?P<event>.*?), )??(?:round (?P<round>.*), )?game (?P<game>\d+)", re.DOTALL
)


def scoresheet_entry(library: Library, match: str) -> Entry:
    entry = library.entry(match)
    if entry.summary.source != "scoresheet":
        raise InputError(f"Match {entry.id} is not from a scoresheet.")
    return entry


def stored_sheet(library: Library, match: str) -> Scoresheet:
    """With the user's seat and the tags as they now stand."""
    entry = scoresheet_entry(library, match)
    return replace(sheet_of(library.load(match)), me=entry.me, tags=entry.tags)


def sheet_of(match: Match) -> Scoresheet:
    """The sheet whose `events` are this match's, with nothing filled in that it would work out by itself."""
    header, board = match.header, match.board()
    found = _OCCASION.fullmatch(header.occasion)
    occasion = found.groupdict("") if found else {"day": "", "event": header.occasion, "round": "", "game": "1"}
    knockouts = _knockouts(match)
    return Scoresheet(
        players=header.players,
        winner=board.winner,
        decks=header.decks,
        first=next((event.first for event in match.events if isinstance(event, e.TurnOrderSet)), None),
        knockouts=knockouts,
        ending=next(iter(board.reasons), None),
        turns=board.turn if board.turn > max((each.turn or 0 for each in knockouts), default=0) else None,
        prize_cards=next((event.count for event in match.events if isinstance(event, e.PrizesDealt)), PRIZES_USUAL),
        ruleset=header.ruleset,
        day=date.fromisoformat(occasion["day"]) if occasion["day"] else None,
        event=occasion["event"],
        round=occasion["round"],
        game=int(occasion["game"]),
    )


def _knockouts(match: Match) -> tuple[Knockout, ...]:
    found, turn = [], None
    for event in match.events:
        if isinstance(event, e.TurnStarted):
            turn = event.turn
        elif isinstance(event, e.KnockedOut):
            name = "" if event.name == UNNAMED else event.name
            found.append(Knockout(event.seat, name, turn, event.by, event.cause, event.how, prizes=0))
        elif isinstance(event, e.PrizesTaken) and found:
            found[-1] = replace(found[-1], prizes=None if event.inferred else event.count)
    return tuple(found)
