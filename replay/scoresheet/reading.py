"""Scoresheets from a CSV or xlsx sheet: a row for each match, and a further row for each further Knock Out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import TypeVar

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import Ending
from replay.files.sheets.dates import read_dates
from replay.files.sheets.reading import SheetRow, has_header, read_sheet, simplified
from replay.home.filing import Filing
from replay.scoresheet.game import PRIZES_USUAL, TURNS_MAX, How, Knockout, Scoresheet
from replay.scoresheet.spelling import tidy_cells

T = TypeVar("T")

# Under these headers nobody is taken to be the user. Under the others, the first player is.
_NEUTRAL = ("player 1", "player one", "player a", "p1")
_MATCH_COLUMNS = {
    "date": ("day", "played", "played on", "match date"),
    "event": ("tournament",),
    "round": ("rd", "round no", "round number"),
    "game": ("game no", "game number"),
    "player": ("me", "you", "name", "my name", "player name", *_NEUTRAL),
    "opponent": ("opp", "against", "vs", "opponent name", "player 2", "player two", "player b", "p2"),
    "deck": ("my deck", "your deck", "player deck", "player's deck", "deck 1", "player 1 deck", "p1 deck"),
    "opponent_deck": ("opponent's deck", "opp deck", "their deck", "deck 2", "player 2 deck", "p2 deck"),
    "went_first": ("first", "first player", "started", "who started", "who went first", "going first"),
    "winner": ("result", "won", "won by", "outcome", "w/l"),
    "ending": ("ended by", "end", "how it ended", "win condition"),
    "turns": ("total turns", "last turn", "number of turns"),
    "tags": ("tag",),
}
_KNOCKOUT_COLUMNS = {
    "ko_turn": ("turn", "knock out turn"),
    "lost_by": ("owner", "whose", "ko owner", "whose pokemon"),
    "pokemon": ("knocked out", "ko", "ko pokemon", "pokemon knocked out"),
    "by": ("attacker", "knocked out by", "by what", "ko by"),
    "attack": ("move",),
    "how": ("cause",),
    "prizes": ("prizes taken", "prize", "prize cards"),
}
COLUMNS = _MATCH_COLUMNS | _KNOCKOUT_COLUMNS
_REQUIRED = ("player", "opponent", "winner")


def _words(meanings: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


_SEATS = _words({0: "me mine you player player1 p1", 1: "opponent opp them theirs player2 p2"})
_RESULTS = _SEATS | _words({0: "win won w yes true 1", 1: "loss lost lose l no false 2", None: "tie tied t draw d"})
_STARTERS = _SEATS | _words({0: "yes y true first 1st 1", 1: "no n false second 2nd 2"})
_ENDING_WORDS: dict[Ending, str] = {
    "prizes": "prizes prize prizecards allprizes lastprize",
    "no_pokemon": "nopokemon nopokemonleft nobench benchout benchedout donk",
    "deck_out": "deckout deckedout decked nocards",
    "concession": "concession concede conceded scoop scooped forfeit",
    "timeout": "time timeout timecalled",
    "other": "other",
}
_HOW_WORDS: dict[How, str] = {
    "attack": "attack damage",
    "counters": "counters damagecounters",
    "condition": "condition specialcondition poison poisoned burn burned confusion confused",
    "effect": "effect",
}


def is_scoresheet(name: str, data: bytes) -> bool:
    """Whether a file is a sheet with columns for the players and the result. Its name does not matter."""
    return has_header(data, COLUMNS, _REQUIRED)


def read_scoresheets(name: str, data: bytes, *, me: str = "", ruleset: str = "standard") -> list[Filing]:
    """The matches of a sheet, ready to file. Raises `InputError`, naming the row, if any is wrong.

    me: The user's name, which settles their seat in the matches that have it.
    """
    rows = read_sheet(data, COLUMNS, _REQUIRED)
    tidy_cells(rows)
    filings = []
    repeats: Counter[tuple[object, ...]] = Counter()
    for day, group in _matches(rows):
        sheet = replace(_scoresheet(day, group, me), ruleset=ruleset)
        occasion = (day, sheet.event, sheet.round, sheet.players)
        repeats[occasion] = group[0].whole_number("game") or repeats[occasion] + 1
        try:
            filings.append(replace(sheet, game=repeats[occasion]).filing())
        except InputError as error:
            raise InputError(f"{group[0].place}: {error}") from error
    if not filings:
        raise InputError(f"The scoresheet {name} has a header, but no match under it.")
    return filings


def _round(row: SheetRow) -> str:
    """A number, however it is written, or else a name such as `Top 8`."""
    with suppress(InputError):
        if re.match(r"(?i)(r|rd\.?|round|#)? ?\d", row.get("round")):
            return str(row.whole_number("round"))
    return row.get("round")


def _matches(rows: Sequence[SheetRow]) -> Iterator[tuple[date | None, list[SheetRow]]]:
    rows = [row for row in rows if not _is_remark(row)]
    day, group = None, list[SheetRow]()
    for row, dated in zip(rows, read_dates(rows, "date"), strict=True):
        if group and _continues(group, row):
            group.append(row)
            continue
        if group:
            yield day, group
        day, group = dated, [row]
    if group:
        yield day, group


def _is_remark(row: SheetRow) -> bool:
    """A comment, a chat's code fence or a line of totals, which has something in the first column and no players."""
    first = next(iter(row.cells.values()))
    return not row.get("opponent") and (first.startswith(("#", "```")) or simplified(first) in ("total", "totals"))


