"""Telling whether one log is a garbled copy of another, as a chat, a spreadsheet or a word processor may leave it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from eventstore.events import LineContradicted, LineUnread, MatchEvent
from eventstore.records import SourceKept
from replay.importing.reading import log_of
from replay.live.statements import Log

_SHARED_MIN, _ROUGHLY_SHARED_MIN = 0.85, 0.4
_NO_LETTER = re.compile(r"[^\w\n]|\d")
_LINES_MIN = 40


def flaws_of(events: Sequence[MatchEvent]) -> int:
    """How many lines could not be read, or did not fit the board."""
    return len({event.line for event in events if isinstance(event, LineUnread | LineContradicted)})


def same_lines(one: Log, other: Log) -> dict[int, int]:
    """For each line that both logs have, its number in the one and its number in the other."""
    ones, others = ([each for each in log.statements if each.kind != "unread"] for log in (one, other))
    a, b = (["".join(filter(str.isalnum, each.text)) for each in statements] for statements in (ones, others))
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
    return {ones[at + step].line: others[there + step].line for at, there, size in blocks for step in range(size)}


def is_copy(garbled: SourceKept | None, clean: SourceKept | None) -> bool:
    """Whether the clean log has nearly all that could be read of the garbled one, in the same order."""
    if not garbled or not clean:
        return False
    lines, clean_lines = (set(_NO_LETTER.sub("", each.text).split("\n")) for each in (garbled, clean))
    if len(lines & clean_lines) < _ROUGHLY_SHARED_MIN * len(lines):  # This spares parsing nearly every other game.
        return False
    log = log_of(garbled)
    readable = len({each.line for each in log.statements if each.kind != "unread"})
    return readable >= _LINES_MIN and len(same_lines(log, log_of(clean))) >= _SHARED_MIN * readable
