"""The shapes of chart that the statistics page draws. Each takes `Mark`s, and a click selects one by its `pick`.

Each channel is given as its class. Altair's shorthands, such as `alt.value` or a bare string, search its whole schema.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import altair as alt

from dashboard.web.theme import CHART_COLOURS, MINE, THEIRS

PICKED = "picked"
_INK = "currentColor"  # follows the page's theme
_ROW_PIXELS = 27
_LINE_PIXELS = 14
_CHARACTER_PIXELS = 7
_SLANT_PIXELS = 90  # how far the last slanted label reaches past its column
_LABEL_SHARE = 0.4  # of the window's width, at most
_LABELS: dict[str, Any] = {
    "labelFontSize": 12.5,
    "labelColor": _INK,
    "ticks": False,
    "domain": False,
    "labelOverlap": False,
}
_PERCENT: dict[str, Any] = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1]}


@dataclass
class Mark:
    """One bar, point or cell.

    label: It may have two lines. A narrow screen cuts each short by itself.
    where: Picks out its cases, for `Statistics.behind`.
    series: Its colour's name in the legend, or its column in a grid.
    text: Printed beside it. `detail` shows on hover.
    expected: What chance would give.
    unit: Goes before a label that is a bare number, wherever the axis is not there to explain it.
    """

    label: str
    value: float
    where: dict[str, object] = field(default_factory=dict)
    series: str = ""
    text: str = ""
    detail: str = ""
    low: float | None = None
    high: float | None = None
    expected: float | None = None
    thin: bool = False
    unit: str = ""

    @property
    def name(self) -> str:
        return " · ".join(filter(None, [self.unit + self.label.replace("\n", " "), self.series]))


def specification(chart: alt.LayerChart) -> dict[str, Any]:
    """The chart as Vega-Lite. Checking it against the schema would take most of a page's time, so the tests do that."""
    specified = chart.to_dict(validate=False)
    del specified["config"]  # Altair's default size. The page sets its own.
    return specified


def _base(marks: Sequence[Mark]) -> alt.Chart:
    rows = [{**vars(mark), "where": None, "name": mark.name, "pick": pick} for pick, mark in enumerate(marks)]
    tooltip = [alt.Tooltip("name:N", title="What"), alt.Tooltip("detail:N", title="Figure")]
    return _chart(rows).encode(tooltip=tooltip)


def _chart(rows: list[dict[str, Any]]) -> alt.Chart:
    # Altair looks into pandas if it is loaded, and fails while another run's thread is loading it. This waits for that.
    import_module("pandas")
    return alt.Chart({"values": rows})


def _clickable(chart: alt.Chart) -> alt.Chart:
    return chart.add_params(alt.selection_point(PICKED, fields=["pick"], toggle=False))


def _opacity(solid: float = 0.95, thin: float = 0.33) -> alt.OpacityValue:
    return alt.OpacityValue(solid, condition={"test": "datum.thin", "value": thin})


def _in_order(values: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(values))


def _rows(marks: Sequence[Mark], label_pixels: int = 210) -> alt.Y:
    labels = _in_order([mark.label for mark in marks])
    return alt.Y(
        "label:N",
        title=None,
        scale=alt.Scale(domain=labels, paddingInner=0.25),
        axis=_row_axis(label_pixels),
    )


def _row_axis(label_pixels: int) -> alt.Axis:
    return alt.Axis(
        **_LABELS,
        labelLimit=alt.expr(f"min({label_pixels}, {_LABEL_SHARE} * windowSize()[0])"),
        labelExpr="split(datum.label, '\\n')",
        labelLineHeight=_LINE_PIXELS,
        labelOffset=alt.expr(f"{-_LINE_PIXELS / 2} * (length(split(datum.label, '\\n')) - 1)"),
    )


def _rows_pixels(marks: Sequence[Mark]) -> int:
    """The height of a row for each label."""
    labels = {mark.label for mark in marks}
    return len(labels) * (_ROW_PIXELS + _LINE_PIXELS * max(label.count("\n") for label in labels))


def _colour(series: Sequence[str]) -> Any:
    legend = alt.Legend(
        orient="top",
        title=None,
        symbolType="square",
        symbolOpacity=1,
        labelColor=_INK,
        labelLimit=alt.expr("min(160, 0.26 * windowSize()[0])"),
        columns=alt.expr("windowSize()[0] < 1200 ? 2 : 3"),
    )
    return (
        alt.Color("series:N", scale=alt.Scale(domain=series, range=CHART_COLOURS), legend=legend)
        if series
        else alt.ColorValue(MINE)
    )


