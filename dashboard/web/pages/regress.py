"""The Regression page: choose a rules change, and see what it breaks, where matches part, and who gains."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import streamlit as st

from dashboard.web.kit import Page, kindly, plain
from replay import Library
from replay.rules import BUILT_IN, Ruleset, differences, load_ruleset, parse_ruleset

if TYPE_CHECKING:
    from replay.regress.mapping import Progress

T = TypeVar("T")

_EXAMPLES = {
    "A Bench of 3": ("standard", "standard", "bench_size = 3"),
    "Weakness adds 20": ("standard", "standard", 'weakness = "+20"\ntype_amounts = "fixed"'),
    "No retreat on turn 1": ("standard", "standard", "first_turn_retreat = false"),
    "2020: Sword & Shield": ("sun-moon", "sword-shield", ""),
    "2013: XY": ("black-white", "xy", ""),
}
_FIELDS = ("regress_from", "regress_to", "regress_edits")
_REPLAYED_MAX = 500
_MATCHES_A_TICK = 10  # of the progress bar, each of which is a message to the browser


def show(library: Library) -> None:
    st.title("Regression")
    before, after = _choose_change()
    if not differences(before, after):
        st.info("These rulesets do not differ. Choose another, or write a change.", icon=":material/info:")
        return
    judged, replayed, impact = st.tabs(["Judge again", "Play again", "Measure the impact"])
    with judged, kindly():
        _judge(library, before, after)
    with replayed, kindly():
        _replay(library, before, after)
    with impact, kindly():
        _measure(before, after)


def _take_example() -> None:
    if example := _EXAMPLES.get(st.session_state["regress_example"]):
        st.session_state.update(zip(_FIELDS, example, strict=True))
    st.session_state["regress_example"] = None


def _choose_change() -> tuple[Ruleset, Ruleset]:
    from replay.regress.telling import shown

    for field, value in zip(_FIELDS, next(iter(_EXAMPLES.values())), strict=True):
        st.session_state.setdefault(field, value)
    with st.container(border=True):
        left, right = st.columns(2, gap="medium")
        with left:
            first, second = st.columns(2)
            old = first.selectbox("From", BUILT_IN, key="regress_from")
            new = second.selectbox("To", BUILT_IN, key="regress_to")
            st.pills(
                "Examples",
                list(_EXAMPLES),
                key="regress_example",
                on_change=_take_example,
                wrap=True,
                label_visibility="collapsed",
            )
        edits = right.text_area(
            "With these changes",
            key="regress_edits",
            height=108,
            placeholder='bench_size = 3\ncards."Dragapult ex".hp = 280',
            help="Lines of a ruleset file, or a whole one. The Rules page lists every key.",
        )
        before, after = load_ruleset(old), _edited(new, edits)
        changes = (f"{key}: {shown(was)} → {shown(now)}" for key, was, now in differences(before, after))
        st.markdown(" ".join(f":blue-badge[{plain(change)}]" for change in changes))
    return before, after


def _edited(base: str, edits: str) -> Ruleset:
    if not edits.strip():
        return load_ruleset(base)
    whole = re.search(r"^\s*extends\s*=", edits, re.MULTILINE)
    return parse_ruleset(edits if whole else f'extends = "{base}"\n{edits}', "your rules")


def _kept(name: str, inputs: object, work: Callable[["Progress"], T], *, wanted: bool = True) -> T | None:
    """The answer for these inputs: the one from an earlier run, or if it is `wanted`, a new one."""
    kept: dict[str, Any] = st.session_state.setdefault(f"regress_{name}", {})
    if kept.get("inputs") != inputs:
        if not wanted:
            return None
        bar = st.progress(0.0)
        answer = work(partial(_advance, bar))
        kept.update(inputs=inputs, answer=answer)
        bar.empty()
    return cast("T", kept["answer"])


def _advance(bar: Any, done: int, total: int) -> None:
    if done % _MATCHES_A_TICK == 0:
        bar.progress(done / total, f"{done:,} of {total:,} matches")


def _judge(library: Library, before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.regress.answers import show_judged
    from replay.regress import judge_again

    inputs = (before, after, library.store.position())
    regression = _kept("judged", inputs, lambda progress: judge_again(library, before, after, progress=progress))
    if regression and (regression.matches or regression.problems):
        show_judged(regression)
    else:
        st.info("There are no matches to judge yet. Import some, or measure the impact, which needs none.")


def _replay(library: Library, before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.regress.answers import show_replays
    from replay.regress import replay_all
    from replay.regress.replaying import simulated_in

    position = library.store.position()
    ids = (_kept("simulated", position, lambda _: simulated_in(library)) or [])[-_REPLAYED_MAX:]
    if not ids:
        st.info("Only simulated matches can be played again. `prizelog simulate` stores some.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button(f"Play the last {len(ids):,} again", type="primary", icon=":material/replay:")
        st.caption("Simulated matches keep their decisions and chance up to the first event that differs.")
    inputs = (before, after, position)
    if replays := _kept(
        "replays", inputs, lambda p: replay_all(library, before, after, ids, progress=p), wanted=wanted
    ):
        show_replays(library, replays)


def _measure(before: Ruleset, after: Ruleset) -> None:
    from dashboard.web.regress.answers import show_impact
    from replay.regress import measure_impact

    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button("Measure", type="primary", icon=":material/query_stats:")
        seeds = st.segmented_control(
            "Seeds",
            [50, 300, 1000, 5000],
            default=300,
            required=True,
            format_func="{:,} seeds".format,
            label_visibility="collapsed",
        )
        st.caption("Bots play each seed under both rulesets. More seeds give narrower intervals, and take longer.")
    inputs = (before, after, seeds)
    if impact := _kept("impact", inputs, lambda p: measure_impact(before, after, seeds, progress=p), wanted=wanted):
        show_impact(impact)


PAGE = Page(show, "Regression", path="regress", icon="difference", order=75)
