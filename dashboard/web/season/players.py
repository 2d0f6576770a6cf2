"""Finding a season's player, and saying who is who."""

import streamlit as st

from dashboard.tournament.season import SeasonReport
from dashboard.web.kit import kindly, plain, say_read_only
from dashboard.web.tournament.asking import done
from replay.season import join_players, part_player
from replay.season.players import Person
from replay.words import first_few, plural

_PAIRS_MAX = 30


def player_search(report: SeasonReport) -> None:
    names, season = report.names, report.table.season.id
    key = f"find-{season}"

    def go() -> None:
        if player := st.session_state[key]:
            st.query_params.from_dict({"season": season, "player": player})
        st.session_state[key] = None

    st.selectbox(
        "Find a player",
        list(report.people),
        None,
        names.__getitem__,
        key,
        on_change=go,
        placeholder="Find a player",
        label_visibility="collapsed",
    )


def player_forms(report: SeasonReport, person: Person) -> None:
    """Join a player to another, or part one of their results from them."""
    library, season = report.library, report.table.season.id
    if library.read_only:
        say_read_only("no players can be joined or parted")
        return
    left, right = st.columns(2, gap="medium")
    others = {key: f"{report.names[key]} · {each.known_by}" for key, each in report.people.items() if key != person.key}
    with left, st.form(f"join-{season}-{person.keys}"), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            other = st.selectbox("The same person as", others, None, others.__getitem__, placeholder="Choose a player")
            joined = st.form_submit_button("Join")
        if joined and other:
            join_players(library, season, person.key, other)
            done("They are one player now.")
        elif joined:
            st.warning("Choose a player first.")
    if not person.entries[1:]:
        return
    events = {each.event.id: f"{each.event.name} {each.event.day}" for each in person.entries}
    with right, st.form(f"part-{season}-{person.key}-{len(events)}"), kindly():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            event = st.selectbox(
                "A namesake played in", events, None, events.__getitem__, placeholder="Choose an event"
            )
            parted = st.form_submit_button("Part")
        if parted and event:
            part_player(library, season, person.key, event)
            kept = next((each for each in person.entries if each.event.id != event), person.entries[0])
            done("That result is another player's now.", season=season, player=kept.key)
        elif parted:
            st.warning("Choose an event first.")


def show_namesakes(report: SeasonReport) -> None:
    library, season, pairs = report.library, report.table.season.id, report.table.roster.namesakes()
    st.caption(
        "A player is the same across events by their id, or by their name where a file has no ids. "
        "Any player's page can join them to another, or part a result from them."
    )
    if not pairs:
        st.success("No two players who never met share a name.", icon=":material/check:")
        return
    st.markdown("These share a name and never played in the same event, so each pair may be one person.")
    if library.read_only:
        say_read_only("no players can be joined")
    for one, other in pairs[:_PAIRS_MAX]:
        with st.container(border=True, horizontal=True, vertical_alignment="center"), kindly():
            st.markdown("  \n".join(map(_line, (one, other))), width="stretch")
            key = f"join-{season}-{one.key}-{other.key}"
            if not library.read_only and st.button("Join", key=key, icon=":material/merge:"):
                join_players(library, season, one.key, other.key)
                done(f"{one.name} is one player now.")
    if more := len(pairs[_PAIRS_MAX:]):
        st.caption(f"And {plural(more, 'more pair')}, which `prizelog season namesakes` lists.")


def _line(person: Person) -> str:
    events = first_few(each.event.name for each in person.entries)
    return f"**{plain(person.name)}** &nbsp; {plain(person.known_by)} &nbsp; :gray[{plain(events)}]"