def _percent_axis(top: float, bottom: float = 0) -> alt.Axis:
    """A tick outside the range would be drawn at its edge, and mislabel it."""
    if (bottom, top) == (0, 1):
        return alt.Axis(**_PERCENT)
    ticks = [at / 20 for at in range(round(20 * bottom), int(20.01 * top) + 1)]
    return alt.Axis(format=".0%", values=ticks, labelOverlap="parity")


def _finished(*layers: Any, height: int) -> alt.LayerChart:
    return alt.LayerChart(layer=list(layers), height=height, background="transparent")


def rate_bars(
    marks: Sequence[Mark], series: Sequence[str] = (), line: float | None = None, top: float = 1
) -> alt.LayerChart:
    """A bar for each rate, with its interval as a line and its count at the right.

    line: A rate to compare with.
    top: The rate at which the axis ends.
    """
    base = _base(marks).encode(y=_rows(marks))
    if series:
        base = base.encode(yOffset=alt.YOffset("series:N", scale=alt.Scale(domain=series, paddingInner=0.1)))
    x = alt.X("value:Q", title=None, scale=alt.Scale(domain=[0, top], clamp=True, nice=False), axis=_percent_axis(top))
    track = base.mark_bar(color=_INK, opacity=0.05, cornerRadius=3, cursor="pointer").encode(
        x=alt.XDatum(0), x2=alt.X2Datum(top)
    )
    bars = base.mark_bar(cornerRadius=3, cursor="pointer").encode(x=x, color=_colour(series), opacity=_opacity())
    interval = base.mark_bar(color=_INK, opacity=0.6, height=1.5).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q"))
    counts = base.mark_text(align="left", dx=8, color=_INK, fontSize=12).encode(
        x=alt.XDatum(top), text=alt.Text("text:N"), opacity=_opacity(1, thin=0.6)
    )
    layers = [track, _clickable(bars), interval, counts]
    if any(mark.expected is not None for mark in marks):
        layers.append(
            base.mark_point(shape="diamond", filled=True, size=90, color=THEIRS, opacity=1).encode(
                x=alt.X("expected:Q")
            )
        )
    elif line is not None:
        rule = _chart([{"value": line}]).mark_rule(color=_INK, opacity=0.45, strokeDash=[3, 3])
        layers.append(rule.encode(x=alt.X("value:Q")))
    return _finished(*layers, height=int(1.6 * _rows_pixels(marks)) + 85 if series else _rows_pixels(marks) + 50)


def opposed_bars(marks: Sequence[Mark], series: Sequence[str], label_pixels: int = 250) -> alt.LayerChart:
    """Counts for and against each label: the first series to the right, and the second to the left."""
    base = _signed(marks, series).encode(y=_rows(marks, label_pixels))
    room = 5 + _CHARACTER_PIXELS * max(len(mark.text) for mark in marks)
    x = alt.X("signed:Q", axis=None, scale=alt.Scale(nice=False, padding=room))
    bars = base.mark_bar(cornerRadius=3, cursor="pointer").encode(x=x, color=_colour(series))
    numbers = base.mark_text(
        align=alt.expr("datum.signed < 0 ? 'right' : 'left'"),
        dx=alt.expr("datum.signed < 0 ? -5 : 5"),
        color=_INK,
        fontSize=12,
    ).encode(x=x, text=alt.Text("text:N"))
    return _finished(_clickable(bars), numbers, height=_rows_pixels(marks) + 68)


def columns(marks: Sequence[Mark], labels: Sequence[str], title: str, series: Sequence[str] = ()) -> alt.LayerChart:
    """Counts along an axis: the first series upwards, and the second downwards."""
    x = alt.X(
        "label:O", title=title, scale=alt.Scale(domain=labels), axis=alt.Axis(labelAngle=0, labelOverlap="parity")
    )
    base = _signed(marks, series).encode(x=x)
    y = alt.Y("signed:Q", axis=None, scale=alt.Scale(domain=_reach(marks, series), nice=False))
    bars = base.mark_bar(cornerRadius=3, cursor="pointer").encode(y=y, color=_colour(series))
    numbers = base.mark_text(dy=alt.expr("datum.signed < 0 ? 9 : -7"), color=_INK, fontSize=11).encode(
        y=y, text=alt.Text("text:N")
    )
    return _finished(_clickable(bars), numbers, height=290)


