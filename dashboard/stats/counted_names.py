"""The name that each deck is counted under, given the user's merges and the player's other matches."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from dashboard.stats.facts.former_name import STAGE_JOINER
from dashboard.stats.own_decks import Side, names_from_other_matches
from dashboard.stats.parts import Folder, Part
from replay.cards.names import prize_value

# Decks that take this many Prizes a match with a lower stage mean to attack with it.
_PRIZES_OF_AN_ATTACKER = 2


class CountedNames(dict[str, str]):
    """The user's merges, with what holds for single rows of `sides`.

    sides: The name of each side that its stored name and the merges do not give.
    former: The sides that an earlier release gave each name, for names that no deck has now.
    """

    def __init__(self, merges: Mapping[str, str]) -> None:
        super().__init__(merges)
        self.sides: dict[int, str] = {}
        self.former: dict[str, set[int]] = {}

    def of(self, side: int, stored: str) -> str:
        return self.sides.get(side) or self.get(stored, stored)


class _Inferred(NamedTuple):
    side: int
    deck: str
    former: str
    line: str | None
    prizes: int


class _Stored(NamedTuple):
    """What the tables say, whatever the merges. `given` holds the names that people gave."""

    inferred: list[_Inferred]
    given: set[str]
    from_other_matches: dict[int, str]


def counted_names(merges: Mapping[str, str], folder: Folder, parts: Sequence[Part]) -> CountedNames:
    names = CountedNames(merges)
    try:
        stored = _stored(tuple(folder.files(parts, "sides")))
    except (OSError, pl.exceptions.PolarsError):  # Whoever reads the tables next finds the damage, and mends it.
        return names
    decks = {row.side: stored.from_other_matches.get(row.side, row.deck) for row in stored.inferred}
    current = set(decks.values())
    # Decks that the user gathered under a former name stay together under it.
    gathered = set(merges.values()) - current
    fuller = _formerly_stalled(stored, set(merges.values()))
    for row in stored.inferred:
        deck, former = decks[row.side], row.former if row.former in merges else fuller.get(row.former, row.former)
        if former in merges:
            name = merges[former]
        else:
            name = former if former in gathered and deck not in merges else merges.get(deck, deck)
        if name != merges.get(row.deck, row.deck):
            names.sides[row.side] = name
        for old in {row.former, former} - current:
            names.former.setdefault(old, set()).add(row.side)
    return names


def _formerly_stalled(stored: _Stored, targets: set[str]) -> dict[str, str]:
    """Earlier releases counted a deck that never got to evolve as the commonest one that evolves it further."""
    matches, prizes = Counter[str](), Counter[str]()
    evolved: dict[str, Counter[str]] = defaultdict(Counter)
    for row in stored.inferred:
        matches[row.former] += 1
        prizes[row.former] += row.prizes
        for stage in (row.line or "").split(STAGE_JOINER)[:-1]:
            evolved[stage][row.former] += 1
    stalled = {
        deck
        for deck in matches.keys() & evolved.keys() - stored.given - targets
        if prize_value(deck) == 1 and prizes[deck] < _PRIZES_OF_AN_ATTACKER * matches[deck]
    }
    fuller = {deck: sorted(evolved[deck].keys() - stalled) for deck in stalled}
    return {deck: max(names, key=evolved[deck].__getitem__) for deck, names in fuller.items() if names}


@lru_cache(maxsize=4)  # A part's file never changes.
def _stored(files: tuple[str, ...]) -> _Stored:
    """Simulated decks all have names, and are no guide to those that people play."""
    if not files:
        return _Stored([], set(), {})
    sides = pl.scan_parquet(list(files), glob=False).filter(pl.col("source") != "simulated")
    was_inferred = pl.col("former_deck").is_not_null()
    unsure = sides.filter(pl.col("deck_sure").not_()).select("player", "source").unique()
    inferred, given, played = pl.collect_all(
        [
            sides.filter(was_inferred).select("side", "deck", "former_deck", "deck_line", "prizes_taken"),
            sides.filter(~was_inferred).select("deck").unique(),
            sides.join(unsure, ["player", "source"], "semi").select(
                "side", "player", "deck", "deck_sure", "deck_cards"
            ),
        ]
    )
    others = names_from_other_matches(map(Side._make, played.iter_rows()))
    return _Stored(list(map(_Inferred._make, inferred.iter_rows())), set(given["deck"]), others)
