"""The plain conclusions at the top of the statistics page, each with the matches behind it."""

from collections.abc import Sequence
from datetime import UTC
from html import escape

import streamlit as st

from dashboard.stats import Filters, Statistics
from dashboard.stats.conclusions import Conclusion, Group
from dashboard.web.background_reviews import background_reviews as reviews
from dashboard.web.reviewing import rerun_as_reviews_come
from dashboard.web.stats.cases import CASES_MAX, cases_table
from replay import Library
from replay.words import plural


def conclusions(library: Library, statistics: Statistics, filters: Filters) -> None:
    if found := statistics.conclusions(filters):
        st.html(f'<div class="conclusions">{"".join(map(_conclusion, found))}</div>')
    if not library.read_only and (unreviewed := [match for each in found for match in each.unreviewed]):
        _offer_reviews(library, unreviewed)


def _offer_reviews(library: Library, matches: Sequence[str]) -> None:
    left = reviews.left  # read first, so that the end of the last review is not missed
    if due := sum(reviews.is_due(library.home, match) for match in matches):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f":material/hourglass_top: Reviewing {plural(due, 'loss', 'losses')}.", width="content")
            st.button("Stop", type="tertiary", on_click=reviews.stop)
        rerun_as_reviews_come(left)
    else:
        label = f"Look for missed wins in {plural(len(matches), 'loss', 'losses')}"
        st.button(label, icon=":material/search:", on_click=reviews.ask, args=(library.home, matches))


def _conclusion(conclusion: Conclusion) -> str:
    groups = [(at, group) for at, group in enumerate(conclusion.groups) if group.cases]
    bar = "".join(f'<i class="part-{at}" style="flex:{len(group.cases)}"></i>' for at, group in groups)
    return f"""<section class="{conclusion.kind}"><h3>{escape(conclusion.headline)}</h3>
        {f'<div class="parts">{bar}</div>' if conclusion.kind == "losses" else ""}
        <p>{escape(conclusion.detail)}</p>{"".join(_group(at, group) for at, group in groups)}</section>"""


def _group(at: int, group: Group) -> str:
    cases = [case._asdict() | {"date": case.date.replace(tzinfo=UTC)} for case in group.cases[:CASES_MAX]]
    latest = f", the latest {CASES_MAX} listed" if len(group.cases) > CASES_MAX else ""
    return f"""<details><summary><i class="part-{at}"></i>{escape(group.label)} <b>{len(group.cases):,}</b>{latest}
        </summary>{cases_table(cases)}</details>"""
