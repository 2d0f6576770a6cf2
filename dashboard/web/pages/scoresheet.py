"""The scoresheet page: a match that was played on a table, written down in under a minute, or corrected."""

from datetime import date
from itertools import count

import streamlit as st
from msgspec.structs import replace

from dashboard.stats import EVERYONE, Filters, Statistics
from dashboard.web.kept_form import KeptForm
from dashboard.web.kit import Page, go_to, kindly, link_to, plain
from dashboard.web.sheet_form import ask_for_sheet, fill_with, kept_sheet
from dashboard.web.stats.catching_up import catch_up
from eventstore.errors import InputError
from replay import Entry, Library, Match
from replay.scoresheet import Scoresheet, csv_template, xlsx_template
from replay.scoresheet.correcting import correct_scoresheet, rival_sheets
from replay.scoresheet.game import oddity
from replay.scoresheet.stored import stored_sheet

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show(library: Library) -> None:
    form, sheets = st.columns([2, 1], gap="large")
    with sheets, st.container(border=True):
        st.subheader("Many at once", anchor=False)
        st.caption("Fill in a sheet, with a row for each match and each further Knock Out, and import it.")
        st.download_button(
            "Excel template", xlsx_template, "scoresheet.xlsx", _XLSX, icon=":material/download:", on_click="ignore"
        )
        st.download_button(
            "CSV template", csv_template, "scoresheet.csv", "text/csv", icon=":material/download:", on_click="ignore"
        )
        link_to("import", "Import a sheet", "upload")
    with form:
        st.title("Scoresheet")
        with st.container():
            catch_up(library, "Their names are not suggested yet.", refresh=False)
        if match := st.query_params.get("match"):
            _correct(library, library.latest(match))
        else:
            _enter(library)


def _enter(library: Library) -> None:
    st.caption("For a match that left no log. Only the players and the result are required.")
    form, today = KeptForm(library.home, "scoresheet"), date.today()
    known, kept = _known(library, form), kept_sheet(form)
    if not kept or (_is_blank(form, kept) and form.get("begun") != today.isoformat()):
        me = Scoresheet(players=(next(iter(known["me"]), ""), ""), winner=None, me=0)
        kept = _start_next(form, replace(kept or me, day=today, event=""))
    with st.container():
        _tell_of_saved(library)
    sheet, has_result = ask_for_sheet(form, kept, known)
    with st.container(horizontal=True):
        wanted = st.button("Save the match", type="primary", icon=":material/save:")
        _offer_to_clear(form, sheet)
    with kindly():
        if _is_being_saved(sheet, has_result, wanted) and (match := _save(library, sheet)):
            st.session_state["sheet-saved"] = match
            _start_next(form, sheet)
            st.rerun()


def _is_blank(form: KeptForm, sheet: Scoresheet) -> bool:
    return not (form.get("has_result") or sheet.players[1] or sheet.decks[1] or sheet.knockouts or sheet.round)


def _start_next(form: KeptForm, last: Scoresheet) -> Scoresheet:
    """Empty the form, but for what stays the same through a day's matches."""
    sheet = Scoresheet(
        players=(last.players[0], ""),
        winner=None,
        decks=(last.decks[0], ""),
        prize_cards=last.prize_cards,
        me=0,
        day=last.day,
        event=last.event,
    )
    fill_with(form, sheet, has_result=False, begun=date.today().isoformat())
    st.session_state.pop("sheet-asked", None)
    return sheet


def _offer_to_clear(form: KeptForm, sheet: Scoresheet) -> None:
    if not _is_blank(form, sheet):
        st.session_state.pop("sheet-cleared", None)
        if st.button("Clear the sheet", icon=":material/backspace:", type="tertiary"):
            st.session_state["sheet-cleared"] = form.fields
            _start_next(form, sheet)
            st.rerun()
    elif "sheet-cleared" in st.session_state and st.button("Undo", icon=":material/undo:", type="tertiary"):
        form.fill(**st.session_state["sheet-cleared"])
        st.rerun()


def _tell_of_saved(library: Library) -> None:
    match = st.session_state.get("sheet-saved", "")
    if match in library and (entry := library.entry(library.latest(match))).visible:
        st.success(f"Saved {_summed_up(entry)}", icon=":material/check:")
        with st.container(horizontal=True):
            link_to("replay", "Step through it", "play_circle", match=entry.id)
            link_to("scoresheet", "Correct it", "edit", match=entry.id)


