"""What judging again, playing again and measuring the impact found, as the page shows it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from dashboard.web.drafts import Draft
from dashboard.web.kit import plain, replay_url
from dashboard.web.regress.boards import show_boards
from dashboard.web.regress.charts import show_bars, show_intervals
from replay import Library
from replay.home.library import Problem
from replay.regress import (
    Impact,
    Regression,
    Replays,
    Report,
    fork,
    impact_report,
    judged_report,
    to_junit,
    to_markdown,
)
from replay.regress.changes import KNOCK_OUT_RULES
from replay.regress.wording import BOTS_ONLY, NO_NEW_WINNER, deck_limits, figures, impact_limits, untested
from replay.rules.book import DAMAGE_RULES

_ROWS_MAX = 2000
_STEPS_AFTER = 40
_PRACTICE = "A simulated win rate describes the bots, and these decks are invented. It says nothing of a real metagame."


def show_figures(values: dict[str, str | int]) -> None:
    for column, (label, value) in zip(st.columns(len(values), border=True), values.items(), strict=True):
        column.metric(label, f"{value:,}" if isinstance(value, int) else value)


def offer_downloads(report: Report, name: str) -> None:
    with st.container(horizontal=True):
        for label, write, suffix in (("Markdown", to_markdown, "md"), ("JUnit XML", to_junit, "xml")):
            st.download_button(
                label,
                write(report),
                f"{name}.{suffix}",
                key=f"{name}.{suffix}",
                icon=":material/download:",
                on_click="ignore",
            )


def _problems(problems: Sequence[Problem]) -> None:
    if problems:
        match, problem = problems[0]
        st.warning(plain(f"Matches left out: {len(problems):,}. The first is {match}: {problem}"))


def show_judged(regression: Regression, draft: Draft) -> None:
    _problems(regression.problems)
    rules = [change.rule for changes in regression.changed.values() for change in changes]
    barred = sum(change.after == "illegal" for changes in regression.changed.values() for change in changes)
    show_figures({
        "Matches that change": f"{len(regression.changed):,} of {len(regression.matches):,}",
        "Actions that become illegal": barred,
        "Damage figures that change": sum(rule in DAMAGE_RULES for rule in rules),
        "Knock Outs that change": sum(rule in KNOCK_OUT_RULES for rule in rules),
    })  # fmt: skip
    if regression.changed:
        _matches_by_cause(regression)
        _changes(regression, draft)
        st.caption(NO_NEW_WINNER)
        offer_downloads(judged_report(regression, every_change=draft["every_change"]), "judged-again")
    if regression.unsure:
        st.caption(f"In another {len(regression.unsure):,}, a card or an unread line keeps the referee from telling.")
    if idle := [each for each in regression.by_parameter() if each.why]:
        st.subheader("What changes no match, and why", anchor=False)
        rows = [{"Parameter": plain(each.difference.key), "Why": plain(each.why)} for each in idle]
        st.table(rows, border="horizontal", hide_index=True)


def _matches_by_cause(regression: Regression) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Matches by rule", anchor=False)
        show_bars([(each.rule, each.matches) for each in regression.by_rule()], len(regression.matches))
    with right:
        st.subheader("Matches by parameter", anchor=False)
        show_bars(
            [(each.difference.key, each.matches) for each in regression.by_parameter() if each.matches],
            len(regression.matches),
        )


def _changes(regression: Regression, draft: Draft) -> None:
    rules = [each.rule for each in regression.by_rule()]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Where they first differ", anchor=False, width="stretch")
        every = st.toggle("Every change", **draft.control("every_change"))
        rule = st.selectbox(
            "Rule",
            rules,
            None,
            placeholder="Any rule",
            label_visibility="collapsed",
            width=200,
            **draft.control("rule", rules),
        )
    rows: list[dict[str, Any]] = []
    for match, changes in regression.changed.items():
        rows += [
            {
                "Match": replay_url(match, change.step),
                "Turn": change.turn,
                "Step": change.step,
                "Rule": change.rule,
                "Change": f"{change.before} → {change.after}",
                "What happens": f"{change.message} {change.caveat}",
            }
            for change in [change for change in changes if rule in (None, change.rule)][: None if every else 1]
        ]
    link = st.column_config.LinkColumn(display_text="match=(.{8})", help="Opens the replay at this step.")
    st.dataframe(
        rows[:_ROWS_MAX], hide_index=True, column_config={"Match": link, "Turn": {"width": 50}, "Step": {"width": 50}}
    )
    if len(rows) > _ROWS_MAX:
        st.caption(f"These are the first {_ROWS_MAX:,} of {len(rows):,}. `prizelog regress --all` lists them all.")


def show_replays(library: Library, replays: Replays, draft: Draft) -> None:
    _problems(replays.problems)
    for sentence in untested(replays.unplayed):
        st.warning(plain(sentence))
    turns = sorted(split.turn for split, _ in replays.changed.values())
    show_figures({
        "Matches that part": f"{len(turns):,} of {len(replays.matches):,}",
        "With another winner": len(replays.new_winners),
        "Median turn of the split": (turns[len(turns) // 2] or "Set-up") if turns else "None",
    })  # fmt: skip
    if not turns:
        st.caption("With the same decisions, every match plays as before. The impact shows what bots would do instead.")
        return
    ranked = sorted(
        replays.changed, key=lambda match: (not (split := replays.changed[match][0]).winner_changed, -split.turn)
    )
    left, right = st.columns(2)
    if draft["match"] not in ranked:
        draft.change({"match": ranked[0]}, undoable=False)
    match = left.selectbox("Match", ranked, format_func=partial(_split_label, replays), **draft.control("match"))
    step = replays.changed[match][0].step
    later = right.slider("Steps after the split", 0, _STEPS_AFTER, **draft.control("later", range(_STEPS_AFTER + 1)))
    show_boards(fork(library.load(match), replays.before, replays.after), step + later)
    st.caption("A yellow ring marks what differs. Bots play on from the split, so one new winner may be luck.")


def _split_label(replays: Replays, match: str) -> str:
    split, rule = replays.changed[match]
    when = f"turn {split.turn}" if split.turn else "set-up"
    return " · ".join(filter(None, [match[:8], when, rule, "another winner" if split.winner_changed else ""]))


def show_impact(impact: Impact, said: Sequence[str] = ()) -> None:
    """`said` has the notes that the page shows already."""
    st.warning(BOTS_ONLY if impact.real else _PRACTICE, icon=":material/smart_toy:")
    for limit in impact_limits(impact):
        st.info(plain(limit), icon=":material/info:")
    means = [each for each in impact.estimates if not each.is_rate]
    columns = st.columns(2 + len(means), border=True)
    columns[0].metric("Seeds that play differently", f"{impact.changed:,} of {impact.matches:,}")
    columns[0].caption(f"The winner changes in {impact.new_winners:,}")
    for column, each in zip(columns[1:], [impact.estimates[0], *means], strict=True):
        told = figures(each)
        change = told["change"] + " points" * each.is_rate
        column.metric(each.measure, change if impact.real else f"{told['before']} → {told['after']}")
        verdict = each.verdict.capitalize()
        column.caption(f"{f'**:blue[{verdict}]**' if each.clear else verdict} ({told['95% interval']})")
    rates = [each for each in impact.estimates if each.is_rate]
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Who gains", anchor=False)
        show_intervals(
            sorted((each for each in rates if each.deck), key=lambda each: -each.change), change_only=impact.real
        )
        for limit in (*deck_limits(impact), *(note for note in impact.notes if note not in said)):
            st.caption(plain(limit))
    with right:
        st.subheader("How matches end", anchor=False)
        show_intervals([each for each in rates if not each.deck], change_only=impact.real)
    st.caption(
        "Lines are 95% intervals, and a hollow dot has none. One has a colour if it misses zero even allowing for the"
        " number of measures."
    )
    if impact.shares:
        st.subheader("Matches that each parameter changes by itself", anchor=False)
        show_bars([(share.parameter, share.changed) for share in impact.shares], impact.matches)
    report = impact_report(impact)
    with st.expander("All figures"):
        st.dataframe(list(report.sections[0].rows), hide_index=True, height="content")
        offer_downloads(report, "impact")
