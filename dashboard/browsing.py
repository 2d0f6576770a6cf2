"""What the statistics add to browsing matches. Each is left out rather than waited for."""

from collections.abc import Sequence
from typing import cast

import polars as pl
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics, merges, project
from dashboard.stats.facts import UNKNOWN_DECK
from dashboard.stats.filters import Source
from dashboard.stats.parts import Folder
from dashboard.stats.projection import backlog
from eventstore.errors import StoreError
from eventstore.records import DeckNamed
from replay import Entry, Library

# This many of the store's appends take a second or two to project.
_BACKLOG_MAX = 600


def with_deck_names(library: Library, entries: Sequence[Entry], *, wait: bool = False) -> list[Entry]:
    """The entries, with the name that statistics infer for each deck that has none."""
    inferred, merged = _inferred_decks(library, [entry.id for entry in entries], wait), merges(library)
    named = []
    for entry in entries:
        decks = dict(entry.decks)
        for seat, name in inferred.get(entry.id, {}).items():
            if seat not in decks or not decks[seat].name:
                decks[seat] = DeckNamed(seat, merged.get(name, name))
        named.append(replace(entry, decks=decks))
    return named


def _inferred_decks(library: Library, matches: list[str], wait: bool) -> dict[str, dict[int, str]]:
    folder, decks = Folder(library.home), dict[str, dict[int, str]]()
    try:
        manifest = project(library, wait=wait) if wait or backlog(library) <= _BACKLOG_MAX else folder.manifest()
        if not manifest.parts:
            return {}
        wanted = pl.col("deck_inferred") & (pl.col("deck") != UNKNOWN_DECK) & pl.col("match").is_in(matches)
        sides = folder.scan(manifest.parts, "sides").filter(wanted)
        rows = sides.select("match", pl.col("side") % 2, "deck").collect()
    except (StoreError, OSError, pl.exceptions.PolarsError):  # The statistics page says what is wrong with them.
        return {}
    for match, seat, deck in rows.iter_rows():
        decks.setdefault(match, {})[seat] = deck
    return decks


def win_chances(library: Library, origin: str) -> dict[tuple[int, int], float]:
    """How often each score of Prizes left led to a win, for either player, in the home's matches of one origin."""
    if backlog(library) > _BACKLOG_MAX:
        return {}
    try:
        chances = Statistics(library, wait=False).win_chances(Filters(source=cast("Source", origin), player=EVERYONE))
    except StoreError:
        return {}
    return {score: chance.rate for score, chance in chances.items()}
