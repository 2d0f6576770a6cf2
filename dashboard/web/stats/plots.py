"""How each report is drawn: its rows as marks, and the marks as a chart."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import altair as alt
import polars as pl

from dashboard.stats.filters import AllBut
from dashboard.stats.report import WIN_RATE, Mean, Report
from dashboard.stats.wording import figure_text, keyword_text
from dashboard.web.stats import charts
from dashboard.web.stats.charts import Mark

Row = dict[str, Any]

ROWS_MAX = 12
_TURNS_MAX = 24
_WAYS = ("made", "suffered")
_SERIES = ["Made", "Suffered"]
# These columns hold prizelog's own words. Every other holds names, which are shown as they are.
_KEYWORD_COLUMNS = ("ending", "method", "cause", "place", "going", "first_prize", "spare")


class Plot(NamedTuple):
    """`chart` is None if there is nothing to draw. `hidden` counts the rows that only the table has room for.

    pixels_min: On a screen narrower than this, the chart scrolls sideways.
    """

    marks: list[Mark]
    chart: alt.LayerChart | None
    hidden: int = 0
    note: str = ""
    pixels_min: int = 0


Draw = Callable[[Report, list[Row]], Plot]


def plot_of(marks: list[Mark], chart: Callable[[list[Mark]], alt.LayerChart], most: int = ROWS_MAX) -> Plot:
    labels = list(dict.fromkeys(mark.label for mark in marks))
    kept = set(labels[:most])
    shown = [mark for mark in marks if mark.label in kept]
    return Plot(shown, chart(shown) if shown else None, len(labels) - len(kept))


def _label(row: Row, columns: Sequence[str], joiner: str = " · ") -> str:
    words = (keyword_text(row[name]) if name in _KEYWORD_COLUMNS else row[name] for name in columns)
    return joiner.join(str(word) for word in words if word is not None)


def _where(report: Report, row: Row) -> dict[str, object]:
    return {column: row[column] for column in report.by}


def rate_marks(report: Report, rows: list[Row], name: str, label: Callable[[Row], str] | None) -> Iterator[Mark]:
    rate = next(rate for rate in report.rates if rate.name == name)
    named = [column for column in report.by if column != "direction"]
    for row in rows:
        if row[name] is not None:
            hits, cases = row[rate.hits.name], row[rate.cases.name]
            yield Mark(
                label=label(row) if label else _label(row, named),
                value=row[name],
                where=_where(report, row),
                series=row.get("direction", "").capitalize(),
                text=f"{row[name]:.0%} · {_short(hits)}/{_short(cases)}",
                detail=figure_text(rate, row),
                low=row[f"{name}_low"],
                high=row[f"{name}_high"],
                thin=rate.is_thin(row),
            )


def _short(count: int) -> str:
    return f"{count:,}" if count < 10_000 else f"{count / 1000:,.0f}k"


def rates(
    name: str = "win_rate",
    label: Callable[[Row], str] | None = None,
    *,
    line: float | None = 0.5,
    most: int = ROWS_MAX,
    where: dict[str, object] | None = None,
) -> Draw:
    """Bars for one of a report's rates, against a dashed `line`. `where` narrows the cases behind each."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = [replace(mark, where=mark.where | (where or {})) for mark in rate_marks(report, rows, name, label)]
        series = _SERIES if "direction" in report.by else []
        if series:
            marks.sort(key=lambda mark: mark.label)
        return plot_of(marks, partial(charts.rate_bars, series=series, line=line), most)

    return draw


