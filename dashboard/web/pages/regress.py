"""The Regression page: choose a rules change, and see what it breaks, where matches part, and who gains."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import streamlit as st

from dashboard.web.drafts import Draft, keep_drafts
from dashboard.web.kit import Page, kindly, open_library, plain
from dashboard.web.regress.choices import (
    REGRESSION_PAGE,
    TYPED_CHANGE,
    choose_ruleset,
    known_rulesets,
    regression_draft,
)
from replay import Library
from replay.rules import Ruleset, differences
from replay.rules.loading import amended_ruleset, names_its_base

if TYPE_CHECKING:
    from replay.regress.mapping import Progress

T = TypeVar("T")

_EXAMPLES = {
    "A Bench of 3": ("standard", "standard", "bench_size = 3"),
    "Weakness adds 20": ("standard", "standard", 'weakness = "+20"\ntype_amounts = "fixed"'),
    "No retreat on turn 1": ("standard", "standard", "first_turn_retreat = false"),
    "Phantom Dive puts 4": (
        "standard",
        "standard",
        '[cards."Dragapult ex".attacks."Phantom Dive"]\nscript = ["Spread(4, THEIR_BENCH)"]',
    ),
    "2020: Sword & Shield": ("sun-moon", "sword-shield", ""),
    "2013: XY": ("black-white", "xy", ""),
}
_KINDS = ("A rule or a card", "A ban or a rotation")
_TABS = ("Judge again", "Play again", "Measure the impact")
_REPLAYED_MAX = 500


def show(library: Library) -> None:
    draft = regression_draft(library.home)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Regression", width="stretch")
        keep_drafts()
        draft.offer_undo(REGRESSION_PAGE)
    kind = st.segmented_control(
        "What changes", _KINDS, required=True, label_visibility="collapsed", **draft.control("kind", _KINDS)
    )
    if kind == _KINDS[1]:
        from dashboard.web.regress.banning import show_ban

        with kindly():
            show_ban(library, draft)
        return
    before, after = _choose_change(library, draft)
    if not differences(before, after):
        st.info("These rulesets do not differ. Choose another, or write a change.", icon=":material/info:")
        return
    tabs = st.tabs(_TABS, **draft.control("tab", _TABS, undoable=False))
    for tab, answer in zip(tabs, (_judge, _replay, _measure), strict=True):
        if tab.open:
            with tab, kindly():
                answer(library, draft, before, after)


def _take_example(draft: Draft) -> None:
    if example := _EXAMPLES.get(st.session_state["regress-example"]):
        draft.change(dict(zip(("from", "to", "edits"), example, strict=True)))
    st.session_state["regress-example"] = None


def _choose_change(library: Library, draft: Draft) -> tuple[Ruleset, Ruleset]:
    from replay.regress.wording import shown
    from replay.scripts.errata import check_scripts
    from replay.scripts.home_cards import HomeCards

    rulesets = known_rulesets(library.home)
    with st.container(border=True):
        left, right = st.columns(2, gap="medium")
        with left:
            first, second = st.columns(2)
            with first:
                before = choose_ruleset("From", draft, "from", rulesets)
            with second:
                base = choose_ruleset("To", draft, "to", rulesets)
            st.pills(
                "Examples",
                list(_EXAMPLES),
                key="regress-example",
                on_change=_take_example,
                args=(draft,),
                wrap=True,
                label_visibility="collapsed",
            )
        with right:
            edits = draft.text_area(
                "With these changes",
                "edits",
                height=108,
                placeholder='first_turn_attack = true\ncards."Charizard".hp = 180',
                help="Lines of a ruleset file, or a whole one. The Rules page lists every key, and takes files."
                " To change what a card does, paste what `prizelog cards show NAME` prints, and edit it.",
            )
        after = amended_ruleset(base, edits, TYPED_CHANGE)
        check_scripts([before, after])
        before, after = map(HomeCards(library.home).changes_only, (before, after))
        if names_its_base(edits):
            right.caption("These lines have their own `extends`, which counts in place of To.")
        changes = (f"{key}: {shown(was)} → {shown(now)}" for key, was, now in differences(before, after))
        st.markdown(" ".join(f":blue-badge[{plain(change)}]" for change in changes))
    return before, after


def _on_the_library(work: Callable[[Library, "Progress"], T]) -> Callable[["Progress"], T]:
    """A job outlasts the page's run, and so opens a library of its own."""

    def job(progress: "Progress") -> T:
        with open_library() as library:
            return work(library, progress)

    return job


def _judge(library: Library, draft: Draft, before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.jobs import answer_for
    from dashboard.web.regress.answers import show_judged
    from replay.regress import judge_again

    work = _on_the_library(lambda own, progress: judge_again(own, before, after, progress=progress))
    regression = answer_for("judged", (before, after, library.store.position()), work)
    if regression and (regression.matches or regression.problems):
        show_judged(regression, draft)
    else:
        st.info("There are no matches to judge yet. Import some, or measure the impact, which needs none.")


def _replay(library: Library, draft: Draft, before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.jobs import answer_for
    from dashboard.web.regress.answers import show_replays
    from replay.regress import replay_all
    from replay.regress.replaying import simulated_in

    latest = _on_the_library(lambda own, _: simulated_in(own)[-_REPLAYED_MAX:])
    ids = answer_for("simulated", library.store.position(), latest)
    if not ids:
        st.info("Only simulated matches can be played again, and there are none. Measuring the impact needs none.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button(f"Play the last {len(ids):,} again", type="primary", icon=":material/replay:")
        st.caption("Simulated matches keep their decisions and chance up to the first event that differs.")
    work = _on_the_library(lambda own, progress: replay_all(own, before, after, ids, progress=progress))
    if replays := answer_for("replays", (before, after, ids), work, wanted=wanted):
        show_replays(library, replays, draft)


def _measure(library: Library, draft: Draft, before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.regress.measuring import choose_field, measure
    from replay.regress.impact import Measurement

    field = choose_field(library, draft)
    measure(draft, Measurement(before, after, field, home=None if library.read_only else library.home))


PAGE = Page(show, "Regression", path="regress", icon="difference", order=75, group="Rules testers")
