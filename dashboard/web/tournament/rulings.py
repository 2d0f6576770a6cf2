"""The forms by which the organiser corrects a result, says where a log or decklist belongs, and gives aliases."""

from collections.abc import Iterable

import streamlit as st

from dashboard.web.kit import kindly, plain, say_read_only
from dashboard.web.tournament.asking import ask, done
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
from replay.tournament.consequences import what_depends_on
from replay.tournament.names import distinct_names
from replay.tournament.rulings import possible_results, unplace_log, warnings_for_correction, word_for
from replay.tournament.seating import Log


def correction_form(library: Library, tournament: Tournament, pairing: Pairing, key: str = "") -> None:
    if library.read_only:
        say_read_only("no result can be corrected")
        return
    pending = f"correct-{tournament.id}-{pairing.round}-{pairing.players}-{key}"
    results = {word_for(result): plain(tournament.describe(result)) for result in possible_results(pairing)}
    with st.expander("Correct this result"), st.form(f"form-{pending}", border=False):
        if dependents := what_depends_on(tournament, pairing):
            st.info(plain(dependents), icon=":material/account_tree:")
        chosen = st.radio("The right result", results, None, results.__getitem__, horizontal=True)
        reason = st.text_input("Reason", placeholder="It stays in the history")
        if st.form_submit_button("Correct", type="primary"):
            if chosen:
                st.session_state[pending] = chosen, reason
            else:
                st.warning("Choose the right result first.")
    if pending not in st.session_state:
        return
    result, reason = st.session_state.pop(pending)
    with kindly():
        correction = (pairing.round, pairing.players[0], result, reason)
        if warnings := warnings_for_correction(tournament, *correction):
            st.session_state[pending] = result, reason
            after = "Correcting this result does not play those matches again."
            if not ask(pending, "Later matches depend on this result", warnings, after, ["Correct it anyway"]):
                return
        correct_result(library, tournament.id, *correction)
        done("The result is corrected.")


def log_form(library: Library, tournament: Tournament, log: Log, likely: Iterable[Pairing] = ()) -> None:
    """Put a log at a table, or say who its players are if neither is known. `likely` tables are offered first."""
    match, names, directory = log.entry.id, log.entry.summary.players, Directory(tournament)
    known = {player for name in names for player in directory.exactly(name)}
    theirs = (pairing for pairing in tournament.tables() if pairing.players[1:] and known.intersection(pairing.players))
    tables = {f"{pairing.where}: {tournament.versus(pairing)}": pairing for pairing in (*likely, *theirs)}
    placed, table, meant = tournament.placed.get(match), None, {}
    with st.form(f"log-{tournament.id}-{match}", border=False), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if tables:
                table = st.selectbox("It was played at", tables, None, placeholder="Choose a table")
            else:
                meant = {
                    name: _choose_player(tournament, f"{plain(name)} is", directory.likely(name), f"{match}-{seat}")
                    for seat, name in enumerate(names)
                }
            settled = st.form_submit_button("Settle", type="primary")
            aside = not (placed and not placed.players) and st.form_submit_button("Set aside")
            by_names = placed and st.form_submit_button("Go by its names")
        if aside:
            set_log_aside(library, tournament.id, match)
            done("The log is set aside. Logs and lists can bring it back.")
        elif by_names:
            unplace_log(library, tournament.id, match)
            done("The log goes by its players' names again.")
        elif settled and table:
            pairing = place_log(library, tournament.id, match, tables[table].round, tables[table].players[0])
            done(f"{pairing.where} has the log.")
        elif settled and any(meant.values()):
            for name, player in meant.items():
                if player:
                    give_alias(library, tournament.id, name, player)
            done("The aliases are given.")
        elif settled:
            st.warning(f"Choose {'a table' if tables else 'a player'} first.")


def decklist_form(library: Library, tournament: Tournament, file: str, likely: Iterable[str] = ()) -> None:
    (decks, _), pending = decks_of(tournament), f"list-{tournament.id}-{file}"
    listless = [player for player in tournament.players if player not in decks or not decks[player].cards]
    with st.form(f"form-{pending}", border=False), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            player = _choose_player(tournament, "It is the list of", [*likely, *listless], pending)
            settled = st.form_submit_button("Settle", type="primary")
            aside = tournament.decklist_owners.get(file) != "" and st.form_submit_button("Set aside")
        if aside:
            assign_decklist(library, tournament.id, file, "")
            done("The decklist is set aside. Logs and lists can bring it back.")
        elif settled and player:
            st.session_state[pending] = player
        elif settled:
            st.warning("Choose a player first.")
    if not (player := st.session_state.get(pending)):
        return
    name = tournament.name_of(player)
    if player not in listless and player in decks and decks[player].file != file:
        theirs = plain(f"{name} has a list: {decks[player].file or 'the one in the file of the event'}.")
        if not ask(pending, "Replace their list?", (), theirs, ["Replace"]):
            return
    st.session_state.pop(pending, None)
    with kindly():
        assign_decklist(library, tournament.id, file, player)
        done(f"{file} is the list of {name}.")


def alias_forms(library: Library, tournament: Tournament) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left, st.form(f"give-alias-{tournament.id}"), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            alias = st.text_input("Screen name")
            player = _choose_player(tournament, "It belongs to", (), "alias")
            given = st.form_submit_button("Give the alias")
        if given and player:
            give_alias(library, tournament.id, alias, player)
            done(f"{alias.strip()} is {tournament.name_of(player)}.")
        elif given:
            st.warning("Choose a player first.")
    if not tournament.aliases:
        return
    with right, st.form(f"take-alias-{tournament.id}"), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            chosen = st.selectbox(
                "An alias that is wrong", sorted(tournament.aliases), None, placeholder="Choose an alias"
            )
            taken = st.form_submit_button("Take it back")
        if taken and chosen:
            give_alias(library, tournament.id, chosen, "")
            done(f"{chosen} is no player's alias now.")
        elif taken:
            st.warning("Choose an alias first.")


def _choose_player(tournament: Tournament, label: str, likely: Iterable[str], key: str) -> str | None:
    players, names = list(dict.fromkeys([*likely, *tournament.players])), distinct_names(tournament)
    return st.selectbox(
        label, players, None, names.__getitem__, key=f"player-{tournament.id}-{key}", placeholder="Choose a player"
    )