def against_chance(*pairs: tuple[str, str, str]) -> Draw:
    """Bars for rates, each with what chance would give. A pair is the rate, the expected column and a word for it."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = []
        for name, expected, word in pairs:
            for row in sorted(rows, key=lambda row: not row.get("unusual")):
                for mark in rate_marks(report, [row], name, None):
                    verdict = f", corrected p = {row['p_corrected']:.2g}" if "p_corrected" in row else ""
                    mark.label, mark.expected = " · ".join(filter(None, [word, mark.label])), row[expected]
                    mark.detail += f"; {row[expected]:.1%} expected{verdict}"
                    mark.text += " · unusual" if row.get("unusual") else ""
                    marks.append(mark)
        return plot_of(marks, charts.rate_bars)._replace(note=f"A diamond is what chance would give. {_verdict(rows)}")

    return draw


def _verdict(rows: list[Row]) -> str:
    if "unusual" not in rows[0]:
        return ""
    unusual = sum(row["unusual"] for row in rows)
    return f"Further from it than chance explains: {unusual or 'none'} of the {len(rows):,} tested."


def _count(report: Report, row: Row, label: str, column: str, series: str, **where: object) -> Mark:
    count = row[column]
    return Mark(label, count, _where(report, row) | where, series, _short(count), f"{count:,}")


def _both_ways(report: Report, rows: list[Row], columns: Sequence[str], named: Sequence[str]) -> list[Mark]:
    return [
        _count(report, row, _label(row, named, "\n"), column, column.capitalize(), direction=way)
        for row in rows
        for column, way in zip(columns, _WAYS, strict=True)
        if row[column]
    ]


def opposed(columns: tuple[str, str] = _WAYS) -> Draw:
    """Two counts of each row, back to back."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        busiest = sorted(rows, key=lambda row: -sum(row[column] for column in columns))[:ROWS_MAX]
        marks = _both_ways(report, [row for row in rows if row in busiest], columns, report.by)
        plot = plot_of(marks, partial(charts.opposed_bars, series=[column.capitalize() for column in columns]))
        return plot._replace(hidden=len(rows) - len(busiest))

    return draw


def directed(column: str, target: str) -> Draw:
    """A count for each attacker, attack and target, on the side that its direction gives."""

    def draw(report: Report, rows: list[Row]) -> Plot:
        marks = [
            _count(
                report,
                row,
                f"{_label(row, ['attacker', 'attack'])}\n› {row[target]}",
                column,
                row["direction"].capitalize(),
            )
            for row in rows
        ]
        return plot_of(marks, partial(charts.opposed_bars, series=_SERIES, label_pixels=330))

    return draw


def by_turn(report: Report, rows: list[Row]) -> Plot:
    if "made" in rows[0]:
        marks, series = _both_ways(report, rows, _WAYS, ["turn"]), _SERIES
    else:
        marks, series = [_count(report, row, str(row["turn"]), "matches", "") for row in rows], []
    turns = [str(turn) for turn in range(min(1, rows[0]["turn"]), min(rows[-1]["turn"], _TURNS_MAX) + 1)]
    marks = [replace(mark, unit="Turn ") for mark in marks if mark.label in turns]
    plot = plot_of(
        marks, partial(charts.columns, labels=turns, title="Turn, counting both players'", series=series), len(turns)
    )
    return plot._replace(hidden=sum(row["turn"] > _TURNS_MAX for row in rows))


def race(report: Report, rows: list[Row]) -> Plot:
    """Up to the turn that a quarter of the matches reach. Past it, the lines are a few long matches wandering."""
    least = {row["result"]: max(row["matches"] / 4, min(row["matches"], 2)) for row in reversed(rows)}
    kept = sorted((row for row in rows if row["matches"] >= least[row["result"]]), key=lambda row: row["own_turn"])
    mean = next(figure for figure in report.figures if isinstance(figure, Mean))
    marks = [
        Mark(
            label=str(row["own_turn"]),
            value=row["taken"],
            where=_where(report, row),
            series="In wins" if row["result"] == "win" else "In losses",
            detail=f"{figure_text(mean, row)} taken and {row['given']:.1f} given up, in {row['matches']:,} matches",
            low=row["taken"] if row["taken_low"] is None else row["taken_low"],
            high=row["taken"] if row["taken_high"] is None else row["taken_high"],
            thin=row["thin"],
            unit="Own turn ",
        )
        for row in kept
    ]
    top = max([6, *(mark.value for mark in marks)])
    chart = partial(
        charts.lines, title="The player's own turn", top=top, unit="Prizes taken", series=["In wins", "In losses"]
    )
    return plot_of(marks, chart, len(marks))._replace(hidden=len(rows) - len(kept))


def trend(report: Report, rows: list[Row]) -> Plot:
    period = rows[0]["period"]
    marks = list(
        rate_marks(report, rows, "win_rate", lambda row: f"{row['start']:{'%b %Y' if period == 'month' else '%d %b'}}")
    )
    if len(marks) < 3:
        return plot_of(marks, partial(charts.rate_bars, line=0.5))
    return plot_of(marks, partial(charts.lines, title=period.capitalize(), top=1, unit="Win rate"), len(marks))


