"""Names for decks that never got to evolve, from the matches in which such a deck did."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

import polars as pl

from dashboard.stats.facts.archetype import STAGE_JOINER
from dashboard.stats.parts import Folder, Part
from replay.cards.names import prize_value

# Decks that take this many Prizes a match with a lower stage mean to attack with it.
_PRIZES_OF_AN_ATTACKER = 2


def with_stalled_decks(merges: Mapping[str, str], folder: Folder, parts: Sequence[Part]) -> dict[str, str]:
    """The user's merges, and under them each stalled deck's name with the commonest deck that evolves it further."""
    try:
        rows = [row for file in folder.files(parts, "sides") for row in _decks_in(file)]
    except (OSError, pl.exceptions.PolarsError):  # Whoever reads the tables next finds the damage, and mends it.
        rows = []
    matches, prizes = Counter[str](), Counter[str]()
    evolved: dict[str, Counter[str]] = defaultdict(Counter)
    for deck, line, count, taken in rows:
        matches[deck] += count
        prizes[deck] += taken
        for stage in (line or "").split(STAGE_JOINER)[:-1]:
            evolved[stage][deck] += count
    chosen = {deck for deck, line, _, _ in rows if line is None} | set(merges.values())
    stalled = {
        deck
        for deck in matches.keys() & evolved.keys() - chosen
        if prize_value(deck) == 1 and prizes[deck] < _PRIZES_OF_AN_ATTACKER * matches[deck]
    }
    names = {}
    for deck in sorted(stalled):
        if fuller := sorted(evolved[deck].keys() - stalled):
            name = max(fuller, key=evolved[deck].__getitem__)
            names[deck] = merges.get(name, name)
    return names | dict(merges)


@lru_cache(maxsize=256)  # A part's file never changes.
def _decks_in(file: str) -> list[tuple[str, str | None, int, int]]:
    """Simulated decks all have names, and are no guide to those that people play."""
    sides = pl.scan_parquet(file, glob=False).filter(pl.col("source") != "simulated")
    return sides.group_by("deck", "deck_line").agg(pl.len(), pl.col("prizes_taken").sum()).collect().rows()
