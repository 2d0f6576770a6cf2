"""Renaming and merging decks, and undoing that."""

import streamlit as st

from dashboard.stats import merge_decks, merges, unmerge_deck
from dashboard.stats.deck_names import Merge, merge_history, undo_merge
from dashboard.web.kit import kindly, plain
from eventstore.errors import InputError
from replay import Library
from replay.words import listed


def deck_merging(library: Library, decks: list[str]) -> None:
    """A form that merges some of `decks`, and under it the merges so far, newest first."""
    with st.expander("Rename and merge decks", icon=":material/merge:", key="deck-merging"):
        st.caption("This holds for future matches too. To correct one match, edit its details in the list of matches.")
        with kindly():
            _form(library, decks)
        history, merged = merge_history(library), set(merges(library))
        for merge in dict.fromkeys(reversed(history)):
            with kindly():
                _row(library, merge, merged)


def _form(library: Library, decks: list[str]) -> None:
    # A new key empties the form after a merge, while a refusal leaves it filled in.
    key = f"merge-{st.session_state.setdefault('merges-made', 0)}"
    with st.form(key, border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        names = st.multiselect("Count these decks", decks, key=f"{key}-names")
        into = st.selectbox("Under the name", decks, index=None, accept_new_options=True, key=f"{key}-into")
        if not st.form_submit_button("Merge", type="primary"):
            return
    if not into or not (others := [name for name in names if name != into]):
        raise InputError("Choose one or more decks, and choose or type another name to count them under.")
    merge_decks(library, others, into)
    st.session_state["merges-made"] += 1
    st.rerun()


def _row(library: Library, merge: Merge, merged: set[str]) -> None:
    several = len(merge.names) > 1
    with st.container(horizontal=True, vertical_alignment="center"):
        names = plain(listed(merge.names))
        st.markdown(f"{'Merged' if several else 'Counted'} {names} as **{plain(merge.into)}**", width="content")
        if st.button("Undo", key=f"undo-{merge!r}", type="tertiary", icon=":material/undo:"):
            undo_merge(library, merge)
            st.rerun()
        for name in dict.fromkeys(merge.names if several else ()):
            label, key = f"Take out {plain(name)}", f"take-out-{name}-{merge!r}"
            if name in merged and st.button(label, key=key, type="tertiary", icon=":material/call_split:"):
                unmerge_deck(library, name)
                st.rerun()
