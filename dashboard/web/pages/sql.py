"""The SQL page: a user's own SELECT over the fact tables, with their schema beside it."""

from urllib.parse import quote_plus

import streamlit as st

from dashboard.stats import Limits
from dashboard.stats.examples import EXAMPLES
from dashboard.stats.reference import describe
from dashboard.stats.views import ALL_TABLES, columns_in
from dashboard.web.kit import Page
from dashboard.web.stats.catching_up import catch_up, read_statistics
from dashboard.web.stats.link import set_in_link, went_back
from dashboard.web.stats.panel import downloads
from eventstore.errors import PrizelogError
from replay import Library
from replay.words import plural

_LIMITS = Limits(seconds=15, megabytes=1_000, rows=10_000)
_LINK_CHARACTERS_MAX = 8_000  # The server refuses a request whose head is much longer.


def show(library: Library) -> None:
    st.title("SQL")
    st.caption(
        "One DuckDB SELECT over every match and tournament in view, whatever the filters: `source` and `counted` tell "
        "them apart. "
        f"It reads no file, and stops at {_LIMITS.seconds:g} s, {_LIMITS.megabytes:,} MB or {_LIMITS.rows:,} rows."
    )
    with st.container():
        catch_up(library, "Until then a query leaves some out.", refresh=False)
    work, schema = st.columns([5, 3], gap="large")
    with schema:
        _schema()
    with work:
        asked = _asked()
        st.pills("Examples", list(EXAMPLES), key="example", on_change=_use_example, wrap=True)
        with st.form("sql", border=False):
            st.html("<style>.st-key-query textarea { font-family: monospace; font-size: 0.85rem; }</style>")
            st.text_area("Query", key="query", height=210)
            st.form_submit_button("Run", type="primary", icon=":material/play_arrow:", on_click=_use_typed)
        if not _fits_in_link(asked):
            st.caption("This query is too long for the page's link, so a reload will forget it.")
        if asked:
            _run(library, asked)


def _asked() -> str:
    """The query to run: the link's, or else the one that the user ran before they visited another page."""
    last: str = st.session_state.get("asked", "")
    asked = st.query_params.get("query", "" if went_back() and _fits_in_link(last) else last)
    if asked != last or "query" not in st.session_state:
        st.session_state["query"] = asked or next(iter(EXAMPLES.values()))
    _ask(asked)
    return asked


def _ask(query: str) -> None:
    st.session_state["asked"] = query
    set_in_link({"query": query if _fits_in_link(query) else ""})


def _fits_in_link(query: str) -> bool:
    return len(quote_plus(query, errors="replace")) <= _LINK_CHARACTERS_MAX


def _use_typed() -> None:
    _ask(st.session_state["query"])


def _use_example() -> None:
    if example := st.session_state["example"]:
        st.session_state.update({"query": EXAMPLES[example], "example": None})
        _ask(EXAMPLES[example])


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
    st.caption(plural(frame.height, "row"))
    downloads(frame, "query")


def _schema() -> None:
    for table, row in ALL_TABLES.items():
        with st.expander(f"`{table}`", expanded=table == "knockouts"):
            st.caption(row.__doc__)
            st.markdown(describe(columns_in(table)))


PAGE = Page(show, "SQL", path="sql", icon="database", order=80)
