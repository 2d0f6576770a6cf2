"""The tournaments page: an event's report and its audit. The address holds the event and the part on show."""

import streamlit as st

from dashboard.tournament import EventReport, Pages
from dashboard.web.kit import Page, link_to, plain, say_read_only, warn_of_damage
from dashboard.web.tournament.asking import show_notes
from dashboard.web.tournament.component import PATH, DashboardLinks, show_report, switcher
from dashboard.web.tournament.fetching import fetch_form
from dashboard.web.tournament.files import show_files, template_button
from dashboard.web.tournament.history import show_history
from dashboard.web.tournament.penalties import show_penalties
from dashboard.web.tournament.rulings import correction_form
from dashboard.web.tournament.settling import show_audit, show_handed_in
from dashboard.web.tournament.uploads import import_form
from eventstore.errors import InputError
from replay import Library
from replay.tournament import Directory, audit, load_tournament, tournaments
from replay.tournament.rulings import find_table


def show(library: Library) -> None:
    damaged: list[str] = []
    events = tournaments(library, damaged=damaged.append)
    warn_of_damage(damaged, "tournaments")
    if (not events and "event" not in st.query_params) or st.query_params.get("view") == "new":
        if library.read_only:
            st.title("Tournaments")
            say_read_only("no tournament can be imported")
        else:
            _welcome(library, bool(events))
        return
    try:
        tournament = load_tournament(library, st.query_params["event"]) if "event" in st.query_params else events[0]
    except InputError:
        link_to(PATH, "Back to the tournaments", "arrow_back")
        raise
    st.set_page_config(page_title=f"{tournament.name} · prizelog")
    with st.container(horizontal_alignment="center"), st.container(width=1180):
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            titles = {each.id: f"{each.name} {each.day}".strip() for each in (*events, tournament)}
            switcher("Event", titles, tournament.id, "Import an event")
        show_notes()
        _show_event(EventReport(library, tournament))


def _welcome(library: Library, has_events: bool) -> None:
    st.title("Import a tournament" if has_events else "Tournaments")
    show_notes()
    above, (left, right) = st.container(), st.columns([3, 2], gap="large")
    with left:
        import_form(library, above=above)
        with st.container(border=True):
            st.subheader("Fetch from Limitless", anchor=False)
            fetch_form(library, above=above)
    with right, st.container(border=True):
        st.markdown(
            "**Standings** are worked out from the results, with the reason for every place.\n\n"
            "**Logs, scoresheets and decklists** are matched to their tables and checked against each other.\n\n"
            "**The report** can be published as a site with every replay. Birth dates are never stored."
        )
        template_button()
    if removed := [each for each in tournaments(library, hidden=True) if each.settings.removed]:
        with right:
            st.caption("Removed from view. An event's settings bring it back.")
            for each in removed:
                link_to(PATH, plain(each.name), "visibility_off", event=each.id, view="files")


def _show_event(report: EventReport) -> None:
    library, tournament, query = report.library, report.tournament, st.query_params
    names = {player: entry.name for player, entry in tournament.players.items()}
    pages = Pages(report, DashboardLinks(tournament.id), names, private=True)
    asked = query.get("round", "")
    round_ = min(int(asked), tournament.rounds) if asked.isdecimal() and len(asked) < 9 else None
    view = query["view"] if query.get("view") in pages.sections else "standings"
    if "table" in query:
        pairing = find_table(tournament, round_ or 0, query["table"])
        show_report(pages.header("pairings"), pages.table(pairing, audit(library, tournament, table=pairing)))
        correction_form(library, tournament, pairing)
    elif "player" in query:
        show_report(pages.header("standings"), pages.player(Directory(tournament).find(query["player"]), round_))
    elif view == "audit":
        show_audit(pages)
    elif view == "handed-in":
        show_handed_in(pages)
    elif view == "history":
        show_report(pages.header(view), "")
        show_history(library, tournament)
    elif view == "penalties":
        show_report(pages.header(view), "")
        show_penalties(library, tournament)
    elif view == "files":
        show_report(pages.header(view), "")
        show_files(library, tournament)
    else:
        body = getattr(pages, view)(round_) if view in ("standings", "pairings") else getattr(pages, view)()
        show_report(pages.header(view), body)
        if view == "decks" and any(deck.cards for deck in report.decks.values()):
            event = {"event": tournament.id, "source": "sample" if tournament.settings.sample else "own"}
            link_to("metagame", "The cards of these decks' lists", "donut_small", topic="Archetype", **event)


PAGE = Page(show, "Tournaments", path=PATH, icon="trophy", order=50, group="Organisers")
