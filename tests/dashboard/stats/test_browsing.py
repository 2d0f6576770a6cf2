"""The list of matches takes the filters of the statistics."""

from datetime import date

import pytest

from dashboard.stats import EVERYONE, Filters
from dashboard.stats.browsing import with_deck_names
from dashboard.stats.list_filters import sides_that_fit
from replay import Library


@pytest.mark.parametrize(
    "filters",
    [
        Filters(deck="Fire"),
        Filters(deck="Water"),
        Filters(deck="Water", player=EVERYONE),
        Filters(opponent_deck="Rock"),
        Filters(player="Misty", opponent_deck="Fire"),
        Filters(tag="ladder"),
        Filters(tournament="cup"),
        Filters(source="sample"),
        Filters(ruleset="base"),
        Filters(since=date(2026, 3, 2), until=date(2026, 3, 3)),
        Filters(played_out=True),
    ],
    ids=str,
)
def test_the_list_and_the_reports_choose_the_same_sides(season, season_home, filters):
    with Library(season_home) as library:
        entries = with_deck_names(library, library.entries())
    listed = {(each.id, each.summary.players[seat]) for each in entries for seat in sides_that_fit(each, filters, {})}
    counted = set(season[0].behind("summary", {}, filters).select("match", "player").rows())
    # A scoresheet does not say which player is the user, so the list keeps it if either side fits.
    unsure = {(each.id, player) for each in entries if each.me is None for player in each.summary.players}
    assert counted <= listed and listed - counted <= (set() if filters.player else unsure)
