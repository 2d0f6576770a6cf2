"""The box that fetches events from Limitless. An update that would withdraw or replace something asks first."""

import math
import re
import time
from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING, NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.web.kit import kindly, plain
from dashboard.web.tournament.asking import ask, done, listing
from eventstore.errors import InputError
from replay import Library
from replay.files import InputFile
from replay.tournament import Tournament
from replay.tournament.change_notes import ChangeNote, change_notes
from replay.tournament.importing import ImportChoices, ImportReport, run_import
from replay.tournament.saving import rehearsal
from replay.words import plural

if TYPE_CHECKING:
    from replay.tournament.limitless_api import Wait

_PENDING = "fetched"
_FORCED = ImportChoices(force=True)
_DAYS_BACK = 30


def fetch_form(library: Library, *, above: DeltaGenerator) -> None:
    """A question goes in the container `above`, where it is in sight."""
    with st.form("form-fetch", border=False):
        addresses = st.text_input("An event's address", placeholder="https://play.limitlesstcg.com/tournament/…")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            organiser = st.text_input("Or an organiser's id", placeholder="A number")
            since = st.date_input("Since", date.today() - timedelta(_DAYS_BACK), format="YYYY-MM-DD", width=130)
            submitted = st.form_submit_button("Fetch", type="primary")
    with kindly():
        if submitted:
            _fetch(library, addresses.replace(",", " ").split(), organiser.strip(), since)
    _ask_if_pending(library, _PENDING, above)


def fetch_again_button(library: Library, tournament: Tournament, *, above: DeltaGenerator) -> None:
    """For an event that Limitless ran."""
    if tournament.about.format == "limitless" and re.fullmatch("[0-9a-f]{24}", tournament.about.source_id):
        pending = f"{_PENDING}-{tournament.id}"
        if st.button("Fetch it from Limitless", icon=":material/sync:"):
            _fetch(library, [tournament.about.source_id], pending=pending)
        _ask_if_pending(library, pending, above)


def _fetch(
    library: Library, addresses: list[str], organiser: str = "", since: date | None = None, pending: str = _PENDING
) -> None:
    """Each event is stored as it comes, unless it needs a question, so leaving the page loses none of them."""
    from replay.tournament.fetching import download, event_id, organiser_id, organisers_events
    from replay.tournament.limitless_api import Limitless

    if not (addresses or (organiser and since)):
        raise InputError("Give an event's address, or an organiser's id and a day.")
    events, passed = list(map(event_id, addresses)), 0
    bar, report, errors, held = st.empty(), ImportReport(), [], []
    with Limitless(_counting_down(st.empty())) as service:
        if organiser and since:
            listed, passed = organisers_events(library, service, organiser_id(organiser), since)
            events += listed
        events = list(dict.fromkeys(events))
        bar.progress(0.0, f"Fetching {plural(len(events), 'event')}")
        for number, event in enumerate(download(service, events), 1):
            if event.problem:
                errors.append(f"{event.event} was not fetched: {event.problem.removesuffix('.')}.")
            elif any(_try(library, [event.files])):
                held.append(event.files)
            else:
                _store(library, event.files, report)
            bar.progress(number / len(events), f"Fetched {number:,} of {len(events):,}")
    if held:
        st.session_state[pending] = held
    nothing = f"Nothing is new of the organiser's {plural(passed, 'event')} since {since}." * (not events)
    _finish(report, errors, nothing, stay=bool(held))


def _counting_down(line: DeltaGenerator) -> "Wait":
    def wait(seconds: float, why: str) -> None:
        for left in range(math.ceil(seconds), 0, -1):  # Each drawing lets Streamlit stop the run if the user has left.
            line.caption(plain(f"Waiting {plural(left, 'second')}: {why}. You can leave, and fetch the rest later."))
            time.sleep(1)
        line.empty()

    return wait


def _try(library: Library, events: Sequence[Sequence[InputFile]]) -> tuple[list[str], dict[str, list[ChangeNote]]]:
    """Why the command would refuse these events, and the changes to each that would lose something."""
    with rehearsal(library):
        trials = [run_import(library, files, _FORCED) for files in events]
    known = ((trial, update.tournament) for trial in trials for update in trial.updates if not update.new)
    changes = {event.id: change_notes(trial.before[event.id], event, "becomes") for trial, event in known}
    losing = {event: found for event, found in changes.items() if any(note.loses for note in found)}
    return [why for trial in trials for why in trial.overruled], losing


def _ask_if_pending(library: Library, pending: str, above: DeltaGenerator) -> None:
    if not (held := st.session_state.get(pending)):
        return
    with above, kindly():
        warnings, changes = _try(library, held)
        shown = "\n\n".join(f"In {plain(event)}:\n{listing(found)}" for event, found in changes.items())
        if ask(pending, "Limitless differs from what is stored", warnings, shown, ["Take Limitless's version"]):
            report = ImportReport()
            for files in held:
                _store(library, files, report)
            _finish(report, [])


def _store(library: Library, files: Sequence[InputFile], report: ImportReport) -> None:
    one = run_import(library, files, _FORCED)
    report.updates += one.updates
    report.refused += one.refused[:1]


def _finish(report: ImportReport, errors: list[str], otherwise: str = "", *, stay: bool = False) -> NoReturn:
    updates = report.updates
    outcomes = ["imported" if each.new else "updated" if each.changes else "unchanged" for each in updates]
    if len(updates) == 1:
        message = f"{updates[0].tournament.name} is {outcomes[0]}."
    else:
        message = " ".join(f"{plural(outcomes.count(each), 'event')} {each}." for each in dict.fromkeys(outcomes))
    errors += [f"{file} was refused: {reason.removesuffix('.')}." for file, reason in report.refused]
    address = {"event": updates[-1].tournament.id} if updates and not stay else {}
    done(message or otherwise, [warning for each in updates for warning in each.warnings], errors, **address)
