"""The seasons page: a table of points over several tournaments. The address holds the season and the part on show."""

from urllib.parse import urlencode

import streamlit as st

from dashboard.tournament.season import SeasonPages, SeasonReport
from dashboard.web.kit import Page, link_to, plain, say_read_only, warn_of_damage
from dashboard.web.season.history import show_history
from dashboard.web.season.players import player_forms, player_search, show_namesakes
from dashboard.web.season.settings import file_form, rules_form, show_settings
from dashboard.web.tournament.asking import show_notes
from dashboard.web.tournament.component import DashboardLinks, show_report, switcher
from eventstore.errors import InputError
from replay import Library
from replay.season import SeasonTable, load_season, seasons
from replay.tournament import Tournament

_PATH = "seasons"
_ROWS_MAX = 100
_WITH_NOTES = ("table", "all", "events")


class _Links:
    def __init__(self, season: str) -> None:
        self._start = f"/{_PATH}?{urlencode({'season': season})}"

    def section(self, name: str) -> str:
        return f"{self._start}&view={name}"

    def player(self, key: str) -> str:
        return f"{self._start}&{urlencode({'player': key})}"

    def event(self, event: Tournament) -> str:
        return DashboardLinks(event.id).section("standings")


def show(library: Library) -> None:
    damaged: list[str] = []
    stored, query = seasons(library, damaged=damaged.append), st.query_params
    warn_of_damage(damaged, "seasons")
    with st.container(horizontal_alignment="center"), st.container(width=1180):
        if (not stored and "season" not in query) or query.get("view") == "new":
            _welcome(library, bool(stored))
            return
        try:
            season = load_season(library, query["season"]) if "season" in query else stored[0]
            report = SeasonReport(library, SeasonTable(library, season))
            with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
                player_search(report)
                switcher("Season", {each.id: each.name for each in (*stored, season)}, season.id, "New season")
            show_notes(report.table.notes if query.get("view", "table") in _WITH_NOTES else ())
            _show_season(report)
        except InputError:
            link_to(_PATH, "Back to the seasons", "arrow_back")
            raise


def _welcome(library: Library, has_seasons: bool) -> None:
    st.title("New season" if has_seasons else "Seasons")
    if library.read_only:
        say_read_only("no season can be made")
        return
    show_notes()
    left, right = st.columns([3, 2], gap="large")
    with left, st.container(border=True):
        rules_form(library, None)
    with right:
        st.markdown(
            "**A season** groups your tournaments, and gives points by place or by record. It follows every new "
            "result and correction by itself.\n\n**Its table** and each player's history can be published as a site."
        )
        link_to("tournaments", "Import or fetch tournaments", "trophy", view="new")
        with st.container(border=True):
            st.subheader("Or from a file", anchor=False)
            file_form(library, None)
        if removed := [each for each in seasons(library, hidden=True) if each.rules.removed]:
            st.caption("Removed from view. A season's settings bring it back.")
            for each in removed:
                link_to(_PATH, plain(each.name), "visibility_off", season=each.id, view="settings")


def _show_season(report: SeasonReport) -> None:
    pages, view = SeasonPages(report, _Links(report.table.season.id)), st.query_params.get("view", "")
    if "player" in st.query_params:
        person = report.table.roster.find(st.query_params["player"])
        show_report(pages.header("table"), pages.player(person))
        player_forms(report, person)
    elif forms := {"namesakes": show_namesakes, "settings": show_settings, "history": show_history}.get(view):
        show_report(pages.header(view), "")
        forms(report)
    elif view == "events":
        show_report(pages.header(view), pages.events())
    else:
        show_report(pages.header("table"), pages.table(None if view == "all" else _ROWS_MAX))


PAGE = Page(show, "Seasons", path=_PATH, icon="leaderboard", order=55, group="Organisers")
