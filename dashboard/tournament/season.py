"""A season's pages. The dashboard and the published site show the same ones, with other links and other names."""

from functools import cached_property
from typing import Protocol

from dashboard.tournament.pages import render
from dashboard.tournament.report import EventReport
from replay import Library
from replay.season import SeasonTable
from replay.season.players import Entry, Person
from replay.season.season_file import in_points
from replay.season.wording import awards
from replay.tournament import Tournament
from replay.tournament.names import numbered

# Up to this many events, the table has a column for each.
_COLUMNS_MAX = 14


class SeasonReport:
    """A season as its organiser sees it. Every text that a user wrote reaches a page through `text` or `names`."""

    private = True

    def __init__(self, library: Library, table: SeasonTable) -> None:
        self.library, self.table = library, table
        self.events = {each.tournament.id: EventReport(library, each.tournament) for each in table.events}

    def text(self, text: str) -> str:
        return text

    @cached_property
    def people(self) -> dict[str, Person]:
        """Those who have a result, by key, in the table's order."""
        return {row.person.key: row.person for row in self.table.rows}

    @cached_property
    def names(self) -> dict[str, str]:
        """By key. Namesakes are numbered in the order in which they first played."""
        return numbered({key: self.name_of(self.people[key]) for key in self.table.roster.people if key in self.people})

    def name_of(self, person: Person) -> str:
        return person.name

    def deck(self, entry: Entry) -> str:
        deck = self.events[entry.event.id].decks.get(entry.player)
        return self.text(deck.name) if deck else ""


class SeasonLinks(Protocol):
    """Where things are. An empty address is no link."""

    def section(self, name: str) -> str: ...
    def player(self, key: str) -> str: ...
    def event(self, event: Tournament) -> str: ...


class SeasonPages:
    def __init__(self, report: SeasonReport, links: SeasonLinks) -> None:
        self.report, self.links = report, links
        self.sections = {"table": "Table", "events": "Events and points"}
        if report.private:
            self.sections |= {"namesakes": "Namesakes", "settings": "Settings and site", "history": "History"}

    def _render(self, template: str, **values: object) -> str:
        report = self.report
        shared = {"report": report, "table": report.table, "text": report.text, "names": report.names}
        return render(f"season/{template}", **shared, links=self.links, in_points=in_points, **values)

    def header(self, section: str) -> str:
        days = sorted(each.tournament.day for each in self.report.table.events if each.tournament.day)
        return self._render("header", sections=self.sections, current=section, days=days)

    def table(self, most: int | None = None) -> str:
        """`most`: The rows to show of each division, above a link to them all."""
        return self._render(
            "table", most=most, by_event=len(self.report.table.events) <= _COLUMNS_MAX, few=_COLUMNS_MAX
        )

    def events(self) -> str:
        table = self.report.table
        keys = {(each.event.id, each.player): key for key, one in self.report.people.items() for each in one.entries}
        return self._render("events", awards=awards(table.rules), keys=keys)

    def player(self, person: Person) -> str:
        return self._render("player", person=person, rows=self.report.table.rows_of(person))
