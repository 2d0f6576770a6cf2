"""Finds the sentence that starts at a place in a line, and where it ends, though other lines be joined to it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from eventstore.errors import InputError
from replay.live.parse.lines import BULLETS
from replay.live.parse.sentences import CARD_ID, Names
from replay.live.wording import NAME_SLOTS, TEXT_LENGTH_MAX, Pattern, Wording

__all__ = ["ABBREVIATIONS", "SENTENCE_LENGTH_MAX", "STOP", "SURE_STOP", "Fit", "Matcher", "matches"]

SENTENCE_LENGTH_MAX = 700
_STOPS_INSIDE_MAX = 12  # Names such as "C.O.D.E." hold full stops of their own.
_WORDS_AFTER_STOP_MAX = 4
ATTEMPTS_MAX = 200_000  # A real log needs about 2,000 if it is all on one line.

# A mark that may end a sentence. Those in "Mr. Mime", "Pokégear 3.0" and "Mime Jr.." do not.
ABBREVIATIONS = ("Mr", "M", "Lt", "Mt", "Dr", "Jr", "Exp", "EXP", "Prof", "Ten", "Niv", "NIV", "LV")
STOP = re.compile(
    r"[.!](?![.!]| !)" + "".join(rf"(?<!\b{word}\.)" for word in ABBREVIATIONS) + r"(?!(?<=[0-9]\.)[0-9]\b)"
)
# A full stop that cannot be an abbreviation's, since the word before it is long or in lower case.
SURE_STOP = re.compile(r"(?:\w{8}|\b[a-z]\w{3,})\. ")
_SHORT_WORD = re.compile(r"\b[A-Z]\w{0,6}\.\Z")
_MARKS = re.compile(rf"(?:[{BULLETS}] ?){{1,3}}")
# Lines with no full stop that are followed by their own list or bullets.
_INTRODUCTIONS = frozenset({"setup", "drawn", "mulligan_shown", "breakdown"})


class Fit(Struct, gc=False):
    pattern: Pattern
    slots: dict[str, str]
    end: int


def matches(wording: Wording, handles: str, piece: str) -> Iterator[Fit]:
    """The patterns that fit from the start of a piece of text, the likeliest first. Each handle ends in a line feed."""
    for pattern in wording.candidates(wording.vocabulary.intersection(piece.split(" "))):
        if pattern.needle in piece and (found := pattern.regex.match(handles + piece)):
            yield Fit(pattern, found.groupdict(), found.end() - len(handles))


class Matcher:
    """Matches the sentences of one log."""

    def __init__(self, wording: Wording, players: tuple[str, str], names: Names) -> None:
        self._wording = wording
        self._players = players
        self._names = names
        self._attempts = 0
        self._marked_handle = any(handle[0] in f"{BULLETS} " for handle in players)  # It starts with a dash or a star.
        # Each handle that holds a full stop of its own, and how far in.
        self._dotted = [(handle, stop.end()) for handle in players for stop in re.finditer("[.!](?=.)", handle)]
        # The longer first, in case the other is the start of it.
        self._handles = "".join(f"{handle}\n" for handle in sorted(players, key=len, reverse=True))

    def skip_marks(self, line: str, start: int) -> int:
        """Where the words begin, after any space and any mark of a sub-line or a list."""
        if line[start : start + 1] == " ":
            start += 1
        marks = _MARKS.match(line, start)
        if not marks:
            return start
        if not self._marked_handle:
            return marks.end()
        places = range(start, marks.end())
        return next((place for place in places if line.startswith(self._players, place)), marks.end())

    def sentence(self, line: str, start: int) -> Fit | None:
        if not self._wording.sentence_sign.search(line, start, start + SENTENCE_LENGTH_MAX):  # as in most lists
            return None
        fits = self._fits(line, start)
        fit = next(fits, None)
        if fit is None or fit.end == len(line):
            return fit
        if fit.pattern.free_end:
            begin = fit.end - len(fit.slots["text"])
            end = self.open_end(line, begin, min(len(line), begin + TEXT_LENGTH_MAX))
            return Fit(fit.pattern, fit.slots | {"text": line[begin:end].rstrip()}, end)
        ends_in_name = fit.pattern.literals[-1] == "." and fit.pattern.slots[-1] in NAME_SLOTS
        if ends_in_name and _SHORT_WORD.search(line, start, fit.end) and not self._goes_on(line, fit.end):
            # The stop may be that of an abbreviation that is new to us.
            return next((longer for longer in fits if self._goes_on(line, longer.end)), fit)
        return fit

    def open_end(self, line: str, start: int, limit: int) -> int:
        """Where a name or text with no full stop ends: where the next sentence most likely begins, or at `limit`."""
        if not self._wording.sentence_sign.search(line, start, limit + SENTENCE_LENGTH_MAX):
            return limit
        best, best_score = limit, -1
        place = start
        while (place := place + 1) < limit:
            if not self._may_begin(line, place):
                continue
            words = self.skip_marks(line, place)
            fit = next(self._fits(line, words), None)
            if fit is None or fit.pattern.kind == "setup":
                continue
            if words > place or not fit.pattern.closed:
                return place
            score = self._score(line[start:place].rstrip(), fit)
            if score > best_score:
                best, best_score = place, score
            if not fit.pattern.free_start:
                break
            limit = min(limit, fit.end - len(fit.pattern.literals[-1]))
        return best

    def _may_begin(self, line: str, place: int) -> bool:
        before, first = line[place - 1], line[place]
        if before == " " or first == " ":
            return first != " "
        # Lines can be joined with no space at all.
        return (
            (first.isupper() and before not in "-('" and not (before + line[place + 1 : place + 2]).isupper())
            or (first.isdigit() and not before.isdigit())
            or first in "([¡•"
            or line.startswith(("- ", *self._players), place)
        )

    def _score(self, before: str, fit: Fit) -> int:
        """How likely a cut is, by whether the log has shown the names on its two sides."""
        score = 2 * self._names.known(before)
        if not fit.pattern.free_start:
            return score + 1
        after = next(iter(fit.slots.values()))
        if "reason" in fit.slots:
            return score + 3 * self._wording.starts_reason(after)
        return score + 3 * (self._names.known(after) or bool(CARD_ID.match(after)))

    def _goes_on(self, line: str, end: int, depth: int = 0) -> bool:
        """Whether what follows a sentence is nothing, a marked line, or another sentence."""
        words = self.skip_marks(line, end)
        if words == len(line) or (words > end + 1 and line[words - 1] == " "):
            return True
        return depth > 1 or next(self._fits(line, words, depth + 1), None) is not None

    def _fits(self, line: str, start: int, depth: int = 0) -> Iterator[Fit]:
        """The sentences that can start here, the shortest first."""
        limit = min(len(line), start + SENTENCE_LENGTH_MAX)
        end = start
        for stops_inside in range(_STOPS_INSIDE_MAX):
            end = self._next_stop(line, end, limit)
            fit = self._fit(line, start, end, depth)
            if fit and not (stops_inside and self._swallows_a_sentence(fit)):
                yield fit
            if end == limit:
                return

    def _next_stop(self, line: str, start: int, limit: int) -> int:
        while stop := STOP.search(line, start, limit):
            start = stop.end()
            if not (self._dotted and any(line.startswith(handle, start - at) for handle, at in self._dotted)):
                return start
        return limit

    def _fit(self, line: str, start: int, end: int, depth: int) -> Fit | None:
        self._attempts += 1
        if self._attempts > ATTEMPTS_MAX:
            raise InputError("it starts as a battle log, but goes on with far more text than any match has")
        for fit in matches(self._wording, self._handles, line[start:end]):
            fit.end += start
            plain = fit.pattern.closed or fit.pattern.free_end or fit.pattern.kind in _INTRODUCTIONS
            if plain or self._goes_on(line, fit.end, depth):
                return fit
        return None

    def _swallows_a_sentence(self, fit: Fit) -> bool:
        """Whether a name runs on past a full stop that is no abbreviation's."""
        for slot, printed in fit.slots.items():
            stop = STOP.search(printed) if slot in NAME_SLOTS else None
            if stop and (rest := printed[stop.end() :]):
                long = rest.count(" ") > _WORDS_AFTER_STOP_MAX or ", " in rest
                if long or SURE_STOP.search(printed) or rest.lstrip().startswith(self._players):
                    return True
        return False
