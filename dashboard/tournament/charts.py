"""An event's Knock Out and Prize statistics, as a few headline figures and bar charts."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dashboard.tournament.report import EventReport

_BARS_MAX = 8

Row = dict[str, Any]


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    detail: str = ""


class Chart(NamedTuple):
    title: str
    about: str
    bars: list[Bar]


class Figure(NamedTuple):
    value: str
    label: str
    detail: str = ""


def figures(report: EventReport) -> list[Figure]:
    found = []
    for row in _rows(report, "summary"):
        found.append(Figure(f"{row['matches'] // 2:,}", "games on record"))
        if row["mean_turns"]:
            found.append(Figure(f"{row['mean_turns']:.1f}", "turns a game", "counting both players'"))
    rates = (
        ("going-first", "going", "first", "won by the player who went first"),
        ("first-prize", "first_prize", "took it", "won by whoever took the first Prize"),
    )
    for name, column, value, label in rates:
        for row in _rows(report, name):
            if row[column] == value and row["decided"]:
                interval = f"{row['win_rate_low']:.0%} to {row['win_rate_high']:.0%}"
                detail = f"{row['wins']:,} of {row['decided']:,}; 95% interval {interval}"
                found.append(Figure(f"{row['win_rate']:.0%}", label, detail))
    return found


def charts(report: EventReport) -> list[Chart]:
    from dashboard.stats.wording import keyword_text  # Polars is slow to import, and only this section needs it.

    def most(name: str, bar: Callable[[Row], Bar]) -> list[Bar]:
        bars = (each for each in map(bar, _rows(report, name)) if each.value > 0)
        return sorted(bars, key=lambda each: -each.value)[:_BARS_MAX]

    def counted(label: str, count: int, detail: str = "") -> Bar:
        return Bar(label, count, f"{count:,}", detail)

    found = [
        Chart(
            "Knock Outs by Pokémon",
            "Those credited to it, and how often it fell.",
            most("knockouts", lambda row: counted(row["pokemon"], row["made"], f"fell {row['suffered']:,}")),
        ),
        Chart(
            "Knock Outs by attack",
            "The attacks and effects that finished the most Pokémon.",
            most("ko-attacks", lambda row: counted(row["attack"], row["made"], row["attacker"] or "")),
        ),
        Chart(
            "The best Prize trades",
            "Prizes taken for its Knock Outs, less those given up when it fell.",
            most(
                "prize-trade",
                lambda row: Bar(row["pokemon"], row["net"], f"+{row['net']:,}", f"{row['taken']} for {row['given']}"),
            ),
        ),
        Chart(
            "Winning Prize paths",
            "The Prizes of each turn in which the winner took any.",
            most("prize-paths", lambda row: counted(row["path"], row["wins"])),
        ),
        Chart("Knock Outs by turn", "Turns count both players' turns.", _by_turn(_rows(report, "ko-turns"))),
        Chart(
            "How games were won",
            "A game that was won in two ways at once counts under the first.",
            most("endings", lambda row: counted(keyword_text(row["ending"]), row["wins"])),
        ),
    ]
    return [chart for chart in found if chart.bars]


def _rows(report: EventReport, name: str) -> list[Row]:
    return report.statistic(name).to_dicts()


def _by_turn(rows: list[Row]) -> list[Bar]:
    """In bands of an even number of turns, so that each holds as many of either player's."""
    last = max((row["turn"] for row in rows), default=0)
    width = 2 * (1 + (last - 1) // (2 * _BARS_MAX)) if last else 2
    bars = []
    for start in range(1, last + 1, width):
        count = sum(row["made"] for row in rows if start <= row["turn"] < start + width)
        bars.append(Bar(f"Turns {start}–{start + width - 1}", count, f"{count:,}"))
    return bars
