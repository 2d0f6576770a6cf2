"""Showing what a change would do before it is made, and what it did afterwards."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NoReturn

import streamlit as st

from dashboard.web.kit import plain, tell_next_run
from replay.tournament.change_notes import ChangeNote, by_title

CANCEL = "Cancel"
_DETAILS_MAX, _NOTES_MAX = 8, 30
_NOTES = "tournament_notes"


def listing(found: Sequence[ChangeNote], most: int = _DETAILS_MAX) -> str:
    """Markdown for a change's notes, with the losses in red."""
    losses, lines = {effect.title for effect in found if effect.loses}, []
    for title, details in by_title(found, most).items():
        heading = f":red[**{plain(title)}**]" if title in losses else f"**{plain(title)}**"
        lines += (
            [f"- {heading}", *(f"    - {plain(each)}" for each in details)]
            if details[1:]
            else [f"- {heading}: {plain(details[0])}"]
        )
    return "\n".join(lines)


def ask(pending: str, question: str, warnings: Sequence[str], changes: str, choices: Sequence[str]) -> str | None:
    """Ask about the change that waits in the session under the key `pending`, and return the choice, once made.

    changes: Markdown, as from `listing`.
    """
    # If the event changes under the question, so do the buttons' keys, and an answer to the old question is lost.
    key = sha256(repr((pending, warnings, changes)).encode()).hexdigest()[:12]
    with st.container(border=True, key=f"question-{key}"):
        st.markdown(f"#### {plain(question)}", anchors=False)
        for warning in warnings:
            st.warning(plain(warning), icon=":material/warning:")
        st.markdown(changes)
        st.caption("Nothing has been changed yet. Afterwards, History can undo it.")
        with st.container(horizontal=True):
            pressed = [
                choice
                for choice in (*choices, CANCEL)
                if st.button(choice, key=f"{key}-{choice}", type="primary" if choice == choices[0] else "secondary")
            ]
    if pressed:
        del st.session_state[pending]
    if CANCEL in pressed:
        done("Nothing was changed.")
    return pressed[0] if pressed else None


def done(message: str, warnings: Iterable[str] = (), errors: Iterable[str] = (), **address: str) -> NoReturn:
    """Draw the page again, at another address if one is given. The message passes, and the rest stays on top."""
    if message:
        tell_next_run(message)
    st.session_state[_NOTES] = [*((True, text) for text in errors), *((False, text) for text in warnings)]
    if address:
        st.query_params.from_dict(address)
    st.rerun()


def show_notes(more: Iterable[str] = ()) -> None:
    """Show what `done` was given, and `more` warnings. They have a container, so that what follows never moves."""
    notes = [*st.session_state.pop(_NOTES, []), *((False, text) for text in more)]
    with st.container(gap="xsmall"):
        for is_error, text in notes[:_NOTES_MAX]:
            (st.error if is_error else st.warning)(plain(text))
        if notes[_NOTES_MAX:]:
            st.caption(f"And {len(notes) - _NOTES_MAX:,} more.")