def cells(titles: tuple[str, str], others: str, unit: str = "", most: int = 10, *, intervals: bool = False) -> Draw:
    """A grid of win rates, with the report's first column down the side and its second across.

    Each way has room for the `most` commonest values. The rest are added up in one more row or column, of `others`.
    Under its rate, a cell has its counts, or else its interval.
    """

    def draw(report: Report, rows: list[Row]) -> Plot:
        rated = [row for row in rows if row["decided"]]
        if not rated:
            return Plot([], None)
        down, across = (_grid_axis(rated, column, most, others) for column in report.by)
        sums = pl.DataFrame(
            [(down.place(row), across.place(row), row["wins"], row["decided"]) for row in rated],
            schema=["down", "across", "wins", "decided"],
            orient="row",
        )
        totals = sums.group_by("down", "across").sum().sort("down", "across")
        marks = []
        for cell in totals.select("down", "across", *WIN_RATE.columns()).iter_rows(named=True):
            where = {down.column: down.values[cell["down"]], across.column: across.values[cell["across"]]}
            [mark] = rate_marks(report, [cell | where], "win_rate", lambda row: down.labels[row["down"]])
            text = mark.text.replace(" · ", "\n")
            if intervals:
                text = f"{mark.value:.0%}\n{100 * cell['win_rate_low']:.0f}–{100 * cell['win_rate_high']:.0f}"
            marks.append(replace(mark, unit=unit, series=across.labels[cell["across"]], text=text))
        alone = sum(row[down.column] in down.values and row[across.column] in across.values for row in rated)
        chart = charts.grid(marks, across.labels, titles)
        return Plot(marks, chart, len(rows) - alone, pixels_min=charts.grid_pixels_min(marks, across.labels))

    return draw


class _GridAxis(NamedTuple):
    """A grid's rows or its columns. The last of `values` may be an `AllBut` the others."""

    column: str
    values: list[Any]
    labels: list[str]

    def place(self, row: Row) -> int:
        value = row[self.column]
        return self.values.index(value) if value in self.values else len(self.values) - 1


def _grid_axis(rows: list[Row], column: str, most: int, others: str) -> _GridAxis:
    """The values with the most wins and losses. Numbers go from high to low, as Prizes left do."""
    totals = Counter[Any]()
    for row in rows:
        totals[row[column]] += row["decided"]
    values = [value for value, _ in totals.most_common(None if len(totals) == most + 1 else most)]
    if isinstance(values[0], int):
        values.sort(reverse=True)
    labels = list(map(str, values))
    if rest := len(totals) - len(values):
        return _GridAxis(column, [*values, AllBut(tuple(values))], [*labels, f"{rest:,} {others}"])
    return _GridAxis(column, values, labels)


def _numbered(column: str, none: str, one: str, many: str) -> Callable[[Row], str]:
    return lambda row: none if not row[column] else (one if row[column] == 1 else many).format(row[column])


PLOTS: dict[str, Draw] = {
    **dict.fromkeys(("decks", "opponents", "players", "going-first", "first-prize", "prize-paths"), rates()),
    **dict.fromkeys(
        ("endings", "ko-hits", "ko-spots", "ko-causes", "overkill", "ko-deciders"), rates("share", line=None)
    ),
    **dict.fromkeys(("knockouts", "ko-attacks"), opposed()),
    **dict.fromkeys(("ko-turns", "first-prize-turn"), by_turn),
    "matchups": cells(("", "Opponent's deck"), "other decks"),
    "mulligans": rates(label=_numbered("mulligans", "No mulligan", "1 mulligan", "{} mulligans")),
    "set-up": rates(label=_numbered("own_turn", "Never", "Turn 1", "Turn {}")),
    "trend": trend,
    "deck-versions": rates(label=lambda row: f"{row['deck']}, version {row['deck_version']}"),
    "ko-pairs": directed("knockouts", "pokemon"),
    "near-misses": directed("near_misses", "target"),
    "prize-race": race,
    "prize-trade": opposed(("taken", "given")),
    "comebacks": rates(label=_numbered("behind", "Never behind", "1 Prize behind", "{} Prizes behind")),
    "prize-grid": cells(("The player's Prizes left", "The opponent's Prizes left"), "others", "Prizes left: "),
    "coin-flips": against_chance(("heads_rate", "expected", "")),
    "mulligan-odds": against_chance(("mulligan_rate", "expected", "")),
    "shuffles": against_chance(("trace_rate", "trace_expected", "Traces"), ("clump_rate", "clump_expected", "Clumps")),
}
