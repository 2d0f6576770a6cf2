"""Statistics: the projection of matches into fact tables, the reports on them, and users' SQL.

    with Library() as library:
        frame = Statistics(library).report("matchups", Filters(deck="Dragapult ex"))

Start at `tables`, which declares the fact tables. `facts` gives one match's rows, `projection` keeps them in `parts`
on disk, and `statistics` runs the `reports` on them.
"""

from dashboard.stats.deck_names import merge_decks, merges, name_deck, unmerge_deck
from dashboard.stats.filters import EVERYONE, Filters
from dashboard.stats.projection import project
from dashboard.stats.report import Report
from dashboard.stats.reports import REPORTS
from dashboard.stats.sql import Limits
from dashboard.stats.statistics import Statistics, WinChance

__all__ = [
    "EVERYONE",
    "REPORTS",
    "Filters",
    "Limits",
    "Report",
    "Statistics",
    "WinChance",
    "merge_decks",
    "merges",
    "name_deck",
    "project",
    "unmerge_deck",
]
