"""The controls that choose which decks play, and that start, stop and resume their matches."""

from pathlib import PurePath

import streamlit as st

from dashboard.web.drafts import Draft
from dashboard.web.jobs import answer_for
from dashboard.web.kit import open_library, plain
from dashboard.web.regress.answers import show_impact
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.cards import parse_decklist
from replay.files.text import decode
from replay.home.decks import saved_decks
from replay.play import Deck, built_in_decks
from replay.play.pool import standard_decks
from replay.regress.field import Field, built_in_field, field_of, real_deck
from replay.regress.impact import Measurement, refusal
from replay.rules import differences
from replay.scripts.home_cards import HomeCards

METAGAME, STANDARD, CHOSEN, PRACTICE = "Stored metagame", "Standard decks", "Only those chosen", "Practice decks"
_SEEDS = (50, 300, 1000, 5000)
_LISTS_MAX = 20
_NOTES_MAX = 5
_PLACEHOLDERS = {CHOSEN: "Choose two or more, to meet each other", PRACTICE: "All decks"}


def choose_field(library: Library, draft: Draft, *, real_only: bool = False) -> Field:
    """By default the stored metagame, if there is one. Raises `InputError` if the chosen decks cannot play."""
    position = library.store.position()
    stored = answer_for("has-metagame", (library.home, position), lambda _: _has_metagame())
    kinds = [*[METAGAME] * bool(stored), STANDARD, CHOSEN, *[PRACTICE] * (not real_only)]
    control = draft.control("field", kinds)
    st.session_state[control["key"]] = st.session_state[control["key"]] or kinds[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = st.pills("Field", kinds, required=True, wrap=True, label_visibility="collapsed", **control)
        if kind != PRACTICE:
            with st.popover("Your lists", icon=":material/upload_file:"):
                _own_lists(draft)
    lists = _lists(library, draft)
    names = list(built_in_decks() if kind == PRACTICE else lists)
    placeholder = _PLACEHOLDERS.get(kind or "", "The field meets itself. Choose decks to meet it instead.")
    chosen = st.multiselect(
        "Decks", names, placeholder=placeholder, label_visibility="collapsed", **draft.control("decks", names)
    )
    if kind == PRACTICE:
        return field_of(chosen)
    known = HomeCards(library.home)
    decks = [real_deck(name, lists[name], known) for name in chosen]
    if kind == CHOSEN and len(decks) < 2:
        st.info("Choose at least two decks.", icon=":material/info:")
        st.stop()
    if kind != METAGAME:
        return (field_of if kind == CHOSEN else built_in_field)(decks, library.home)
    field = answer_for("field", (library.home, position, known.mended(), decks), lambda _: _stored_field(decks))
    assert field
    return field


def _has_metagame() -> bool:
    from dashboard.stats.metagame import MetaFilters
    from dashboard.stats.metagame.real_field import has_lists

    with open_library() as library:
        return has_lists(library, MetaFilters())


def _stored_field(decks: list[Deck]) -> Field:
    from dashboard.stats.metagame import MetaFilters
    from dashboard.stats.metagame.real_field import stored_field

    with open_library() as library:
        return stored_field(library, MetaFilters(), decks)


def _lists(library: Library, draft: Draft) -> dict[str, tuple[DeckEntry, ...]]:
    """The added files, the saved decks and the built-in ones. A name that is taken says which kind it is."""
    lists = {name: parse_decklist(str(text)).entries for name, text in draft.saved("lists").items()}
    others = [(deck.name, "saved", deck.cards) for deck in saved_decks(library)]
    for name, kind, cards in [*others, *((deck.name, "built-in", deck.entries) for deck in standard_decks().values())]:
        lists[f"{name} ({kind})" if name in lists else name] = cards
    return lists


def _own_lists(draft: Draft) -> None:
    key = f"list-file-{st.session_state.get('list_uploads', 0)}"
    st.file_uploader(
        "Add decklists. Each is named after its file.",
        accept_multiple_files=True,
        max_upload_size=1,
        key=key,
        on_change=_add,
        args=(draft, key),
    )
    for problem in st.session_state.pop("list_refusals", ()):
        st.error(plain(problem), icon=":material/error:")
    for name in draft.saved("lists"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(name), width="stretch")
            st.button("Remove", key=f"remove-list-{name}", type="tertiary", on_click=_remove, args=(draft, name))


def _add(draft: Draft, key: str) -> None:
    # A new key empties the uploader for the next files.
    st.session_state["list_uploads"] = st.session_state.get("list_uploads", 0) + 1
    lists, chosen, problems = dict(draft.saved("lists")), list(draft["decks"]), []
    for file in st.session_state[key] or ():
        name = PurePath(file.name).stem
        try:
            parse_decklist(text := decode(file.getvalue()))
            if len({*lists, name}) > _LISTS_MAX:
                raise InputError(f"There are {_LISTS_MAX} already. Remove one first.")
        except InputError as error:
            problems.append(f"{file.name} was not added. {error}")
            continue
        lists[name] = text
        chosen += [name] * (name not in chosen)
    st.session_state["list_refusals"] = problems
    draft.change({"lists": lists, "decks": chosen})


def _remove(draft: Draft, name: str) -> None:
    draft.change({"lists": {each: text for each, text in draft.saved("lists").items() if each != name}})


def measure(draft: Draft, measurement: Measurement) -> None:
    """Offer to play, and show the answer once there is one."""
    notes = measurement.field.notes
    # A rotation has a note for every deck, which would push the button out of sight.
    is_long = len(notes) > _NOTES_MAX
    with st.container(height=170 if is_long else "content", border=is_long, gap="xsmall"):
        for note in notes:
            st.caption(plain(note))
    with st.container(horizontal=True, vertical_alignment="center"):
        button = st.empty()
        seeds = st.segmented_control(
            "Seeds",
            _SEEDS,
            required=True,
            format_func="{:,} seeds".format,
            label_visibility="collapsed",
            **draft.control("seeds", _SEEDS),
        )
    st.caption("Bots play each seed before and after the change. More seeds give narrower intervals, and take longer.")
    assert seeds
    _, unmeasured = measurement.errata_in_play(seeds)
    if unmeasured:
        st.error(plain(refusal(unmeasured)), icon=":material/error:")
    nothing_else = 0 < len(unmeasured) == len(differences(measurement.before, measurement.after))
    done = 0 if nothing_else else measurement.done()
    label = f"Go on from {done:,}" if done else "Measure the rest" if unmeasured and not nothing_else else "Measure"
    wanted = done >= seeds or button.button(label, type="primary", icon=":material/query_stats:", disabled=nothing_else)
    inputs = (measurement.inputs, seeds)
    if impact := answer_for("impact", inputs, lambda progress: measurement.run(seeds, None, progress), wanted=wanted):
        button.empty()
        show_impact(impact, notes)
