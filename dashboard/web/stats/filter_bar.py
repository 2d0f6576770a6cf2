"""One set of filters, which lives in the link and follows the user from page to page."""

from collections.abc import Collection

import msgspec
import streamlit as st
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics
from dashboard.web.kit import plain
from dashboard.web.stats.linked import Linked, filters_popover

_SOURCES = {"own": "My matches", "sample": "Samples", "simulated": "Simulated", "all": "All together"}
_PLAYERS = {"": "Me", EVERYONE: "Everyone"}
# Another source has other players and decks.
_LINKED = Linked(Filters, "filter", resets={"source": ("player", "deck", "opponent_deck")})


def filter_bar(statistics: Statistics) -> Filters:
    """Show the filters, and return them."""
    filters = _LINKED.current()
    settled, choices, sources = statistics.settle(filters), statistics.choices(filters), statistics.sources()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(sources) > 1 or settled.source not in sources:
            offered = [source for source in _SOURCES if source in (*sources, "all", settled.source)]
            st.selectbox(
                "Source",
                offered,
                format_func=_SOURCES.__getitem__,
                width=170,
                **_LINKED.bound("source", settled.source),
            )
        mine = [] if statistics.settle(replace(filters, player="")).player else [""]
        players = list(dict.fromkeys([*mine, EVERYONE, *choices["player"], settled.player]))
        st.selectbox(
            "Player",
            players,
            format_func=lambda name: _PLAYERS.get(name, name),
            width=170,
            **_LINKED.bound("player", settled.player),
        )
        _deck_filters(filters, choices)
        in_use = len(msgspec.to_builtins(replace(filters, source=None, player="", deck="", opponent_deck="")))
        with filters_popover("More filters", in_use):
            _other_filters(filters, choices)
        _offer_to_clear(filters)
    return filters


def filter_menu(choices: dict[str, list[str]], sources: Collection[str]) -> Filters:
    """The same filters behind one button, for a list of matches, in which one that is not set leaves nothing out."""
    filters = _LINKED.current()
    with filters_popover("Filters", len(msgspec.to_builtins(filters))):
        offered = [source for source in _SOURCES if source in sources]
        _LINKED.select("Source", "source", filters, offered, format_func=_SOURCES.__getitem__)
        players = [EVERYONE, *choices["player"]]
        _LINKED.select("Player", "player", filters, players, format_func=lambda name: _PLAYERS.get(name, name))
        _deck_filters(filters, choices)
        _other_filters(filters, choices)
    return filters


def filters_in_use(filters: Filters) -> None:
    """Say what the menu's filters are, since they may have been set on another page."""
    words = {"source": _SOURCES.get(filters.source or ""), "player": _PLAYERS.get(filters.player), "played_out": "yes"}
    if chosen := msgspec.to_builtins(filters):
        with st.container(horizontal=True, vertical_alignment="center"):
            parts = (f"{_label(name)}: **{plain(words.get(name) or value)}**" for name, value in chosen.items())
            st.markdown(" · ".join(parts), width="content")
            _offer_to_clear(filters)


def _label(name: str) -> str:
    return "Opponent's deck" if name == "opponent_deck" else name.replace("_", " ").capitalize()


def _deck_filters(filters: Filters, choices: dict[str, list[str]]) -> None:
    for name in ("deck", "opponent_deck"):
        _LINKED.select(_label(name), name, filters, choices[name])


def _other_filters(filters: Filters, choices: dict[str, list[str]]) -> None:
    for name in ("ruleset", "tag", "tournament"):
        _LINKED.select(_label(name), name, filters, choices[name])
    _LINKED.days(filters)
    st.toggle("Leave out conceded and unfinished matches", **_LINKED.bound("played_out", filters.played_out))


def _offer_to_clear(filters: Filters) -> None:
    if filters != Filters():
        st.button("Clear", icon=":material/close:", type="tertiary", on_click=_LINKED.keep, args=(Filters(),))
