"""How the metagame's reports are drawn, in the shapes of `dashboard.web.stats.charts`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import ceil, floor

from dashboard.stats import Report
from dashboard.stats.metagame.reports import CATCH_ALL
from dashboard.web.stats import charts
from dashboard.web.stats.charts import Mark
from dashboard.web.stats.plots import Draw, Plot, Row, plot_of, rate_marks

DECKS_MAX = 15
_LINES_MAX = 6
_AXIS_STEP = 0.05


def _top(marks: list[Mark]) -> float:
    """Where an axis of small rates ends. The wide interval of a thin one may run off it."""
    reach = max(mark.value if mark.thin else mark.high or mark.value for mark in marks)
    return min(1, max(1, ceil(reach / _AXIS_STEP)) * _AXIS_STEP)


def small_rates(name: str, text: Callable[[Row], str] | None = None, line: float | None = None) -> Draw:
    """Bars for a rate that is far below 100%, on an axis that fits it."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = _marks(report, rows, name, text)
        return plot_of(marks, lambda shown: charts.rate_bars(shown, line=line, top=_top(shown)), DECKS_MAX)

    return draw


def compared(
    name: str, other: str, note: str, label: Callable[[Row], str], text: Callable[[Row], str] | None = None
) -> Draw:
    """Bars for one rate, each with a diamond at another."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = []
        for row in rows:
            for mark in _marks(report, [row], name, text):
                beside = "".join(f", against {each.detail}" for each in _marks(report, [row], other))
                marks.append(replace(mark, label=label(row), expected=row[other], detail=mark.detail + beside))
        return plot_of(marks, charts.rate_bars)._replace(note=note)

    return draw


def play_rates(most: int) -> Draw:
    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = _marks(report, rows, "play_rate", lambda row: f"{row['play_rate']:.0%} · ×{row['mean_copies']:.1f}")
        return plot_of(marks, charts.rate_bars, most)

    return draw


def weekly(name: str, unit: str) -> Draw:
    """A line for each of the most played decks."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        players = Counter[str]()
        for row in rows:
            players[row["deck"]] += row["players"] * (row["deck"] != CATCH_ALL)
        decks = [deck for deck, _ in players.most_common(_LINES_MAX)]
        kept = [row for row in rows if row["deck"] in decks]
        if name == "share":
            kept = _with_absent_weeks(rows, kept, decks)
        form = "%d %b" if rows[0]["week"].year == rows[-1]["week"].year else "%d %b %Y"
        marks = [
            # Several lines' bands would hide each other, so an interval shows on hover alone.
            replace(mark, label=f"{row['week']:{form}}", series=row["deck"], unit="Week of ", low=None, high=None)
            for row in kept
            for mark in _marks(report, [row], name)
        ]
        if not marks:
            return Plot([], None)
        bottom = floor(min(mark.value for mark in marks) / _AXIS_STEP) * _AXIS_STEP if name == "win_rate" else 0
        chart = charts.lines(marks, "Week of", _top(marks), unit, decks, max(0, min(bottom, 0.4)))
        return Plot(marks, chart, len(rows) - sum(row["deck"] in decks for row in rows))

    return draw


def _with_absent_weeks(rows: list[Row], kept: list[Row], decks: list[str]) -> list[Row]:
    """A deck that nobody played in a week has a share of 0, which its line should show."""
    found, weeks = {(row["week"], row["deck"]): row for row in kept}, {row["week"]: row for row in rows}
    absent = {"players": 0, "share": 0.0, "share_low": 0.0, "share_high": 0.0}
    return [found.get((week, deck), row | absent | {"deck": deck}) for week, row in weeks.items() for deck in decks]


def _marks(report: Report, rows: list[Row], name: str, text: Callable[[Row], str] | None = None) -> list[Mark]:
    return [
        replace(mark, text=text(row)) if text else mark
        for row in rows
        for mark in rate_marks(report, [row], name, None)
    ]
