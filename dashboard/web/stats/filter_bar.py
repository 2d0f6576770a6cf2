"""One set of filters, which lives in the link and follows the user from page to page."""

from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from datetime import date
from typing import Any

import msgspec
import streamlit as st
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics
from dashboard.web.kit import plain
from dashboard.web.stats.link import set_in_link, went_back

_SOURCES = {"own": "My matches", "sample": "Samples", "simulated": "Simulated", "all": "All together"}
_PLAYERS = {"": "Me", EVERYONE: "Everyone"}
_DAYS: dict[str, Any] = {"min_value": date(1990, 1, 1), "max_value": date(2999, 12, 31), "format": "YYYY-MM-DD"}


def current_filters() -> Filters:
    """The filters in the link, or else those that the user had on the last page. It puts them in the link."""
    linked = {name: st.query_params[name] for name in Filters.__struct_fields__ if name in st.query_params}
    filters: Filters = st.session_state.get("filters", Filters())
    if linked or went_back():
        values = {}
        for name, text in linked.items():
            with suppress(msgspec.ValidationError):  # a mistyped part of a link filters nothing
                values[name] = getattr(msgspec.convert({name: text}, Filters, strict=False), name)
        filters = Filters(**values)
    _keep(filters)
    return filters


def _keep(filters: Filters) -> None:
    st.session_state["filters"] = filters
    chosen = {name: "true" if value is True else value for name, value in msgspec.to_builtins(filters).items()}
    set_in_link(dict.fromkeys(Filters.__struct_fields__, "") | chosen)


def _change(name: str) -> None:
    filters, value = st.session_state["filters"], st.session_state[f"filter-{name}"]
    if name == "source":  # another source has other players and decks
        filters = replace(filters, player="", deck="", opponent_deck="")
    _keep(replace(filters, **{name: value or getattr(Filters(), name)}))


def _bound(name: str, value: object) -> dict[str, Any]:
    """The arguments that tie a widget to one of the filters."""
    st.session_state[f"filter-{name}"] = value
    return {"key": f"filter-{name}", "on_change": _change, "args": (name,)}


def _choose(label: str, name: str, filters: Filters, options: list[str], **more: Any) -> None:
    value = getattr(filters, name)
    listed = options if not value or value in options else [value, *options]
    st.selectbox(label, listed, index=None, placeholder="Any", **_bound(name, value or None), **more)


def filter_bar(statistics: Statistics) -> Filters:
    """Show the filters, and return them."""
    filters = current_filters()
    settled, choices, sources = statistics.settle(filters), statistics.choices(filters), statistics.sources()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(sources) > 1 or settled.source not in sources:
            offered = [source for source in _SOURCES if source in (*sources, "all", settled.source)]
            st.selectbox(
                "Source", offered, format_func=_SOURCES.__getitem__, width=170, **_bound("source", settled.source)
            )
        mine = [] if statistics.settle(replace(filters, player="")).player else [""]
        players = list(dict.fromkeys([*mine, EVERYONE, *choices["player"], settled.player]))
        st.selectbox(
            "Player",
            players,
            format_func=lambda name: _PLAYERS.get(name, name),
            width=170,
            **_bound("player", settled.player),
        )
        _deck_filters(filters, choices)
        in_use = len(msgspec.to_builtins(replace(filters, source=None, player="", deck="", opponent_deck="")))
        with _popover("More filters", in_use):
            _other_filters(filters, choices)
        _offer_to_clear(filters)
    return filters


def filter_menu(choices: dict[str, list[str]], sources: Collection[str]) -> Filters:
    """The same filters behind one button, for a list of matches, in which one that is not set leaves nothing out."""
    filters = current_filters()
    with _popover("Filters", len(msgspec.to_builtins(filters))):
        offered = [source for source in _SOURCES if source in sources]
        _choose("Source", "source", filters, offered, format_func=_SOURCES.__getitem__)
        players = [EVERYONE, *choices["player"]]
        _choose("Player", "player", filters, players, format_func=lambda name: _PLAYERS.get(name, name))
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


def _popover(label: str, in_use: int) -> AbstractContextManager[object]:
    return st.popover(f"{label} ({in_use})" if in_use else label, icon=":material/tune:", key="more-filters")


def _deck_filters(filters: Filters, choices: dict[str, list[str]]) -> None:
    for name in ("deck", "opponent_deck"):
        _choose(_label(name), name, filters, choices[name])


def _other_filters(filters: Filters, choices: dict[str, list[str]]) -> None:
    for name in ("ruleset", "tag", "tournament"):
        _choose(_label(name), name, filters, choices[name])
    for name in ("since", "until"):
        day = getattr(filters, name)
        shown = day and min(max(day, _DAYS["min_value"]), _DAYS["max_value"])
        st.date_input(_label(name), None, **_DAYS, **_bound(name, shown))
    st.toggle("Leave out conceded and unfinished matches", **_bound("played_out", filters.played_out))


def _offer_to_clear(filters: Filters) -> None:
    if filters != Filters():
        st.button("Clear", icon=":material/close:", type="tertiary", on_click=_keep, args=(Filters(),))
