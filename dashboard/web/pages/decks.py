"""The decks page: the user's decks and their versions, whether each is legal, and the testing of a list."""

from collections import Counter
from contextlib import suppress

import streamlit as st

from dashboard.web.decks.legality import choose_format, show_verdict
from dashboard.web.drafts import keep_drafts
from dashboard.web.kept_form import KeptForm
from dashboard.web.kit import Page, kindly, plain, say_read_only, tell_next_run
from eventstore.errors import InputError
from replay import Library
from replay.cards import Catalogue, count_cards, format_decklist
from replay.cards.decklist import parse_decklist
from replay.home.decks import (
    SavedDeck,
    choose_deck,
    current_deck,
    find_deck,
    remove_deck,
    restore_deck,
    save_deck,
    saved_decks,
)
from replay.legality import ListChecker

_VIEW = "decks-view"
_HINT = "Pokémon: 12\n4 Dreepy TWM 128\n…\n\nPaste a list from Pokémon TCG Live, Limitless or the like."


def show(library: Library) -> None:
    st.title("Decks")
    keep_drafts()
    views = {"saved": "My decks", "test": "Test a list"}
    st.session_state[_VIEW] = view = "test" if st.query_params.get("view") == "test" else "saved"
    st.segmented_control(
        "View",
        views,
        format_func=views.__getitem__,
        key=_VIEW,
        on_change=lambda: st.query_params.update(view=st.session_state[_VIEW]),
        required=True,
        label_visibility="collapsed",
    )
    catalogue = Catalogue.open(library.home)
    checker = choose_format(library.home, catalogue)
    if view == "test":
        from dashboard.web.decks.testing import show_testing  # It loads the engine, which is slow.

        show_testing(library, catalogue, checker)
    else:
        _show_saved(library, catalogue, checker)


def _show_saved(library: Library, catalogue: Catalogue, checker: ListChecker | None) -> None:
    st.caption("With your decklist, a replay shows what is left in your deck, draw odds, and what was in your Prizes.")
    decks, current = saved_decks(library), current_deck(library)
    saved, new = st.columns([3, 2], gap="large")
    form = None if library.read_only else KeptForm(library.home, "deck")
    with new, kindly():
        if form:
            _add_deck(library, form, checker, catalogue)
        else:
            say_read_only("no deck can be saved or chosen")
    with saved:
        if not decks:
            st.info("There are no decks yet." + (" Name one, paste its list, and save it." if form else ""))
        for deck in sorted(decks, key=lambda deck: deck != current):
            with st.container(border=True):
                _show_deck(library, catalogue, deck, deck == current, form, checker)
        if form:
            _offer_removed(library)


def _add_deck(library: Library, form: KeptForm, checker: ListChecker | None, catalogue: Catalogue) -> None:
    with st.container(border=True):
        versions = "Saving other cards under the same name makes the deck's next version."
        name = st.text_input("Name", form.get("name", ""), key=form.key("name"), help=versions)
        text = st.text_area("Decklist", form.get("text", ""), 280, key=form.key("text"), placeholder=_HINT)
        use = st.checkbox("Use it for new imports", form.get("use", True), key=form.key("use"))
        form.keep(name=name, text=text, use=use)
        save = st.button("Save deck", type="primary")
        with suppress(InputError):  # Saving says what is wrong with a text that is no list.
            if checker:
                show_verdict(parse_decklist(text).entries, checker, catalogue)
        if not save:
            return
    decklist, before = parse_decklist(text), saved_decks(library)
    deck = save_deck(library, name, decklist.entries)
    if use:
        choose_deck(library, name)
    st.session_state["unread_deck_lines"] = (deck, decklist.unread)
    tell_next_run(f"{'Unchanged:' if deck in before else 'Saved'} {deck.name}, version {deck.version}.")
    form.fill(name=name, text=text if decklist.unread else "")
    st.rerun()


def _offer_removed(library: Library) -> None:
    for deck in saved_decks(library, removed=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"**{plain(deck.name)}** is removed. Its matches keep it.", width="stretch")
            if st.button("Restore", key=f"restore {deck.name}", icon=":material/undo:", type="tertiary"):
                restore_deck(library, deck.name)
                st.rerun()


def _show_deck(
    library: Library,
    catalogue: Catalogue,
    deck: SavedDeck,
    is_current: bool,
    form: KeptForm | None,
    checker: ListChecker | None,
) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        badge = " :blue-badge[Current deck]" if is_current else ""
        st.markdown(
            f"**{plain(deck.name)}**{badge}  \n:gray[{deck.size} cards · version {deck.version}]", width="stretch"
        )
        if form and st.button("Stop using" if is_current else "Use for new imports", key=f"use {deck.name}"):
            choose_deck(library, "" if is_current else deck.name)
            st.rerun()
        if form and st.button("Remove", key=f"remove {deck.name}", icon=":material/close:", type="tertiary"):
            remove_deck(library, deck.name)
            st.rerun()
    last_saved, unread = st.session_state.get("unread_deck_lines", (None, ()))
    left_out = [f"Line {number} is no card, and was left out: {line}" for number, line in unread if last_saved == deck]
    if left_out:
        st.warning(plain("\n".join(left_out)))
    if checker:
        show_verdict(deck.cards, checker, catalogue)
    with st.expander("Cards and versions"):
        versions = range(deck.version, 0, -1)
        version = (
            st.selectbox("Version", versions, key=f"version {deck.version} {deck.name}") if len(versions) > 1 else 1
        )
        cards = find_deck(library, deck.name, version).cards
        if version > 1:
            before = find_deck(library, deck.name, version - 1).cards
            changes = _changes(count_cards(before, catalogue), count_cards(cards, catalogue))
            st.markdown(f"Since version {version - 1}: {plain(changes)}")
        st.code(format_decklist(cards, catalogue), language=None)
        if form and st.button("Edit this list", key=f"edit {deck.name}", icon=":material/edit:"):
            form.fill(name=deck.name, text=format_decklist(cards, catalogue), use=is_current)
            st.rerun()


def _changes(before: Counter[str], after: Counter[str]) -> str:
    added = [f"+{count} {name}" for name, count in (after - before).items()]
    cut = [f"−{count} {name}" for name, count in (before - after).items()]
    return ", ".join([*added, *cut]) or "other printings of the same cards"


PAGE = Page(show, "Decks", path="decks", icon="style", order=40, group="Players")
