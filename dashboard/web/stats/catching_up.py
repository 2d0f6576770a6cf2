"""The statistics for a page, which never waits for a large import to be counted."""

import streamlit as st

from dashboard.stats import Statistics
from dashboard.stats.background import BackgroundProjection
from dashboard.web.kit import kindly, warn_of_damage
from replay import Library

_POLL_SECONDS = 1
_projection = BackgroundProjection()


def catch_up(library: Library, meanwhile: str, *, refresh: bool = True) -> bool:
    """Bring the fact tables up to date, or else say what is missing `meanwhile` and return False.

    refresh: Run the page again when they are. That would close a dialog.
    """
    with kindly():
        if not _projection.catch_up(library):
            return True
        st.caption(f":material/hourglass_top: New matches are being counted. {meanwhile}")
        if refresh:
            _rerun_when_counted()
    return False


@st.fragment(run_every=_POLL_SECONDS)
def _rerun_when_counted() -> None:
    if not _projection.is_running:
        st.rerun()


def read_statistics(library: Library) -> Statistics:
    """The statistics as far as `catch_up` has got, with a warning of any match that they leave out."""
    statistics = Statistics(library, update=False)
    warn_of_damage(statistics.damaged, "matches")
    return statistics