def _summed_up(entry: Entry) -> str:
    return plain(f"{' against '.join(entry.summary.players)}: {f'{entry.winner} won' if entry.winner else 'a tie'}.")


def _known(library: Library, form: KeptForm) -> dict[str, list[str]]:
    """The names to suggest, worked out once for each sheet."""
    if st.session_state.get("sheet-known-for") != form.key("known"):
        statistics, own = Statistics(library, update=False), Filters(source="own", player=EVERYONE)
        mine = statistics.settle(Filters(source="own"))
        st.session_state["sheet-known-for"] = form.key("known")
        st.session_state["sheet-known"] = {
            "me": [] if mine.player else statistics.report("players", mine)["player"].to_list(),
            "decks": statistics.choices(own)["deck"],
            "pokemon": statistics.report("knockouts", own)["pokemon"].to_list(),
        }
    known: dict[str, list[str]] = st.session_state["sheet-known"]
    return known


def _is_being_saved(sheet: Scoresheet, has_result: bool, wanted: bool) -> bool:
    """Whether Save was pressed for the sheet as it stands, and any question about its Prizes has been answered."""
    if wanted:
        if not has_result:
            raise InputError("Choose the result.")
        st.session_state["sheet-asked"] = (sheet, oddity(sheet.events()))
    asked, question = st.session_state.get("sheet-asked", (None, ""))
    if asked != sheet:
        st.session_state.pop("sheet-asked", None)
        return False
    if question:
        st.warning(f"Not saved yet. {plain(question)} Check the Knock Outs and the ending.", icon=":material/help:")
        if st.button("Save it as it is"):
            st.session_state["sheet-asked"] = (sheet, "")
            st.rerun()
    return not question


def _save(library: Library, sheet: Scoresheet) -> str | None:
    """Store the sheet, or ask what to do if its game seems to be stored. Returns the match once it counts."""
    filing = sheet.filing()
    rival = _rival(library, sheet)
    stored = library.entry(rival) if rival else None
    if stored and stored.removed:
        st.warning(f"This game was removed from view, and is not counted: {_summed_up(stored)}")
    elif stored:
        same = "This match is stored already" if rival == filing.id else "This game has a scoresheet already"
        st.warning(f"{same}: {_summed_up(stored)} Nothing has been added.")
    elif library.file(filing):
        return filing.id
    else:
        st.warning("A match just like this one was purged, and cannot be stored again.")
    with st.container(horizontal=True):
        if stored and (stored.removed or rival != filing.id):
            label = "Restore it" if rival == filing.id else "Replace it with this one"
            if st.button(label):
                match = correct_scoresheet(library, stored.id, filing)
                library.restore([match] if library.entry(match).removed else [])
                return match
        later = (replace(sheet, game=game) for game in count(sheet.game + 1))
        another = next(each for each in later if not _rival(library, each) and not library.was_purged(each.filing().id))
        return _save(library, another) if st.button(f"Save as game {another.game}") else None


def _rival(library: Library, sheet: Scoresheet) -> str | None:
    """The stored match that is this sheet's game: the very same, one that corrected it, or one of the same round."""
    match = sheet.filing().id
    in_view = rival_sheets(library, {match: Match(sheet.events()).header}).get(match)
    return in_view or (library.latest(match) if match in library else None)


def _correct(library: Library, match: str) -> None:
    form = KeptForm(library.home, "scoresheet-correction")
    kept = kept_sheet(form)
    if not kept or form.get("match") != match:
        fill_with(form, kept := stored_sheet(library, match), has_result=True, match=match)
    st.info(f"Correcting {_summed_up(library.entry(match))} It keeps its notes and tags.", icon=":material/edit:")
    sheet, has_result = ask_for_sheet(form, kept, _known(library, form))
    with st.container(horizontal=True):
        wanted = st.button("Save the correction", type="primary", icon=":material/save:")
        done = st.button("Cancel")
    with kindly():
        if not done and _is_being_saved(sheet, has_result, wanted):
            st.session_state.pop("sheet-asked")
            st.session_state["sheet-saved"] = correct_scoresheet(library, match, replace(sheet, tags=()).filing())
            done = True
    if done:
        form.fill()
        go_to("scoresheet")


PAGE = Page(show, "Scoresheet", path="scoresheet", icon="edit_note", order=60, only_writes=True, group="Organisers")
