"""Finds the battle logs in a text, and reads each into statements. Start at `parse_logs`.

lines        undoes what saving did to the characters
margins      removes what a chat, a sheet or a word processor put round the lines
openings     finds each log's start, language and players
scanner      reads a line, through `whole_lines` or else the `matcher`, and fills a statement with `sentences`
wrapping     rejoins lines that were broken, and `nesting` restores lost marks
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from eventstore.errors import InputError
from replay.live.parse.lines import BULLETS, FOOTER_START, clean, letters, split_lines
from replay.live.parse.margins import without_margins
from replay.live.parse.matcher import ABBREVIATIONS
from replay.live.parse.nesting import restore_nesting
from replay.live.parse.openings import Opening, find_openings, holds_play, setup_lines, supply_setups, why_no_log
from replay.live.parse.scanner import Scanner
from replay.live.parse.wrapping import find_wraps
from replay.live.statements import Log, Statement

TEXT_LENGTH_MAX = 64_000_000  # About 5,000 logs.
TEXT_LINES_MAX = 3_000_000
LINE_LENGTH_MAX = 1_000_000  # A whole log on one line has about 12,000 characters.
LOG_LINES_MAX = 20_000  # A long match has about 600.

_NEVER_TRAILING = frozenset({"unread", "setup", "turn", "ended", "sudden_death"})
_HTML_TAG = re.compile(r"<(?:br ?/?|/(?:p|div|li|td|span|body|html))>", re.IGNORECASE)
_MARKUP_MIN = 3
_CUT_AT_ABBREVIATION = re.compile(rf"\b(?:{'|'.join(ABBREVIATIONS)}|[^ ]+gear [0-9])\.\Z")


class _Source(NamedTuple):
    """A file's lines as saved and as cleaned, and the clean ones as one text."""

    saved: list[str]
    lines: list[str]
    offsets: list[int]
    text: str
    first_line: int

    def spans(self, start: int, end: int, wraps: Collection[int] = ()) -> Iterator[tuple[int, int, str]]:
        """The number, first column and text of each line between two places in the text, cut off at the second.

        The lines whose numbers are in `wraps` have the next line joined to them.
        """
        row = bisect_right(self.offsets, start) - 1
        column = start - self.offsets[row]
        while row < len(self.lines) and self.offsets[row] < end:
            first, line = row, self.lines[row]
            while row + self.first_line in wraps:
                row += 1
                line += f" {self.lines[row]}"
            yield first + self.first_line, column, line[: end - self.offsets[first]].rstrip()
            row, column = row + 1, 0

    def place(self, number: int, column: int) -> int:
        return self.offsets[number - self.first_line] + column

    def line_from(self, place: int) -> int:
        """The number of the first line with text at or after a place."""
        while self.text[place : place + 1].isspace():
            place += 1
        return bisect_right(self.offsets, place) - 1 + self.first_line

    def as_saved(self, start: int, end: int) -> str:
        """The saved lines between two places. A line that holds other text too is cut down, in its clean form."""
        first, last = (bisect_right(self.offsets, place) - 1 for place in (start, end))
        lines = self.saved[first : last + 1]
        line_start, line_end = self.offsets[first], self.offsets[last + 1] - 1
        if end < line_end:
            lines[-1] = self.text[max(start, self.offsets[last]) : end]
        if start > line_start + 2 or (start > line_start and self.text[line_start] not in BULLETS):
            lines[0] = self.text[start : min(end, self.offsets[first + 1] - 1)]
        return "\n".join(lines)


def parse_logs(text: str, first_line: int = 1) -> list[Log]:
    """Read every log in a text, whose first line has the given number.

    Raises InputError, with the reason, if there is none.
    """
    return parse_text(text, first_line)[0]


