"""Reads inferred deck names and other figures for the match list and the replay, without updating the tables."""

from collections.abc import Sequence
from typing import cast

import polars as pl
from msgspec.structs import replace

from dashboard.stats.counted_names import CountedNames, counted_names
from dashboard.stats.deck_names import merges
from dashboard.stats.facts import UNKNOWN_DECK
from dashboard.stats.filters import EVERYONE, Filters, Source
from dashboard.stats.parts import Folder
from dashboard.stats.projection import projected
from dashboard.stats.statistics import Statistics
from eventstore.errors import StoreError
from eventstore.records import DeckNamed
from replay import Entry, Library
from replay.cards.names import name_key


def with_deck_names(library: Library, entries: Sequence[Entry], asked: str = "") -> list[Entry]:
    """The entries, with the name that statistics infer for each deck that has none.

    asked: Part of a name that is being looked for. A deck whose former name has it goes by that name.
    """
    inferred, merged = _inferred_decks(library, [entry.id for entry in entries]), deck_merges(library)
    asked_for = {old: sides for old, sides in merged.former.items() if asked and name_key(asked) in name_key(old)}
    named = []
    for entry in entries:
        decks = dict(entry.decks)
        for seat, name in inferred.get(entry.id, {}).items():
            if seat not in decks or not decks[seat].name:
                side = 2 * entry.position + seat
                formerly = (old for old, sides in asked_for.items() if side in sides)
                if (counted := next(formerly, merged.of(side, name))) != UNKNOWN_DECK:
                    decks[seat] = DeckNamed(seat, counted)
        named.append(replace(entry, decks=decks))
    return named


def deck_merges(library: Library) -> CountedNames:
    """The name that statistics use in place of each that they count under another."""
    return counted_names(merges(library), Folder(library.home), projected(library).parts)


def _inferred_decks(library: Library, matches: list[str]) -> dict[str, dict[int, str]]:
    parts, decks = projected(library).parts, dict[str, dict[int, str]]()
    if not parts:
        return {}
    wanted = pl.col("match").is_in(matches)
    try:
        sides = Folder(library.home).scan(parts, "sides").filter(wanted)
        rows = sides.select("match", pl.col("side") % 2, "deck").collect()
    except (OSError, pl.exceptions.PolarsError):  # A writer has just replaced them, or the next report mends them.
        return {}
    for match, seat, deck in rows.iter_rows():
        decks.setdefault(match, {})[seat] = deck
    return decks


def win_chances(library: Library, origin: str) -> dict[tuple[int, int], float]:
    """How often each score of Prizes left led to a win, for either player, in the home's matches of one origin."""
    both_sides = Filters(source=cast("Source", origin), player=EVERYONE)
    try:
        chances = Statistics(library, update=False).win_chances(both_sides)
    except StoreError:  # A replay is worth having without them.
        return {}
    return {score: chance.rate for score, chance in chances.items()}
