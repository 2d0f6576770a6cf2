"""A report on the page: its chart, its table and downloads, and the matches behind whatever is clicked."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

import polars as pl
import streamlit as st

from dashboard.stats import REPORTS, Filters, Report, Statistics
from dashboard.stats.downloads import as_csv, as_parquet
from dashboard.web.kit import kindly, open_library, plain
from dashboard.web.stats.cases import CASES_MAX, cases_table
from dashboard.web.stats.charts import PICKED, Mark, specification
from dashboard.web.stats.plots import PLOTS, Draw, Plot

Picked = Callable[[Mark], None]

_NOTHING = {
    "deck-versions": "Save a deck on the Decks page, and the matches that you play with it are counted by version.",
    "mulligan-odds": "This needs a decklist. Save a deck, and use it for your matches.",
    "shuffles": "Only a simulated match shows the order of a deck.",
    **dict.fromkeys(
        ("overkill", "near-misses", "ko-deciders"),
        "None so far. It needs a Knock Out of a Pokémon whose HP is known.",
    ),
}


def downloads(frame: pl.DataFrame, name: str) -> None:
    with st.container(horizontal=True):
        for label, write, kind in (("CSV", as_csv, "text/csv"), ("Parquet", as_parquet, "application/octet-stream")):
            file = f"{name}.{label.lower()}"
            st.download_button(
                label, partial(write, frame), file, kind, key=file, icon=":material/download:", on_click="ignore"
            )


def panel(statistics: Statistics, filters: Filters, name: str, draw: Draw | None = None, title: str = "") -> None:
    """Show a report. `draw` and `title` give another view of it than its usual one."""
    nothing = _NOTHING.get(name, "None of these matches has the facts for this.")
    report, frame = REPORTS[name], statistics.report(name, filters)
    show_report(report, frame, draw or PLOTS[name], filters, partial(_behind, name, filters), title, nothing=nothing)


def show_report(
    report: Report,
    frame: pl.DataFrame,
    draw: Draw,
    scope: Hashable,
    picked: Picked | None,
    title: str = "",
    *,
    nothing: str,
    about: str = "",
) -> None:
    """Show any report's rows in a panel.

    scope: What the rows were chosen by.
    picked: Is called, under the chart, with the mark that is clicked.
    nothing: What to say if there are no rows.
    """
    plot = Plot([], None) if frame.is_empty() else draw(report, frame.to_dicts())
    key = f"{report.name}-{title}" if title else report.name
    with st.container(border=True, height="stretch", key=f"panel-{key}"):
        st.subheader(title or report.title, anchor=False)
        st.caption(about or report.about)
        if frame.is_empty():
            st.info(nothing, icon=":material/hourglass_empty:")
        else:
            _body(report, key, frame, plot, scope, picked)


@st.fragment
def _body(report: Report, key: str, frame: pl.DataFrame, plot: Plot, scope: Hashable, picked: Picked | None) -> None:
    if plot.chart:
        # A selection is a mark's number, so it must not outlive these marks.
        chart_key = f"chart-{key}-{hash((scope, *(mark.name for mark in plot.marks)))}"
        with _at_least(plot.pixels_min, report.name):
            state = st.vega_lite_chart(
                spec=specification(plot.chart), width="stretch", key=chart_key, on_select="rerun", selection_mode=PICKED
            )
        if plot.note:
            st.caption(plot.note)
        with st.container():  # so that the table below keeps its place, and is not drawn anew under a click
            for selected in state.selection.get(PICKED) or ():
                if picked and "pick" in selected:
                    picked(plot.marks[selected["pick"]])
    else:
        st.info("There is no figure to draw yet.", icon=":material/hourglass_empty:")
    label = f"Table, with {plot.hidden:,} more" if plot.hidden else "Table"
    table = st.expander(label, icon=":material/table:", key=f"table-{key}", on_change="rerun", type="compact")
    if table.open:
        with table:
            show_table(report, frame)
            downloads(frame, key)


def _at_least(pixels: int, name: str) -> AbstractContextManager[object]:
    """A box that scrolls sideways where its chart would be narrower than `pixels`."""
    if not pixels:
        return nullcontext()
    box = f".st-key-scrolling-{name}"
    hint = f"@container (width < {pixels}px) {{ {box}::before {{ content: 'Scroll sideways for the rest.'; }} }}"
    st.html(f"<style>{box} > * {{ min-width: {pixels}px; }} {hint}</style>")
    return st.container(key=f"scrolling-{name}")


def show_table(report: Report, frame: pl.DataFrame) -> None:
    percent = [f"{rate.name}{end}" for rate in report.rates for end in ("", "_low", "_high")]
    formats = {column: st.column_config.NumberColumn(format="percent") for column in percent}
    st.dataframe(frame, hide_index=True, column_config=formats)


def _behind(name: str, filters: Filters, mark: Mark) -> None:
    with kindly(), open_library() as library:
        cases = Statistics(library, update=False).behind(name, mark.where, filters, CASES_MAX)
        latest = f", the latest {CASES_MAX}" if cases.height == CASES_MAX else ""
        st.markdown(f"**The matches behind {plain(mark.name)}**{latest}")
        st.html(cases_table(cases.iter_rows(named=True)))
