"""The forms by which the organiser corrects a result, and settles a doubtful log or decklist."""

from collections.abc import Iterable

import streamlit as st

from dashboard.tournament import EventReport
from dashboard.web.kit import kindly, plain, say_read_only, tell_next_run
from replay import Library
from replay.tournament import (
    Directory,
    Pairing,
    Tournament,
    assign_decklist,
    correct_result,
    decks_of,
    give_alias,
    place_log,
    set_log_aside,
)
from replay.tournament.decklists import StrayList
from replay.tournament.names import distinct_names
from replay.tournament.rulings import possible_results
from replay.tournament.seating import StrayLog

_SHOWN_MAX = 8


def correction_form(library: Library, tournament: Tournament, pairing: Pairing) -> None:
    if library.read_only:
        say_read_only("no result can be corrected")
        return
    results = {result.winner or result.outcome: result for result in possible_results(pairing)}
    with st.expander("Correct this result"), st.form(f"correct-{pairing.round}-{pairing.players}", border=False):
        chosen = st.radio(
            "The right result",
            results,
            format_func=lambda key: plain(tournament.describe(results[key])),
            horizontal=True,
        )
        reason = st.text_input("Reason", placeholder="It stays in the history")
        if st.form_submit_button("Correct", type="primary"):
            with kindly():
                correct_result(library, tournament.id, pairing.round, pairing.players[0], chosen, reason)
                _done("The result is corrected, and the standings with it.")


def settle_doubts(report: EventReport) -> None:
    """One alias may settle many logs, so only the first few are offered."""
    library, tournament = report.library, report.tournament
    logs, (_, lists) = report.seating.strays, decks_of(tournament)
    if not logs and not lists:
        return
    if library.read_only:
        say_read_only("no log or decklist can be settled")
        return
    st.subheader("For you to settle", anchor=False)
    for index, log in enumerate(logs[:_SHOWN_MAX]):
        with st.form(f"log-{log.log.entry.id}-{index}"), kindly():
            _settle_log(library, tournament, log)
    for decklist in lists[:_SHOWN_MAX]:
        with st.form(f"list-{decklist.file}"), kindly():
            _settle_list(library, tournament, decklist)
    if waiting := len(logs[_SHOWN_MAX:]) + len(lists[_SHOWN_MAX:]):
        st.caption(f"{waiting:,} more follow when these are settled.")


def _settle_log(library: Library, tournament: Tournament, stray: StrayLog) -> None:
    match, names, directory = stray.log.entry.id, stray.log.entry.summary.players, Directory(tournament)
    st.markdown(f"**{plain(stray.log.file)}**: {plain(stray.reason)}")
    unknown = [name for name in names if len(directory.exactly(name)) != 1]
    tables = {
        f"{pairing.where}: {' v '.join(map(tournament.name_of, pairing.players))}": pairing
        for pairing in stray.candidates
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(unknown) == 2 or not tables:
            meant = {name: _choose_player(tournament, f"{plain(name)} is", directory.likely(name)) for name in unknown}
            table = None
        else:
            meant, table = {}, st.selectbox("It was played at", tables, None, placeholder="Choose a table")
        settled, aside = st.form_submit_button("Settle", type="primary"), st.form_submit_button("Set aside")
    if aside:
        set_log_aside(library, tournament.id, match)
        _done("The log is set aside. It stays among your matches.")
    elif settled and table:
        pairing = place_log(library, tournament.id, match, tables[table].round, tables[table].players[0])
        _done(f"{pairing.where} has the log.")
    elif settled and any(meant.values()):
        for name, player in meant.items():
            if player:
                give_alias(library, tournament.id, name, player)
        _done("The logs with those names were matched again.")


def _settle_list(library: Library, tournament: Tournament, stray: StrayList) -> None:
    st.markdown(f"**{plain(stray.file)}**: {plain(stray.reason)}")
    decks, _ = decks_of(tournament)
    listless = [player for player in tournament.players if player not in decks or not decks[player].cards]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        player = _choose_player(tournament, "It is the list of", [*stray.candidates, *listless])
        settled, aside = st.form_submit_button("Settle", type="primary"), st.form_submit_button("Set aside")
    if aside or (settled and player):
        assign_decklist(library, tournament.id, stray.file, "" if aside else player or "")
        _done("The decklist is set aside." if aside else "The decklist has its player.")


def _choose_player(tournament: Tournament, label: str, likely: Iterable[str]) -> str | None:
    players = list(dict.fromkeys([*likely, *tournament.players]))
    return st.selectbox(label, players, None, distinct_names(tournament).__getitem__, placeholder="Choose a player")


def _done(message: str) -> None:
    tell_next_run(message)
    st.rerun()