def parse_text(text: str, first_line: int = 1) -> tuple[list[Log], dict[int, str]]:
    """The logs, and what is wrong with each other one that cannot be read, by its first line."""
    source = _prepare(text, first_line)
    openings = find_openings(source.text)
    ends = [opening.start for opening in openings[1:]] + [len(source.text)]
    readers: list[_LogReader] = []
    too_short = []
    for opening, end in zip(openings, ends, strict=False):
        if readers and readers[-1].goes_on_at(opening):
            readers[-1].read(opening.start, end)
        elif opening.players:
            readers.append(_LogReader(source, opening, opening.players))
            readers[-1].read(opening.start, end)
        else:
            too_short.append(opening.start)
    readers = [reader.unwrapped() if reader.has_both_players() else reader for reader in readers]
    for reader in readers:
        reader.drop_cut_lines()
    too_short += (reader.opening.start for reader in readers if not reader.has_both_players())
    readers = [reader for reader in readers if reader.has_both_players()]
    headless = [start for reader in readers if (start := reader.part_from_next_game()) is not None]
    logs = [reader.finish() for reader in readers]
    if not logs:
        check_plain(text)
        raise InputError(why_no_log(source.text))
    if holds_play(source.text[: openings[0].start]):
        headless.append(0)
    left_out = dict.fromkeys(too_short, "stops before its second opening hand")
    left_out |= dict.fromkeys(headless, "lacks its first lines, from Setup to the opening hands")
    return logs, {source.line_from(start): why for start, why in sorted(left_out.items())}


def check_plain(text: str) -> None:
    """Refuse a log inside another kind of document, whose markup would be read as part of its names."""
    if len(_HTML_TAG.findall(text)) >= _MARKUP_MIN:
        raise InputError("this is a web page (HTML), not plain text; copy the log from the page, or save it as text")
    if text.count(".\\n") + text.count(".\\r\\n") >= _MARKUP_MIN:
        raise InputError("its line breaks are written as \\n, as in JSON or a program; save the log as plain text")


def _prepare(text: str, first_line: int) -> _Source:
    if len(text) > TEXT_LENGTH_MAX:
        raise InputError(f"the text has over {TEXT_LENGTH_MAX:,} characters; split it into smaller files")
    if max(text.count("\n"), text.count("\r")) > TEXT_LINES_MAX:
        raise InputError(f"the text has over {TEXT_LINES_MAX:,} lines; split it into smaller files")
    saved = split_lines(text)
    if len(text) > LINE_LENGTH_MAX:
        for number, line in enumerate(saved, first_line):
            if len(line) > LINE_LENGTH_MAX:
                raise InputError(f"line {number} has over {LINE_LENGTH_MAX:,} characters, which no battle log does")
    cleaned = clean(saved)
    lines = without_margins(cleaned, setup_lines("\n".join(cleaned)))
    bare = "\n".join(lines)
    if (text := supply_setups(bare)) != bare:
        # Only a Setup line shows a margin, so a log without one could not be read again as it was saved.
        saved, lines = saved if lines == cleaned else lines, text.split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    return _Source(saved, lines, offsets, text, first_line)


