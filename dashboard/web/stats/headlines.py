"""The figures at the top of the statistics page."""

from html import escape
from typing import Any

import polars as pl
import streamlit as st

from dashboard.stats import Filters, Statistics
from dashboard.stats.filters import is_even

Row = dict[str, Any]

_CUT_SHORT = {"conceded": "by concession", "unfinished": "unfinished"}


def headlines(statistics: Statistics, filters: Filters) -> None:
    summary = statistics.report("summary", filters).row(0, named=True)
    going, first_prize = statistics.report("going-first", filters), statistics.report("first-prize", filters)
    tiles = [
        *(
            _totals(summary)
            if is_even(statistics.settle(filters))
            else (_record(summary), win_rate_tile("Win rate", summary))
        ),
        win_rate_tile("Going first", _row(going, "going", "first")),
        win_rate_tile("Going second", _row(going, "going", "second")),
        win_rate_tile("With the first Prize", _row(first_prize, "first_prize", "took it")),
        _prizes(summary),
    ]
    show_tiles(tiles)


def show_tiles(tiles: list[str]) -> None:
    st.html(f'<div class="headlines">{"".join(tiles)}</div>')


def _totals(summary: Row) -> tuple[str, str]:
    turns = "–" if summary["mean_turns"] is None else f"{summary['mean_turns']:.1f}"
    return (
        tile("Matches", f"{summary['matches'] // 2:,}", f"{summary['conceded'] // 2:,} by concession"),
        tile("Turns a match", turns, "counting both players'", summary["thin"]),
    )


def _row(frame: pl.DataFrame, column: str, value: str) -> Row:
    return next(iter(frame.filter(pl.col(column) == value).to_dicts()), {})


def tile(title: str, figure: str, note: str, thin: bool = False, gauge: str = "") -> str:
    return f"""<div class="tile{" thin" if thin else ""}" role="group" aria-label="{title}">
        <span>{title}</span><strong>{figure}</strong>{gauge}<small>{escape(note)}</small></div>"""


def _record(summary: Row) -> str:
    record = "–".join(
        f"{summary[column]:,}" for column in ("wins", "losses", "ties") if column != "ties" or summary[column]
    )
    notes = [f"{summary[column]:,} {words}" for column, words in _CUT_SHORT.items() if summary[column]]
    return tile("Record", record, ", ".join(notes) or "wins and losses")


def win_rate_tile(title: str, row: Row) -> str:
    if row.get("win_rate") is None:
        return tile(title, "–", "no such match yet", thin=True)
    rate, low, high = row["win_rate"], row["win_rate_low"], row["win_rate_high"]
    gauge = (
        f'<div class="gauge"><i style="left:{low:.1%};right:{1 - high:.1%}"></i><b style="left:{rate:.1%}"></b></div>'
    )
    note = f"{row['wins']:,} of {row['decided']:,} · {'thin: ' if row['thin'] else ''}{100 * low:.0f}–{high:.0%}"
    return tile(title, f"{rate:.0%}", note, row["thin"], gauge)


def _prizes(summary: Row) -> str:
    if summary["mean_taken"] is None:
        return tile("Prizes a match", "–", "no such match yet", thin=True)
    return tile(
        "Prizes a match",
        f"{summary['mean_taken']:.1f}",
        f"against {summary['mean_given']:.1f} given up",
        summary["thin"],
    )
