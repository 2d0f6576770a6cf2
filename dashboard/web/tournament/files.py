"""The section Files and settings: a tournament's files coming in and going out, and its settings."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.tournament import EventReport, printable_scoresheets, site_zip
from dashboard.tournament.public import PublicReport
from dashboard.web.kit import kindly, open_library, plain, say_read_only
from dashboard.web.tournament.asking import done
from dashboard.web.tournament.fetching import fetch_again_button
from dashboard.web.tournament.uploads import hand_in_form, import_form
from replay import Library
from replay.files.text import decode
from replay.legality.loading import shipped_formats
from replay.tournament import (
    Tournament,
    built_in_tiebreakers,
    change_settings,
    load_tournament,
    results_template,
    round_scoresheet,
)
from replay.tournament.auditing import expects_logs
from replay.tournament.legal_lists import format_settings, own_format_settings


def template_button() -> None:
    st.download_button(
        "A blank results sheet",
        partial(results_template, ".xlsx"),
        "results.xlsx",
        icon=":material/download:",
        on_click="ignore",
    )


def show_files(library: Library, tournament: Tournament) -> None:
    above, (left, right) = st.container(), st.columns(2, gap="medium")
    boxes: list[tuple[DeltaGenerator, str, Callable[[Library, Tournament], None]]]
    if library.read_only:
        say_read_only("no file can be handed in and no setting changed")
        boxes = [(left, "Publish", _publish), (right, "Scoresheets for a paper round", _scoresheets)]
    else:
        boxes = [
            (left, "Logs, scoresheets and decklists", partial(hand_in_form, above=above)),
            (left, "A newer file of this event", partial(_update, above=above)),
            (right, "Publish", _publish),
            (right, "Scoresheets for a paper round", _scoresheets),
            (right, "Settings", _settings),
        ]
    for column, title, show in boxes:
        with column, st.container(border=True), kindly():
            st.subheader(title, anchor=False)
            show(library, tournament)


def _update(library: Library, tournament: Tournament, *, above: DeltaGenerator) -> None:
    import_form(library, tournament, above=above)
    fetch_again_button(library, tournament, above=above)


def _publish(library: Library, tournament: Tournament) -> None:
    st.caption(
        "The report and the replays, as a site for any web host. It holds no player ids and none of your notes. "
        "Many players are minors, so a name is like “Misty C.” unless you take whole surnames."
    )
    if remark := PublicReport(EventReport(library, tournament)).remark_on_name:
        st.caption(plain(remark))

    def site(full_names: bool) -> bytes:
        with open_library() as own:
            return site_zip(EventReport(own, load_tournament(own, tournament.id)), full_names=full_names)

    site_buttons(site, tournament.id)


def site_buttons(site: Callable[[bool], bytes], name: str) -> None:
    """`site` is told whether to give whole surnames, and makes the zip."""
    # Two buttons, since a download that is quicker than a switch would have the names that were just turned off.
    with st.container(horizontal=True):
        st.download_button(
            "Download the site", partial(site, False), f"{name}.zip", icon=":material/public:", on_click="ignore"
        )
        st.download_button(
            "With whole surnames", partial(site, True), f"{name}-whole-surnames.zip", type="tertiary", on_click="ignore"
        )


def _scoresheets(_: Library, tournament: Tournament) -> None:
    rounds = sorted({pairing.round for pairing in tournament.tables() if pairing.players[1:]}, reverse=True)
    if not rounds:
        st.caption("No round has been paired yet.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        asked = next((index for index, each in enumerate(rounds) if str(each) == st.query_params.get("round")), 0)
        number, key = rounds[asked], f"scoresheets-{tournament.id}-{asked}"
        st.selectbox(
            "Round",
            rounds,
            asked,
            key=key,
            on_change=lambda: st.query_params.update(round=st.session_state[key]),
            width=100,
        )
        name = f"round-{number}-scoresheets"
        to_print = partial(printable_scoresheets, tournament, number)
        st.download_button("To print", to_print, f"{name}.html", icon=":material/print:", on_click="ignore")
        to_type = partial(round_scoresheet, tournament, number, ".xlsx")
        st.download_button("To type in", to_type, f"{name}.xlsx", icon=":material/table:", on_click="ignore")


def _format_choices(tournament: Tournament) -> dict[str, str]:
    """Each setting that can be chosen, and its label."""
    names = {each.id: each.name for each in shipped_formats()}
    filed, chosen = tournament.about.card_format, tournament.settings.card_format
    choices = {"": f"{names.get(filed, filed)}, as its file says" if filed else "Not said", **names}
    return choices | {chosen: choices.get(chosen, f"{chosen}, your own")}


def _settings(library: Library, tournament: Tournament) -> None:
    old, was_paper = tournament.settings, not expects_logs(library, tournament)
    choices = {**built_in_tiebreakers(), tournament.tiebreakers.name: tournament.tiebreakers}
    with st.form(f"settings-{tournament.id}-{hash(old)}", border=False):
        name = st.text_input("Name", tournament.name)
        first, second, third = st.columns([3, 3, 2])
        day = second.text_input("Day", tournament.day, placeholder="2026-03-14")
        rules = choices[first.selectbox("Tiebreakers", choices, list(choices).index(tournament.tiebreakers.name))]
        best_of = third.number_input("Best of", 0, 9, old.best_of, help="0 leaves it to the event's file.")
        first, second = st.columns(2)
        formats = _format_choices(tournament)
        card_format = first.selectbox("Format", formats, list(formats).index(old.card_format), formats.__getitem__)
        organiser = second.text_input("Organiser", tournament.organiser)
        own_format = st.file_uploader("A format of your own, as a TOML file", max_upload_size=1)
        paper = st.checkbox("Played on paper, so no logs are expected", was_paper)
        with st.container(horizontal=True):
            saved, toggled = (
                st.form_submit_button("Save"),
                st.form_submit_button("Bring back into view" if old.removed else "Remove from view", type="tertiary"),
            )
    if saved:  # What was left alone stays the files' to say.
        settings = {
            "name": name.strip(),
            "tiebreakers": rules,
            "best_of": best_of,
            "paper": paper,
            "date": day.strip(),
            "organiser": organiser.strip(),
        }
        if own_format:
            settings |= own_format_settings(decode(own_format.getvalue()), own_format.name)
        elif card_format != old.card_format:
            settings |= format_settings(card_format)
        was = {
            "name": tournament.name,
            "tiebreakers": tournament.tiebreakers,
            "paper": was_paper,
            "date": tournament.day,
            "organiser": tournament.organiser,
        }
        new = change_settings(
            library, tournament.id, **{key: each for key, each in settings.items() if each != was.get(key)}
        )
        done("The settings are saved." if new.settings != old else "No setting was changed.")
    elif toggled:
        change_settings(library, tournament.id, removed=not old.removed)
        done(f"{tournament.name} is {'back in' if old.removed else 'out of'} view.", event=tournament.id, view="files")
