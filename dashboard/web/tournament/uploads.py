"""The forms by which a tournament's files come in. Whatever would withdraw or replace something asks first."""

from collections.abc import Iterable
from typing import NoReturn

import streamlit as st
from msgspec.structs import replace
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dashboard.web.kit import kindly, plain
from dashboard.web.tournament.asking import ask, done, listing
from replay import Library
from replay.files import Upload, walk
from replay.tournament import Tournament, hand_in, load_tournament
from replay.tournament.change_notes import change_notes, taken_in
from replay.tournament.handing_in import with_lists_and_aliases
from replay.tournament.importing import ImportChoices, run_import
from replay.tournament.saving import rehearsal

_FORMATS = "A TOM file (.tdf), Limitless's JSON or CSV files, pokedata's standings, or a results sheet that you typed"
_AS_NEW = "Import as a new event"


def _uploads(files: Iterable[UploadedFile]) -> list[Upload]:
    return [Upload(file.name, file.getvalue()) for file in files]


def import_form(library: Library, tournament: Tournament | None = None, *, above: DeltaGenerator) -> None:
    """Import a new event, or update this one. A question goes in the container `above`, where it is in sight."""
    pending = f"import-{tournament.id if tournament else ''}"
    with st.form(f"form-{pending}", border=False, clear_on_submit=True):
        files = st.file_uploader(_FORMATS, accept_multiple_files=True)
        name = "" if tournament else st.text_input("The event's name", placeholder="As its file has it")
        submitted = st.form_submit_button("Update the results" if tournament else "Import the event", type="primary")
    if submitted and not files:
        st.warning("Add a file first.")
    elif submitted:
        st.session_state[pending] = _uploads(files), name.strip()
    if pending in st.session_state:
        with above, kindly():
            _import_or_ask(library, tournament, pending)


def _import_or_ask(library: Library, tournament: Tournament | None, pending: str) -> None:
    uploads, name = st.session_state[pending]
    choices = ImportChoices(event=tournament.id if tournament else name)
    with rehearsal(library):
        trial = run_import(library, walk(uploads), replace(choices, force=True))
    known = [update.tournament for update in trial.updates if not update.new]
    changes = {event.name: change_notes(trial.before[event.id], event, "becomes") for event in known}
    name_in_use = [f"There is an event called {event.name} already." for event in known if name]
    warnings = [*name_in_use, *trial.overruled, *trial.doubts]
    if not warnings and not any(note.loses for found in changes.values() for note in found):
        del st.session_state[pending]
        _import(library, uploads, choices)
    if trial.other_event:
        question, options = "This is another event's file", [_AS_NEW, "Replace the stored event"]
    elif known:
        question, options = f"Update {' and '.join(changes)}?", ["Update the event", *([] if tournament else [_AS_NEW])]
    else:
        question, options = "Import it as it is?", ["Import it"]
    lead = "Replacing {} would change:" if trial.other_event else "In {}:"
    shown = "\n\n".join(f"{lead.format(plain(event))}\n{listing(found)}" for event, found in changes.items() if found)
    if answer := ask(pending, question, warnings, shown, options):
        _import(
            library, uploads, ImportChoices(event=name, new=True) if answer == _AS_NEW else replace(choices, force=True)
        )


def _import(library: Library, uploads: list[Upload], choices: ImportChoices) -> NoReturn:
    report = run_import(library, walk(uploads), choices)
    outcomes = (
        f"{event.name} {'is imported' if new else 'is updated' if changes else 'has not changed'}."
        for event, new, changes, _ in report.updates
    )
    warnings = [warning for update in report.updates for warning in update.warnings]
    errors = [f"{file} was refused: {reason.removesuffix('.')}." for file, reason in report.refused]
    address = {"event": report.updates[0].tournament.id} if report.updates else {}
    done(" ".join(outcomes), warnings, errors, **address)


def hand_in_form(library: Library, tournament: Tournament, *, above: DeltaGenerator) -> None:
    pending = f"hand-in-{tournament.id}"
    with st.form(f"form-{pending}", border=False, clear_on_submit=True):
        files = st.file_uploader("Files, or zips of them", accept_multiple_files=True)
        st.caption(
            "Logs find their tables by the players' names. Name each decklist after its player. "
            "A sheet with the columns Player and Alias gives their screen names."
        )
        submitted = st.form_submit_button("Hand in", type="primary")
    if submitted and not files:
        st.warning("Add a file first.")
    elif submitted:
        st.session_state[pending] = _uploads(files)
    if pending in st.session_state:
        with above, kindly():
            _hand_in_or_ask(library, tournament, pending)


def _hand_in_or_ask(library: Library, tournament: Tournament, pending: str) -> None:
    uploads = st.session_state[pending]
    found = change_notes(tournament, with_lists_and_aliases(tournament, uploads), "becomes")
    if any(note.loses for note in found) and not ask(
        pending, "Replace what was handed in?", (), listing(found), ["Replace"]
    ):
        return
    st.session_state.pop(pending, None)
    with st.spinner("Reading the files"):
        received = hand_in(library, tournament.id, uploads)
    new = taken_in(tournament, load_tournament(library, tournament.id))
    warnings = [f"{file.file}: {file.remark}" for file in received if file.remark and file.kind != "refused"]
    errors = [
        f"{file.file} was refused: {file.remark.removesuffix('.')}." for file in received if file.kind == "refused"
    ]
    address = {"event": tournament.id, "view": "audit"} if new else {}
    done(f"Taken in: {new}." if new else "Nothing new was taken in.", warnings, errors, **address)
