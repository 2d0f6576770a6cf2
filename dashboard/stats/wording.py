"""What the command line and the dashboard both say about figures."""

from typing import Any

import polars as pl

from dashboard.stats.filters import EVERYONE
from dashboard.stats.report import Mean, Rate, Report
from dashboard.stats.statistics import Coverage
from replay.words import plural

_KINDS = {
    "own": "{} of your own",
    "sample": "{} from the samples",
    "simulated": "{} between bots",
    "all": "{} from all sources",
}
_SIDES = {"": "your side", EVERYONE: "both players' sides"}
_KEYWORDS = {
    "no_pokemon": "No Pokémon left",
    "deck_out": "Deck out",
    "prizes": "Last Prize taken",
    "turn_limit": "Turn limit",
    "other": "Other, or not said",
    "ten_piles": "Ten piles",
    "counters": "Damage counters",
    "condition": "Special Condition",
}


def keyword_text(keyword: str) -> str:
    """One of prizelog's own words in a report, such as an ending, as a label."""
    return _KEYWORDS.get(keyword, keyword.replace("_", " ").capitalize())


def describe(coverage: Coverage) -> str:
    """What the figures cover, in a sentence."""
    filters = coverage.filters
    matches = plural(coverage.matches, "match", "matches")
    side = _SIDES.get(filters.player, f"the side of {filters.player}")
    return f"{_KINDS[filters.source or 'own'].format(matches)}, seen from {side}."


def caveats(coverage: Coverage, *, win_rates: bool = True) -> list[str]:
    """What a reader should know before trusting the figures."""
    found = []
    if win_rates and coverage.from_logs and coverage.filters.source != "sample" and not coverage.filters.tournament:
        basis = "only" if coverage.from_logs == coverage.matches else "partly"
        found.append(f"Win rates rest {basis} on saved logs, and may run high: people save more wins than losses.")
    if coverage.not_mine:
        found.append(
            f"Left out, as neither player is known to be you: {coverage.not_mine:,}. Choose everyone to count them."
        )
    return found


def for_people(report: Report, frame: pl.DataFrame) -> list[dict[str, Any]]:
    """A report's rows with each rate or mean and its interval in one cell, as in `60% (31–83), 6 of 10`."""
    rows = frame.to_dicts()
    for row in rows:
        row.update((name, "none") for name in report.by if name in row and row[name] is None)
        for figure in report.figures:
            if isinstance(figure, Rate | Mean):
                row[figure.name] = figure_text(figure, row)
                del row[f"{figure.name}_low"], row[f"{figure.name}_high"]
        for name in {count.name for rate in report.rates for count in (rate.hits, rate.cases)} - {"matches"}:
            del row[name]
        if "thin" in row:
            row["thin"] = "thin" if row["thin"] else ""
    return rows


def figure_text(figure: Rate | Mean, row: dict[str, Any]) -> str:
    value, low, high = (row[figure.name + end] for end in ("", "_low", "_high"))
    if value is None:
        return ""
    if low is None or high is None:
        return f"{value:.1f}"
    if isinstance(figure, Mean):
        return f"{value:.1f} ({low:.1f}–{high:.1f})"
    digits = 1 if high - low < 0.05 else 0
    interval = f"{100 * low:.{digits}f}–{100 * high:.{digits}f}"
    return f"{value:.{digits}%} ({interval}), {row[figure.hits.name]:,} of {row[figure.cases.name]:,}"
