"""What naming a deck needs to know of each card, by its English name."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.cards.catalogue import Catalogue
from replay.cards.deck import UNLIMITED, deck_card
from replay.cards.deck_rules import COPIES_MAX
from replay.cards.names import basic_energy_type

# A season is the year between two rotations of Standard, named after the year in which it begins.
FIRST_SEASON, LAST_SEASON = 0, 9999
_SEASON_BEGINS = "03-15"  # The set that comes with each rotation is released late in March.
_LAST_SEASON_OF_MARK_A = 2019


class CardInfo(NamedTuple):
    """A card's facts. One that the catalogue lacks is neither a Pokémon nor known.

    line: A Pokémon's stages, from its Basic up to itself.
    seasons: The first and last in which a card of this name was in Standard.
    """

    name: str
    known: bool = False
    line: tuple[str, ...] = ()
    ace_spec: bool = False
    copies_max: int = COPIES_MAX
    seasons: tuple[int, int] = (FIRST_SEASON, LAST_SEASON)


class CardIndex(dict[str, CardInfo]):
    """Looks each card up once."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._identities: dict[tuple[str, str, str, str], str] = {}

    def __missing__(self, name: str) -> CardInfo:
        self[name] = CardInfo(name)  # Also ends a loop of evolutions in a user's own cards.
        if basic_energy_type(name):
            self[name] = CardInfo(name, True, copies_max=UNLIMITED)
        elif printings := self.catalogue.printings(name):
            before = next((each.evolves_from for each in printings if each.evolves_from), None)
            earlier = self[before].line if before else ()  # A Fossil is no Pokémon, and so starts no line.
            line = (*earlier, name) if printings[0].category == "pokemon" else ()
            mark = max(each.mark for each in printings)
            first = min(season_of(each.released) for each in printings)
            last = _LAST_SEASON_OF_MARK_A + ord(mark[0].upper()) - ord("A") if mark else LAST_SEASON
            ace_spec = printings[0].ace_spec
            most = 1 if ace_spec or name.startswith("Radiant ") else COPIES_MAX
            self[name] = CardInfo(name, True, line, ace_spec, most, (first, last))
        return self[name]

    def identity(self, entry: DeckEntry) -> str:
        """The English name of a list's line, in whatever language and spelling."""
        key = (entry.name, entry.set_code, entry.number, entry.printing)
        if key not in self._identities:
            self._identities[key] = deck_card(entry, self.catalogue).identity
        return self._identities[key]

    def count(self, entries: Iterable[DeckEntry]) -> Counter[str]:
        copies: Counter[str] = Counter()
        for entry in entries:
            copies[self.identity(entry)] += entry.count
        return +copies

    def seasons(self, names: Iterable[str]) -> tuple[int, int]:
        """The first and last season that had all these cards. The first is the later if none had."""
        spans = [(FIRST_SEASON, LAST_SEASON), *(self[name].seasons for name in names)]
        return max(first for first, _ in spans), min(last for _, last in spans)


@lru_cache(maxsize=4)
def index_of(catalogue: Catalogue) -> CardIndex:
    return CardIndex(catalogue)


def season_of(date: str) -> int:
    """The season of an ISO date."""
    return int(date[:4]) - (date[5:] < _SEASON_BEGINS) if date[:4].isdecimal() else FIRST_SEASON
