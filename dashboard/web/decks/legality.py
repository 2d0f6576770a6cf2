"""The Decks page's choice of a format and a day, and a list's verdict under it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

import streamlit as st

from dashboard.web.drafts import Draft
from dashboard.web.kit import kindly, plain, tell_next_run
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.files.text import decode
from replay.legality import ListChecker
from replay.legality.checking import not_known
from replay.legality.loading import parse_format, shipped_formats

_OWN = "own"
_FAULTS_SHOWN = 4  # A list from before a rotation has dozens.
_EXAMPLE = 'name = "Our league"\nextends = "standard"\nbanned = ["Dragapult ex", "Dipplin TWM 18"]\nrule_box = false'
_DEFAULTS = {"format": "standard", "day": "", "in_person": False, "own": ""}


def choose_format(home: Path, catalogue: Catalogue) -> ListChecker | None:
    """Show the controls, and give a checker for what they say, unless the user's own format cannot be read."""
    draft = Draft(home, "deck-format", _DEFAULTS)
    names = {each.id: each.name for each in shipped_formats()} | {_OWN: "My own"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Format", names, format_func=names.__getitem__, width=200, **draft.control("format", names)
        )
        day = _choose_day(draft)
        later = "On tables, rotations and new sets come about two weeks later than on Live."
        in_person = st.toggle("In person", help=later, **draft.control("in_person"))
    with kindly():
        if chosen == _OWN and not _own_text(draft).strip():
            return None
        format_ = parse_format(draft["own"], "Your format") if chosen == _OWN else chosen
        checker = ListChecker(format_, day, catalogue, in_person=in_person)
        if doubts := checker.doubts():
            st.warning(plain("\n".join(doubts)))
        return checker
    return None


def _choose_day(draft: Draft) -> date | None:
    """While no day is chosen, it is whatever day the page is opened on."""
    kept = None
    with suppress(ValueError):
        kept = date.fromisoformat(draft["day"])
    key = "deck-format-day"
    st.session_state[key] = kept or date.today()

    def keep() -> None:
        day = st.session_state[key]
        draft.change({"day": "" if day in (None, date.today()) else str(day)})

    st.date_input(
        "Day", None, date(1999, 1, 1), date(2099, 12, 31), key, on_change=keep, format="YYYY-MM-DD", width=170
    )
    if kept:
        st.button("Today", icon=":material/undo:", type="tertiary", on_click=lambda: draft.change({"day": ""}))
    return kept


def _own_text(draft: Draft) -> str:
    def take_file() -> None:
        try:
            if file := st.session_state["deck-format-file"]:
                draft.change({"own": decode(file.getvalue())})
        except InputError as error:
            tell_next_run(f"That file was refused: {error}.")

    typed, uploaded = st.columns([3, 2], gap="large")
    uploaded.file_uploader("Or its TOML file", key="deck-format-file", on_change=take_file)
    with typed:
        return draft.text_area("Your format", "own", placeholder=_EXAMPLE, height=130)


def show_verdict(entries: Sequence[DeckEntry], checker: ListChecker, catalogue: Catalogue) -> None:
    faults = checker.faults(entries)
    summary = plain(checker.summary(faults))
    if illegal := [f"- {plain(fault.message)}" for fault in faults if fault.illegal]:
        st.error("\n".join([f"**{summary}**", *illegal[:_FAULTS_SHOWN]]), icon=":material/block:")
        if more := illegal[_FAULTS_SHOWN:]:
            st.expander(f"And {len(more):,} more").markdown("\n".join(more))
    else:
        st.markdown(f":gray[:material/help:] {summary}" if faults else f":green[:material/check_circle:] {summary}")
    if unknown := [fault for fault in faults if not fault.illegal]:
        st.info(plain(not_known(unknown, catalogue).replace("`", "")), icon=":material/help:")
