"""The replay page: the viewer, and the storing of what a reviewer adds in it."""

from threading import Lock
from typing import Any

import msgspec
import streamlit as st

from dashboard.stats.browsing import win_chances, with_deck_names
from dashboard.viewer import match_data
from dashboard.web.catalogue import get_catalogue
from dashboard.web.components import show_viewer
from dashboard.web.kit import Page, go_to, link_to
from dashboard.web.match_actions import restore_match
from dashboard.web.playing import PLAYERS
from dashboard.web.reviewer_requests import answer_all, editing_data
from dashboard.web.reviewing import reviewing_data
from dashboard.web.stats.catching_up import catch_up
from eventstore.errors import InputError
from replay import Entry, Library
from replay.cards import Catalogue
from replay.positions.opening import opening_events
from replay.scripts.home_cards import HomeCards
from replay.variations.dealing import read_pasted


def show(library: Library) -> None:
    match = _match_to_show(library)
    if match is None:
        st.title("Replay")
        st.info("There is no match to replay yet.")
        link_to("import", "Import a battle log", "upload")
        if not library.read_only:
            _offer_a_position(library)
        return
    notices = st.container(key="notices")  # It keeps the viewer in one place, so that it is never mounted anew.
    with notices:
        entry = library.entry(match)
        _explain_if_hidden(library, entry)
        catch_up(library, "Deck names will follow.")
    versions = [library.store.version(f"{stream}/{match}") for stream in ("match", "about")]
    data = _cached_data(library, match, (str(library.home), versions, Catalogue.open(library.home).stamp))
    is_own_log = entry.origin == "own" and entry.summary.source == "live"
    lacks_catalogue = is_own_log and not library.read_only and any("lacking" in card for card in data["cards"].values())
    st.set_page_config(page_title=f"{' v '.join(entry.summary.players)} · prizelog")
    about_the_home = {"lacksCatalogue": lacks_catalogue, "readOnly": library.read_only}
    answers, answering = st.session_state.setdefault("answers", ({}, Lock()))
    editing = editing_data(library, entry) | {"answers": msgspec.to_builtins(answers.copy())}
    with notices:
        reviewing = reviewing_data(library, entry, data, with_puzzles=st.session_state.get("puzzles_at") == match)
    if requests := show_viewer(data | _from_statistics(library, entry, data) | about_the_home | editing | reviewing):
        if any(each["action"] == "catalogue" and each["id"] not in answers for each in requests):
            st.session_state["wants_catalogue"] = True
        if any(each["action"] == "list_puzzles" for each in requests):
            st.session_state["puzzles_at"] = match
        # A newer run ends this one at its next use of Streamlit, which would lose an answer with its Undo.
        with answering:
            latest = answer_all(library, requests, answers)
            answers.clear()
            answers.update(latest)
        st.rerun()
    if st.session_state.pop("wants_catalogue", False):
        with notices:
            get_catalogue(library)


def _offer_a_position(library: Library) -> None:
    """The viewer takes a pasted position too, but needs a match to open on. So the first is stored as one."""
    with st.form("position"):
        text = st.text_area("Or paste a position, to play on from it")
        if st.form_submit_button("Open the position"):
            state = read_pasted(text, HomeCards(library.home))
            go_to("replay", match=library.record(opening_events(state, PLAYERS)), tab="try")


def _match_to_show(library: Library) -> str | None:
    """The match in the address, else the last one reviewed, else the newest."""
    match = st.query_params.get("match") or st.session_state.get("last_match", "")
    if "match" not in st.query_params and match not in library:
        entries = library.entries()
        if not entries:
            return None
        match = entries[-1].id
    try:
        match = library.resolve(match)
    except InputError:
        link_to("matches", "Back to the matches", "arrow_back")
        raise
    if "match" not in st.query_params:
        st.query_params["match"] = match
    st.session_state["last_match"] = match
    return match


@st.cache_resource(max_entries=16, show_spinner=False)
def _cached_data(_library: Library, match: str, stamp: object) -> dict[str, Any]:
    return match_data(_library, match)


def _explain_if_hidden(library: Library, entry: Entry) -> None:
    if entry.superseded_by:
        if entry.summary.source == "scoresheet":
            st.info("This scoresheet has been corrected since, and counts in no statistics.")
        else:
            st.info(f"A {'cleaner' if entry.summary.finished else 'longer'} log of this match has been imported since.")
        link_to("replay", "Open the match that counts", "arrow_forward", match=library.latest(entry.id))
    elif entry.removed:
        st.info("This match is removed from view, and counts in no statistics.")
        if not library.read_only and st.button("Restore"):
            restore_match(library, entry.id)
            st.rerun()


def _from_statistics(library: Library, entry: Entry, data: dict[str, Any]) -> dict[str, Any]:
    """Names for the decks that have none, and for a scoresheet, the user's chance at each score of the race."""
    (named,) = with_deck_names(library, [entry])
    chances, me = {} if data["hasBoard"] else win_chances(library, entry.origin), entry.me or 0
    return {
        "decks": [
            name or (named.decks[seat].name if seat in named.decks else "") for seat, name in enumerate(data["decks"])
        ],
        "race": [each | {"chance": chances.get((each["left"][me], each["left"][1 - me]))} for each in data["race"]],
    }


PAGE = Page(show, "Replay", path="replay", icon="play_circle", order=20, group="Players")
