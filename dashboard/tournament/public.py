"""An event as the world may see it. The site is rendered from this alone, and every text in it has been filtered."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from dashboard.tournament.report import EventReport
from dashboard.viewer.page import Published, export_html
from eventstore import events as e
from eventstore import records as r
from eventstore.events import MatchEvent
from replay import Entry, Library, Match
from replay.cards import Catalogue
from replay.tournament import Tournament, public_names
from replay.tournament.decklists import Deck
from replay.tournament.names import numbered
from replay.tournament.privacy import PublicText
from replay.tournament.seating import LoggedGame, Seated, Seating

if TYPE_CHECKING:
    import polars as pl


def screen_names(report: EventReport) -> set[str]:
    """The names in the event's logs."""
    games = (game for games in report.seating.games.values() for game in games)
    logs = (*(log for game in games for log, _ in game.logs), *(stray.log for stray in report.seating.strays))
    return {name for log in logs for name in log.entry.summary.players}


class PublicReport(EventReport):
    """Players' ids still join its parts, and no page prints one. `names` is what each player is called."""

    def __init__(self, report: EventReport, *, full_names: bool = False) -> None:
        self._private, event = report, report.tournament
        self.names = public_names(event, full=full_names)
        self.public = PublicText(
            event,
            self.names,
            full=full_names,
            screen_names=screen_names(report),
            catalogue=Catalogue.open(report.library.home),
        )
        super().__init__(report.library, self._filtered(event))

    def _filtered(self, event: Tournament) -> Tournament:
        """Only what the pages need is copied, so whatever else a tournament holds stays private."""
        public = self.public
        divisions = numbered({entry.division: public(entry.division) for entry in event.players.values()})
        rules = replace(event.tiebreakers, name=public(event.tiebreakers.name))
        given = event.penalties.items()
        return Tournament(
            "",
            replace(event.about, name="", source_id="", label="", organiser="", organiser_id=""),
            replace(event.settings, name=public(event.name), tiebreakers=rules, organiser="", format_file=""),
            {
                player: replace(entry, name=self.names[player], surname="", division=divisions[entry.division])
                for player, entry in event.players.items()
            },
            event.drops,
            {
                key: replace(
                    each, table=public(each.table), correction=each.correction and replace(each.correction, reason="")
                )
                for key, each in event.pairings.items()
            },
            event.places,
            # The places rest on these. No page says who was disqualified.
            penalties={key: replace(each, reason="") for key, each in given if each.kind == "disqualification"},
        )

    @property
    def remark_on_name(self) -> str:
        """What the organiser should know if the filter has changed the event's name."""
        if (name := self.tournament.name) == self._private.tournament.name:
            return ""
        return f"The event's name holds what may be a player's name or id, so the site calls it “{name}”."

    @cached_property
    def seating(self) -> Seating:
        return Seating(self._private.seating.games, [])

    @cached_property
    def decks(self) -> dict[str, Deck]:
        decks = self._private.decks.items()
        return {player: Deck(self.public(deck.name), self.public.throughout(deck.cards)) for player, deck in decks}

    def statistic(self, name: str) -> "pl.DataFrame":
        import polars as pl

        return self._private.statistic(name).with_columns(pl.col(pl.String).map_elements(self.public, pl.String))

    def replay(self, game: LoggedGame, back: str) -> bytes:
        """A game's replay as a page, which links to the address `back`."""
        first, second = (self.names[player] for player in game.logs[0].players)
        published = Published(self.tournament.name, self.tournament.day, back)
        with _OneGame(self, game.logs[0]) as library:
            return export_html(library, game.entry.id, names=(first, second), published=published)


class _OneGame(Library):
    """The library as the viewer is to see it for one published game."""

    def __init__(self, report: PublicReport, seated: Seated) -> None:
        super().__init__(report.library.home, read_only=True)
        self._report, self._players, self._public = report, seated.players, report.public

    def entry(self, match: str) -> Entry:
        """The organiser's notes, tags and own decks are theirs, and may name anyone."""
        entry, decks = super().entry(match), self._report.decks
        named = {seat: self._public.throughout(deck) for seat, deck in entry.decks.items() if not deck.version}
        for seat, player in enumerate(self._players):
            if player in decks:
                named[seat] = r.DeckNamed(seat, decks[player].name, decks[player].cards)
        return replace(entry, notes={}, tags=(), decks=named, settled=[])

    def source(self, match: str) -> None:
        return None

    def load(self, match: str) -> Match:
        loaded = super().load(match)
        header, names = loaded.header, [self._report.names[player] for player in self._players]
        players = {handle.casefold(): name for handle, name in zip(header.players, names, strict=True)}
        events = [self._filtered(event, players, header.source == "live") for event in loaded.events]
        events[0] = replace(events[0], players=(names[0], names[1]))
        return Match(events, loaded.id)

    def _filtered(self, event: MatchEvent, players: dict[str, str], printed_by_the_game: bool) -> MatchEvent:
        public = self._public

        def sentence(text: str) -> str:
            handles = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
            parts = re.split(rf"(?<!\w)({handles})(?!\w)", text, flags=re.IGNORECASE)
            return "".join(players.get(part.casefold()) or public(part) for part in parts)

        match event:
            case e.Remarked() | e.LineUnread():
                return replace(event, text=sentence(event.text))
            case e.LineContradicted():
                return replace(event, problem=sentence(event.problem))
            case e.MatchStarted() if printed_by_the_game:
                return replace(public.throughout(replace(event, cards=())), cards=event.cards)
        # In a battle log the names of cards and attacks are the game's own. On a scoresheet someone typed them.
        return event if printed_by_the_game else public.throughout(event)
