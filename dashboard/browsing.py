"""What the statistics add to browsing matches. Each is left out rather than waited for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

import polars as pl
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics, merges, project
from dashboard.stats.facts import UNKNOWN_DECK
from dashboard.stats.filters import TOURNAMENT_TAG, Source, tag_choices
from dashboard.stats.parts import Folder
from dashboard.stats.projection import backlog
from dashboard.stats.stalled_decks import with_stalled_decks
from eventstore.errors import StoreError
from eventstore.records import DeckNamed
from replay import Entry, Library

# This many of the store's appends take a second or two to project.
_BACKLOG_MAX = 600
_CHOICES_MAX = 2_000


def with_deck_names(library: Library, entries: Sequence[Entry], *, wait: bool = False) -> list[Entry]:
    """The entries, with the name that statistics infer for each deck that has none."""
    inferred, merged = _inferred_decks(library, [entry.id for entry in entries], wait), deck_merges(library)
    named = []
    for entry in entries:
        decks = dict(entry.decks)
        for seat, name in inferred.get(entry.id, {}).items():
            if seat not in decks or not decks[seat].name:
                decks[seat] = DeckNamed(seat, merged.get(name, name))
        named.append(replace(entry, decks=decks))
    return named


def deck_merges(library: Library) -> dict[str, str]:
    """The name that statistics use in place of each that they count under another."""
    folder = Folder(library.home)
    return with_stalled_decks(merges(library), folder, folder.manifest().parts)


def sides_that_fit(entry: Entry, filters: Filters, merged: Mapping[str, str]) -> list[int]:
    """The seats that the statistics' filters choose in a match, which should have its deck names.

    Unlike a report, a list leaves out no match for want of a source, or for not being the user's.
    """
    summary, day = entry.summary, entry.date.astimezone().date()
    tags = {filters.tag, filters.tournament and TOURNAMENT_TAG + filters.tournament} - {""}
    if (
        filters.source not in (None, "all", entry.origin)
        or filters.ruleset not in ("", summary.ruleset)
        or not tags <= set(entry.tags)
        or not (filters.since or day) <= day <= (filters.until or day)
        or (filters.played_out and (not summary.finished or summary.reasons[:1] == ("concession",)))
    ):
        return []

    def plays(seat: int, deck: str) -> bool:
        name = entry.decks[seat].name if seat in entry.decks else UNKNOWN_DECK
        return not deck or merged.get(name, name) == merged.get(deck, deck)

    if filters.player not in ("", EVERYONE):
        seats = [seat for seat in (0, 1) if summary.players[seat] == filters.player]
    elif entry.me is None:
        seats = [0, 1]
    else:
        both = filters.player or filters.tournament or filters.source in ("simulated", "all")
        seats = [entry.me, 1 - entry.me] if both else [entry.me]
    return [seat for seat in seats if plays(seat, filters.deck) and plays(1 - seat, filters.opponent_deck)]


def filter_choices(entries: Sequence[Entry], merged: Mapping[str, str]) -> dict[str, list[str]]:
    """The values worth offering for each filter, commonest first."""

    def commonest(values: Iterable[str]) -> list[str]:
        return [value for value, _ in Counter(filter(None, values)).most_common(_CHOICES_MAX)]

    decks = commonest(merged.get(deck.name, deck.name) for entry in entries for deck in entry.decks.values())
    tags = commonest(tag for entry in entries for tag in entry.tags)
    return {
        "player": commonest(player for entry in entries for player in entry.summary.players),
        "deck": decks,
        "opponent_deck": decks,
        "ruleset": commonest(entry.summary.ruleset for entry in entries),
        **tag_choices(tags),
    }


def _inferred_decks(library: Library, matches: list[str], wait: bool) -> dict[str, dict[int, str]]:
    folder, decks = Folder(library.home), dict[str, dict[int, str]]()
    try:
        manifest = project(library, wait=wait) if wait or backlog(library) <= _BACKLOG_MAX else folder.manifest()
        if not manifest.parts:
            return {}
        wanted = (pl.col("deck") != UNKNOWN_DECK) & pl.col("match").is_in(matches)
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
