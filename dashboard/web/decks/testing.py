"""The Decks page's view Test a list: exact odds, early attacks by a bot, and what a swap of cards changes."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from dashboard.web.decks.legality import show_verdict
from dashboard.web.drafts import Draft
from dashboard.web.jobs import answer_for
from dashboard.web.kit import kindly, plain
from dashboard.web.regress.charts import show_intervals
from dashboard.web.theme import MINE, THEIRS
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.cards import Catalogue, format_decklist, parse_decklist
from replay.home.decks import current_deck, saved_decks, versions_of
from replay.legality import ListChecker
from replay.play import standard_decks
from replay.regress.report import Row
from replay.trials import Findings, Need, Odds, Trial, parse_combination, tables

_PASTED, _NONE = "pasted", "none"
_MATCHES = (200, 1000, 4000, 10_000)
_DEFAULTS = {
    "first": "", "first text": "", "second": _NONE, "second text": "", "needs": "", "turn": 3, "against": [],
    "matches": 1000,
}  # fmt: skip
_NEEDS_HELP = (
    "One to a line. `+` joins cards that you need together, `or` gives a choice, and a number asks for copies."
)


class _List(NamedTuple):
    name: str
    entries: tuple[DeckEntry, ...]


def show_testing(library: Library, catalogue: Catalogue, checker: ListChecker | None) -> None:
    known = _known_lists(library)
    draft = Draft(library.home, "deck-test", _DEFAULTS | {"first": _usual(library)})
    versions: list[_List] = []
    for column, slot in zip(st.columns(2, gap="medium"), ("first", "second"), strict=True):
        with column, st.container(border=True), kindly():
            if (slot == "first" or versions) and (chosen := _choose_list(draft, slot, known, versions, catalogue)):
                versions.append(chosen)
                if checker:
                    show_verdict(chosen.entries, checker, catalogue)
            elif slot == "second" and not versions:
                st.caption("Once there is a list, you can compare another version with it.")
    with st.container(horizontal=True):
        draft.offer_undo(list(_DEFAULTS))
    if versions:
        with kindly():
            _show_odds(draft, versions, catalogue)
        _show_play(library, draft, versions, known)


def _known_lists(library: Library) -> dict[str, _List]:
    """Each version of each saved deck, and then the built-in decks."""
    known = {}
    for deck in saved_decks(library):
        for each in reversed(versions_of(library, deck.name)):
            name = f"{each.name}, version {each.version}" if deck.version > 1 else each.name
            known[f"saved {each.version} {each.name}"] = _List(name, each.cards)
    return known | {
        f"built-in {name}": _List(f"{name} (built in)", deck.entries) for name, deck in standard_decks().items()
    }


def _usual(library: Library) -> str:
    deck = current_deck(library) or next(iter(saved_decks(library)), None)
    return f"saved {deck.version} {deck.name}" if deck else _PASTED


def _choose_list(
    draft: Draft, slot: str, known: dict[str, _List], earlier: Sequence[_List], catalogue: Catalogue
) -> _List | None:
    names = {_NONE: "Nothing", _PASTED: "An edited copy"} if earlier else {_PASTED: "A pasted list"}
    names |= {key: each.name for key, each in known.items()}
    label, text = "Compare with" if earlier else "List", f"{slot} text"
    chosen = st.selectbox(label, names, format_func=names.__getitem__, **draft.control(slot, names))
    if chosen != _PASTED:
        return known.get(chosen)
    if earlier:
        copy = format_decklist(earlier[0].entries, catalogue)
        st.button("Copy the first list", icon=":material/content_copy:", on_click=lambda: draft.change({text: copy}))
    typed = draft.text_area("Its cards" if earlier else "Cards", text, height=200, placeholder="4 Dreepy TWM 128\n…")
    if not typed.strip():
        return None
    decklist = parse_decklist(typed)
    if decklist.unread:
        st.warning(
            plain("\n".join(f"Line {number} is no card, and is left out: {line}" for number, line in decklist.unread))
        )
    return _List("The edited copy" if earlier else "The pasted list", decklist.entries)


def _show_odds(draft: Draft, versions: Sequence[_List], catalogue: Catalogue) -> None:
    st.subheader("The odds :blue-badge[Exact]", anchor=False)
    odds = [Odds.of(each.entries, catalogue) for each in versions]
    if len(odds) == 2:
        st.markdown(f"**The swap:** {plain(tables.swapped(*odds) or 'none, since the lists have the same names')}")
    opening, drawing = st.columns(2, gap="medium")
    with drawing:
        example = " + ".join(list(odds[0].copies)[:: max(len(odds[0].copies) // 2, 1)][:2])
        typed = draft.text_area("Combinations to draw", "needs", height=68, placeholder=example, help=_NEEDS_HELP)
        turn = st.slider("By turn", 1, 10, **draft.control("turn", range(1, 11)))
        combinations: list[Sequence[Need]] = []
        for line in filter(str.strip, typed.splitlines()):
            with kindly():
                combinations.append(
                    parse_combination(line, {name: 0 for each in odds for name in each.copies}, catalogue)
                )
        sections = dict(tables.exact_tables(odds, combinations, turn))
        for row in sections.get("Combinations", ()):
            _show_combination(row)
    with opening:
        st.metric("Mulligan", sections["Mulligan"][0]["in a hand"], help="The chance of a hand with no Basic Pokémon.")
        _table(sections["Starters"], "Starter")
    if "Cards" in sections:
        with st.expander(
            "Each card: drawn and prized" if len(odds) == 1 else "The swapped cards", expanded=len(odds) > 1
        ):
            _table(sections["Cards"], "Card")
    notes = tables.stand_in_notes([entry for each in versions for entry in each.entries])
    st.caption(plain(" ".join([tables.DRAWS_ALONE, "A Pokémon must start if it is the only Basic in hand.", *notes])))


def _show_combination(row: Row) -> None:
    (_, cards), *chances = row.items()
    with st.container(border=True, gap="xsmall"):
        st.markdown(plain(cards))
        with st.container(horizontal=True, gap="medium"):
            for when, chance in chances:
                st.markdown(f":gray[:small[{when.capitalize()}]]  \n**{plain(chance)}**", width="content")


def _table(rows: Sequence[Row], first_column: str) -> None:
    if rows:
        titles = {name: name.capitalize() for name in rows[0]} | {next(iter(rows[0])): first_column}
        config = {
            name: st.column_config.TextColumn(title, pinned=not place, alignment="right" if place else "left")
            for place, (name, title) in enumerate(titles.items())
        }
        st.dataframe(list(rows), column_config=config, hide_index=True, height="content")


def _show_play(library: Library, draft: Draft, versions: Sequence[_List], known: dict[str, _List]) -> None:
    st.subheader(
        f"{'What the swap changes' if versions[1:] else 'Early attacks'} :orange-badge[Simulated]", anchor=False
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        against = st.multiselect(
            "Against",
            known,
            format_func=lambda key: known[key].name,
            placeholder="Each built-in deck in turn",
            **draft.control("against", known),
        )
        matches = st.selectbox(
            "Matches", _MATCHES, format_func="{:,}".format, width=120, **draft.control("matches", _MATCHES)
        )
        button = st.empty()
    try:
        rivals = [known[key] for key in against]
        trial = Trial(versions, rivals, home=library.home, resumable=not library.read_only)
    except InputError as error:
        st.warning(plain(f"Nothing can be simulated. {error}"))
        return
    done = trial.done()
    label = f"Go on from {done:,}" if done else "Play"
    wanted = done >= matches or button.button(label, type="primary", icon=":material/play_arrow:")
    inputs = (library.home, trial.inputs, matches)
    if findings := answer_for("trial", inputs, lambda progress: trial.run(matches, None, progress), wanted=wanted):
        button.empty()
        _show_findings(findings, [deck.name for deck in trial.rivals])


def _show_findings(findings: Findings, rivals: Sequence[str]) -> None:
    if findings.changes:
        st.markdown(plain("\n".join(tables.conclusion(findings))))
        show_intervals(list(findings.changes.values()), change_only=True)  # Or it would show the bot's win rate.
    else:
        _show_rates(findings)
    with st.expander("The figures"):
        _table(tables.played_table(findings).rows, "Measure" if findings.changes else "Attacker")
    st.caption(plain(tables.how_simulated(findings, rivals)))


def _show_rates(findings: Findings) -> None:
    for column, turn in zip(
        st.columns(2, gap="medium"), sorted({attack.turn for attack in findings.rates}), strict=True
    ):
        rows = [
            {"who": attack.pokemon or "Any Pokémon", "going": f"Going {attack.order}", **rate._asdict()}
            for attack, rate in findings.rates.items()
            if attack.turn == turn
        ]
        x = {"type": "quantitative", "scale": {"domain": [0, 1.12], "nice": False}, "axis": None}
        colour = {"field": "going", "scale": {"range": [MINE, THEIRS]}, "legend": {"title": None, "orient": "bottom"}}
        label = {"x": {**x, "field": "high"}, "text": {"field": "share", "format": ".0%"}}
        spec = {
            "data": {"values": rows},
            "height": {"step": 20},
            "encoding": {
                "y": {
                    "field": "who",
                    "sort": None,
                    "axis": {"title": None, "ticks": False, "domain": False, "labelLimit": 160},
                },
                "yOffset": {"field": "going"},
            },
            "layer": [
                {
                    "mark": {"type": "bar", "cornerRadius": 3},
                    "encoding": {"x": {**x, "field": "share"}, "color": colour},
                },
                {
                    "mark": {"type": "rule", "color": "gray"},
                    "encoding": {"x": {**x, "field": "low"}, "x2": {"field": "high"}},
                },
                {
                    "mark": {"type": "text", "align": "left", "dx": 5, "color": "gray", "fontSize": 13},
                    "encoding": label,
                },
            ],
        }
        column.markdown(f"**Attacks by its turn {turn}**")
        column.vega_lite_chart(spec=spec, width="stretch")
