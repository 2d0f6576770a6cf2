"""Seasons: a table of points over several tournaments.

    with Library() as library:
        season = import_season(library, Path("spring.toml"))
        for row in SeasonTable(library, season).rows:
            print(row.place, row.name, row.points)

`season_file` reads the organiser's TOML, and `streams` stores it with their rulings. `players` tells who
is the same across events, and `table` gives the points. No point is stored, so a corrected event counts at once.
"""

from replay.season.rulings import import_season, join_players, part_player, undo_season_change
from replay.season.streams import Season, load_season, seasons
from replay.season.table import SeasonTable

__all__ = [
    "Season",
    "SeasonTable",
    "import_season",
    "join_players",
    "load_season",
    "part_player",
    "seasons",
    "undo_season_change",
]
