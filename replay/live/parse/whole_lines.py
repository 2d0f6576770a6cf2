"""Reads a line that is one whole sentence and needs no other line to be understood, as nearly all are.

With the handles taken out, most lines have been seen before, in this log or another, so what they say is remembered.
"""

from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from replay.live.parse.matcher import SENTENCE_LENGTH_MAX, STOP, Fit, matches
from replay.live.parse.sentences import fill, needs_recut
from replay.live.statements import Kind, Statement
from replay.live.wording import PLAYER_SLOTS, Wording

__all__ = ["WholeLines"]

_STAND_INS = ("\0", "\r")  # Clean text holds neither.
_SEATS = {stand_in: seat for seat, stand_in in enumerate(_STAND_INS)}
_HANDLES = "".join(f"{stand_in}\n" for stand_in in _STAND_INS)
_NEEDING_OTHERS = ("setup", "sudden_death", "drawn", "weakness", "resistance")


class WholeLines:
    def __init__(self, wording: Wording, players: tuple[str, str]) -> None:
        self._wording = wording
        # The longer first, in case the other is a part of it.
        self._first, self._second = sorted(zip(players, _STAND_INS, strict=True), key=lambda pair: -len(pair[0]))

    def read(self, number: int, line: str) -> Statement | None:
        if len(line) > SENTENCE_LENGTH_MAX:
            return None
        said = _read(self._wording, line.replace(*self._first).replace(*self._second))
        return said and replace(said, line=number, text=line[2:] if said.sub else line)


@lru_cache(maxsize=16_384)
def _read(wording: Wording, line: str) -> Statement | None:
    sentence = line.removeprefix("- ")
    stop = STOP.search(sentence)
    if not (sentence[:1].isalnum() or sentence.startswith((*_STAND_INS, "(", "¡"))) or (
        stop and stop.end() < len(sentence)
    ):
        return None
    fit = next(matches(wording, _HANDLES, sentence), None)
    if not fit or fit.end < len(sentence) or not _stands_alone(fit):
        return None
    fields = fill(fit.pattern, fit.slots, wording, _SEATS)
    return Statement(cast("Kind", fit.pattern.kind), 0, "", sentence != line, **fields)


def _stands_alone(fit: Fit) -> bool:
    """Whether it is surely itself. A handle may also be a part of a card's name, and a list may run into a sentence."""
    free_text = "".join([printed for slot, printed in fit.slots.items() if slot not in PLAYER_SLOTS])
    if _STAND_INS[0] in free_text or _STAND_INS[1] in free_text or ", " in free_text:
        return False
    return fit.pattern.kind not in _NEEDING_OTHERS and not needs_recut(fit.pattern, fit.slots)
