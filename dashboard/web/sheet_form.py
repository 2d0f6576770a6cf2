"""The fields of a scoresheet, for a new match or a correction."""

from datetime import date
from typing import Any

import msgspec
import streamlit as st
from msgspec.structs import replace

from dashboard.web.kept_form import KeptForm
from eventstore.values import Ending
from replay.files.text import single_spaced
from replay.scoresheet import Knockout, Scoresheet
from replay.scoresheet.game import TURNS_MAX

_TIE = 2
_ENDINGS: dict[Ending, str] = {
    "prizes": "Last Prize",
    "no_pokemon": "No Pokémon",
    "deck_out": "Deck out",
    "concession": "Conceded",
    "timeout": "Time",
}
# Each is a pair, for the first player and the second.
_MY_WORDS = {
    "name": ("Your name", "Opponent"),
    "deck": ("Your deck", "Their deck"),
    "won": ("I won", "I lost"),
    "first": ("Me", "Opponent"),
    "lost": ("I lost", "I knocked out"),
    "by": ("By", "With"),
    "add": ("Knock Out suffered", "Knock Out made"),
}
_ONLOOKERS_WORDS = {
    words: (pattern.format(1), pattern.format(2))
    for words, pattern in {
        "name": "Player {}",
        "deck": "Player {}'s deck",
        "won": "Player {} won",
        "first": "Player {}",
        "lost": "Player {} lost",
        "by": "By",
        "add": "Knock Out on player {}",
    }.items()
}


def fill_with(form: KeptForm, sheet: Scoresheet, *, has_result: bool, **more: Any) -> None:
    lines = list(range(len(sheet.knockouts)))
    form.fill(sheet=_plain(sheet), has_result=has_result, lines=lines, next_line=len(lines), **more)


def kept_sheet(form: KeptForm) -> Scoresheet | None:
    try:
        return msgspec.convert(form.get("sheet"), Scoresheet)
    except msgspec.ValidationError:
        return None


def _plain(sheet: Scoresheet) -> Any:
    """As it comes back from the draft's file, so that the two compare equal."""
    return msgspec.json.decode(msgspec.json.encode(sheet))


def ask_for_sheet(form: KeptForm, kept: Scoresheet, known: dict[str, list[str]]) -> tuple[Scoresheet, bool]:
    """Show the fields. Return the sheet, and whether its result has been chosen.

    known: The names to suggest, of `decks` and of `pokemon`.
    """
    words, players, decks = _MY_WORDS if kept.me == 0 else _ONLOOKERS_WORDS, [], []
    for seat, column in enumerate(st.columns(2)):
        with column:
            name = st.text_input(words["name"][seat], kept.players[seat], key=form.key(f"player-{seat}"))
            players.append(single_spaced(name))
            decks.append(_name(words["deck"][seat], kept.decks[seat], known["decks"], form.key(f"deck-{seat}")))
    with st.container(horizontal=True, gap="medium"):
        was = (_TIE if kept.winner is None else kept.winner) if form.get("has_result") else None
        results, firsts = (*words["won"], "Tie").__getitem__, words["first"].__getitem__
        result = st.segmented_control("Result", (0, 1, _TIE), default=was, format_func=results, key=form.key("result"))
        first = st.segmented_control(
            "Who went first", (0, 1), default=kept.first, format_func=firsts, key=form.key("first")
        )
    endings = ({kept.ending: "Other"} if kept.ending else {}) | _ENDINGS
    offered = list(dict.fromkeys([*_ENDINGS, *endings]))
    ending = st.pills(
        "How it ended", offered, default=kept.ending, format_func=endings.__getitem__, key=form.key("ending"), wrap=True
    )
    knockouts, changed = _knockouts(form, kept, known["pokemon"], words)
    sheet = replace(
        kept,
        players=tuple(players),
        winner=None if result == _TIE else result,
        decks=tuple(decks),
        first=first,
        ending=ending,
        knockouts=tuple(knockouts.values()),
        **_occasion(form, kept),
    )
    next_line = max(form.get("next_line", 0), max(knockouts, default=-1) + 1)
    form.keep(sheet=_plain(sheet), has_result=result is not None, lines=list(knockouts), next_line=next_line)
    if changed:
        st.rerun()
    return sheet, result is not None


def _seeded(key: str, value: object) -> str:
    """Streamlit lets a field be emptied only if it has no default, so such a field is given its value here."""
    if value is not None and key not in st.session_state:
        st.session_state[key] = value
    return key


def _name(label: str, value: str, known: list[str], key: str, **more: Any) -> str:
    """A field that suggests the names used so far, and takes any other. One in another case is the known one."""
    options = known if not value or value in known else [value, *known]
    chosen = st.selectbox(
        label,
        options,
        None,
        key=_seeded(key, value or None),
        accept_new_options=True,
        placeholder="Type or choose",
        **more,
    )
    name = single_spaced(chosen or "")
    return name if name in known else next((each for each in known if each.casefold() == name.casefold()), name)


def _occasion(form: KeptForm, kept: Scoresheet) -> dict[str, Any]:
    """The fields that are seldom changed."""
    with st.expander("Date, round and more"), st.container(horizontal=True):
        earliest = min(kept.day or date.max, date(1996, 1, 1))
        latest = max(kept.day or date.min, date(2999, 12, 31))
        return {
            "day": st.date_input("Date", kept.day, earliest, latest, form.key("day"), format="YYYY-MM-DD", width=140),
            "event": single_spaced(st.text_input("Event", kept.event, key=form.key("event"), width=180)),
            "round": single_spaced(st.text_input("Round", kept.round, key=form.key("round"), width=100)),
            "game": st.number_input("Game", 1, None, kept.game, key=form.key("game"), width=130),
            "turns": _number("Turns in all", kept.turns, 1, TURNS_MAX, form.key("turns"), width=150),
            "prize_cards": st.number_input("Prize cards", 1, 6, kept.prize_cards, key=form.key("dealt"), width=130),
        }


def _number(label: str, value: int | None, least: int, most: int, key: str, **more: Any) -> int | None:
    """A number that may be left empty."""
    number: int | None = st.number_input(label, least, most, None, key=_seeded(key, value), **more)
    return number


def _knockouts(
    form: KeptForm, kept: Scoresheet, known: list[str], words: dict[str, tuple[str, str]]
) -> tuple[dict[int, Knockout], bool]:
    """The Knock Outs by the numbers of their lines, and whether a line has just been added or removed."""
    lines, knockouts = dict(zip(form.get("lines", ()), kept.knockouts, strict=False)), {}
    for line, was in lines.items():
        with st.container(border=True, horizontal=True, vertical_alignment="bottom", key=f"knockout-{line}"):
            key, counting = form.key(f"line-{line}"), "Count both players' turns."
            knockout = replace(
                was,
                pokemon=_name(words["lost"][was.owner], was.pokemon, known, f"{key}-pokemon", width=190),
                turn=_number("Turn", was.turn, 1, TURNS_MAX, f"{key}-turn", width=90, help=counting),
                by=_name(words["by"][was.owner], was.by, known, f"{key}-by", width=190),
                prizes=_number("Prizes", was.prizes, 0, 6, f"{key}-prizes", width=90, placeholder="by name"),
            )
            if not st.button("Remove", icon=":material/close:", type="tertiary", key=f"{key}-remove"):
                knockouts[line] = knockout
    with st.container(horizontal=True):
        for owner in (1, 0):
            if st.button(words["add"][owner], icon=":material/add:"):
                knockouts[form.get("next_line", 0)] = Knockout(owner)
    return knockouts, knockouts.keys() != lines.keys()
