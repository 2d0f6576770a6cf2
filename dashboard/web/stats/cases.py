"""The matches behind a figure, each with a link to its replay."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from dashboard.web.kit import replay_url

CASES_MAX = 100


def cases_table(cases: Iterable[Mapping[str, Any]]) -> str:
    """cases: With the columns that `Statistics.behind` gives."""
    rows = "".join(
        f"""<tr><td>{case["date"].astimezone():%Y-%m-%d}</td>
        <td>{escape(case["player"])} <small>{escape(case["deck"])}</small></td>
        <td>{escape(case["opponent"])} <small>{escape(case["opponent_deck"])}</small></td>
        <td class="{case["result"]}">{case["result"].capitalize()}</td>
        <td><a href="{escape(replay_url(case["match"], case["step"]))}" target="_blank">
        {f"Replay at step {case['step']}" if case["step"] else "Replay"}</a></td></tr>"""
        for case in cases
    )
    return f'<div class="cases"><table>{rows}</table></div>'
