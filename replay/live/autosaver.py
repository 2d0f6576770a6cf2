"""Reads what the mod PTCGL Auto Battle Log saves beside a log: the date, the deck and the format.

Each fact comes from the best source that has it. A source that is missing or broken is passed over.
"""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, TypeGuard

import msgspec

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.files import InputFile
from replay.files.text import decode
from replay.live.parse.lines import FOOTER_START, split_lines

__all__ = ["SavedFacts", "facts_by_footer", "last_footer"]

_COLUMNS = ("date", "result", "opponent", "player", "deck", "duration (min)", "matchid", "file", "queue", "format")
_FILE_NAME = re.compile(r"(\d{4}-\d\d-\d\d)[ _](\d\d)\.(\d\d)\.(\d\d)[ _]-[ _](?:VICTORY|DEFEAT|NO-RESULT|EXPORTED)")
_DECK_DIGEST = re.compile("[0-9a-f]{64}")
_PRINTING = re.compile(r"[\w.-]{1,40}")
_MARKUP = re.compile(r"</?(?:[biu]|color|size|sprite)\b[^<>]*>")
_SPREADSHEET_DATE = re.compile(
    r"(\d{1,4})([-./])(\d{1,2})\2(\d{1,4}),?[ T](\d{1,2}):(\d\d)(?::(\d\d))? ?(?:([AP])M)?", re.IGNORECASE
)
_YEARS = range(2000, 2200)
_DECK_SIZE_MAX = 200
_LABEL_LENGTH_MAX = 200


class SavedFacts(msgspec.Struct, frozen=True):
    """What is known of a match apart from its log. The deck is the exporter's.

    decklist: Card ids and counts, with no names.
    deck_size: 0 if unknown.
    format: Such as `Standard`, `Expanded` or `BuildAndBattle`.
    """

    date: datetime | None = None
    deck_name: str = ""
    decklist: tuple[DeckEntry, ...] = ()
    deck_size: int = 0
    format: str = ""


def facts_by_footer(file: InputFile, text: str) -> dict[str, SavedFacts]:
    """The facts that a log in this file can have, all empty if no auto-saver wrote it.

    A log's key is the `last_footer` of its own part of the text, from its first line to the next log's.
    """
    file = replace(file, neighbour=cache(file.neighbour))
    return {footer: _facts(file, footer) for footer in {"", *_footers(text)}}


def last_footer(text: str) -> str:
    return ["", *_footers(text)][-1]


def _facts(file: InputFile, own_footer: str) -> SavedFacts:
    name = file.base_name
    seal = f"{name.rpartition('.')[0] or name}.seal"
    footer = _json_object(own_footer) or _json_object(last_footer(_neighbour(file, seal)))
    deck = _deck(file, footer.get("deckSha256"))
    date = _utc_time(footer.get("endedUtc")) or _utc_time(footer.get("startedUtc"))
    deck_name, game_format = _label(footer.get("deck")), _label(footer.get("format"))
    row = {} if date and deck_name and game_format else _index(file.neighbour("index.csv") or b"").get(name, {})
    decklist = _decklist(deck.get("cards"))
    size = deck.get("size")
    return SavedFacts(
        date=date or _local_time(row.get("date", ""), name),
        deck_name=deck_name or _label(row.get("deck")) or _label(deck.get("name")),
        decklist=decklist,
        deck_size=size if _is_count(size) else sum(entry.count for entry in decklist),
        format=game_format or _label(row.get("format")),
    )


def _neighbour(file: InputFile, name: str) -> str:
    return _text(file.neighbour(name) or b"")


def _text(data: bytes) -> str:
    try:
        return decode(data)
    except InputError:
        return ""


def _json_object(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return {}


def _footers(text: str) -> list[str]:
    # A deck's name could quote the marker, so only one that starts a line counts.
    lines = [line.strip() for line in split_lines(text)] if FOOTER_START in text else []
    lines = [line for line in lines if line]
    return [body for line, body in pairwise(lines) if line.startswith(FOOTER_START)]


def _deck(file: InputFile, digest: object) -> dict[str, Any]:
    if isinstance(digest, str) and _DECK_DIGEST.fullmatch(digest):
        return _json_object(_neighbour(file, f"decks/{digest}.deck"))
    return {}


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 < value <= _DECK_SIZE_MAX


def _decklist(cards: object) -> tuple[DeckEntry, ...]:
    """All of the list or none, since a part of one would show cards as missing."""
    if not isinstance(cards, dict):
        return ()
    counts = {printing: count for printing, count in cards.items() if count != 0}
    if not all(_PRINTING.fullmatch(printing) and _is_count(count) for printing, count in counts.items()):
        return ()
    entries = tuple(DeckEntry(count, "", printing=printing) for printing, count in counts.items())
    return entries if _is_count(sum(counts.values())) else ()


def _label(value: object) -> str:
    return " ".join(_MARKUP.sub("", value[:_LABEL_LENGTH_MAX]).split()) if isinstance(value, str) else ""


@lru_cache(maxsize=2)  # Every log of a folder asks for the same index.
def _index(data: bytes) -> Mapping[str, Mapping[str, str]]:
    """The rows of index.csv by file name. A spreadsheet may have changed its separator or put lines above it."""
    text = _text(data)
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
        except csv.Error:
            continue
        for number, row in enumerate(rows):
            header = [cell.strip().lower() for cell in row]
            if "file" in header and "date" in header:
                # An old header can stand over newer, longer rows.
                columns = _COLUMNS if tuple(header) == _COLUMNS[: len(header)] else header
                records = (dict(zip(columns, map(str.strip, cells), strict=False)) for cells in rows[number + 1 :])
                return {record.get("file", ""): record for record in records}
    return {}


def _utc_time(value: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        return None
    if moment is None or moment.year not in _YEARS:
        return None
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _local_time(cell: str, file_name: str) -> datetime | None:
    """The index and the file's name give local time with no zone, so it is taken as this machine's.

    A spreadsheet drops the seconds and may swap day and month. The name then has the better date, and without one a
    date that reads two ways is not guessed at.
    """
    named = _FILE_NAME.match(file_name)
    from_name = _utc_time("{} {}:{}:{}".format(*named.groups())) if named else None
    readings = _readings(cell)
    from_cell = readings.pop() if len(readings) == 1 else None
    as_written = re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", cell)
    moment = (from_cell or from_name) if as_written else (from_name or from_cell)
    return moment.replace(tzinfo=None).astimezone(UTC) if moment else None


def _readings(cell: str) -> set[datetime]:
    found = _SPREADSHEET_DATE.fullmatch(" ".join(cell.split()))
    if not found:
        return set()
    first, separator, second, third, hour, minute, seconds, half = found.groups()
    if len(first) == 4:
        days = [(first, second, third)]
    else:
        year = third if len(third) == 4 else f"20{third}"
        days = [(year, second, first)] + ([(year, first, second)] if separator != "." else [])
    hours = int(hour) % 12 + 12 * (half.upper() == "P") if half else int(hour)
    moments = (_utc_time(f"{y}-{m:0>2}-{d:0>2} {hours:02}:{minute}:{seconds or '00'}") for y, m, d in days)
    return {moment for moment in moments if moment}
