"""Removes what other programs put round a log's lines: numbers, a sheet's quotes, a chat's headers, Word's bullets.

Every function takes clean lines and keeps each in its place, so that line numbers stay those of the file.
"""

import csv
import re
from itertools import islice
from typing import NamedTuple

from replay.live.parse.lines import BULLETS

__all__ = ["without_margins"]

_PROOF_LINES = 3  # So many lines after Setup must have its margin too.
_MARGIN_LENGTH_MAX = 120
_SEPARATORS = ",;|"
_ONLY_MARKS = re.compile(rf"(?:[{BULLETS}] ?)*")
_LIST_NUMBER = re.compile(r"\d{1,5}[.)](?: |$)")
_SUB_LIST_NUMBER = re.compile(r"^(?:[a-z]|[ivx]{2,4})[.)] ")

# A log has no clock times, so a line with one is a chat's.
_MINUTES = re.compile(r":[0-5]\d")
_TIME = r"\d{1,2}:[0-5]\d(?::[0-5]\d)?(?: ?[AaPp]\.? ?[Mm]\.?| Uhr)?"
_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
_HEADER = re.compile(rf"(?:(?!\w\. |! ).){{0,90}}?(?<![\w:]){_TIME}[\])]?:?")
_STAMP = re.compile(rf"(?:\[(?:{_DATE},? )?{_TIME}(?:,? {_DATE})?\] ?|{_DATE},? {_TIME} - )")
_SENDER = re.compile(r"(?:[^:]{1,40}:|<[^>]{1,40}>)(?: |$)")
_EDITED = re.compile(r" ?\((?:edited|bearbeitet|modifié|modificato|editado)\)$")

# Word's deeper bullets are letters in a symbol font.
_WORD_BULLETS = ("o ", "§ ", "Ø ", "ü ")


def without_margins(lines: list[str], setups: list[tuple[int, str]]) -> list[str]:
    """The lines as the client wrote them. `setups` gives the index of each line with a word for Setup, and the word."""
    text = "\n".join(lines)
    lines = lines.copy()
    if _MINUTES.search(text):
        _remove_chat_headers(lines)
    if ")\n" in text or text.endswith(")"):
        lines = [_EDITED.sub("", line) for line in lines]
    margins = [(row, margin) for row, word in setups if (margin := _margin_at(lines, row, word))]
    for (row, margin), end in zip(margins, [*(row for row, _ in margins[1:]), len(lines)], strict=False):
        lines[row:end] = map(margin.removed_from, lines[row:end])
    if '"' in text or "'- " in text or "=- " in text:
        lines = list(map(_unquoted, lines))
    if margins or any(f"\n{bullet}" in text for bullet in _WORD_BULLETS):
        _replace_word_bullets(lines)
    return lines


def _remove_chat_headers(lines: list[str]) -> None:
    """A header has a line of its own, or else is a time stamp and a sender before the message's first line."""
    messages: dict[int, str] = {}
    for row, line in enumerate(lines):
        if stamp := _STAMP.match(line):
            messages[row] = line[stamp.end() :]
        elif _MINUTES.search(line) and _HEADER.fullmatch(line):
            lines[row] = ""
    # A game's line may hold a colon too, but never does every one.
    with_senders = all(_SENDER.match(message) for message in messages.values() if message)
    for row, message in messages.items():
        lines[row] = _SENDER.sub("", message, count=1) if with_senders else message


class _Margin:
    """What stands before and after every line of one log, as its Setup line shows.

    before: A pattern, since numbers in it change from line to line.
    separator: What parts a sheet's cells, if the log is a column of one.
    """

    def __init__(self, before: re.Pattern[str], separator: str = "") -> None:
        self._before, self._separator = before, separator

    def is_on(self, line: str) -> bool:
        return bool(self._before.match(line))

    def removed_from(self, line: str) -> str:
        if found := self._before.match(line):
            line = line[found.end() :]
        elif self._before.pattern and not self._separator:
            return _SUB_LIST_NUMBER.sub("- ", line)
        # A spreadsheet may have split a list of cards at its commas.
        return ", ".join(filter(None, _cells(line, self._separator))) if self._separator else line


class _Column(NamedTuple):
    """The log's place in a sheet that has other columns too."""

    separator: str
    place: int

    def removed_from(self, line: str) -> str:
        """The line without the other columns."""
        return "".join(_cells(line, self.separator)[self.place : self.place + 1])


def _cells(line: str, separator: str) -> list[str]:
    if len(line) > csv.field_size_limit():
        return [line]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _margin_at(lines: list[str], row: int, word: str) -> _Margin | _Column | None:
    """The margin of the log that starts at this line, if it has one."""
    following = list(islice(filter(None, (lines[at] for at in range(row + 1, len(lines)))), _PROOF_LINES))
    if len(following) < _PROOF_LINES:
        return None
    for separator in filter(lines[row].__contains__, ",;"):
        cells = _cells(lines[row], separator)
        has_others = word in cells and len(cells) - cells.count("") > 1
        if has_others and all(len(_cells(line, separator)) == len(cells) for line in following):
            return _Column(separator, cells.index(word))
    before, found, after = lines[row].rpartition(word)
    before, after = before.removesuffix('"'), after.replace('"', "").replace(" ", "")
    if not found or after.strip(_SEPARATORS) or len(before) > _MARGIN_LENGTH_MAX or before[-1:].isalpha():
        return None
    separator = after[:1] or before[-1:] if after or before.endswith((",", ";")) else ""
    if not _ONLY_MARKS.fullmatch(before):
        margin = _Margin(_shape_of(before), separator)
    elif separator:
        margin = _Margin(re.compile(""), separator)
    else:  # Setup may be a heading above a numbered list.
        margin = _Margin(_LIST_NUMBER)
    return margin if all(map(margin.is_on, following)) else None


def _shape_of(before: str) -> re.Pattern[str]:
    shape = re.sub(r"\d+", r"\\d+", re.escape(before.rstrip()))
    return re.compile(shape + ("(?: |$)" if before.endswith(" ") else " ?"))


def _unquoted(line: str) -> str:
    """A sheet quotes a cell that holds a comma, and marks one that starts with a dash as text or as a formula."""
    if len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', ""):
        line = line[1:-1].replace('""', '"').strip()
    return line[1:] if line.startswith(("'- ", "=- ")) else line


def _replace_word_bullets(lines: list[str]) -> None:
    """Such a letter counts only under a whole line with a bullet, since a wrapped line can start with the word "o"."""
    nested = False
    for row, line in enumerate(lines):
        if line.startswith(_WORD_BULLETS) and (nested or line[0] != "o"):
            lines[row], nested = f"•{line[1:]}", True
        elif line:
            nested = line[0] in BULLETS and (line[-1] in ".:" or line[-1].isdigit())
