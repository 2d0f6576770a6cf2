"""Finds where each log starts in a file, in which language and between whom, or says why the file holds none."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from replay.live.parse.lines import BULLETS
from replay.live.wording import HANDLE_LENGTH_MAX, LANGUAGES, Wording, wording

__all__ = ["Opening", "find_openings", "why_no_log"]

_SETUP_LENGTH_MAX = 4000  # From "Setup" to the second opening hand takes about 600 characters.
_HANDS_MAX = 4
_BEFORE_HANDS = ("toss_called", "toss_won", "goes_first", "goes_second")
_MARKS = re.compile(rf"(?:[{BULLETS}] )*")
_SENTENCE_START = rf"(?:^|[.!] ?)(?:[{BULLETS}] )?"
_DECKLIST_LINE = re.compile(r"^(?:\* )?[0-9]{1,2}x? \S.* [A-Z][A-Z0-9-]{1,7} \w{0,4}[0-9]", re.MULTILINE)
_DECKLIST_LINES_MIN = 3


class Opening(NamedTuple):
    """The word "Setup" at the start of a game.

    start: Its place in the text.
    players: Null if the text stops before the second opening hand.
    """

    start: int
    wording: Wording
    players: tuple[str, str] | None


class _Signs(NamedTuple):
    """What one language's Setup looks like while the handles are unknown."""

    first_line: re.Pattern[str]
    hand: re.Pattern[str]
    line_end: re.Pattern[str]


@cache
def _signs(language: str) -> _Signs:
    table = wording(language)
    first = table.after_player(*_BEFORE_HANDS, "opening_hand")
    others = [template for key in ("drawn", "mulligans", "mulligans-one") for template in table.lines[key]]
    ends = [first, *(re.escape(end) for template in others if len(end := template.rpartition("}")[2]) > 1)]
    return _Signs(re.compile(first), re.compile(table.after_player("opening_hand")), re.compile("|".join(ends)))


@cache
def _setup_words() -> dict[str, list[str]]:
    """The languages that each word for Setup belongs to."""
    words: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for word in wording(language).lines["setup"]:
            words.setdefault(word, []).append(language)
    return words


def _find_setups(text: str) -> list[tuple[int, str]]:
    return sorted((found.start(), word) for word in _setup_words() for found in re.finditer(re.escape(word), text))


def find_openings(text: str) -> list[Opening]:
    """Every Setup that the lines of a game follow, in clean text."""
    setups = _find_setups(text)
    alone = [start for start, word in setups if _stands_alone(text, start, word)]
    following = dict(zip(alone, [*alone[1:], len(text)], strict=False))
    openings: list[Opening] = []
    taken, limit = 0, alone[0] if alone else len(text)
    for start, word in setups:
        limit = following.get(start, limit)
        if start < taken:  # The word is part of a handle.
            continue
        after = start + len(word)
        head = text[after : min(limit, after + _SETUP_LENGTH_MAX)]
        for language in _setup_words()[word]:
            if _opens_game(head, _signs(language), start in following):
                players, length = _players(head, _signs(language))
                openings.append(Opening(start, wording(language), players))
                taken = after + length
                break
    return openings


def _stands_alone(text: str, start: int, word: str) -> bool:
    before = text[max(start - 8, 0) : start].rpartition("\n")[2]
    return text[start + len(word) : start + len(word) + 1] in ("", "\n") and bool(_MARKS.fullmatch(before))


def _opens_game(head: str, signs: _Signs, alone: bool) -> bool:
    """A Setup that shares its line with other text counts only if a game's first line comes straight after it."""
    if alone:
        return bool(signs.first_line.search(head))
    head = head.lstrip()[: 2 * HANDLE_LENGTH_MAX].partition("\n")[0]
    found = signs.first_line.search(head)
    return found is not None and 0 < found.start() <= HANDLE_LENGTH_MAX


def _players(head: str, signs: _Signs) -> tuple[tuple[str, str] | None, int]:
    """The handles before the first two opening hands, and how far these reach."""
    handles: list[str] = []
    for hand in islice(signs.hand.finditer(head), _HANDS_MAX):
        before = head[: hand.start()].rpartition("\n")[2]
        handle = _handle(signs.line_end.split(before)[-1].lstrip(), head)
        if handle and handle not in handles:
            handles.append(handle)
        if len(handles) == 2:
            return (handles[0], handles[1]), hand.end()
    return None, 0


def _handle(words: str, head: str) -> str:
    """The handle at the end of these words, which start with the list of the hand before if lines were joined."""
    if ", " not in words or head.count(f"\n{words} ") > 1:
        return _MARKS.sub("", words, count=1)[-HANDLE_LENGTH_MAX:]
    words = words.rpartition(", ")[2][-HANDLE_LENGTH_MAX:]
    starts = [found.end() for found in re.finditer(_SENTENCE_START, head, re.MULTILINE)] + [
        len(head) - len(head.lstrip())
    ]
    for cut in range(1, len(words)):
        if words[cut] != " " and any(head.startswith(f"{words[cut:]} ", start) for start in starts):
            return words[cut:]
    return words.rpartition(" ")[2]


def why_no_log(text: str) -> str:
    """Why clean text holds no log, in words that help to mend it."""
    if not text.strip():
        return "there is no text in it"
    hands = sorted(found.start() for language in LANGUAGES for found in _signs(language).hand.finditer(text))
    setups = [start for start, word in _find_setups(text) if _stands_alone(text, start, word)]
    if hands and setups and setups[0] > hands[0]:
        return 'the log runs backwards; turn off "Reverse Display Order" in the Battle Log settings and copy it again'
    if setups or find_openings(text):
        return "the log does not show two opening hands after Setup, so it has no players; copy the whole log"
    if hands or any(re.search(wording(language).after_player("turn_ended"), text) for language in LANGUAGES):
        return 'the start of the log is missing; copy it from its first line, "Setup"'
    if len(_DECKLIST_LINE.findall(text[:_SETUP_LENGTH_MAX])) >= _DECKLIST_LINES_MIN:
        return "this looks like a decklist, not a battle log"
    return 'this is not a battle log from Pokémon TCG Live: it has no "Setup" line, in any language that we read'
