"""The home page: finding a match, or a position in one."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, get_args

import streamlit as st

from dashboard.stats.browsing import deck_merges, with_deck_names
from dashboard.stats.list_filters import filter_choices, sides_that_fit
from dashboard.stats.projection import projected
from dashboard.web.catalogue import offer_catalogue
from dashboard.web.components import show_matches
from dashboard.web.kit import Page, go_to, kindly, tell_next_run, warn_of_damage
from dashboard.web.match_actions import act_on_match
from dashboard.web.stats.catching_up import catch_up
from dashboard.web.stats.filter_bar import filter_menu, filters_in_use
from dashboard.web.tour import show_tour
from replay import Entry, Library
from replay.review import Found, Query, find
from replay.review.find import Result
from replay.review.positions import EXAMPLES
from replay.samples import remove_samples
from replay.samples.everything import add_all_samples

_ROWS_A_PAGE = 40
_SIMULATED_SAMPLES = 200
_RESULTS = get_args(Result)


def show(library: Library) -> None:
    heading = st.container(horizontal=True, vertical_alignment="bottom")
    with st.container():
        catch_up(library, "The names of their decks will follow.")
    entries, damaged = _newest_first(library, (str(library.home), library.store.digest(), projected(library).position))
    with heading:
        st.title("Matches", width="stretch")
        if library.read_only:
            st.badge("Read-only", icon=":material/lock:", color="gray")
        else:
            _offer_to_remove_samples(library, entries)
            if st.button("Import a match", type="primary", icon=":material/upload:"):
                go_to("import")
    warn_of_damage(damaged, "matches")
    if not damaged and not any(entry.visible for entry in entries):
        _welcome(library)
    elif any(entry.visible and entry.origin == "own" for entry in entries):
        offer_catalogue(library, only_to_mend=True)
    else:
        show_tour(library, entries)
    if entries:
        _search(library, entries)


@st.cache_resource(max_entries=1, show_spinner="Reading the matches")
def _newest_first(_library: Library, stamp: object) -> tuple[list[Entry], list[str]]:
    """The matches, and the ids of those that are too damaged to list."""
    damaged: list[str] = []
    stored = _library.entries(hidden=True, damaged=damaged.append)
    return with_deck_names(_library, [entry for entry in reversed(stored) if not entry.superseded_by]), damaged


def _welcome(library: Library) -> None:
    with st.container(border=True):
        st.subheader("There are no matches here yet")
        if library.read_only:
            return
        st.markdown(
            "1. After a match in Pokémon TCG Live, open the **Battle Log** and press its copy button.\n"
            "2. Press **Import a match** here, and paste.\n"
            "3. Step through the match on the board, and see it counted in your statistics."
        )
        if st.button("Look around with sample matches", icon=":material/explore:"):
            _add_samples(library)
            st.rerun()


def _add_samples(library: Library) -> None:
    bar = st.progress(0.0, "Adding the samples")

    def progress(done: int, total: int) -> None:
        bar.progress(done / max(total, 1), "Playing some matches between bots")

    add_all_samples(library, _SIMULATED_SAMPLES, progress)


def _offer_to_remove_samples(library: Library, entries: list[Entry]) -> None:
    has_samples = any(entry.sample and entry.visible for entry in entries)
    if has_samples and st.button("Remove the samples", icon=":material/visibility_off:"):
        remove_samples(library)
        tell_next_run("The samples are out of view. To bring them back, choose Show: Removed.")
        st.rerun()


def _offer_to_restore_samples(library: Library, samples: list[str]) -> None:
    if len(samples) > 1 and st.button(f"Restore the {len(samples):,} samples", icon=":material/visibility:"):
        library.restore(samples)
        st.rerun()


def _search(library: Library, entries: list[Entry]) -> None:
    examples = f"Join any of these with *and*: {'; '.join(EXAMPLES)}."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input("Search", placeholder="A player, deck, tag or note", **_kept("words"))
        position = st.text_input(
            "Position", placeholder="behind by 3 Prizes and won", help=examples, **_kept("position")
        )
        card = st.text_input(
            "Card", placeholder="Any", help="The match opens where it first shows.", width=170, **_kept("with_card")
        )
        result = st.selectbox(
            "Result", _RESULTS, None, str.capitalize, placeholder="Any", width=140, **_kept("with_result")
        )
        removed = _wants_removed(entries)
        in_view, merged = [entry for entry in entries if entry.removed == removed], deck_merges(library)
        filters = filter_menu(filter_choices(in_view, merged), {entry.origin for entry in in_view})
    filters_in_use(filters)
    if removed and not library.read_only:
        _offer_to_restore_samples(library, [entry.id for entry in in_view if entry.sample])
    query = Query(words, card=card, result=result, position=position)
    with kindly():
        found = find(in_view, query, library.load, lambda entry: sides_that_fit(entry, filters, merged))
        _list(library, found, len(in_view), (query, filters, removed))


def _wants_removed(entries: list[Entry]) -> bool:
    """Once the last removed match is restored or purged, the list goes back to those in view."""
    if st.session_state.get("show") == "Removed" and not any(entry.removed for entry in entries):
        st.session_state["show"] = "In view"
    return bool(st.selectbox("Show", ["In view", "Removed"], width=130, **_kept("show")) == "Removed")


def _kept(name: str) -> dict[str, Any]:
    """A filter is in the link, and is still set when the user comes back from another page."""
    return {"key": name, "persist_state": "session", "bind": "query-params"}


def _list(library: Library, fitting: Iterator[Found], total: int, question: object) -> None:
    """Only as many matches are searched as it takes to fill the pages that were asked for."""
    if st.session_state.get("listed") != question:
        st.session_state["listed"], st.session_state["rows"] = question, _ROWS_A_PAGE
    rows = st.session_state["rows"]
    with st.spinner("Searching"):
        found = list(islice(fitting, rows + 1))
    if not found:
        if total:
            st.info("No match fits. Try fewer words or filters.")
        return
    show_matches(found[:rows], "matches", None if library.read_only else partial(act_on_match, library))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"Showing {min(len(found), rows):,} of {total:,}", width="content")
        if len(found) > rows and st.button("Show more"):
            st.session_state["rows"] *= 2
            st.rerun()


PAGE = Page(show, "Matches", path="matches", icon="list", order=10)
