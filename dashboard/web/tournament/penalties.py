"""The Penalties section: those that were given, each with a way to take it back, and the form that gives one."""

import streamlit as st

from dashboard.web.kit import kindly, plain, say_read_only
from dashboard.web.tournament.asking import ask, done, listing
from replay import Library
from replay.tournament import Tournament, give_penalty, load_tournament, undo_change
from replay.tournament.change_notes import change_notes
from replay.tournament.forfeits import TITLES, describe_penalty
from replay.tournament.names import distinct_names
from replay.tournament.penalties import warnings_for_penalty
from replay.tournament.saving import rehearsal


def show_penalties(library: Library, tournament: Tournament) -> None:
    if library.read_only:
        say_read_only("no penalty can be given, and no reason is shown")
    else:
        _give(library, tournament)
    if not tournament.penalties:
        st.caption("No penalty is recorded.")
    for penalty in reversed(tournament.penalties.values()):
        with st.container(border=True, horizontal=True, vertical_alignment="center"), kindly():
            title = plain(describe_penalty(tournament, penalty))
            reason = "" if library.read_only else f"  \n:gray[{plain(penalty.reason)}]"
            st.markdown(f":material/gavel: **{title}**{reason}", width="stretch")
            key = f"penalty-{tournament.id}-{penalty.number}"
            if not library.read_only and st.button("Take back", key=key, icon=":material/undo:"):
                undo_change(library, tournament.id, penalty.number)
                done("The penalty is taken back.")


def _give(library: Library, tournament: Tournament) -> None:
    names, pending = distinct_names(tournament), f"penalty-{tournament.id}"
    with st.form(f"form-{pending}-{len(tournament.penalties)}"):
        first, second, third = st.columns([3, 3, 2])
        player = first.selectbox("Player", names, None, names.__getitem__, placeholder="Choose a player")
        kind = second.selectbox("Penalty", TITLES, 1, TITLES.__getitem__)
        rounds = range(tournament.rounds + 1)
        round_ = third.selectbox("During", rounds, 0, lambda number: f"Round {number}" if number else "No match")
        reason = st.text_input("Reason", placeholder="It is never published")
        st.caption(
            "A match loss loses that round's match, and so does a disqualification during it. A disqualified player "
            "gets no place and no season points, and their results still count for their opponents."
        )
        submitted = st.form_submit_button("Record", type="primary")
    if submitted and not player:
        st.warning("Choose a player first.")
    elif submitted:
        st.session_state[pending] = player, kind, reason, round_
    if not (chosen := st.session_state.pop(pending, None)):
        return
    with kindly():
        with rehearsal(library):
            given = give_penalty(library, tournament.id, *chosen)
            after = load_tournament(library, tournament.id)
        found, warnings = change_notes(tournament, after, "becomes"), warnings_for_penalty(tournament, after, given)
        if warnings or any(note.loses for note in found):
            st.session_state[pending] = chosen
            if not ask(pending, "Record this penalty?", warnings, listing(found), ["Yes, record it"]):
                return
        give_penalty(library, tournament.id, *chosen)
        done("The penalty is recorded.")
