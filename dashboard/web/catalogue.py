"""The offer to fetch the cards that do not ship with prizelog, and to improve the stored matches with them."""

import streamlit as st

from dashboard.web.kit import kindly, plain, tell_next_run
from eventstore.errors import StoreError
from replay import Library
from replay.cards import Catalogue, sync
from replay.importing import reimport
from replay.importing.revising import is_reimport_due
from replay.parallel import workers

_PITCH = "Recent cards are built in. TCGdex has the older and the newest ones, and every card's real text."


def offer_catalogue(library: Library, *, only_to_mend: bool = False) -> None:
    """Show the offer. With `only_to_mend`, only if the home's synced cards cannot be read."""
    problem = Catalogue.open(library.home).problem
    if library.read_only or (only_to_mend and not problem):
        return
    with st.container(border=bool(problem)):
        with st.container(horizontal=True, vertical_alignment="center"):
            (st.markdown if problem else st.caption)(plain(problem) or _PITCH, width="stretch")
            wanted = st.button("Sync the card catalogue", icon=":material/cloud_download:")
        if wanted:
            get_catalogue(library)


def get_catalogue(library: Library) -> None:
    if library.read_only:  # The catalogue is a file of its own, which the store does not guard.
        raise StoreError("This dashboard is read-only, so it does not fetch the catalogue.")
    bar = st.progress(0.0, "Asking TCGdex for its cards")

    def show(done: float, message: str) -> None:
        bar.progress(done, plain(message))

    with kindly(), workers() as executor:
        former = Catalogue.open(library.home).stamp
        catalogue = sync(library.home, progress=show)
        total, improved = max(len(library.store.streams("source/")), 1), 0
        for done, row in enumerate(reimport(library, executor) if is_reimport_due(library, former) else (), 1):
            improved += row.status == "imported" and library.entry(row.matches[0]).visible
            show(min(done / total, 1), f"Reading your matches again: {done:,} of {total:,}")
        tell_next_run(f"The catalogue has {len(catalogue):,} cards, and improved {improved:,} of your matches.")
        st.rerun()
    bar.empty()
