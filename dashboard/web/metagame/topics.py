"""The Metagame page's topics on the whole field, and what all its topics share."""

from dataclasses import dataclass

import polars as pl
import streamlit as st
from msgspec.structs import replace

from dashboard.stats import Filters, Statistics
from dashboard.stats.metagame import MetaFilters, Metagame, wording
from dashboard.stats.metagame.reading import REPORTS
from dashboard.web.kit import link_to, plain, say_read_only
from dashboard.web.metagame import plots
from dashboard.web.metagame.view import LINKED, View
from dashboard.web.stats.catching_up import catch_up
from dashboard.web.stats.charts import Mark
from dashboard.web.stats.merging import deck_merging
from dashboard.web.stats.panel import Picked, downloads, show_report, show_table
from dashboard.web.stats.plots import Draw, cells, rates
from replay import Library

_NO_FACTS = "These events lack the facts for this."
_GRID_DECKS = 12


@dataclass
class Context:
    """What a topic is drawn from. `events` is the settled filters that choose the events."""

    library: Library
    metagame: Metagame
    view: View
    events: MetaFilters

    def panel(
        self, name: str, frame: pl.DataFrame, draw: Draw, title: str = "", about: str = "", picked: Picked | None = None
    ) -> None:
        show_report(REPORTS[name], frame, draw, self.view, picked, title, nothing=_NO_FACTS, about=about)


def open_archetype(mark: Mark) -> None:
    """Go to the deck or the matchup that was clicked. A cell that adds up several decks leads to what it can."""
    deck, against = (mark.where.get(column) for column in ("deck", "opponent_deck"))
    if isinstance(deck, str):
        LINKED.change(topic="Archetype", archetype=deck, against=against if isinstance(against, str) else "")
        st.rerun()


def decks(page: Context) -> None:
    frame = page.metagame.report("decks", page.events)
    could = frame["could_make_cut"].sum()
    overall = float(frame["made_cut"].sum()) / float(could) if could else None
    views = (
        (
            "Share of the field",
            "Of the entries whose deck is known.",
            plots.small_rates("share", lambda row: f"{row['share']:.1%} · {row['players']:,}"),
        ),
        ("Win rate", "Against other decks, without ties or byes.", rates(most=plots.DECKS_MAX)),
        (
            "Conversion to the cut",
            "At events with a cut. The dashed line is the whole field's.",
            plots.small_rates("conversion", line=overall),
        ),
    )
    for column, (title, about, draw) in zip(st.columns(len(views)), views, strict=True):
        with column:
            page.panel("decks", frame, draw, title, about, open_archetype)
    if page.library.read_only:
        say_read_only("decks cannot be renamed or merged")
    else:
        deck_merging(page.library, frame["deck"].to_list())


def matchups(page: Context) -> None:
    draw = cells(("", "Opponent's deck"), "other decks", most=_GRID_DECKS, intervals=True)
    about = "Each row's win rate, with its 95% interval. Ties count for neither side, and mirrors are left out."
    page.panel("matchups", page.metagame.report("matchups", page.events), draw, about=about, picked=open_archetype)


def trends(page: Context) -> None:
    frame = page.metagame.report("trend", page.events)
    for column, name in zip(st.columns(2), ("share", "win_rate"), strict=True):
        with column:
            unit = name.replace("_", " ").capitalize()
            page.panel("trend", frame, plots.weekly(name, unit), f"{unit} by week", picked=open_archetype)


def practice(page: Context) -> None:
    view, metagame = page.view, page.metagame
    with st.container(horizontal=True, vertical_alignment="bottom"):
        players = metagame.players(page.events)
        LINKED.select(
            "Whose record",
            "player",
            view,
            list(players),
            format_func=lambda player: players.get(player, player),
            placeholder="My own matches",
        )
        LINKED.select("Playing", "deck", view, metagame.decks(page.events), placeholder="Any deck")
        if not view.player:
            catch_up(page.library, "Until then your record leaves some out.")
            own = Statistics(page.library, update=False).choices(Filters(source=page.events.source))["deck"]
            LINKED.select("In my matches it is called", "my_deck", view, own, placeholder="The same")
    frame = metagame.report("practice", replace(page.events, player=view.player, deck=view.deck, my_deck=view.my_deck))
    if not frame["own_matches"].sum():
        st.info("No match of this player's counts here, so there is only the field's record.")
        link_to("import", "Import your battle logs", "upload")
        page.panel(
            "practice",
            frame,
            rates("field_win_rate"),
            "The field's win rate against each deck",
            "The decks that are played most come first.",
        )
        return
    with st.container(border=True, key="panel-advice"):
        st.subheader("Practise against", anchor=False)
        sentences = wording.advice(frame)
        st.markdown(
            "\n".join(f"- {plain(sentence)}" for sentence in sentences)
            or "No deck stands out: the record is about as good as the field's against each common one."
        )
        if not view.player:
            st.caption("Your record may run high, as people save the logs of more wins than losses.")
    draw = plots.compared(
        "own_win_rate",
        "field_win_rate",
        "A diamond is the field's win rate.",
        lambda row: f"{row['opponent_deck']}\n{row['share']:.1%} of the field",
    )
    about = "First come the decks against which most wins are to be gained, given how often each is met."
    page.panel("practice", frame, draw, "The record beside the field's", about)


def events(page: Context) -> None:
    frame = page.metagame.report("events", page.events)
    show_table(REPORTS["events"], frame.drop("event"))
    downloads(frame, "events")
    link_to("tournaments", "Each event's standings and pairings are on the Tournaments page", "trophy")
