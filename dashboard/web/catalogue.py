"""The offer to get the card catalogue, and to improve the stored matches with it."""

import streamlit as st

from dashboard.web.kit import kindly, plain, tell_next_run
from eventstore.errors import StoreError
from replay import Library
from replay.cards import Catalogue, sync
from replay.importing import reimport


def offer_catalogue(library: Library) -> None:
    """Show the offer if the home has no catalogue."""
    catalogue = Catalogue.open(library.home)
    if catalogue or library.read_only:
        return
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            pitch = "**Add HP, types and evolution lines to your replays.** This fetches card facts from TCGdex, once."
            st.markdown(plain(catalogue.problem) or pitch, width="stretch")
            wanted = st.button("Get the card catalogue", icon=":material/cloud_download:")
        if wanted:
            get_catalogue(library)


def get_catalogue(library: Library) -> None:
    if library.read_only:  # The catalogue is a file of its own, which the store does not guard.
        raise StoreError("This dashboard is read-only, so it does not fetch the catalogue.")
    bar = st.progress(0.0, "Asking TCGdex for its cards")

    def show(done: float, message: str) -> None:
        bar.progress(done, plain(message))

    with kindly():
        catalogue = sync(library.home, progress=show)
        total, improved = max(len(library.store.streams("source/")), 1), 0
        for done, row in enumerate(reimport(library), 1):
            improved += row.status == "imported" and library.entry(row.matches[0]).visible
            show(min(done / total, 1), f"Reading your matches again: {done:,} of {total:,}")
        tell_next_run(f"The catalogue has {len(catalogue):,} cards, and improved {improved:,} of your matches.")
        st.rerun()
    bar.empty()
