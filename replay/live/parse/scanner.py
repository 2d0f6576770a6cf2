"""Reads a log's clean lines into statements, folding lists and other parts into the line that they belong to."""

import re
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from replay.live.parse.lines import BULLETS
from replay.live.parse.matcher import SURE_STOP, Fit, Matcher
from replay.live.parse.sentences import Names, face, fill, recut
from replay.live.parse.whole_lines import WholeLines
from replay.live.statements import Kind, Statement
from replay.live.wording import NAME_LENGTH_MAX, Wording

__all__ = ["Piece", "Scanner"]

_LISTING = frozenset(
    {"opening_hand", "mulligan_shown", "drew", "drew_and_played", "played", "attached", "discarded", "detached"}
    | {"moved", "shuffled_in", "revealed", "prize_added"}
)
_DETAILS_MAX = 50  # The longest real breakdown has under 10 bullets.
_HITS = ("attacked", "damaged")
# The parts that have patterns of their own, and the statements that each can belong to.
_PARTS = {"drawn": ("opening_hand",), "weakness": _HITS, "resistance": _HITS}
_UNREAD_END = re.compile(r"[.!](?= )| (?=[-•] )")
# Lists are split at commas, but a few names hold one: "Arceus, Dialga et Palkia GX", "Royale, el Enmascarado".
_COMMA = re.compile(", ")
_COMMA_BETWEEN_NAMES = re.compile(r", (?![a-z]{1,3}[ ']|\w+ (?:e|et|y) \w)")


class Piece(Struct, gc=False):
    """One line as the client wrote it, and where it ends in the file.

    kind: A statement's kind, or "list", "detail" or another part of the statement before.
    before: That statement as it was without this part.
    """

    kind: str
    line: int
    end: int
    before: Statement | None = None


