"""The home page: finding a match, or a position in one."""

from itertools import islice
from typing import Any, get_args

import streamlit as st

from dashboard.browsing import with_deck_names
from dashboard.web.catalogue import offer_catalogue
from dashboard.web.kit import Page, go_to, kindly, plain, tell_next_run
from dashboard.web.match_dialogs import FIRST_DAY, confirm_purge
from dashboard.web.viewer.component import show_matches
from replay import Entry, Library
from replay.review import Query, find
from replay.review.find import Result
from replay.review.positions import EXAMPLES
from replay.samples import add_samples, remove_samples

_ROWS_A_PAGE = 40
_RESULTS = get_args(Result)
_SHELVES = {"In view": "", "My own": "own", "Samples": "sample", "Simulated": "simulated", "Removed": "removed"}


def show(library: Library) -> None:
    entries = _newest_first(library, (str(library.home), library.store.digest()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Matches", width="stretch")
        _offer_to_remove_samples(library, entries)
        if st.button("Import a match", type="primary", icon=":material/upload:"):
            go_to("import")
    if not any(entry.visible for entry in entries):
        _welcome(library)
    elif any(entry.visible and entry.origin == "own" for entry in entries):
        offer_catalogue(library)
    if entries:
        query, shelf = _ask(entries)
        with kindly():
            _list(library, [entry for entry in entries if _is_on(entry, shelf)], query, shelf)


@st.cache_resource(max_entries=1, show_spinner="Reading the matches")
def _newest_first(_library: Library, stamp: object) -> list[Entry]:
    entries = [entry for entry in reversed(_library.entries(hidden=True)) if not entry.superseded_by]
    return with_deck_names(_library, entries)


def _welcome(library: Library) -> None:
    with st.container(border=True):
        st.subheader("There are no matches here yet")
        st.markdown(
            "1. After a match in Pokémon TCG Live, open the **Battle Log** and press its copy button.\n"
            "2. Press **Import a match** here, and paste.\n"
            "3. Step through the match on the board, and see it counted in your statistics."
        )
        if st.button("Look around with sample matches", icon=":material/explore:"):
            add_samples(library)
            st.rerun()


def _offer_to_remove_samples(library: Library, entries: list[Entry]) -> None:
    has_samples = any(entry.sample and entry.visible for entry in entries)
    if has_samples and st.button("Remove the samples", icon=":material/visibility_off:"):
        remove_samples(library)
        tell_next_run("The samples are out of view. The Removed filter can bring them back.")
        st.rerun()


def _ask(entries: list[Entry]) -> tuple[Query, str]:
    tags = sorted({tag for entry in entries for tag in entry.tags}, key=str.casefold)
    shelves = [name for name, shelf in _SHELVES.items() if not shelf or any(_is_on(entry, shelf) for entry in entries)]
    examples = f"Join any of these with *and*: {'; '.join(EXAMPLES)}."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input("Search", placeholder="A player, deck, tag or note", **_kept("words"))
        position = st.text_input(
            "Position", placeholder="behind by 3 Prizes and won", help=examples, **_kept("position")
        )
        result = st.selectbox("Result", _RESULTS, None, str.capitalize, placeholder="Any", width=140, **_kept("result"))
        shelf = st.selectbox("Show", shelves, width=130, **_kept("shelf"))
        with st.popover("More"):
            player = st.text_input("Player", help="Results and positions are then from their side.", **_kept("player"))
            deck = st.text_input("Deck", **_kept("deck"))
            card = st.text_input("Card", help="The match opens where the card first shows.", **_kept("card"))
            tag = st.selectbox("Tag", tags, None, placeholder="Any", **_kept("tag")) or ""
            since = st.date_input("From", None, FIRST_DAY, **_kept("since"))
            until = st.date_input("To", None, FIRST_DAY, **_kept("until"))
    if tucked_away := [value for value in (player, deck, card, tag, since, until) if value]:
        st.caption(f"Also filtered, under More, by {plain(', '.join(map(str, tucked_away)))}")
    return Query(words, player, deck, card, result, tag, since, until, position), _SHELVES[shelf]


def _kept(name: str) -> dict[str, Any]:
    """A filter is still set when the user comes back from a replay."""
    return {"key": f"find_{name}", "persist_state": "session"}


def _is_on(entry: Entry, shelf: str) -> bool:
    return entry.removed if shelf == "removed" else entry.visible and shelf in ("", entry.origin)


def _list(library: Library, entries: list[Entry], query: Query, shelf: str) -> None:
    """Only as many matches are searched as it takes to fill the pages that were asked for."""
    if st.session_state.get("listed") != (query, shelf):
        st.session_state["listed"], st.session_state["rows"] = (query, shelf), _ROWS_A_PAGE
    rows = st.session_state["rows"]
    with st.spinner("Searching"):
        found = list(islice(find(entries, query, library.load), rows + 1))
    if not found:
        if entries:
            st.info("No match fits. Try fewer words or filters.")
        return
    show_matches(found[:rows], "matches", lambda action, match: _act(library, action, match))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Showing {min(len(found), rows):,} of {len(entries):,}", width="content")
        if len(found) > rows and st.button("Show more"):
            st.session_state["rows"] *= 2
            st.rerun()


def _act(library: Library, action: str, match: str) -> None:
    if action == "purge":
        confirm_purge(match)
        return
    if action == "remove":
        library.remove([match])
        tell_next_run("The match is out of view. The Removed filter can bring it back.")
    else:
        library.restore([match])
        tell_next_run("The match is back in view.")
    st.rerun()


PAGE = Page(show, "Matches", path="matches", icon="list", order=10)
