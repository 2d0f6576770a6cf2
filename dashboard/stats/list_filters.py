"""The filters of the statistics, on a list of matches."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from dashboard.stats.counted_names import CountedNames
from dashboard.stats.facts import UNKNOWN_DECK
from dashboard.stats.filters import CHOICES_MAX, EVERYONE, Filters, required_tags, tag_choices
from replay import Entry


def sides_that_fit(entry: Entry, filters: Filters, merged: Mapping[str, str]) -> list[int]:
    """The seats that the filters choose in a match, which should have its deck names.

    Unlike a report, a list leaves out no match for want of a source, or for not being the user's.
    """

    def plays(seat: int, deck: str) -> bool:
        name = entry.decks[seat].name if seat in entry.decks else UNKNOWN_DECK
        formerly = merged.former.get(deck, ()) if isinstance(merged, CountedNames) else ()
        return not deck or merged.get(name, name) == merged.get(deck, deck) or 2 * entry.position + seat in formerly

    seats = _seats(entry, filters) if _match_fits(entry, filters) else []
    return [seat for seat in seats if plays(seat, filters.deck) and plays(1 - seat, filters.opponent_deck)]


def _match_fits(entry: Entry, filters: Filters) -> bool:
    summary = entry.summary
    played_out = summary.finished and summary.reasons[:1] != ("concession",)
    return (
        filters.source in (None, "all", entry.origin)
        and filters.ruleset in ("", summary.ruleset)
        and all(tag in entry.tags for tag in required_tags(filters))
        and (not filters.since or filters.since <= entry.date.astimezone().date())
        and (not filters.until or entry.date.astimezone().date() <= filters.until)
        and (played_out or not filters.played_out)
    )


def _seats(entry: Entry, filters: Filters) -> list[int]:
    if filters.player not in ("", EVERYONE):
        return [seat for seat in (0, 1) if entry.summary.players[seat] == filters.player]
    if entry.me is None:
        return [0, 1]
    both = filters.player or filters.tournament or filters.source in ("simulated", "all")
    return [entry.me, 1 - entry.me] if both else [entry.me]


def filter_choices(entries: Sequence[Entry], merged: Mapping[str, str]) -> dict[str, list[str]]:
    """The values worth offering for each filter, commonest first."""

    def commonest(values: Iterable[str]) -> list[str]:
        return [value for value, _ in Counter(filter(None, values)).most_common(CHOICES_MAX)]

    decks = commonest(merged.get(deck.name, deck.name) for entry in entries for deck in entry.decks.values())
    tags = commonest(tag for entry in entries for tag in entry.tags)
    return {
        "player": commonest(player for entry in entries for player in entry.summary.players),
        "deck": decks,
        "opponent_deck": decks,
        "ruleset": commonest(entry.summary.ruleset for entry in entries),
        **tag_choices(tags),
    }
