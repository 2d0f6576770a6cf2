"""The Regression page's charts."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard.web.theme import CHART_COLOURS, MINE, THEIRS
from replay.regress import Estimate
from replay.regress.wording import figures

_GREY = CHART_COLOURS[-1]
_ROW = 30  # Pixels.
_NAMES = {"title": None, "ticks": False, "domain": False, "labelLimit": 380, "labelFontSize": 13, "labelPadding": 8}


def _show(rows: list[dict[str, Any]], name: str, layers: list[dict[str, Any]], **encoding: Any) -> None:
    y = {"field": name, "type": "nominal", "sort": None, "axis": _NAMES}
    spec = {"data": {"values": rows}, "encoding": {"y": y, **encoding}, "layer": layers, "height": {"step": _ROW}}
    st.vega_lite_chart(spec=spec, width="stretch")


def show_bars(counts: Sequence[tuple[str, int]], total: int) -> None:
    """How many of all the matches each rule or parameter changes."""
    rows = [{"name": name, "matches": count, "all": total} for name, count in counts]
    x = {"type": "quantitative", "axis": None, "scale": {"domain": [0, total * 1.12], "nice": False}}
    bar = {"type": "bar", "size": 16, "cornerRadius": 3}
    label = {"type": "text", "align": "left", "dx": 6, "fontSize": 13, "color": _GREY}
    layers: list[dict[str, Any]] = [
        {"mark": {**bar, "color": _GREY, "opacity": 0.14}, "encoding": {"x": {**x, "field": "all"}}},
        {"mark": {**bar, "color": MINE}, "encoding": {"x": {**x, "field": "matches"}}},
        {"mark": label, "encoding": {"x": {**x, "field": "all"}, "text": {"field": "matches", "format": ","}}},
    ]
    _show(rows, "name", layers)


def show_intervals(estimates: Sequence[Estimate], *, change_only: bool = False) -> None:
    """Changes in rates as dots, with their 95% intervals. Only a clear one has a colour.

    A rate from too few matches for an interval is a hollow dot, and its name says how many.
    """
    rows: list[dict[str, Any]] = [
        {
            **figures(each, change_only=change_only),
            "matches": each.pairs,
            "name": (each.deck or each.measure) + f" (only {each.pairs})" * (each.low is None),
            "sure": each.low is not None,
            "dot": 100 * each.change,
            "low": 100 * (each.change if each.low is None else each.low),
            "high": 100 * (each.change if each.high is None else each.high),
            "colour": _GREY if not each.clear else MINE if each.change > 0 else THEIRS,
        }
        for each in estimates
    ]
    if not rows:
        return
    reach = 1.1 * max(1, *(abs(row[end]) for row in rows for end in ("low", "high")))
    axis = {"title": "Change, in percentage points", "format": "+~f", "tickCount": 7}
    x = {"type": "quantitative", "axis": axis, "scale": {"domain": [-reach, reach]}}
    colour = {"color": {"field": "colour", "type": "nominal", "scale": None}}
    layers: list[dict[str, Any]] = [
        {"mark": {"type": "tick", "size": _ROW, "color": _GREY, "thickness": 1}, "encoding": {"x": {**x, "datum": 0}}},
        {
            "mark": {"type": "rule", "size": 3, "strokeCap": "round"},
            "encoding": {"x": {**x, "field": "low"}, "x2": {"field": "high"}, "opacity": _if_sure(0.6), **colour},
        },
        {
            "mark": {"type": "point", "size": 90, "opacity": 1, "strokeWidth": 2},
            "encoding": {
                "x": {**x, "field": "dot"},
                "fill": colour["color"],
                "stroke": colour["color"],
                "fillOpacity": _if_sure(1),
            },
        },
    ]
    told = (*figures(estimates[0], change_only=change_only), "matches")
    _show(rows, "name", layers, tooltip=[{"field": field} for field in told])


def _if_sure(opacity: float) -> dict[str, Any]:
    return {"condition": {"test": "datum.sure", "value": opacity}, "value": 0}
