"""Finds where each log starts in a file, in which language and between whom, or says why the file holds none."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from replay.live.parse.lines import BULLETS
from replay.live.wording import HANDLE_LENGTH_MAX, LANGUAGES, Wording, wording

__all__ = ["Opening", "find_openings", "holds_play", "setup_lines", "supply_setups", "why_no_log"]

_SETUP_LENGTH_MAX = 4000  # From "Setup" to the second opening hand takes about 600 characters.
_HANDS_MAX = 4
_BEFORE_HANDS = ("toss_called", "toss_won", "goes_first", "goes_second")
_AMONG_HANDS = ("drawn", "mulligans", "mulligans-one", "played-active", "played-bench")
_MARKS = re.compile(rf"(?:[{BULLETS}] )*")
_SENTENCE_START = rf"(?:^|[.!] ?)(?:[{BULLETS}] )?"
_DECKLIST_LINE = re.compile(r"^(?:\* )?[0-9]{1,2}x? \S.* [A-Z][A-Z0-9-]{1,7} \w{0,4}[0-9]", re.MULTILINE)
_DECKLIST_LINES_MIN = 3
_PLAY_LINES_MIN = 5  # Fewer may be a player's notes.


class Opening(NamedTuple):
    """The word "Setup" at the start of a game.

    start: Its place in the text.
    players: Null if the text stops before it has named both.
    """

    start: int
    wording: Wording
    players: tuple[str, str] | None


class _Signs(NamedTuple):
    """What one language's Setup looks like while the handles are unknown."""

    first_line: re.Pattern[str]
    hand: re.Pattern[str]
    line_end: re.Pattern[str]
    toss: re.Pattern[str]
    play: re.Pattern[str]


@cache
def _signs(language: str) -> _Signs:
    table = wording(language)
    first = table.after_player(*_BEFORE_HANDS, "opening_hand")
    others = [template for key in _AMONG_HANDS for template in table.lines[key]]
    ends = [first, *(re.escape(end) for template in others if len(end := template.rpartition("}")[2]) > 1)]
    hand, toss, play = (table.after_player(*keys) for keys in (["opening_hand"], ["toss_called"], ["drew", "played"]))
    return _Signs(*map(re.compile, (first, hand, "|".join(ends), toss, play)))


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


def setup_lines(text: str) -> list[tuple[int, str]]:
    """The index of each line that holds a word for Setup, with the word."""
    found, row, place = [], 0, 0
    for start, word in _find_setups(text):
        row, place = row + text.count("\n", place, start), start
        found.append((row, word))
    return list(dict.fromkeys(found))


@cache
def _toss_words() -> dict[str, str]:
    """The longest fixed part of each language's first line after Setup, which is quicker to find than its pattern."""
    parts = {language: re.split(r"\{\w+\}", wording(language).lines["toss_called"][0]) for language in LANGUAGES}
    return {language: max(literals, key=len) for language, literals in parts.items()}


def supply_setups(text: str) -> str:
    """Put the word for Setup before each coin call that lacks it. A selection easily misses the first line."""
    calls = sorted(
        (found.start(), language)
        for language, words in _toss_words().items()
        if words in text
        for found in _signs(language).toss.finditer(text)
    )
    pieces: list[str] = []
    done = previous = 0
    for place, language in calls:
        above = text[max(place - _SETUP_LENGTH_MAX // 4, previous) : place]
        handle, word = above.rpartition("\n")[2], wording(language).lines["setup"][0]
        start, previous = place - len(handle), place
        if word not in above and 0 < len(handle) <= HANDLE_LENGTH_MAX and text[start - 1 : start] in ("", "\n"):
            pieces += text[done:start], f"{word} "
            done = start
    return "".join([*pieces, text[done:]])


def holds_play(text: str) -> bool:
    """Whether text holds more of a game's lines than a player's notes would."""
    return len(text) > 50 and any(
        len(list(islice(_signs(language).play.finditer(text), _PLAY_LINES_MIN))) == _PLAY_LINES_MIN
        for language in LANGUAGES
    )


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
                players, length = _players(head, language)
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


def _players(head: str, language: str) -> tuple[tuple[str, str] | None, int]:
    """The two handles, and how far the lines that give them reach.

    They come from the opening hands. Some logs have a line for only one, and the other player is then the one who
    also plays an Active Pokémon.
    """
    signs = _signs(language)
    hands = [hand.span() for hand in islice(signs.hand.finditer(head), _HANDS_MAX)]
    handles: list[str] = []
    for start, end in chain(hands, _first_actives(head, language)) if hands else ():
        before = head[:start].rpartition("\n")[2]
        handle = _handle(signs.line_end.split(before)[-1].lstrip(), head)
        if handle and handle not in handles:
            handles.append(handle)
        if len(handles) == 2:
            # The player who calls the coin has the first hand.
            if (start, end) not in hands and head.lstrip().startswith(f"{handle} "):
                handles.reverse()
            return (handles[0], handles[1]), end
    return None, 0


def _first_actives(head: str, language: str) -> Iterator[tuple[int, int]]:
    """Where the handle ends and where the sentence does, for the first two that play an Active Pokémon."""
    _, verb, spot = re.split(r"\{\w+\}", wording(language).lines["played-active"][0])
    for found in islice(re.finditer(re.escape(spot), head), 2):
        if (start := head.rfind(verb, 0, found.start())) > 0:
            yield start, found.end()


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
    for hand in hands[:_HANDS_MAX]:
        handle = text[max(hand - _SETUP_LENGTH_MAX, 0) : hand].rpartition("\n")[2]
        if len(handle) > HANDLE_LENGTH_MAX and text.count(f"\n{handle} ") > 1:
            return (
                f'the player\'s name that starts "{handle[:20]}" has {len(handle):,} characters, '
                f"and we read up to {HANDLE_LENGTH_MAX}; shorten it throughout the log"
            )
    if setups or find_openings(text):
        return "the log does not show two opening hands after Setup, so it has no players; copy the whole log"
    if hands or any(re.search(wording(language).after_player("turn_ended"), text) for language in LANGUAGES):
        return 'the start of the log is missing; copy it from its first line, "Setup"'
    if len(_DECKLIST_LINE.findall(text[:_SETUP_LENGTH_MAX])) >= _DECKLIST_LINES_MIN:
        return "this looks like a decklist, not a battle log"
    return 'this is not a battle log from Pokémon TCG Live: it has no "Setup" line, in any language that we read'
