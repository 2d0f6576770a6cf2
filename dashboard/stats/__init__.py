"""Statistics. Matches are turned into rows of Parquet tables, on which the reports and users' SQL run.

    with Library() as library:
        frame = Statistics(library).report("matchups", Filters(deck="Dragapult ex"))

Start at `tables`, which declares those fact tables. `facts` makes one match's rows, `projection` brings the tables up
to date with the store, `parts` holds their files, and `statistics` runs the `reports`. The `event_` modules do the same
for tournaments, whose reports are in `metagame`.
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
