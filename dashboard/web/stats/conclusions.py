"""The plain conclusions at the top of the statistics page, each with the matches behind it."""

import re
from datetime import UTC
from html import escape

import streamlit as st

from dashboard.stats import Filters, Statistics
from dashboard.stats.conclusions import Conclusion, Group
from dashboard.web.stats.cases import CASES_MAX, cases_table


def conclusions(statistics: Statistics, filters: Filters) -> None:
    if found := statistics.conclusions(filters):
        st.html(f'<div class="conclusions">{"".join(map(_conclusion, found))}</div>')


def _conclusion(conclusion: Conclusion) -> str:
    groups = [(at, group) for at, group in enumerate(conclusion.groups) if group.cases]
    bar = "".join(f'<i class="part-{at}" style="flex:{len(group.cases)}"></i>' for at, group in groups)
    detail = re.sub("`(.*?)`", r"<code>\1</code>", escape(conclusion.detail))
    return f"""<section class="{conclusion.kind}"><h3>{escape(conclusion.headline)}</h3>
        {f'<div class="parts">{bar}</div>' if conclusion.kind == "losses" else ""}
        <p>{detail}</p>{"".join(_group(at, group) for at, group in groups)}</section>"""


def _group(at: int, group: Group) -> str:
    cases = [case._asdict() | {"date": case.date.replace(tzinfo=UTC)} for case in group.cases[:CASES_MAX]]
    latest = f", the latest {CASES_MAX} listed" if len(group.cases) > CASES_MAX else ""
    return f"""<details><summary><i class="part-{at}"></i>{escape(group.label)} <b>{len(group.cases):,}</b>{latest}
        </summary>{cases_table(cases)}</details>"""
