"""All that the report of one event shows, each part worked out when it is first asked for."""

from functools import cached_property
from typing import TYPE_CHECKING

from replay import Library
from replay.tournament import Pairing, Standings, Tournament, brackets, deck_shares, decks_of, matchups, seat_logs
from replay.tournament.archetypes import namer_of
from replay.tournament.decklists import Deck, counted_as
from replay.tournament.figures import Record
from replay.tournament.report import Bracket, DeckShare
from replay.tournament.seating import LoggedGame, Seating

if TYPE_CHECKING:
    import polars as pl

    from dashboard.stats import Statistics


class EventReport:
    """The facts that a tournament's pages show. Each is worked out when it is first asked for."""

    def __init__(self, library: Library, tournament: Tournament) -> None:
        self.library, self.tournament = library, tournament

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.tournament)

    @cached_property
    def seating(self) -> Seating:
        return seat_logs(self.library, self.tournament)

    def games(self, pairing: Pairing) -> list[LoggedGame]:
        return self.seating.games.get(pairing.key, [])

    @cached_property
    def brackets(self) -> list[Bracket]:
        return brackets(self.standings)

    @cached_property
    def decks(self) -> dict[str, Deck]:
        """Each player's deck, under the name that statistics count it by."""
        decks, _ = decks_of(self.tournament, lambda: namer_of(self.library))
        if not decks:
            return {}
        from dashboard.stats import merges

        merged = merges(self.library)
        return {player: deck._replace(name=counted_as(deck, merged)) for player, deck in decks.items()}

    @property
    def _deck_names(self) -> dict[str, str]:
        return {player: deck.name for player, deck in self.decks.items() if deck.name}

    @cached_property
    def shares(self) -> list[DeckShare]:
        return deck_shares(self.standings, self._deck_names) if self.decks else []

    @cached_property
    def matchups(self) -> dict[tuple[str, str], Record]:
        return matchups(self.tournament, self._deck_names, self.tournament.rounds)

    @cached_property
    def _statistics(self) -> "Statistics":
        from dashboard.stats import Statistics

        return Statistics(self.library)

    def statistic(self, name: str) -> "pl.DataFrame":
        """One of the reports of `dashboard.stats`, for the games at the event's tables and from both sides."""
        from dashboard.stats import EVERYONE, Filters

        return self._statistics.report(name, Filters(tournament=self.tournament.id, source="all", player=EVERYONE))
