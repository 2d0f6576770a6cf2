"""Three things to try on the samples. The home page offers them until the user has a match of their own."""

import streamlit as st

from dashboard.web.kit import go_to
from dashboard.web.regress.choices import REGRESSION_PAGE, regression_draft
from replay import Entry, Library
from replay.samples import ERRATUM, ERRATUM_DECK, MISSED_WIN_MATCH, MISSED_WIN_STEP


def show_tour(library: Library, entries: list[Entry]) -> None:
    if not any(entry.id == MISSED_WIN_MATCH and entry.visible for entry in entries):
        return
    review, metagame, erratum = st.columns(3, border=True)
    with review:
        if _offer("See a missed win", "trophy", "Red had a sure win on turn 12, and did not take it."):
            go_to("replay", match=MISSED_WIN_MATCH, step=MISSED_WIN_STEP, tab="analysis")
    with metagame:
        if _offer("Read a metagame", "pie_chart", "What is played and what wins: shares, matchups and typical lists."):
            go_to("metagame")
    with erratum:
        if _offer("Test an erratum", "difference", "What if Phantom Dive put 4 damage counters, in place of 6?"):
            _set_up_the_erratum(library)
            go_to("regress")


def _offer(label: str, icon: str, description: str) -> bool:
    is_pressed = st.button(label, icon=f":material/{icon}:", width="stretch")
    st.caption(description)
    return is_pressed


def _set_up_the_erratum(library: Library) -> None:
    """Fill in the Regression page, as one change that its Undo takes back."""
    from dashboard.web.regress.measuring import STANDARD  # The engine is slow to import.

    defaults = {name: REGRESSION_PAGE[name] for name in ("kind", "from", "to", "seeds")}
    change = {"edits": ERRATUM.read_text(encoding="utf-8"), "field": STANDARD, "decks": [ERRATUM_DECK]}
    regression_draft(library.home).change({**defaults, **change, "tab": "Measure the impact"})
