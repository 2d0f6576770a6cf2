"""Which printings are in a format on a day, by their marks, their sets and when those were released."""

from datetime import date, timedelta

from replay.cards import Printing
from replay.cards.printing import Printings
from replay.cards.sets import card_set, sets_called
from replay.cards.shipped.making import OLDEST_MARK
from replay.legality.format import Ban, Format, Rotation

_FRIDAY = 4
_MARK_LIFE = timedelta(days=3 * 365)  # About how long a mark stays in Standard.


class NamedSets:
    """Sets as a format's file names them. A code that our table lacks still fits a set that a sync has brought."""

    def __init__(self, *names: str) -> None:
        self._ids = {each.id for name in names for each in sets_called(name)}
        self._codes = {name.strip().upper() for name in names if not sets_called(name)}

    def __contains__(self, printing: Printing) -> bool:
        return _set_id(printing) in self._ids or printing.set_code in self._codes


class Pool:
    """The printings of a format on one day."""

    def __init__(self, format_: Format, day: date, in_person: bool, set_bans: list[Ban]) -> None:
        self._format, self._day, self._in_person = format_, day, in_person
        self._rotation = rotation = format_.rotation_on(day, in_person) or Rotation()
        self._banned, self._added = NamedSets(*(ban.set for ban in set_bans)), NamedSets(*rotation.sets)
        self._first = min((each.released for each in sets_called(rotation.first_set)), default="")
        self._last = max((each.released for each in sets_called(rotation.last_set)), default="")

    @property
    def ships_whole(self) -> bool:
        """Whether it is so recent that all its cards ship with prizelog, with their older printings."""
        return self._rotation.lowest_mark >= OLDEST_MARK and not self._rotation.sets

    def allows(self, card: Printings) -> bool:
        """One legal printing makes every printing of a card legal."""
        return any(self._in_bounds(each) and each not in self._banned and self._is_out(each) for each in card)

    def lacks_mark(self, card: Printings) -> bool:
        """Whether a card is recent enough to be legal, but its regulation mark is missing from the records."""
        released = max(_released(each) or date.max for each in card)
        unmarked = bool(self._rotation.lowest_mark) and not any(each.mark for each in card)
        return unmarked and self._day - released < _MARK_LIFE

    def why_not(self, card: Printings) -> tuple[bool, str]:
        """Whether a ban on its set is what keeps a card out, and the end of a sentence that begins with the card."""
        name, rotation = self._format.name, self._rotation
        inside = [each for each in card if self._in_bounds(each)]
        if banned := [each for each in inside if self._is_out(each)]:
            its_set = card_set(_set_id(banned[0])).name or banned[0].set_code
            return True, f"is banned in {name}, with the rest of {its_set}"
        if inside:
            where = "in person" if self._in_person else "online"
            return False, f"is not in {name} until {min(map(self._first_day, inside))}, when its set is legal {where}"
        mark = max(each.mark for each in card)
        if mark < rotation.lowest_mark:
            has = f"its newest printing has the mark {mark}" if mark else "it has no regulation mark"
            since = f" from {rotation.first_day(self._in_person)}" if rotation.start > date.min else ""
            return False, f"has rotated out of {name}: {has}, and the lowest is {rotation.lowest_mark}{since}"
        return False, f"is not in {name}: none of its printings is in the format's sets or marks"

    def _in_bounds(self, printing: Printing) -> bool:
        rotation, released = self._rotation, printing.released or "9999"
        if printing in self._added:
            return True
        if not (rotation.lowest_mark or rotation.highest_mark or self._first or self._last):
            return not rotation.sets
        in_marks = rotation.lowest_mark <= printing.mark <= (rotation.highest_mark or "Z")
        return in_marks and self._first <= released <= (self._last or released)

    def _is_out(self, printing: Printing) -> bool:
        """Whether it has been released. A set that the format lists is in from the format's own day."""
        return printing in self._added or self._first_day(printing) <= self._day

    def _first_day(self, printing: Printing) -> date:
        """Live has a set on the eve of its release. On tables it is legal from the second Friday after."""
        if not (released := _released(printing)):
            return date.min
        if not self._in_person:
            return released - timedelta(days=1)
        return released + timedelta(days=(_FRIDAY - released.weekday() - 1) % 7 + 8)


def _set_id(printing: Printing) -> str:
    return printing.id.rpartition("-")[0]


def _released(printing: Printing) -> date | None:
    try:
        return date.fromisoformat(printing.released)
    except ValueError:
        return None
