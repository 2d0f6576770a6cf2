"""The home page: the list of matches."""

import streamlit as st

from dashboard.web.kit import Page, plain
from replay import Library


def show(library: Library) -> None:
    st.title("Replay")
    for entry in library.entries():
        st.markdown(plain(" v ".join(entry.summary.players)))


PAGE = Page(show, "Replay", path="replay", icon="list", order=20)
