"""What a card's record does not say of its set: its name, the release date, the decklist codes and Live's prefix."""

import csv
import re
from functools import cache
from pathlib import Path

from msgspec import Struct

from replay.cards.names import name_key


class CardSet(Struct, frozen=True):
    """One expansion.

    released: An ISO date, or "" if unknown.
    codes: What decklists call it, the usual code first. A gallery shares its parent's code.
    live: What the card ids of Pokémon TCG Live start with, or "" if Live lacks the set.
    """

    id: str
    series: str
    released: str
    codes: tuple[str, ...]
    live: str
    name: str = ""

    @property
    def code(self) -> str:
        """The usual code, or "" if decklists have none for it."""
        return self.codes[0] if self.codes else ""


@cache
def _table() -> dict[str, CardSet]:
    with Path(__file__).with_name("sets.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["id"]: CardSet(
                row["id"], row["series"], row["released"], tuple(row["codes"].split()), row["live"], row["name"]
            )
            for row in csv.DictReader(file)
        }


def card_set(set_id: str, released: str = "", code: str = "") -> CardSet:
    """A set by its TCGdex id. One that is newer than our table follows the pattern: `me06.5` is Live's `me6-5`."""
    if known := _table().get(set_id):
        return known
    series = re.split(r"[^a-z]", set_id)[0]
    live = re.sub(r"(?<=[a-z])0+(?=\d)", "", set_id).replace(".", "-")
    return CardSet(set_id, series, released, (code,) if code else (), live)


def is_listed(set_id: str) -> bool:
    """Whether our table has the set."""
    return set_id in _table()


def is_set_code(word: str) -> bool:
    return word in _by_code()


def sets_with_code(code: str) -> list[CardSet]:
    """The sets that decklists call by this code, the newest first."""
    return _by_code().get(code.upper(), [])


def sets_called(text: str) -> list[CardSet]:
    """The sets that a person may mean by a code, a name or an id, such as `ASC`, `Ascended Heroes` or `me02.5`."""
    key = name_key(text.replace(" and ", " & "))
    named = (each for each in _table().values() if text.strip() == each.id or key == name_key(each.name))
    return sets_with_code(text.strip()) or list(named)


def newest_set() -> CardSet:
    return max(_table().values(), key=lambda each: each.released)


@cache
def _by_code() -> dict[str, list[CardSet]]:
    sets: dict[str, list[CardSet]] = {}
    for known in sorted(_table().values(), key=lambda known: known.released, reverse=True):
        for code in known.codes:
            sets.setdefault(code, []).append(known)
    return sets
