"""The History section: every import, hand-in and ruling, each with a way to undo it."""

from datetime import datetime

import streamlit as st

from dashboard.web.kit import is_read_only, kindly, plain, say_read_only
from dashboard.web.tournament.asking import ask, done, listing
from replay import Library
from replay.tournament import Tournament, undo_change
from replay.tournament.change_history import Step, steps
from replay.tournament.change_notes import change_notes
from replay.tournament.undoing import without_step

_LATEST_MAX, _DETAILS_MAX = 20, 4
_ICONS = {"import": "upload_file", "hand_in": "inbox", "ruling": "gavel", "undo": "undo"}


def show_history(library: Library, tournament: Tournament) -> None:
    history = steps(library, tournament)
    if library.read_only:
        say_read_only("no change can be undone")
    shown = history if "all" in st.query_params else history[-_LATEST_MAX:]
    for step in reversed(shown):
        with st.container(border=True, key=f"change-{step.number}"), kindly():
            _show_step(library, tournament, step, history)
    if len(shown) < len(history):
        st.button(f"Show all {len(history):,} changes", on_click=st.query_params.update, args=({"all": "1"},))


def undo_pressed(key: str, number: int, icon: str, title: str, at: datetime | None, *, undone: bool) -> bool:
    """Show the heading of a change, and return whether its Undo was pressed."""
    when = f"{at.astimezone():%Y-%m-%d %H:%M}" if at else "No time was recorded"
    with st.container(horizontal=True, vertical_alignment="center"):
        badge = " :gray-badge[undone]" if undone else ""
        st.markdown(f":material/{icon}: **{number}\\. {plain(title)}**{badge} &nbsp; :gray[{when}]", width="stretch")
        return not (undone or is_read_only()) and st.button("Undo", key=f"{key}-{number}", icon=":material/undo:")


def _show_step(library: Library, tournament: Tournament, step: Step, history: list[Step]) -> None:
    pending, found = f"undo-{tournament.id}", step.notes
    title = f"Imported {', '.join(step.files)}" if step.action == "import" else step.title
    if undo_pressed(pending, step.number, _ICONS[step.action], title, step.at, undone=step.undone):
        st.session_state[pending] = step.number
    with_reasons = step.action == "ruling" and not library.read_only  # A penalty's reason is not for visitors.
    reasons = "".join(f"\n- **Reason**: {plain(note.reason)}" for note in found if note.reason and with_reasons)
    if found:
        st.markdown(listing(found, _DETAILS_MAX) + reasons)
    if st.session_state.get(pending) != step.number:
        return
    if (wanted := without_step(history, step.number)) == tournament:
        del st.session_state[pending]
        st.info("There is nothing left to undo: later changes have replaced all that this one did.")
    elif ask(
        pending,
        f"Undo change {step.number}?",
        (),
        listing(change_notes(tournament, wanted, "becomes")),
        ["Yes, undo it"],
    ):
        undo_change(library, tournament.id, step.number)
        done(f"Change {step.number} is undone.")
