"""Read decklists as Live, its predecessor, Limitless and people write them."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards.names import is_energy_name, plain_text
from replay.cards.sets import is_set_code
from replay.files import read_bytes
from replay.files.text import decode

_COPIES_MAX = 60
_LINE_LENGTH_MAX = 200
DECKLIST_LENGTH_MAX = 1_000_000  # A list has about 1,000 characters.

_SECTION = (
    r"(?:pok[eé]mons?|trainers?|dresseurs?|treinador(?:es)?|entrenador(?:es)?|allenator[ei]|trainerkarten"
    r"|energy|energies|[eé]nergie[ns]?|energ[ií]as?)(?: cards)?"
)
_TOTAL_LABEL = r"(?:total(?: cards| de cart[ae]s)?|karten insgesamt|cartas totales|carte totali|totale(?: carte)?)"
_HEADER = re.compile(rf"{_SECTION} ?(?:[:–-] ?)?(?:\d+|\(\d+\))?:?", re.IGNORECASE)
_TOTAL = re.compile(rf"{_TOTAL_LABEL} ?[:–-]? ?(\d{{1,4}})|(\d{{1,4}}) cards", re.IGNORECASE)
_DECORATION = re.compile(r"\*{4}.*|`{3}\w*|[\W_]*")
_BULLETS = "#*•·–->` "
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# A set's code has a letter, but may start with digits: TWM, PR-SV, 30C.
_CODE = r"\d{0,3}[A-Z][A-Za-z\d-]*"
# Where a chat has joined lines: after a printing or a header, and before a count or the next header.
_JOIN = re.compile(
    rf"( {_CODE}(?<! .) [A-Z]*\d+[a-z]?(?: PH)?| UF [A-Z!?]|: \d+|\(\d+\)) "
    rf"(?=\d+ [^\W\d]|(?i:{_SECTION}|{_TOTAL_LABEL}) ?[:(])"
)

_COUNT_FIRST = re.compile(r"(?P<count>\d{1,2})(?: ?[x×])? (?P<card>.+)")
_COUNT_LAST = re.compile(r"(?P<card>.+) [x×] ?(?P<count>\d{1,2})")
_LIVE_ID = re.compile(r"(?:(.+) )?\(?([a-z]+(?:[\d-]+[a-z]?)?_\d+(?:_\w+)?)\)?")
_DATABASE_ID = re.compile(r"(.+) (\d*[a-z]+[\w.]*(?:-[a-z]+)*)-([A-Z]*\d+[a-z]?|[A-Z!?])")
_NOTE = re.compile(r" (?://|# |<-).*")
_PRINTING = re.compile(rf" (?:({_CODE}) [A-Z]*\d+|[a-z]+\d[\w.]*-\d+)(?= )")
_BRACKETED = re.compile(r"[(\[](\d{0,3}[A-Z][A-Z\d-]*)[ -]([A-Z]*\d+|[A-Z!?])[)\]]$")
_NUMBER = re.compile(r"(?:BW|DP|GG|HGSS|RC|SM|SV|SWSH|TG|XY|AR|SH|SL|RT|CC|H)?\d{1,3}[a-z]?")
# Unown, Alph Lithograph and one promo have these for numbers. They count only after a set's code, as names end alike.
_LETTERED_NUMBER = re.compile(r"[A-Z!?]|ONE|TWO|THREE|FOUR|Museum", re.IGNORECASE)
_SET_CODE = re.compile(r"[A-Z][A-Z\d]{2,7}|\d{1,3}[A-Z][A-Z\d]{0,4}|[A-Z\d]{2,4}[:-][A-Z]{2,4}")
_NAME_ENDINGS = {"EX", "GX", "VMAX", "VSTAR", "BREAK", "LEGEND"}
_NOT_A_NAME = re.compile(r"^[\W\d]|\b\d{4}\b|\d:\d")  # Notes that start with a number: a score, a date, a time.


class Decklist(Struct, frozen=True):
    """A decklist's cards, in the order given.

    unread: The number and text of each line that is not a card, a header or a total.
    total: The number of cards that the list itself states, if it does.
    """

    entries: tuple[DeckEntry, ...]
    unread: tuple[tuple[int, str], ...] = ()
    total: int | None = None


def read_decklist(file: Path) -> Decklist:
    """Read a decklist from a text file in any usual encoding."""
    try:
        return parse_decklist(decode(read_bytes(Path(file))))
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def parse_decklist(text: str) -> Decklist:
    """Read a decklist. Raises InputError if no line names a card."""
    if len(text) > DECKLIST_LENGTH_MAX:
        raise InputError(f"this is not a decklist: it has over {DECKLIST_LENGTH_MAX:,} characters")
    entries, unread, total = [], [], None
    for number, line in _lines(text):
        bare = line.lstrip(_BULLETS).rstrip("*` ")
        if _DECORATION.fullmatch(line) or _HEADER.fullmatch(bare.replace("*", "")):
            continue
        if stated := _TOTAL.fullmatch(bare.replace("*", "")):
            total = int(stated[1] or stated[2])
        elif not line.startswith("#") and (entry := _entry(bare)):
            entries.append(entry)
        else:
            unread.append((number, line))
    if not entries:
        raise InputError("this is not a decklist: no line gives a count and a card, such as `4 Dreepy TWM 128`")
    return Decklist(tuple(entries), tuple(unread), total)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        # A spreadsheet saves cells between commas or semicolons, and may quote them.
        line = plain_text(re.sub(r'[",;]', " ", line))
        for part in _JOIN.sub("\\1\n", line).split("\n"):
            yield number, part


def _entry(line: str) -> DeckEntry | None:
    found = len(line) <= _LINE_LENGTH_MAX and (_COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line))
    if not found or not 0 < int(found["count"]) <= _COPIES_MAX:
        return None
    count = int(found["count"])
    card = _BRACKETED.sub(r"\1 \2", _without_note(found["card"]).removesuffix(" PH"))
    if live := _LIVE_ID.fullmatch(card):
        return DeckEntry(count, live[1] or "", printing=live[2])
    database = _DATABASE_ID.fullmatch(card)
    name, set_code, number = database.groups() if database else _split(card.split())
    return None if _NOT_A_NAME.search(name) else DeckEntry(count, name, set_code, number)


def _without_note(card: str) -> str:
    """Drop what a player wrote after the printing, or after a comment mark."""
    for printing in _PRINTING.finditer(card):
        if printing[1] is None or (is_set_code(printing[1]) and printing[1] not in _NAME_ENDINGS):
            return card[: printing.end()]
    return _NOTE.sub("", card)


def _split(words: list[str]) -> tuple[str, str, str]:
    """Take the number and the set from the right. What is left is the name."""
    number = words.pop() if _ends_in_number(words) else ""
    set_code = ""
    if len(words) > 1 and words[-1] == "Energy" and is_energy_name(" ".join(words[:-1])) and number:
        set_code = words.pop()
    elif len(words) > 1 and _is_set(words[-1], bool(number)):
        set_code = words.pop().upper().replace(":", "-")
    return " ".join(words), set_code, number


def _ends_in_number(words: list[str]) -> bool:
    if len(words) > 2 and _LETTERED_NUMBER.fullmatch(words[-1]):
        return words[-2].upper() not in _NAME_ENDINGS and _is_known_set(words[-2])
    return len(words) > 1 and bool(_NUMBER.fullmatch(words[-1])) and not _is_known_set(words[-1])


def _is_known_set(word: str) -> bool:
    return is_set_code(word.upper() if word.islower() else word)


def _is_set(word: str, before_number: bool) -> bool:
    if word.upper() in _NAME_ENDINGS:
        return False
    if not before_number:
        return len(word) > 2 and is_set_code(word.upper() if word[0].isdigit() else word)
    return bool(_SET_CODE.fullmatch(word)) or _is_known_set(word)
