"""The report's pages, rendered from `templates`. Jinja escapes every value, so users' text stays text."""

from collections.abc import Mapping
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

import jinja2

from dashboard.tournament import charts
from dashboard.tournament.report import EventReport
from dashboard.viewer import styles
from replay.tournament import Pairing, Problem, Standings, Tournament, why
from replay.tournament.auditing import TITLES
from replay.tournament.consequences import wrong_advances
from replay.tournament.explaining import percent
from replay.tournament.inventory import HandedInList, HandedInLog
from replay.tournament.report import CATCH_ALLS, top_players
from replay.tournament.scoresheets import played_tables
from replay.words import counted, ordinal

_HERE = Path(__file__).parent
_DECK_COLOURS = 8
_MATRIX_DECKS_MAX = 10


class Links(Protocol):
    """The addresses that a report's pages link to. An empty address gives no link."""

    def section(self, name: str, round_: int | None = None) -> str: ...
    def player(self, player: str, round_: int | None = None) -> str: ...
    def table(self, pairing: Pairing) -> str: ...
    def replay(self, match: str, step: int | None = None) -> str: ...


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": percent, "ordinal": ordinal, "long_date": _long_date, "plural": counted}
    return environment


def _long_date(day: str) -> str:
    try:
        return f"{date.fromisoformat(day):%d %B %Y}".lstrip("0")
    except ValueError:
        return day


@cache
def style_sheet() -> str:
    """The viewer's colours and basics, then the report's own."""
    return styles() + (_HERE / "report.css").read_text(encoding="utf-8")


def render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.html").render(values)


def printable_scoresheets(tournament: Tournament, round_: int) -> bytes:
    """A slip for each table of a round, to print."""
    return render("scoresheets", event=tournament, round=round_, tables=played_tables(tournament, round_)).encode()


class Pages:
    """Renders the parts of one report.

    names: What to call each player.
    private: It is for the organiser, who also sees the audit, files' names and the reasons for corrections.
    """

    def __init__(self, report: EventReport, links: Links, names: Mapping[str, str], *, private: bool) -> None:
        self.report, self.links, self.names, self.private = report, links, names, private

    @cached_property
    def sections(self) -> dict[str, str]:
        """The title of each section that has something to show."""
        report = self.report
        titles = {
            "standings": "Standings",
            "pairings": report.tournament.pairings and "Pairings",
            "bracket": report.brackets and "Top cut",
            "decks": report.decks and "Decks",
            "statistics": report.seating.games and "Statistics",
            "audit": self.private and "Audit",
            "handed-in": self.private and "Logs and lists",
            "penalties": self.private and "Penalties",
            "files": self.private and "Files and settings",
            "history": self.private and "History",
        }
        return {name: title for name, title in titles.items() if isinstance(title, str)}

    @cached_property
    def _colours(self) -> dict[str, int]:
        known = [share.deck for share in self.report.shares if share.deck not in CATCH_ALLS]
        return {deck: number for number, deck in enumerate(known[:_DECK_COLOURS], 1)}

    @cached_property
    def _shared(self) -> dict[str, object]:
        report = self.report
        values = {"report": report, "event": report.tournament, "links": self.links, "names": self.names}
        values |= {"private": self.private, "colours": self._colours, "rounds": self._rounds()}
        return {**values, "ui": _templates().get_template("parts.html").make_module(values)}

    def _rounds(self) -> dict[int, str]:
        """Each round's title, which is that of its stage if it is nothing but a round of the cut."""
        event = self.report.tournament
        swiss = {pairing.round for pairing in event.pairings.values() if not pairing.cut}
        stages = {stage.matches[0].round: stage.title for cut in self.report.brackets[::-1] for stage in cut.stages}
        numbers = sorted({number for number, _ in event.pairings})
        return {
            number: f"Round {number}" if number in swiss or number not in stages else stages[number]
            for number in numbers
        }

    def _render(self, template: str, **values: object) -> str:
        return render(template, **self._shared, **values)

    def _standings_as_of(self, round_: int | None) -> Standings:
        latest = self.report.standings
        return latest if round_ in (None, latest.round) else Standings(self.report.tournament, round_)

    def header(self, section: str, problems: int = 0) -> str:
        games = sum(map(len, self.report.seating.games.values()))
        return self._render("header", sections=self.sections, current=section, games=games, problems=problems)

    def standings(self, round_: int | None = None) -> str:
        standings = self._standings_as_of(round_)
        agreement = standings.agreement() if self.private else None
        theirs = {row.player_id: place for row, place in agreement.different} if agreement else {}
        latest = self.private and standings.round == self.report.tournament.rounds
        advances = wrong_advances(self.report.tournament) if latest else []
        return self._render("standings", standings=standings, agreement=agreement, theirs=theirs, advances=advances)

    def player(self, player: str, round_: int | None = None) -> str:
        standings = self._standings_as_of(round_)
        return self._render("player", why=why(standings, player), standings=standings)

    def pairings(self, round_: int | None = None) -> str:
        event = self.report.tournament
        return self._render("pairings", round=round_ or event.rounds, tables=event.tables(round_ or event.rounds))

    def table(self, pairing: Pairing, problems: list[Problem]) -> str:
        here = [problem for problem in problems if problem.pairing and problem.pairing.key == pairing.key]
        return self._render("table", pairing=pairing, games=self.report.games(pairing), problems=here, titles=TITLES)

    def bracket(self) -> str:
        return self._render("bracket")

    def decks(self) -> str:
        matrix = [share.deck for share in self.report.shares if share.deck not in CATCH_ALLS][:_MATRIX_DECKS_MAX]
        return self._render("decks", matrix=matrix, top=top_players(self.report.standings)[1])

    def statistics(self) -> str:
        return self._render("statistics", figures=charts.figures(self.report), charts=charts.charts(self.report))

    def audit(self, problems: list[Problem]) -> str:
        return self.audit_heading(problems) + self.problems(problems)

    def audit_heading(self, problems: list[Problem]) -> str:
        return self._render("audit", problems=problems)

    def problems(self, problems: list[Problem], *, beside_form: bool = False) -> str:
        return self._render("problems", problems=problems, titles=TITLES, beside_form=beside_form)

    def handed_in(self, logs: list[HandedInLog], lists: list[HandedInList], *, one: bool = False) -> str:
        """`one`: It is a single log or decklist, above the form that moves it."""
        return self._render("handed_in", logs=logs, lists=lists, one=one)
