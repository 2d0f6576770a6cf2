"""A home's stored metagame, as the field on which a change is measured, and as the lists that a ban touches."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from dashboard.stats.filters import literal
from dashboard.stats.metagame.filters import MetaFilters
from dashboard.stats.metagame.reading import Metagame, archetypes
from dashboard.stats.metagame.wording import SAMPLE
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.play.engine import DeckSource
from replay.regress.bans import Ban
from replay.regress.field import DECKS_MAX, Field, metagame_field
from replay.regress.touched import EventsTouched, Share


def stored_field(
    library: Library, filters: MetaFilters, decks: Sequence[DeckSource] = (), most: int = DECKS_MAX
) -> Field:
    """The commonest decks of the chosen events, and any decks that are to meet them. Raises `InputError`."""
    require_lists(library, filters)
    metagame = Metagame(library)
    found = ((each.name, each.share, each.cards) for each in archetypes(library, filters))
    field = metagame_field(found, decks, library.home, most)
    return replace(field, notes=(*field.notes, SAMPLE)) if metagame.settle(filters).source == "sample" else field


def has_lists(library: Library, filters: MetaFilters) -> bool:
    return bool(Metagame(library).coverage(filters).lists)


def require_lists(library: Library, filters: MetaFilters) -> None:
    if not has_lists(library, filters):
        raise InputError("No stored event that fits has decklists. `prizelog tournament import` adds events.")


def events_touched(library: Library, filters: MetaFilters, ban: Ban) -> EventsTouched:
    """The lists and matches of the chosen events that a ban touches."""
    metagame = Metagame(library)
    filters = metagame.settle(filters)
    lines = "FROM lists SEMI JOIN scope USING (key)"
    printing = "concat_ws('|', card, coalesce(set_code, ''), coalesce(number, ''))"
    distinct = f"SELECT DISTINCT {printing}, card, coalesce(set_code, ''), coalesce(number, '') AS number {lines}"
    entries = {key: DeckEntry(1, *line) for key, *line in sorted(metagame._query(distinct, filters).iter_rows())}
    refused = {key: entry for key, entry in entries.items() if ban.refused([entry])}
    relations = {
        "hits": f"{lines} WHERE {printing} IN (SELECT unnest([{', '.join(map(literal, refused))}]::VARCHAR[]))",
        "listed": """SELECT entry, deck, entry IN (SELECT entry FROM hits) AS hit
            FROM entries SEMI JOIN scope USING (key) WHERE cards NOT NULL""",
    }

    def rows(query: str) -> list[tuple[Any, ...]]:
        return metagame._query(query, filters, relations).rows()

    decks = rows(
        "SELECT coalesce(deck, 'Unnamed'), count(*) FILTER (hit), count(*) FROM listed GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    (pairings,) = rows("""SELECT count(*) FILTER (one.hit OR other.hit), count(*) FROM pairings
        LEFT JOIN listed one ON one.entry = pairings.entry LEFT JOIN listed other ON other.entry = opponent_entry
        WHERE seat = 1 AND opponent_entry NOT NULL AND (one.entry NOT NULL OR other.entry NOT NULL)""")
    samples = {entry.name: entry for entry in refused.values()}
    cards = rows("SELECT card, count(DISTINCT entry) FROM hits GROUP BY 1")
    return EventsTouched(
        Share(sum(row[1] for row in decks), sum(row[2] for row in decks)),
        Share(*pairings),
        {deck: Share(touched, total) for deck, touched, total in decks if touched},
        {card: (lists, ban.why_refused(samples[card])) for card, lists in cards},
        filters.source == "sample",
    )
