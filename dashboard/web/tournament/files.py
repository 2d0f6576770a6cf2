"""The forms by which a tournament's files come in and go out, and its settings."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from dashboard.tournament import EventReport, printable_scoresheets, site_zip
from dashboard.web.kit import kindly, open_library, plain, say_read_only, tell_next_run
from replay import Library
from replay.files import Upload, walk
from replay.tournament import (
    Tournament,
    built_in_tiebreakers,
    change_settings,
    hand_in,
    history,
    import_tournament,
    load_tournament,
    results_template,
    round_scoresheet,
)
from replay.tournament.auditing import expects_logs

_SHOWN_MAX = 30
_FORMATS = "A TOM file (.tdf), Limitless's JSON or CSV files, pokedata's standings, or a results sheet that you typed"


def _uploads(files: Iterable[UploadedFile]) -> list[Upload]:
    return [Upload(file.name, file.getvalue()) for file in files]


def import_form(library: Library, tournament: Tournament | None = None) -> None:
    """Import a new event, or update this one."""
    with st.form(f"event-files-{tournament.id if tournament else ''}", border=False):
        files = st.file_uploader(_FORMATS, accept_multiple_files=True)
        event, rewind = tournament.id if tournament else "", False
        if tournament:
            rewind = st.checkbox("Take it even if it is older than what is stored")
        else:
            event = st.text_input("The event's name", placeholder="As its file has it")
        submitted = st.form_submit_button("Update the results" if tournament else "Import the event", type="primary")
    if not submitted:
        return
    updates, refused = import_tournament(library, walk(_uploads(files)), event=event, rewind=rewind)
    for file, reason in refused[:_SHOWN_MAX]:
        st.error(f"**{plain(file)}** was refused: {plain(reason)}", icon=":material/block:")
    for update in updates:
        done = "is imported" if update.new else "is updated" if update.changes else "has not changed"
        for message in (f"{update.tournament.name} {done}.", *update.warnings):
            st.info(plain(message)) if refused else tell_next_run(message)
    if not files:
        st.warning("Add a file first.")
    elif not refused:
        st.query_params.from_dict({"event": updates[0].tournament.id})
        st.rerun()


def template_button() -> None:
    st.download_button(
        "A blank results sheet", partial(results_template, ".xlsx"), "results.xlsx", icon=":material/download:"
    )


def show_files(library: Library, tournament: Tournament) -> None:
    left, right = st.columns(2, gap="medium")
    boxes: list[tuple[DeltaGenerator, str, Callable[[Library, Tournament], None]]]
    if library.read_only:
        say_read_only("no file can be handed in and no setting changed")
        boxes = [(left, "Publish", _publish), (right, "Scoresheets for a paper round", _scoresheets)]
    else:
        boxes = [
            (left, "Logs, scoresheets and decklists", _hand_in_form),
            (left, "A newer file of this event", import_form),
            (right, "Publish", _publish),
            (right, "Scoresheets for a paper round", _scoresheets),
            (right, "Settings", _settings),
        ]
    for column, title, show in boxes:
        with column, st.container(border=True), kindly():
            st.subheader(title, anchor=False)
            show(library, tournament)
    st.subheader("History", anchor=False)
    changes = [
        {"When": f"{change.at.astimezone():%Y-%m-%d %H:%M}", "What": change.what, "Why": change.reason}
        for change in history(library, tournament)
    ]
    st.dataframe(changes[::-1], hide_index=True)


def _hand_in_form(library: Library, tournament: Tournament) -> None:
    with st.form("hand-in", border=False, clear_on_submit=True):
        files = st.file_uploader("Files, or zips of them", accept_multiple_files=True)
        st.caption(
            "Logs find their tables by the players' names. Name each decklist after its player. "
            "A sheet with the columns Player and Alias gives their screen names."
        )
        submitted = st.form_submit_button("Hand in", type="primary")
    if not (submitted and files):
        return
    with st.spinner("Reading the files"):
        received = hand_in(library, tournament.id, _uploads(files))
    kinds = Counter(file.kind for file in received)
    summary = f"Taken in: {kinds['log']:,} logs or scoresheets, and {kinds['decklist']:,} decklists."
    if notable := [file for file in received if file.remark]:
        st.info(summary)
        for file in notable[:_SHOWN_MAX]:
            (st.error if file.kind == "refused" else st.warning)(f"**{plain(file.file)}**: {plain(file.remark)}")
        return
    tell_next_run(summary)
    st.query_params["view"] = "audit"
    st.rerun()


def _publish(_: Library, tournament: Tournament) -> None:
    st.caption("The report and the replays, as a site for any web host. It holds no player ids and none of your notes.")
    full_names = st.toggle("Whole surnames", help="Otherwise a name is like “Misty C.” Many players are minors.")

    def site() -> bytes:
        with open_library() as library:
            return site_zip(EventReport(library, load_tournament(library, tournament.id)), full_names=full_names)

    st.download_button("Download the site", site, f"{tournament.id}.zip", icon=":material/public:")


def _scoresheets(_: Library, tournament: Tournament) -> None:
    rounds = sorted({pairing.round for pairing in tournament.tables() if pairing.players[1:]}, reverse=True)
    if not rounds:
        st.caption("No round has been paired yet.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.selectbox("Round", rounds, width=100)
        name = f"round-{number}-scoresheets"
        to_print = partial(printable_scoresheets, tournament, number)
        st.download_button("To print", to_print, f"{name}.html", icon=":material/print:")
        to_type = partial(round_scoresheet, tournament, number, ".xlsx")
        st.download_button("To type in", to_type, f"{name}.xlsx", icon=":material/table:")


def _settings(library: Library, tournament: Tournament) -> None:
    old, was_paper = tournament.settings, not expects_logs(library, tournament)
    choices = {**built_in_tiebreakers(), tournament.tiebreakers.name: tournament.tiebreakers}
    with st.form(f"settings-{tournament.id}", border=False):
        name = st.text_input("Name", tournament.name)
        first, second = st.columns(2)
        rules = choices[first.selectbox("Tiebreakers", choices, list(choices).index(tournament.tiebreakers.name))]
        best_of = second.number_input("Best of", 0, 9, old.best_of, help="0 leaves it to the event's file.")
        paper = st.checkbox("Played on paper, so no logs are expected", was_paper)
        with st.container(horizontal=True):
            saved, toggled = (
                st.form_submit_button("Save"),
                st.form_submit_button("Bring back into view" if old.removed else "Remove from view", type="tertiary"),
            )
    if saved:  # What was left alone stays the files' to say.
        settings = {"name": name.strip(), "tiebreakers": rules, "best_of": best_of, "paper": paper}
        was = {"name": tournament.name, "tiebreakers": tournament.tiebreakers, "paper": was_paper}
        change_settings(library, tournament.id, **{key: new for key, new in settings.items() if new != was.get(key)})
        tell_next_run("The settings are saved.")
    elif toggled:
        change_settings(library, tournament.id, removed=not old.removed)
        if not old.removed:
            tell_next_run(f"{tournament.name} is out of view. Importing its file again brings it back.")
            st.query_params.clear()
    if saved or toggled:
        st.rerun()
