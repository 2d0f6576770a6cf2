"""Which matches a report covers, and from whose side."""

from datetime import UTC, date, datetime, time
from typing import Literal

from msgspec import Struct

Source = Literal["own", "sample", "simulated", "all"]

EVERYONE = "*"
TOURNAMENT_TAG = "tournament:"
CHOICES_MAX = 2_000  # values that a filter offers


class Filters(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Which matches a report covers, and from whose side. An empty field filters nothing.

    player: Whose side reports take. `EVERYONE` takes both. By default it is the user's, but both for a tournament,
        for simulated or joined sources, and if no match says who the user is.
    source: By default `own` if there are such matches, else `sample`, else `simulated`. `all` joins them.
    tournament: An event's id. Its matches are those tagged `tournament:<id>`.
    since, until: The first and the last day, in local time.
    played_out: Leave out matches that were conceded or are unfinished.
    """

    player: str = ""
    deck: str = ""
    opponent_deck: str = ""
    ruleset: str = ""
    source: Source | None = None
    tag: str = ""
    tournament: str = ""
    since: date | None = None
    until: date | None = None
    played_out: bool = False


def is_even(filters: Filters) -> bool:
    """Whether settled filters see every match from both sides, so that the win rate is 50% whatever happened."""
    return filters.player == EVERYONE and not filters.deck and not filters.opponent_deck


def required_tags(filters: Filters) -> list[str]:
    return [tag for tag in (filters.tag, filters.tournament and TOURNAMENT_TAG + filters.tournament) if tag]


def tag_choices(tags: list[str]) -> dict[str, list[str]]:
    """Tags, as the values of the filters `tag` and `tournament`."""
    return {
        "tag": [tag for tag in tags if not tag.startswith(TOURNAMENT_TAG)],
        "tournament": [tag.removeprefix(TOURNAMENT_TAG) for tag in tags if tag.startswith(TOURNAMENT_TAG)],
    }


def literal(value: object) -> str:
    """A value as SQL, in which text stays text whatever it holds."""
    match value:
        case None:
            return "NULL"
        case bool() | int() | float():
            return repr(value)
    text = str(value).encode(errors="replace").decode().replace("'", "''")
    return "('" + text.replace("\0", "' || chr(0) || '") + "')"


class AllBut(Struct, frozen=True):
    """Stands for every value of a column except these."""

    values: tuple[object, ...]


def has_value(column: str, value: object) -> str:
    """The SQL condition that a column holds a value, which may be null or an `AllBut`."""
    if isinstance(value, AllBut):
        return " AND ".join(f"{column} IS DISTINCT FROM {literal(other)}" for other in value.values) or "true"
    return f"{column} IS NOT DISTINCT FROM {literal(value)}"


def conditions(filters: Filters) -> list[str]:
    """The SQL conditions on `sides` for all but the player."""
    equal = {"deck": filters.deck, "opponent_deck": filters.opponent_deck, "ruleset": filters.ruleset}
    equal["source"] = "" if filters.source in (None, "all") else str(filters.source)
    return [
        "counted",
        *(f"{column} = {literal(value)}" for column, value in equal.items() if value),
        *(f"list_contains(tags, {literal(tag)})" for tag in required_tags(filters)),
        *([f"date >= {_in_utc(filters.since, time.min)}"] if filters.since else []),
        *([f"date <= {_in_utc(filters.until, time.max)}"] if filters.until else []),
        *(["ending NOT IN ('concession', 'unfinished')"] if filters.played_out else []),
    ]


def _in_utc(day: date, at: time) -> str:
    moment = datetime.combine(day, at)
    if 1971 < day.year < 3000:  # beyond these, not every platform knows its time zone
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return f"TIMESTAMP '{moment.isoformat(' ')}'"
