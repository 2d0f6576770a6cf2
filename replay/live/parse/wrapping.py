"""Finds where a mail or chat program broke a log's lines in mid-sentence."""

from collections.abc import Mapping, Sequence

from replay.live.parse.lines import BULLETS
from replay.live.parse.matcher import STOP
from replay.live.parse.scanner import Piece

__all__ = ["find_wraps"]

_FULL = 0.8  # Of the longest line. Indents and proportional fonts make a wrapped line's length vary.


def find_wraps(pieces: Sequence[Piece], lines: Mapping[int, str]) -> frozenset[int]:
    """The numbers of the lines that run on into the next, given how each was read by itself.

    Such a line had no room for the next one's first word, and one of the two made no sense.
    """
    unread = {piece.line for piece in pieces if piece.kind == "unread"}
    endings = {piece.line for piece in pieces if piece.kind == "ended"}
    width = max(len(lines[piece.line]) for piece in pieces if piece.kind != "unread")

    def runs_on(number: int) -> bool:
        line, following = lines.get(number, ""), lines.get(number + 1, "")
        if not line or not following or following[0] in BULLETS:
            return False
        if STOP.match(line, len(line) - 1):  # The reason for an ending is no sentence without the winner.
            return number in unread and number + 1 in endings and len(line) + len(following) > width * _FULL
        return len(line) + 1 + len(following.partition(" ")[0]) > width * _FULL

    return frozenset(filter(runs_on, unread | {number - 1 for number in unread}))