class _LogReader:
    """One log while it is read: one game, or more with Sudden Death."""

    def __init__(
        self, source: _Source, opening: Opening, players: tuple[str, str], wraps: Collection[int] = ()
    ) -> None:
        self.opening = opening
        self._source, self._wraps = source, wraps
        self._games: list[tuple[int, int]] = []
        self._scanner = Scanner(opening.wording, players)
        self._ending: int | None = None  # Its place in the text, once it is read.

    def goes_on_at(self, opening: Opening) -> bool:
        """Whether a Setup is this log's Sudden Death."""
        scanner = self._scanner
        same_players = opening.players is None or set(opening.players) == set(scanner.players)
        return scanner.awaits_setup and self._ending is None and opening.wording is scanner.wording and same_players

    def read(self, start: int, end: int) -> None:
        self._games.append((start, end))
        footer = self._source.text.find(FOOTER_START, start, end)
        scanner, margin = self._scanner, None
        for number, column, line in self._source.spans(start, end if footer < 0 else footer, self._wraps):
            if margin is None:  # An editor may have made a list item of every line, from Setup on.
                margin = line[:2] if column == 2 and line[0] in BULLETS else ""
            elif margin and line.startswith(margin):
                column = len(margin)
            while column < len(line):
                read = len(scanner.pieces)
                column = scanner.read(number, line, column)
                if len(scanner.pieces) == read:  # A mark with nothing after it.
                    continue
                if read >= LOG_LINES_MAX:
                    raise InputError(f"by line {number}, a log has over {LOG_LINES_MAX:,} lines, which no match does")
                if self._ending is not None:
                    if not _may_trail(scanner.statements[-1]):
                        scanner.undo()
                        return
                elif scanner.pieces[-1].kind == "ended":
                    self._ending = self._source.place(number, column)

    def unwrapped(self) -> "_LogReader":
        """The log read again with its wrapped lines joined, if that leaves fewer of them unread."""
        if not (unread := self._unread()):
            return self
        spans = self._source.spans(self.opening.start, self._games[-1][1])
        wraps = find_wraps(self._scanner.pieces, {number: line for number, _, line in spans})
        if not wraps:
            return self
        again = _LogReader(self._source, self.opening, self._scanner.players, wraps)
        for start, end in self._games:
            again.read(start, end)
        return again if again._unread() < unread and again.has_both_players() else self

    def _unread(self) -> int:
        return [piece.kind for piece in self._scanner.pieces].count("unread")

    def has_both_players(self) -> bool:
        """Whether each player has an opening hand. Where the line for one is missing, an Active Pokémon will do."""
        statements = self._scanner.statements
        hands = {said.seat for said in statements if said.kind == "opening_hand"}
        actives = (said.seat for said in statements if said.kind == "played" and said.place == "active")
        return len(hands) == 2 or (len(hands) == 1 and len(hands.union(actives)) == 2)

    def part_from_next_game(self) -> int | None:
        """If a game with no start follows the ending, give its lines up, and return the place where they begin."""
        if self._ending is None or not holds_play(self._source.text[self._ending : self._games[-1][1]]):
            return None
        while self._scanner.pieces[-1].kind != "ended":
            self._scanner.undo()
        return self._ending

    def drop_cut_lines(self) -> None:
        """In a log with no ending, forget the last lines if they may be incomplete or a note."""
        while self._ending is None and self._scanner.pieces and _may_be_cut(self._scanner):
            self._scanner.undo()

    def finish(self) -> Log:
        scanner, source = self._scanner, self._source
        if not scanner.marked:
            restore_nesting(scanner.statements)
        end = source.place(scanner.pieces[-1].line, scanner.pieces[-1].end)
        return Log(
            language=scanner.wording.language,
            players=scanner.players,
            statements=scanner.statements,
            text=source.as_saved(self.opening.start, end),
            first_line=scanner.statements[0].line,
            letters=letters(source.text[self.opening.start : self._ending or end]),
        )


def _may_trail(said: Statement) -> bool:
    """Whether a line at a log's end is the game's. A note such as "Ash played badly." fits, but names no card."""
    names = [card.name for card in said.cards[:1]] + [said.name]
    return said.kind not in _NEVER_TRAILING and not any(name[:2].isascii() and name[:2].islower() for name in names)


def _may_be_cut(scanner: Scanner) -> bool:
    """Whether the last piece of a log with no ending is a note, or may be only the start of a line."""
    kind, said = scanner.pieces[-1].kind, scanner.statements[-1]
    if kind == "list" and said.cards:
        last = said.cards[-1].name
        earlier = {card.name for other in scanner.statements[:-1] for card in other.cards}
        earlier.update(card.name for card in said.cards[:-1])
        return last not in earlier or _is_start_of_another(last, earlier)
    if kind == "turn":
        return (
            said.seat is not None
            and said.text.endswith(handle := scanner.players[said.seat])
            and _is_start_of_another(handle, scanner.players)
        )
    if kind in ("setup", "sudden_death"):
        return False
    return kind == "chose" or not _may_trail(said) or bool(_CUT_AT_ABBREVIATION.search(said.text))


def _is_start_of_another(name: str, names: Iterable[str]) -> bool:
    return any(other != name and other.startswith(name) for other in names)
