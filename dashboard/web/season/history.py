"""A season's History section: every change, each with a way to undo it."""

import streamlit as st

from dashboard.tournament.season import SeasonReport
from dashboard.web.kit import kindly, say_read_only
from dashboard.web.tournament.asking import done, listing
from dashboard.web.tournament.history import undo_pressed
from replay.season import undo_season_change
from replay.season.streams import steps
from replay.season.wording import season_effects, title_of


def show_history(report: SeasonReport) -> None:
    library, season = report.library, report.table.season
    if library.read_only:
        say_read_only("no change can be undone")
    for step in reversed(steps(library, season.id)):
        with st.container(border=True, key=f"change-{step.number}"), kindly():
            icon = "undo" if step.undoes else "edit"
            if undo_pressed(f"undo-season-{season.id}", step.number, icon, title_of(step), step.at, undone=step.undone):
                undo_season_change(library, season.id, step.number)
                done(f"Change {step.number} is undone.", season=season.id, view="history")
            if found := season_effects(step.before, step.after):
                st.markdown(listing(found))
