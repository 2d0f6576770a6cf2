"""A combination of cards as a player writes it: `Dreepy + 2 Fire Energy + Rare Candy or Drakloak`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue, deck_card
from replay.cards.names import name_key
from replay.play.pool import nearest_name

NEEDS_MAX = 6  # The work of counting doubles with each, or more.

_COUNT = re.compile(r"(\d{1,2}) ?[x×]? +(.+)")


class Need(NamedTuple):
    """At least so many cards that have any of these names."""

    names: tuple[str, ...]
    copies: int = 1

    def __str__(self) -> str:
        return f"{self.copies} " * (self.copies > 1) + " or ".join(self.names)


def parse_combination(text: str, names: Collection[str], catalogue: Catalogue | None = None) -> tuple[Need, ...]:
    """The needs that must all be met. Each name is one of `names`, in any language, or a part that fits only one."""
    needs: dict[frozenset[str], Need] = {}
    for part in filter(None, map(str.strip, re.split(r"[+,]", text))):
        counted = _COUNT.fullmatch(part)
        count, cards = (int(counted[1]), counted[2]) if counted else (1, part)
        if not count:
            raise InputError(f"{part!r} asks for no card. A count is 1 or more.")
        found = tuple(dict.fromkeys(_find(each, names, catalogue) for each in re.split(r"(?i) or |[|/]", cards)))
        earlier = needs.get(frozenset(found), Need(found, 0))  # `Dreepy + Dreepy` is two of them.
        needs[frozenset(found)] = Need(found, earlier.copies + count)
    if not 1 <= len(needs) <= NEEDS_MAX:
        raise InputError(f"A combination has 1 to {NEEDS_MAX} parts, as in `Dreepy + 2 Fire Energy or Crispin`.")
    return tuple(needs.values())


def _find(text: str, names: Collection[str], catalogue: Catalogue | None) -> str:
    card = deck_card(DeckEntry(1, text.strip()), Catalogue.shipped() if catalogue is None else catalogue)
    key = name_key(text).lower()
    found = [name for name in names if name_key(name) == name_key(card.identity)]
    found = found or [name for name in names if key and key in name_key(name).lower()]
    if not found:
        raise InputError(f"The list has no {text.strip()!r}.{nearest_name(text.strip(), names)}")
    if len(found) > 1:
        raise InputError(f"{text.strip()!r} may be {' or '.join(found)}. Write more of its name.")
    return found[0]
