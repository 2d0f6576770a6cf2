"""One set of filters, which lives in the link and follows the user from page to page."""

from contextlib import suppress
from datetime import date
from typing import Any

import msgspec
import streamlit as st
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics

_SOURCES = {"own": "My matches", "sample": "Samples", "simulated": "Simulated", "all": "All together"}
_DAYS: dict[str, Any] = {"min_value": date(1990, 1, 1), "max_value": date(2999, 12, 31), "format": "YYYY-MM-DD"}


def current_filters() -> Filters:
    """The filters in the link, or else those that the user had on the last page. It puts them in the link."""
    linked = {name: st.query_params[name] for name in Filters.__struct_fields__ if name in st.query_params}
    filters: Filters = st.session_state.get("filters", Filters())
    if linked:
        values = {}
        for name, text in linked.items():
            with suppress(msgspec.ValidationError):  # a mistyped part of a link filters nothing
                values[name] = getattr(msgspec.convert({name: text}, Filters, strict=False), name)
        filters = Filters(**values)
    _keep(filters)
    return filters


def _keep(filters: Filters) -> None:
    st.session_state["filters"] = filters
    others = {name: text for name, text in st.query_params.items() if name not in Filters.__struct_fields__}
    link = others | {name: "true" if value is True else value for name, value in msgspec.to_builtins(filters).items()}
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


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
        names = {"": "Me", EVERYONE: "Everyone"}
        st.selectbox(
            "Player",
            players,
            format_func=lambda name: names.get(name, name),
            width=170,
            **_bound("player", settled.player),
        )
        _choose("Deck", "deck", filters, choices["deck"], width=220)
        _choose("Opponent's deck", "opponent_deck", filters, choices["opponent_deck"], width=220)
        _more_filters(filters, choices)
        if filters != Filters():
            st.button("Clear", icon=":material/close:", type="tertiary", on_click=_keep, args=(Filters(),))
    return filters


def _more_filters(filters: Filters, choices: dict[str, list[str]]) -> None:
    in_use = sum(
        map(bool, (filters.ruleset, filters.tag, filters.tournament, filters.since, filters.until, filters.played_out))
    )
    with st.popover(
        f"More filters ({in_use})" if in_use else "More filters", icon=":material/tune:", key="more-filters"
    ):
        for name in ("ruleset", "tag", "tournament"):
            _choose(name.capitalize(), name, filters, choices[name])
        for label, name in (("From", "since"), ("Until", "until")):
            day = getattr(filters, name)
            shown = day and min(max(day, _DAYS["min_value"]), _DAYS["max_value"])
            st.date_input(label, None, **_DAYS, **_bound(name, shown))
        st.toggle("Leave out conceded and unfinished matches", **_bound("played_out", filters.played_out))
