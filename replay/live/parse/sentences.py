"""Fills a statement from a sentence that fits a pattern, and remembers the names that a log has shown."""

import re
from functools import lru_cache
from typing import Any

from eventstore.values import Face
from replay.live.statements import Statement
from replay.live.wording import NAME_SLOTS, PLAYER_SLOTS, Pattern, Wording

__all__ = ["CARD_ID", "Names", "face", "fill", "needs_recut", "recut"]

CARD_ID = re.compile(r"\(([a-z][a-z0-9-]*_[A-Za-z0-9_-]+)\) ")

_RULED_OUT = -8  # Less than the other name of a pair can make up for.
_COUNTER_DAMAGE = 10
_OPENING_HAND_SIZE = 7
# What a line means when it has no slot for a number: "took a Prize card", "put a damage counter".
_IMPLIED = {
    **{kind: {"count": 1} for kind in ("mulligans", "mulligan_bonus", "prizes_taken")},
    **{kind: {"amount": _COUNTER_DAMAGE} for kind in ("counters_placed", "counters_moved", "condition_damage")},
    "flipped": {"count": 1, "amount": 1},
    "mulligan_shown": {"count": _OPENING_HAND_SIZE},
}


@lru_cache(maxsize=8192)
def face(printed: str) -> Face:
    """The card that a name stands for, with its card id if it has one."""
    if found := CARD_ID.match(printed):
        return Face(printed[found.end() :], printing=found[1])
    return Face(printed)


class Names:
    """The names in a growing list of statements, gathered only when a doubtful cut asks for them."""

    def __init__(self, wording: Wording, statements: list[Statement]) -> None:
        self._wording = wording
        self._statements = statements
        self._gathered = 0
        self._cards: set[str] = set()
        self._pokemon: set[str] = set()

    def known(self, printed: str) -> bool:
        self._gather()
        return face(printed).name in self._cards or printed.lower() in self._wording.hidden_cards

    def fit(self, slot: str, printed: str) -> int:
        """How well a name suits a slot. A card id marks the start of a name, so one inside it rules it out."""
        if CARD_ID.search(printed, 1):
            return _RULED_OUT
        known = self.known(printed)
        return known + 2 * (slot.endswith("pokemon") and face(printed).name in self._pokemon)

    def _gather(self) -> None:
        for said in self._statements[self._gathered :]:
            names = [card.name for card in said.cards]
            self._cards.update(names)
            if said.kind in ("evolved", "devolved") or (said.kind in ("played", "drew_and_played") and said.place):
                self._pokemon.update(names)
        self._gathered = max(len(self._statements) - 1, 0)  # The last may yet get its list.


def needs_recut(pattern: Pattern, slots: dict[str, str]) -> bool:
    """Whether two names hold the very words between them, as in "Energía del Team Rocket del Murkrow"."""
    return any(between in f" {slots[right]}" for _, between, right in pattern.rivals)


def recut(pattern: Pattern, slots: dict[str, str], names: Names) -> None:
    """Part such names where the log's other names suggest."""
    for left, between, right in pattern.rivals:
        if between in f" {slots[right]}":
            both = slots[left] + between + slots[right]
            places = [found.start() for found in re.finditer(f"(?={re.escape(between)}.)", both) if found.start()]
            cuts = [(both[:place], both[place + len(between) :]) for place in places]
            fits = [names.fit(left, before) + names.fit(right, after) for before, after in cuts]
            slots[left], slots[right] = cuts[fits.index(max(fits))]


def fill(pattern: Pattern, slots: dict[str, str], wording: Wording, seats: dict[str, int]) -> dict[str, Any]:
    """The fields of a statement, from what stands in the slots of its pattern."""
    fields: dict[str, Any] = {"place": pattern.place}
    if pattern.kind in _IMPLIED:
        fields |= _IMPLIED[pattern.kind]
    for slot, printed in slots.items():
        if slot in PLAYER_SLOTS:
            if slot != "opponent":
                fields[slot] = seats.get(printed)
        elif slot == "cards":
            fields["count"], fields["cards"] = _cards(printed, wording)
        elif slot in NAME_SLOTS:
            fields[slot] = face(printed).name if slot == "name" else face(printed)
        else:
            _fill_value(fields, slot, printed, wording)
    if pattern.kind == "flipped":
        if fields.pop("coin") == "tails":
            fields["amount"] = max(fields["count"] - fields["amount"], 0)
    elif pattern.kind == "healed" and fields["amount"] % _COUNTER_DAMAGE:
        fields["amount"] *= _COUNTER_DAMAGE  # One wording calls its number damage, but is given counters.
    return fields


def _cards(printed: str, wording: Wording) -> tuple[int, tuple[Face, ...]]:
    if printed[0].isdigit() and (several := wording.several_cards.fullmatch(printed)):
        return int(several["count"]), ()
    return 1, () if printed.lower() in wording.hidden_cards else (face(printed),)


def _fill_value(fields: dict[str, Any], slot: str, printed: str, wording: Wording) -> None:
    match slot:
        case "count" | "amount" | "weakness" | "resistance":
            fields[slot] = abs(int(printed))  # Resistance is printed both as 30 and as -30.
        case "counters":
            fields["amount"] = int(printed) * _COUNTER_DAMAGE
        case "coin":
            fields[slot] = wording.coins.get(printed.lower())
        case "condition":
            fields[slot] = wording.conditions.get(printed.lower())
        case "reason":
            fields["reasons"] = wording.endings(printed)
        case "text":
            fields["name"] = face(printed).name
        case _:
            fields[slot] = printed
