"""What a user can do to one match: remove or restore it, and the dialogs to edit, export and purge it."""

from datetime import date, datetime

import streamlit as st
from msgspec.structs import replace

from dashboard.stats.purging import purge
from dashboard.viewer import ANONYMOUS, export_html
from dashboard.web.kit import go_to, kindly, open_library, plain, tell_next_run
from eventstore import records as r
from replay import Entry, Library
from replay.home.decks import SavedDeck, saved_decks
from replay.review.tags import tidy_tags

FIRST_DAY = date(1996, 10, 20)  # of the game


def remove_match(library: Library, match: str) -> None:
    library.remove([match])
    tell_next_run("The match is out of view. The Removed filter can bring it back.")


def restore_match(library: Library, match: str) -> None:
    library.restore([match])
    tell_next_run("The match is back in view.")


@st.dialog("Match details", on_dismiss="rerun")
def edit_details(match: str) -> None:
    with kindly(), open_library() as library:
        entry, decks = library.entry(match), {deck.name: deck for deck in saved_decks(library)}
        with st.form("details", border=False):
            records = _details_form(entry, decks)
            with st.container(horizontal=True):
                saved = st.form_submit_button("Save", type="primary")
                removed = st.form_submit_button("Remove from view", icon=":material/visibility_off:")
        if saved:
            if records:
                library.annotate(match, *records)
            st.rerun()
        if removed:
            remove_match(library, match)
            go_to("matches")


def _details_form(entry: Entry, decks: dict[str, SavedDeck]) -> list[r.MatchRecord]:
    """Ask for a match's details, and give a record for each that differs."""
    players, played = entry.summary.players, entry.date.astimezone()
    records: list[r.MatchRecord] = []
    for seat, column in enumerate(st.columns(2)):
        named = entry.decks.get(seat, r.DeckNamed(seat, ""))
        options = list(dict.fromkeys(filter(None, [named.name, *decks])))
        label, index = f"{plain(players[seat])}'s deck", 0 if named.name else None
        name = column.selectbox(label, options, index, placeholder="Choose or type a name", accept_new_options=True)
        name = " ".join((name or "").split())
        if name != named.name:
            records.append(decks[name].used_by(seat) if name in decks else replace(named, name=name, version=0))
    tags = tidy_tags(st.text_input("Tags", ", ".join(entry.tags), placeholder="league cup, misplay").split(","))
    if tags != tidy_tags(", ".join(entry.tags).split(",")):
        records.append(r.TagsSet(tags))
    left, right = st.columns(2)
    day = left.date_input("Date", played.date(), min_value=min(played.date(), FIRST_DAY))
    if day != played.date():
        records.append(r.MatchDated(datetime.combine(day, played.time()).astimezone()))
    me = right.selectbox("You are", (0, 1), entry.me, format_func=players.__getitem__, placeholder="Neither player")
    if me is not None and me != entry.me:
        records.append(r.SeatClaimed(me))
    return records


@st.dialog("Export this match")
def export_match(match: str) -> None:
    with kindly(), open_library() as library:
        st.markdown("**A web page** with this viewer and your notes. It is one file, and opens offline.")
        players = library.entry(match).summary.players
        views = {None: "Everything known"} | {seat: f"Only what {name} could see" for seat, name in enumerate(players)}
        view = list(views)[st.selectbox("It holds", range(len(views)), format_func=list(views.values()).__getitem__)]
        names = ANONYMOUS if st.checkbox("Leave out the players' names") else None
        page = export_html(library, match, view, names)
        st.download_button("Download the page", page, f"{match}.html", "text/html", type="primary", on_click="ignore")
        st.markdown("**The events**, with the original log, names and notes, for another prizelog to import.")
        st.download_button("Download the events", library.export(match), f"{match}.jsonl", on_click="ignore")


@st.dialog("Purge this match?")
def confirm_purge(match: str) -> None:
    with kindly(), open_library() as library:
        players = " v ".join(library.entry(match).summary.players)
        st.markdown(f"**{plain(players)}** is deleted for good, with its notes. Its log cannot be imported again.")
        if st.button("Purge for good", type="primary"):
            purge(library, [match])
            st.cache_resource.clear()
            tell_next_run("The match is purged.")
            st.rerun()
