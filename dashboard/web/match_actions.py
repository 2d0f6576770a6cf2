"""What a list can do to one of its matches: remove, restore or purge it."""

import streamlit as st

from dashboard.stats.purging import purge
from dashboard.web.kit import kindly, open_library, plain, tell_next_run
from replay import Library


def act_on_match(library: Library, action: str, match: str) -> None:
    """What `show_matches` takes as its `on_action`."""
    if action == "purge":
        _confirm_purge(match)
    else:
        (_remove_match if action == "remove" else restore_match)(library, match)
        st.rerun()


def _remove_match(library: Library, match: str) -> None:
    library.remove([match])
    tell_next_run("The match is out of view. To bring it back, choose Show: Removed on Matches.")


def restore_match(library: Library, match: str) -> None:
    library.restore([match])
    tell_next_run("The match is back in view.")


@st.dialog("Purge this match?")
def _confirm_purge(match: str) -> None:
    with kindly(), open_library() as library:
        players = " v ".join(library.entry(match).summary.players)
        st.markdown(f"**{plain(players)}** is deleted for good, with its notes. Its log cannot be imported again.")
        if st.button("Purge for good", type="primary"):
            purge(library, [match])
            st.cache_resource.clear()
            tell_next_run("The match is purged.")
            st.rerun()
