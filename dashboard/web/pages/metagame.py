"""The Metagame page: what is played and what wins, over all the stored tournaments."""

from collections.abc import Callable
from importlib.resources import files

import streamlit as st

from dashboard.stats.inference import THIN_BELOW
from dashboard.stats.metagame import Metagame, wording
from dashboard.web.kit import Page, link_to, plain, warn_of_damage
from dashboard.web.metagame import topics
from dashboard.web.metagame.archetype import archetype
from dashboard.web.metagame.view import LINKED, Topic, event_filters
from replay import Library

_TOPICS: dict[Topic, Callable[[topics.Context], None]] = {
    "Decks": topics.decks,
    "Matchups": topics.matchups,
    "Trends": topics.trends,
    "Archetype": archetype,
    "Practice": topics.practice,
    "Events": topics.events,
}
_KEY = f"Click a deck for its lists. Lines are 95% intervals, and pale marks rest on fewer than {THIN_BELOW} cases."


def show(library: Library) -> None:
    sheets = (files(f"dashboard.web.{folder}").joinpath("style.css") for folder in ("stats", "metagame"))
    st.html(f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>")
    st.title("Metagame")
    with st.container():
        metagame = _counted(library)
    if not metagame.sources():
        st.info("The metagame comes from tournaments, and there is none yet. Events from Limitless bring their lists.")
        link_to("tournaments", "Import or fetch a tournament", "trophy")
        return
    view = event_filters(metagame)
    events = metagame.settle(view.events)
    coverage = metagame.coverage(events)
    with st.container():  # so that what follows keeps its place on the page
        if events.source == "sample" and coverage.events:
            st.info(wording.SAMPLE, icon=":material/science:")
        if coverage.events:
            st.caption(plain(wording.describe(coverage)))
    with st.container(horizontal=True, vertical_alignment="center"):
        topic = LINKED.bound("topic", view.topic)
        st.segmented_control("Topic", list(_TOPICS), required=True, label_visibility="collapsed", wrap=True, **topic)
        st.caption(_KEY)
    if coverage.events:
        _TOPICS[view.topic](topics.Context(library, metagame, view, events))
    else:
        st.info("No event fits these filters.")


def _counted(library: Library) -> Metagame:
    bar = st.empty()

    def progress(done: int, total: int) -> None:
        bar.progress(done / total, f"Counting new events: {done:,} of {total:,}")

    metagame = Metagame(library, progress=progress, count_matches=False)
    bar.empty()
    warn_of_damage(metagame.damaged, "tournaments")
    return metagame


PAGE = Page(show, "Metagame", path="metagame", icon="donut_small", order=32, group="Players")