def _has_knockout(row: SheetRow) -> bool:
    return any(row.get(column) for column in _KNOCKOUT_COLUMNS)


def _continues(group: Sequence[SheetRow], row: SheetRow) -> bool:
    """Whether a row is a further Knock Out: it leaves the match's cells empty, or repeats them."""
    filled = [column for column in _MATCH_COLUMNS if row.get(column)]
    if not _has_knockout(row) or any(
        row.get(column).casefold() != group[0].get(column).casefold() for column in filled
    ):
        return False
    if "player" not in filled or "game" in filled:
        return True
    # The names again, and no game number: it is the next game if the sheet does not repeat them on every row.
    later = (row.whole_number("ko_turn") or 0) >= (group[-1].whole_number("ko_turn") or 0)
    return later and bool(group[-1].get("player")) and _has_knockout(group[-1])


def _scoresheet(day: date | None, rows: Sequence[SheetRow], me: str) -> Scoresheet:
    row = rows[0]
    for column in _REQUIRED:
        if not row.get(column):
            raise row.error(column, "it is empty, and a match needs both players and the result")
    players = (row.get("player"), row.get("opponent"))
    neutral = simplified(row.headers["player"]) in map(simplified, _NEUTRAL)
    folded = [player.casefold() for player in players]
    return Scoresheet(
        players=players,
        winner=_seat(row, "winner", players, _RESULTS, "win, loss or tie"),
        decks=(row.get("deck"), row.get("opponent_deck")),
        first=_seat(row, "went_first", players, _STARTERS, "yes or no"),
        knockouts=tuple(_knockout(line, players) for line in rows if _has_knockout(line)),
        ending=_keyword(row, "ending", _ENDING_WORDS),
        turns=row.whole_number("turns", TURNS_MAX),
        me=folded.index(me.casefold()) if me.casefold() in folded else None if neutral or me else 0,
        day=day,
        event=row.get("event"),
        round=_round(row),
        tags=tuple(filter(None, map(str.strip, re.split("[,;]", row.get("tags"))))),
    )


def _knockout(row: SheetRow, players: tuple[str, str]) -> Knockout:
    owner = _seat(row, "lost_by", players, _SEATS, "me or opponent")
    if owner is None:
        raise row.error("lost_by", "a Knock Out needs the player who lost the Pokémon")
    return Knockout(
        owner=owner,
        pokemon=row.get("pokemon"),
        turn=row.whole_number("ko_turn", TURNS_MAX),
        by=row.get("by"),
        attack=row.get("attack"),
        how=_keyword(row, "how", _HOW_WORDS),
        prizes=row.whole_number("prizes", PRIZES_USUAL),
    )


def _seat(
    row: SheetRow, column: str, players: tuple[str, str], words: Mapping[str, int | None], hint: str
) -> int | None:
    """A cell that gives a player by name, by a word, or by a first name that only one of them has."""
    text = row.get(column)
    if not text:
        return None
    key = simplified(text)
    if text in players:
        return players.index(text)
    if key and len(seats := [seat for seat, name in enumerate(players) if simplified(name) == key]) == 1:
        return seats[0]
    if key in words:
        return words[key]
    if key and len(seats := [seat for seat, name in enumerate(players) if key in map(simplified, name.split())]) == 1:
        return seats[0]
    raise row.error(column, f"{text!r} is neither {players[0]!r} nor {players[1]!r}. Write a name, or {hint}")


def _keyword(row: SheetRow, column: str, meanings: Mapping[T, str]) -> T | None:
    key, words = simplified(row.get(column)), _words(meanings)
    if key and key not in words:
        choices = ", ".join(str(meaning).replace("_", " ") for meaning in meanings)
        raise row.error(column, f"{row.get(column)!r} is not one of: {choices}")
    return words.get(key)
