"""What the command line and the dashboard both say about a metagame's figures."""

from typing import Any

import polars as pl

from dashboard.stats import wording
from dashboard.stats.metagame.reading import Coverage
from dashboard.stats.metagame.reports import BEHIND, UNTRIED
from dashboard.stats.report import Report
from replay.words import plural

SAMPLE = "These events are samples: their players and results are invented. They never count with events of your own."
_ADVISED_MAX = 3


def describe(coverage: Coverage) -> str:
    """What the figures cover, and what a reader should know before trusting them."""
    first, last = coverage.first_day, coverage.last_day
    days = "" if first is None else f" on {first}" if first == last else f" from {first} to {last}"
    entries = plural(coverage.entries, "entry", "entries")
    said = [f"{plural(coverage.events, 'event')}{days}, with {entries} and {plural(coverage.lists, 'list')}."]
    if unknown := coverage.entries - coverage.decks:
        said.append(f"Entries left out, as their deck is not known: {unknown:,}.")
    if len(coverage.formats) > 1:
        said.append(f"They are in several formats: {', '.join(coverage.formats)}.")
    if coverage.own_rules:
        said.append(f"Events with bans or special rules of their own: {coverage.own_rules:,}.")
    return " ".join(said)


def advice(practice: pl.DataFrame) -> list[str]:
    """What the report `practice` says to practise, in a sentence for each of the first few decks of either kind."""
    behind, untried = (practice.filter(pl.col("practise") == kind).head(_ADVISED_MAX) for kind in (BEHIND, UNTRIED))
    said = [
        f"{row['opponent_deck']} is {row['share']:.0%} of the field. The record against it is "
        f"{row['own_wins']}–{row['own_decided'] - row['own_wins']}, where the field wins {row['field_win_rate']:.0%}."
        + (" That gap may be chance." if row["own_win_rate_high"] >= row["field_win_rate_low"] else "")
        for row in behind.iter_rows(named=True)
    ]
    return said + [
        f"{row['opponent_deck']} is {row['share']:.0%} of the field, and there is no match against it."
        for row in untried.iter_rows(named=True)
    ]


def for_people(report: Report, frame: pl.DataFrame) -> list[dict[str, Any]]:
    """A report's rows for a terminal: each rate and its interval in one cell, and each share as a plain percentage."""
    rows = wording.for_people(report, frame)
    for row, exact in zip(rows, frame.iter_rows(named=True), strict=True):
        row.update((name, exact[name]) for name in report.by)  # An unknown date is blank, not "none".
        for name in row.keys() & {"share", "play_rate", "as_yours"}:
            counted = exact[next(rate for rate in report.rates if rate.name == name).hits.name]
            row[name] = "" if exact[name] is None else f"{exact[name]:.1%}, {counted:,}"
        for name, form in (("gain", "+.1f"), ("difference", "+.1%"), ("mean_copies", ".1f")):
            if name in row:
                row[name] = "" if exact[name] is None else format(exact[name], form)
        for name in ("line", "fewer_decided", "own_matches", "losses", *(["event"] if "name" in row else [])):
            row.pop(name, None)
    return rows
