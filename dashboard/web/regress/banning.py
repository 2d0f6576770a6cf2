"""A ban or a rotation on the Regression page: what it touches, and then how the decks play without the cards."""

from contextlib import suppress
from datetime import date

import streamlit as st

from dashboard.web.drafts import Draft
from dashboard.web.jobs import answer_for
from dashboard.web.kit import open_library, plain, replay_url
from dashboard.web.regress.answers import offer_downloads, show_figures
from dashboard.web.regress.measuring import choose_field, measure
from replay import Library
from replay.legality.loading import shipped_formats
from replay.parallel.runs import Progress
from replay.regress.bans import Ban, NothingToPlayError, read_replacements
from replay.regress.touched import Touched, shares_of, touched_by, touched_report, touched_tables

_ROWS_MAX = 2000


def show_ban(library: Library, draft: Draft) -> None:
    formats = {each.id: each.name for each in shipped_formats()}
    with st.container(border=True):
        left, middle, right = st.columns(3, gap="medium")
        with left:
            banned = draft.text_area("Ban these cards", "banned", height=122, placeholder="Budew\nDipplin TWM 18")
        format_ = middle.selectbox(
            "And apply a format",
            formats,
            None,
            format_func=lambda key: formats[key],
            placeholder="None",
            help="Its own bans and its rotation then count too.",
            **draft.control("format", formats),
        )
        with middle:
            day = _choose_day(draft, disabled=not format_)
        with right:
            replacements = draft.text_area(
                "Replacements",
                "replacements",
                height=122,
                placeholder="Iono = Judge",
                help="A card with no replacement gives way to the deck's commonest Basic Energy.",
            )
    cards = [line.strip() for line in banned.splitlines() if line.strip()]
    if not cards and not format_:
        st.info("Write a card on each line, or choose a format.", icon=":material/info:")
        return
    on = day if format_ else None
    ban = Ban(cards, format_, on, read_replacements(replacements.splitlines()), library.home)
    inputs = (library.home, ban.title, library.store.position())
    # A job outlasts the page's run, and so has a ban and a library of its own.
    touched = answer_for(
        "touched", inputs, lambda progress: _touched(Ban(cards, format_, on, home=library.home), progress)
    )
    assert touched
    _show_touched(ban, touched)
    st.subheader("With replacements :orange-badge[Simulated]", anchor=False)
    try:
        field = choose_field(library, draft, real_only=True)
        measure(draft, ban.measurement(field, home=None if library.read_only else library.home))
    except NothingToPlayError as error:
        st.info(plain(str(error)), icon=":material/info:")


def _choose_day(draft: Draft, *, disabled: bool) -> date:
    """A draft holds the day as text, and none for today."""
    key = "regress-day"
    st.session_state[key] = date.today()
    with suppress(ValueError):
        st.session_state[key] = date.fromisoformat(draft["day"])
    day = st.date_input(
        "On this day",
        min_value=date(1999, 1, 1),
        max_value=date(2099, 12, 31),
        format="YYYY-MM-DD",
        disabled=disabled,
        key=key,
        on_change=lambda: draft.change({"day": str(st.session_state[key] or "")}),
    )
    return day or date.today()


def _touched(ban: Ban, progress: Progress) -> Touched:
    from dashboard.stats.metagame import MetaFilters
    from dashboard.stats.metagame.real_field import events_touched

    with open_library() as library:
        return touched_by(ban, library, events_touched(library, MetaFilters(), ban), progress=progress)


def _show_touched(ban: Ban, touched: Touched) -> None:
    st.subheader("What it touches", anchor=False)
    report = touched_report(ban, touched)
    for sentence in (*ban.doubts, *(f"{match} is left out. {problem}" for match, problem in touched.problems[:1])):
        st.warning(plain(sentence))
    if not (shares := shares_of(touched)):
        st.caption(report.summary[0])
        return
    show_figures({what.capitalize(): f"{count:,} of {total:,}" for what, (count, total) in shares.items()})
    if not (tables := {title: rows for title, rows in touched_tables(touched).items() if rows}):
        return
    link = st.column_config.LinkColumn("Match", display_text="match=(.{8})")
    for tab, rows in zip(st.tabs(list(tables)), tables.values(), strict=True):
        shown = [{**row, "match": replay_url(row["match"])} if "match" in row else row for row in rows[:_ROWS_MAX]]
        titles = {name: name.replace("_", " ").capitalize() for name in rows[0]}
        height = 35 * (min(len(rows), 7) + 1) + 3
        tab.dataframe(shown, hide_index=True, height=height, column_config={**titles, "match": link})
    offer_downloads(report, "touched")
