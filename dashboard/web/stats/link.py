"""Keeping what the user chose in the page's link, so that it survives a reload, Back and a restart.

Streamlit has no public way to ask either question below, so this reads its internals.
"""

from collections.abc import Mapping

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import get_session_state


def went_back() -> bool:
    """Whether the browser's Back or Forward caused this run. The link is then right, even in what it leaves out."""
    run = get_script_run_ctx()
    return run is not None and run.is_history_navigation


def set_in_link(values: Mapping[str, str]) -> None:
    """Set some of the link's parameters, as one step in the browser's history. An empty value takes one out."""
    with get_session_state().query_params() as parameters:
        # Streamlit keeps those that a widget owns, and refuses to have them set.
        before = {name: text for name, text in parameters.items() if not parameters.is_bound(name)}
    after = {name: text for name, text in {**before, **values}.items() if text or name not in values}
    if after != before:
        st.query_params.from_dict(after)
