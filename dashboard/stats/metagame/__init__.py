"""The metagame: what is played and what wins, over all of a home's tournaments.

    with Library() as library:
        frame = Metagame(library).report("decks", MetaFilters(format="standard"))

`filters` chooses the events, `reports` and `card_reports` declare the reports, and `reading` runs them on the tables
that `dashboard.stats.event_projection` keeps.
"""

from dashboard.stats.metagame.filters import MetaFilters
from dashboard.stats.metagame.reading import Archetype, Metagame, archetypes

__all__ = ["Archetype", "MetaFilters", "Metagame", "archetypes"]