def _signed(marks: Sequence[Mark], series: Sequence[str]) -> alt.Chart:
    against = alt.datum.series == (series[1] if series else None)
    return _base(marks).transform_calculate(signed=alt.expr.if_(against, -alt.datum.value, alt.datum.value))


def _reach(marks: Sequence[Mark], series: Sequence[str]) -> list[float]:
    """The axis' ends, with room for the numbers."""
    values = [0, *(-mark.value if series and mark.series == series[1] else mark.value for mark in marks)]
    room = 0.1 * (max(values) - min(values))
    return [min(values) - (room if series else 0), max(values) + room]


def lines(
    marks: Sequence[Mark], title: str, top: float, unit: str, series: Sequence[str] = (), bottom: float = 0
) -> alt.LayerChart:
    """A line for each series, in a band that is its interval. A thin point is hollow. A `top` up to 1 is a rate."""
    labels = alt.Scale(domain=_in_order([mark.label for mark in marks]), padding=0.3)
    x = alt.X("label:O", title=title, scale=labels, axis=alt.Axis(labelAngle=0, labelOverlap="greedy"))
    base = _base(marks).encode(x=x, color=_colour(series))
    axis = _percent_axis(top, bottom) if top <= 1 else alt.Axis(tickMinStep=1, format="d")
    y = alt.Y("value:Q", title=unit, scale=alt.Scale(domain=[bottom, top], clamp=True, zero=False), axis=axis)
    band = base.mark_area(opacity=0.13).encode(y=alt.Y("low:Q"), y2=alt.Y2("high:Q"), tooltip=alt.TooltipValue(None))
    points = base.mark_point(filled=True, size=80, cursor="pointer").encode(y=y, opacity=_opacity(1))
    return _finished(band, base.mark_line(strokeWidth=2).encode(y=y), _clickable(points), height=370)


def grid_pixels_min(marks: Sequence[Mark], across: Sequence[str]) -> int:
    """The least width at which a grid's cells hold their text, beside its labels and under its slanted ones."""
    beside = min(_CHARACTER_PIXELS * max(len(mark.label) for mark in marks), 170) + 35
    cell = max(_CHARACTER_PIXELS * max(len(line) for mark in marks for line in mark.text.split()), 40)
    return beside + len(across) * cell + (_SLANT_PIXELS if _is_slanted(across) else 0)


def _is_slanted(across: Sequence[str]) -> bool:
    return max(map(len, across)) > 4


def grid(marks: Sequence[Mark], across: Sequence[str], titles: tuple[str, str]) -> alt.LayerChart:
    """Win rates in cells: blue above 50% and orange below. A thin cell is pale, with a dashed edge."""
    slant = -30 if _is_slanted(across) else 0
    axis = alt.Axis(**_LABELS, labelLimit=130, orient="top", labelAngle=slant, labelAlign="left" if slant else "center")
    labels = _in_order([mark.label for mark in marks])
    x = alt.X("series:N", title=titles[1], scale=alt.Scale(domain=across, paddingInner=0.06), axis=axis)
    y = alt.Y("label:N", title=titles[0], scale=alt.Scale(domain=labels, paddingInner=0.08), axis=_row_axis(210))
    base = _base(marks).encode(x=x, y=y)
    cells = base.mark_rect(
        cornerRadius=4,
        cursor="pointer",
        fill=alt.expr(f"datum.value == 0.5 ? '#7c8698' : datum.value > 0.5 ? '{MINE}' : '{THEIRS}'"),
        fillOpacity=alt.expr("(0.18 + 1.1 * abs(datum.value - 0.5)) * (datum.thin ? 0.3 : 1)"),
        stroke=_INK,
        strokeDash=[3, 3],
        strokeOpacity=alt.expr("datum.thin ? 0.3 : 0"),
    )
    text = base.mark_text(color=_INK, fontSize=12, lineBreak="\n", dy=-6, cursor="pointer").encode(
        text=alt.Text("text:N"), opacity=_opacity(1, thin=0.7)
    )
    blanks = _chart([{"label": label, "series": column} for label in labels for column in across])
    backdrop = blanks.mark_rect(color=_INK, opacity=0.025, cornerRadius=4, tooltip=False).encode(x=x, y=y)
    return _finished(backdrop, _clickable(cells), text, height=len(labels) * 46 + (125 if slant else 80))
