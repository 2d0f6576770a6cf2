"""The scoresheet page: a match that was played on a table, written down in under a minute."""

from datetime import date
from typing import Any

import streamlit as st

from dashboard.stats import EVERYONE, Filters, Statistics
from dashboard.web.kit import Page, kindly, link_to, plain
from dashboard.web.stats.catching_up import catch_up
from eventstore.errors import InputError
from eventstore.values import Ending
from replay import Library
from replay.scoresheet import Knockout, Scoresheet, csv_template, xlsx_template
from replay.scoresheet.game import TURNS_MAX

_SEATS = {"Me": 0, "Opponent": 1}
_RESULTS = {"I won": 0, "I lost": 1, "Tie": None}
_ENDINGS: dict[str, Ending] = {
    "Last Prize": "prizes",
    "No Pokémon": "no_pokemon",
    "Deck out": "deck_out",
    "Conceded": "concession",
    "Time": "timeout",
}
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show(library: Library) -> None:
    form, sheets = st.columns([2, 1], gap="large")
    with form:
        st.title("Scoresheet")
        st.caption("For a match that left no log. Only the players and the result are required.")
        if saved := st.session_state.pop("sheet-saved", None):
            st.success(plain(saved[1]), icon=":material/check:")
            link_to("replay", "Step through it", "play_circle", match=saved[0])
        with st.container():
            catch_up(library, "Their names are not suggested yet.", refresh=False)
        _form(library)
    with sheets, st.container(border=True):
        st.subheader("Many at once", anchor=False)
        st.caption("Fill in a sheet, with a row for each match and each further Knock Out, and import it.")
        st.download_button("Excel template", xlsx_template, "scoresheet.xlsx", _XLSX, icon=":material/download:")
        st.download_button("CSV template", csv_template, "scoresheet.csv", "text/csv", icon=":material/download:")
        link_to("import", "Import a sheet", "upload")


def _key(name: str) -> str:
    """A field that is emptied for the next sheet."""
    return f"sheet-{st.session_state.setdefault('sheet-number', 0)}-{name}"


def _name(label: str, known: list[str], key: str, **more: Any) -> str:
    """A field that suggests the names used so far, and takes any other."""
    name = st.selectbox(
        label, known, index=None, key=key, accept_new_options=True, placeholder="Type or choose", **more
    )
    return " ".join((name or "").split())


def _known(library: Library) -> dict[str, list[str]]:
    """Worked out once for each sheet, since a field would lose a typed name if its suggestions changed."""
    if _key("known") not in st.session_state:
        statistics, own = Statistics(library, update=False), Filters(source="own", player=EVERYONE)
        mine = statistics.settle(Filters(source="own"))
        st.session_state[_key("known")] = {
            "me": [] if mine.player else statistics.report("players", mine)["player"].to_list(),
            "decks": statistics.choices(own)["deck"],
            "pokemon": statistics.report("knockouts", own)["pokemon"].to_list(),
        }
    known: dict[str, list[str]] = st.session_state[_key("known")]
    return known


def _form(library: Library) -> None:
    known = _known(library)
    left, right = st.columns(2)
    with left:
        me = st.text_input("Your name", next(iter(known["me"]), ""), key="sheet-me")
        deck = _name("Your deck", known["decks"], "sheet-deck")
    with right:
        opponent = st.text_input("Opponent", key=_key("opponent"))
        other_deck = _name("Their deck", known["decks"], _key("their-deck"))
    with st.container(horizontal=True, gap="medium"):
        result = st.segmented_control("Result", list(_RESULTS), key=_key("result"))
        first = st.segmented_control("Who went first", list(_SEATS), key=_key("first"))
    ending = st.pills("How it ended", list(_ENDINGS), key=_key("ending"), wrap=True)
    knockouts = _knockouts(known["pokemon"])
    occasion = _occasion()
    if st.button("Save the match", type="primary", icon=":material/save:"):
        with kindly():
            if not result:
                raise InputError("Choose the result.")
            sheet = Scoresheet(
                players=(" ".join(me.split()), " ".join(opponent.split())),
                winner=_RESULTS[result],
                decks=(deck, other_deck),
                first=_SEATS.get(first or ""),
                knockouts=knockouts,
                ending=_ENDINGS.get(ending or ""),
                me=0,
                **occasion,
            )
            _save(library, sheet)


def _occasion() -> dict[str, Any]:
    """The fields of a `Scoresheet` that are seldom changed."""
    with st.expander("Date, round and more"), st.container(horizontal=True):
        day = st.date_input("Date", min_value=date(1996, 1, 1), format="YYYY-MM-DD", key="sheet-date", width=140)
        round_ = st.text_input("Round", key=_key("round"), width=100)
        game = st.number_input("Game", 1, 99, key=_key("game"), width=130)
        turns = st.number_input("Turns in all", 1, TURNS_MAX, None, key=_key("turns"), width=150)
        prize_cards = st.number_input("Prize cards", 1, 6, 6, key="sheet-prize-cards", width=130)
    return {"day": day, "round": round_.strip(), "game": game, "turns": turns, "prize_cards": prize_cards}


def _knockouts(known: list[str]) -> tuple[Knockout, ...]:
    lines: dict[int, int] = st.session_state.setdefault(_key("lines"), {})
    knockouts = []
    for line, owner in lines.items():
        with st.container(border=True, horizontal=True, vertical_alignment="bottom", key=f"knockout-{line}"):
            label = "I lost" if owner == 0 else "I knocked out"
            pokemon = _name(label, known, _key(f"pokemon-{line}"), width=190)
            turn = st.number_input(
                "Turn", 1, TURNS_MAX, None, key=_key(f"turn-{line}"), width=90, help="Count both players' turns."
            )
            by = _name("By" if owner == 0 else "With", known, _key(f"by-{line}"), width=190)
            prizes = st.number_input("Prizes", 0, 6, None, key=_key(f"prizes-{line}"), width=90, placeholder="by name")
            st.button(
                "Remove",
                icon=":material/close:",
                type="tertiary",
                key=_key(f"remove-{line}"),
                on_click=lines.__delitem__,
                args=(line,),
            )
        knockouts.append(Knockout(owner, pokemon, turn, by, prizes=prizes))
    with st.container(horizontal=True):
        for label, owner in (("Knock Out made", 1), ("Knock Out suffered", 0)):
            st.button(label, icon=":material/add:", on_click=lines.update, args=({max(lines, default=0) + 1: owner},))
    return tuple(knockouts)


def _save(library: Library, sheet: Scoresheet) -> None:
    filing = sheet.filing()
    if not library.file(filing):
        raise InputError("This match is stored already. If it is another game, give it its round or game number.")
    st.session_state["sheet-saved"] = (filing.id, f"Saved {' against '.join(sheet.players)}.")
    st.session_state["sheet-number"] += 1
    st.rerun()


PAGE = Page(show, "Scoresheet", path="scoresheet", icon="edit_note", order=35, only_writes=True)
