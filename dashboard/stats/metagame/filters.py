"""Which events a metagame report covers, and what it is about."""

from datetime import date
from typing import Literal

from msgspec import Struct

from dashboard.stats.filters import literal


class MetaFilters(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Which tournaments a metagame report covers. An empty field filters nothing.

    since, until: The first and the last day. Either leaves out the events that have no date.
    organiser: A name, or the id that Limitless gives them.
    event: An event's id.
    usual_rules: Leave out the events that had bans or special rules of their own.
    source: By default `own` if there are such events, else `sample`. The two are never added up.

    The rest choose no events, but say what a report is about.

    deck: An archetype. A report that needs one takes the most played by default.
    against: The opponent's archetype.
    player: For `practice`, the id or name of a player of the events, in place of the user's own matches.
    my_deck: For `practice`, what the user's own matches call `deck`, if that is something else.
    """

    since: date | None = None
    until: date | None = None
    format: str = ""
    organiser: str = ""
    event: str = ""
    min_players: int = 0
    max_players: int = 0
    usual_rules: bool = False
    source: Literal["own", "sample"] | None = None
    deck: str = ""
    against: str = ""
    player: str = ""
    my_deck: str = ""


def chosen_events(filters: MetaFilters) -> str:
    """The SELECT of the rows of `events` that fit."""
    organiser = literal(filters.organiser.strip())
    conditions = (
        (True, f"source = {literal(filters.source)}"),
        (filters.since, f"date >= {literal(filters.since)}::DATE"),
        (filters.until, f"date <= {literal(filters.until)}::DATE"),
        (filters.format, f"lower(format) = lower({literal(filters.format.strip())})"),
        (filters.organiser, f"(lower(organiser) = lower({organiser}) OR organiser_id = {organiser})"),
        (filters.event, f"event = {literal(filters.event)}"),
        (filters.min_players, f"players >= {filters.min_players:d}"),
        (filters.max_players, f"players <= {filters.max_players:d}"),
        (filters.usual_rules, "NOT own_rules"),
    )
    return "FROM events WHERE " + " AND ".join(condition for applies, condition in conditions if applies)


def relations(filters: MetaFilters) -> dict[str, str]:
    """What reports select from, beside `scope`, which is the chosen events.

    field: Their entries whose deck is known.
    games: Both sides of their pairings that were won or tied, between known decks.
    focus: The entries of `deck`, or all of `field`.
    focus_games: The games of those, against the deck `against`, or else against any deck but their own.
    """
    deck = f"deck = {literal(filters.deck)}" if filters.deck else "true"
    against = f"opponent_deck = {literal(filters.against)}" if filters.against else "opponent_deck != deck"
    return {
        "field": "FROM entries SEMI JOIN scope USING (key) WHERE deck NOT NULL",
        "games": """FROM pairings SEMI JOIN scope USING (key)
            WHERE (won NOT NULL OR result = 'tie') AND deck NOT NULL AND opponent_deck NOT NULL""",
        "focus": f"FROM field WHERE {deck}",
        "focus_games": f"FROM games WHERE {deck} AND {against}",
    }