class Scanner:
    """Reads one log, a line at a time.

    marked: Whether sub-lines still have their marks, as the line under each opening hand shows.
    """

    def __init__(self, wording: Wording, players: tuple[str, str]) -> None:
        self.wording = wording
        self.players = players
        self.statements: list[Statement] = []
        self.pieces: list[Piece] = []
        self._names = Names(wording, self.statements)
        self.marked = True
        self.awaits_setup = True
        self._whole_lines = WholeLines(wording, players)
        self._seats = {handle: seat for seat, handle in enumerate(players)}
        self._matcher = Matcher(wording, players, self._names)

    def read(self, number: int, line: str, start: int = 0) -> int:
        """Read one piece of a line, from `start`, and return where it ends."""
        in_breakdown = bool(self.pieces) and self.pieces[-1].kind in ("breakdown", "detail")
        if not (start or in_breakdown) and (said := self._whole_lines.read(number, line)):
            self.statements.append(said)
            self.pieces.append(Piece(said.kind, number, len(line)))
            return len(line)
        if line[start] == " ":
            start += 1
        words = self._matcher.skip_marks(line, start) if line[start] in BULLETS else start
        if words == len(line):
            return words
        if in_breakdown and (end := self._read_detail(number, line, words)):
            return end
        fit = self._matcher.sentence(line, words)
        if self._awaits_list() and not (fit and _is_whole(fit)) and (end := self._read_list(number, line, words)):
            return end
        if fit and self._read_sentence(fit, number, line[words : fit.end].rstrip(), sub=words > start):
            return fit.end
        end = self._unread_end(line, words)
        self.statements.append(Statement("unread", number, line[words:end].rstrip(), sub=words > start))
        self.pieces.append(Piece("unread", number, end))
        return end

    def undo(self) -> None:
        """Forget the last piece."""
        piece = self.pieces.pop()
        self.statements.pop()
        if piece.before:
            self.statements.append(piece.before)

    def _unread_end(self, line: str, start: int) -> int:
        gaps = (gap.end() for gap in _UNREAD_END.finditer(line, start))
        return next((gap for gap in gaps if self._resumes(line, gap)), len(line))

    def _resumes(self, line: str, start: int) -> bool:
        return self._matcher.sentence(line, self._matcher.skip_marks(line, start)) is not None

    def _read_sentence(self, fit: Fit, number: int, text: str, sub: bool) -> bool:
        kind = fit.pattern.kind
        recut(fit.pattern, fit.slots, self._names)
        fields = fill(fit.pattern, fit.slots, self.wording, self._seats)
        if kind in _PARTS:
            return self._read_part(kind, fields, number, fit.end, text, sub)
        if kind in ("setup", "sudden_death"):
            if kind == "setup" and not self.awaits_setup:
                return False
            self.awaits_setup = kind == "sudden_death"
        self.statements.append(Statement(cast("Kind", kind), number, text, sub, **fields))
        self.pieces.append(Piece(kind, number, fit.end))
        return True

    def _read_part(self, kind: str, fields: dict[str, Any], number: int, end: int, text: str, sub: bool) -> bool:
        if not self.statements or (head := self.statements[-1]).kind not in _PARTS[kind]:
            return False
        if kind == "drawn":
            self.marked = sub
            self._add_to_last(kind, number, end)
        elif getattr(head, kind):
            return False
        else:
            energy_type = head.energy_type or fields["energy_type"]
            self._add_to_last(
                kind, number, end, text=f"{head.text} {text}", energy_type=energy_type, **{kind: fields[kind]}
            )
        return True

    def _add_to_last(self, kind: str, number: int, end: int, **changes: Any) -> None:
        head = self.statements[-1]
        self.statements[-1] = replace(head, **changes)
        self.pieces.append(Piece(kind, number, end, head))

    def _read_detail(self, number: int, line: str, start: int) -> int:
        if len(self.statements[-1].details) >= _DETAILS_MAX:
            return 0
        for bullet in self.wording.bullets:
            found = bullet.match(line, start)
            if found and self._is_label(found["label"]):
                detail = self.wording.detail(found["label"], int(found.groupdict().get("amount", 0)))
                detail = replace(detail, label=face(detail.label).name)
                self._add_to_last("detail", number, found.end(), details=(*self.statements[-1].details, detail))
                return found.end()
        return 0

    def _is_label(self, label: str) -> bool:
        """Whether a label is no more than that. On a joined line it could reach as far as the next breakdown."""
        return not any(heading in f"{label} :" or heading in f"{label}:" for heading in self.wording.lines["breakdown"])

    def _awaits_list(self) -> bool:
        if not self.statements:
            return False
        head = self.statements[-1]
        return head.count > 1 and not head.cards and head.kind in _LISTING

    def _read_list(self, number: int, line: str, start: int) -> int:
        """Read as many names as the line before counted. If commas alone do not give that, some are inside names."""
        count = self.statements[-1].count
        window = line[start : start + count * NAME_LENGTH_MAX]
        for separator in (_COMMA, _COMMA_BETWEEN_NAMES):
            *printed, rest = separator.split(window, count - 1)
            if len(printed) < count - 1 or not all(map(_is_name, printed)):
                return 0
            last = start + len(window) - len(rest)
            end = self._matcher.open_end(line, last, min(len(line), last + NAME_LENGTH_MAX))
            printed.append(line[last:end].rstrip())
            if _is_name(printed[-1]) and not separator.search(printed[-1]):
                cards = tuple([face(name) for name in printed if name.lower() not in self.wording.hidden_cards])
                self._add_to_last("list", number, end, cards=cards)
                return end
        return 0


def _is_name(printed: str) -> bool:
    ends_sentence = "." in printed and SURE_STOP.search(f"{printed} ")
    return 0 < len(printed) < NAME_LENGTH_MAX and "•" not in printed and not ends_sentence


def _is_whole(fit: Fit) -> bool:
    """Whether a sentence is itself, and not a list that starts with the word for Setup or runs into a sentence."""
    if fit.pattern.kind == "setup":
        return False
    return not (fit.pattern.free_start and ", " in next(iter(fit.slots.values())))
