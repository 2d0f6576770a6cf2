"""The SQL page: a user's own SELECT over the fact tables, with their schema beside it."""

import streamlit as st

from dashboard.stats import Limits
from dashboard.stats.examples import EXAMPLES
from dashboard.stats.reference import describe
from dashboard.stats.tables import TABLES, columns
from dashboard.web.kit import Page
from dashboard.web.stats.catching_up import catch_up, read_statistics
from dashboard.web.stats.panel import downloads
from eventstore.errors import PrizelogError
from replay import Library

_LIMITS = Limits(seconds=15, megabytes=1_000, rows=10_000)


def show(library: Library) -> None:
    st.title("SQL")
    st.caption(
        "One DuckDB SELECT over every match in view, whatever the filters: `source` and `counted` tell them apart. "
        f"It reads no file, and stops at {_LIMITS.seconds:g} s, {_LIMITS.megabytes:,} MB or {_LIMITS.rows:,} rows."
    )
    with st.container():
        catch_up(library, "Until then a query leaves some out.", refresh=False)
    work, schema = st.columns([5, 3], gap="large")
    with schema:
        _schema()
    with work:
        st.session_state.setdefault("query", st.session_state.get("last-query") or next(iter(EXAMPLES.values())))
        st.pills("Examples", list(EXAMPLES), key="example", on_change=_use_example, wrap=True)
        with st.form("sql", border=False):
            st.html("<style>.st-key-query textarea { font-family: monospace; font-size: 0.85rem; }</style>")
            query = st.text_area("Query", key="query", height=210)
            run = st.form_submit_button("Run", type="primary", icon=":material/play_arrow:")
        if run or st.session_state.pop("run-example", False):
            st.session_state["last-query"] = query
            _run(library, query)


def _use_example() -> None:
    if example := st.session_state["example"]:
        st.session_state.update({"query": EXAMPLES[example], "run-example": True, "example": None})


def _run(library: Library, query: str) -> None:
    try:
        statistics = read_statistics(library)
        with st.spinner("Running…"):
            answer = statistics.sql(query, _LIMITS)
    except PrizelogError as error:
        st.error("The query did not run.", icon=":material/error:")
        st.code(str(error), language=None, wrap_lines=True)
        return
    if answer.cut_short:
        st.warning(f"These are the first {_LIMITS.rows:,} rows. `prizelog sql --out FILE` writes more.")
    frame = answer.frame()
    st.dataframe(frame, hide_index=True)
    st.caption("1 row" if frame.height == 1 else f"{frame.height:,} rows")
    downloads(frame, "query")


def _schema() -> None:
    for table, row in TABLES.items():
        with st.expander(f"`{table}`", expanded=table == "knockouts"):
            st.caption(row.__doc__)
            st.markdown(describe(columns(table)))


PAGE = Page(show, "SQL", path="sql", icon="database", order=80)
