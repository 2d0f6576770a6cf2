"""What the user has chosen on the Metagame page, and the controls that choose the events."""

from typing import Annotated, Literal

import msgspec
import streamlit as st
from msgspec import Meta

from dashboard.stats.metagame import MetaFilters, Metagame
from dashboard.web.stats.linked import Linked, filters_popover

Topic = Literal["Decks", "Matchups", "Trends", "Archetype", "Practice", "Events"]

_PLAYERS_MAX = 1_000_000
_SOURCES = {"own": "My events", "sample": "Samples"}
_IN_POPOVER = ("since", "until", "min_players", "max_players", "usual_rules", "event")
_EVENT_FILTERS = ("format", "organiser", *_IN_POPOVER)

Size = Annotated[int, Meta(ge=0, le=_PLAYERS_MAX)]


class View(MetaFilters, frozen=True, omit_defaults=True, kw_only=True):
    """archetype: The deck of the topic Archetype. `deck` is that of Practice.
    compare: The saved deck to compare with the typical list.
    """

    min_players: Size = 0
    max_players: Size = 0
    topic: Topic = "Decks"
    archetype: str = ""
    compare: str = ""

    @property
    def events(self) -> MetaFilters:
        """The filters that choose events, and no others."""
        return MetaFilters(**{name: getattr(self, name) for name in ("source", *_EVENT_FILTERS)})


LINKED = Linked(
    View,
    "metagame",
    resets={"source": ("format", "organiser", "event", "archetype", "against", "deck", "player"), "deck": ("my_deck",)},
)


def event_filters(metagame: Metagame) -> View:
    """Show the filters, and return all that is chosen."""
    view = LINKED.current()
    events, chosen = metagame.settle(view.events), msgspec.to_builtins(view)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if metagame.sources() != [events.source]:
            source = LINKED.bound("source", events.source)
            st.selectbox("Source", list(_SOURCES), format_func=_SOURCES.__getitem__, width=150, **source)
        LINKED.select("Format", "format", view, metagame.choices(events, "format"), width=140)
        LINKED.select("Organiser", "organiser", view, metagame.choices(events, "organiser"), width=210)
        with filters_popover("More filters", sum(name in chosen for name in _IN_POPOVER)):
            LINKED.days(view)
            for label, name in (("Fewest players", "min_players"), ("Most players", "max_players")):
                size = LINKED.bound(name, getattr(view, name) or None)
                st.number_input(label, 0, _PLAYERS_MAX, None, step=8, placeholder="Any", **size)
            listed = metagame.report("events", MetaFilters(source=events.source)).select("event", "name", "date")
            titles = {event: f"{name} {day or ''}".strip() for event, name, day in listed.iter_rows()}
            LINKED.select("Event", "event", view, list(titles), format_func=lambda event: titles.get(event, event))
            st.toggle(
                "Leave out events with bans or rules of their own", **LINKED.bound("usual_rules", view.usual_rules)
            )
        if any(name in chosen for name in _EVENT_FILTERS):
            cleared = dict.fromkeys(_EVENT_FILTERS)
            st.button("Clear", icon=":material/close:", type="tertiary", on_click=LINKED.change, kwargs=cleared)
    return view
