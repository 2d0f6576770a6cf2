"""The Rules page: compare two rulesets, work a damage calculation, and look up the referee's rules."""

import re
from typing import Any

import streamlit as st

from dashboard.web.kit import Page, kindly, plain
from eventstore.errors import InputError
from replay import Library
from replay.rules import (
    BUILT_IN,
    Ruleset,
    calculate,
    differences,
    explain,
    load_ruleset,
    parameters,
    parse_ruleset,
    to_toml,
)
from replay.rules.book import CHAPTERS
from replay.rules.damage import STAGE_NAMES
from replay.rules.loading import inline
from replay.rules.reference import shown

_NONE = "None"


def show(library: Library) -> None:
    st.title("Rules")
    pair = _choose_rulesets()
    compare, damage, referee = st.tabs(["Compare", "Damage calculator", "What the referee checks"])
    with compare:
        _compare(*pair)
    with damage, kindly():
        _damage(pair)
    with referee:
        _rules()


def _choose_rulesets() -> tuple[Ruleset, Ruleset]:
    rulesets = {name: load_ruleset(name) for name in BUILT_IN}
    left, right, own = st.columns([3, 3, 2])
    own.space(12)
    with own.popover("Add your own ruleset", icon=":material/upload_file:", width="stretch"):
        st.code('extends = "standard"\nbench_size = 3\n\n[cards."Dragapult ex"]\nhp = 280', language="toml")
        file = st.file_uploader("A TOML file like this one", type="toml", max_upload_size=1)
    second = "standard"
    if file:
        with kindly():
            rulesets[file.name] = parse_ruleset(file.getvalue(), file.name)
            second = file.name
    names = list(rulesets)
    chosen = []
    for column, label, default in ((left, "Ruleset", "wizards"), (right, "Compared with", second)):
        ruleset = rulesets[column.selectbox(label, names, names.index(default))]
        column.caption(plain(ruleset.description))
        chosen.append(ruleset)
    return chosen[0], chosen[1]


def _table(rows: list[dict[str, Any]]) -> None:
    """Cells are Markdown."""
    st.table(rows, border="horizontal", hide_index=True)


def _compare(first: Ruleset, second: Ruleset) -> None:
    changes = differences(first, second)
    changed = {change.key for change in changes}
    with st.container(horizontal=True, vertical_alignment="center"):
        count = f"{len(changes)} {'value differs' if len(changes) == 1 else 'values differ'}"
        st.markdown(f"**{count}**" if changes else "**These rulesets do not differ**", width="stretch")
        everything = st.toggle("Show every parameter")
        file_name = f"{second.name.removesuffix('.toml')}.toml"
        st.download_button(plain(file_name), to_toml(second), file_name, icon=":material/download:")
    heads = plain(first.name), plain(second.name) + " " * (first.name == second.name)
    rows = [
        _row(label, key, meaning, heads, (shown(first, key), shown(second, key)), key in changed)
        for key, label, meaning, _ in parameters().values()
        if everything or key in changed
    ]
    for key, *values in changes:
        if key not in parameters():
            texts = ["as printed" if value is None else inline(value) for value in values]
            rows.append(_row("Erratum", "", plain(key.removeprefix("cards.")), heads, (texts[0], texts[1]), True))
    if rows:
        _table(rows)
    if any("?" in row[head] for row in rows for head in heads):
        st.caption("A question mark means that no source confirms the value for its era, so the referee only warns.")


def _row(
    label: str, key: str, meaning: str, heads: tuple[str, str], values: tuple[str, str], changed: bool
) -> dict[str, str]:
    cells = [plain(value) for value in values]
    if changed:
        cells = [f":orange-background[{cells[0]}]", f":blue-background[{cells[1]}]"]
    names = " ".join(f":gray[{name}]" for name in (label, key) if name)
    return {"Parameter": f"{meaning}  \n:small[{names}]", **dict(zip(heads, cells, strict=True))}


def _damage(pair: tuple[Ruleset, Ruleset]) -> None:
    columns = st.columns([2, 3, 2, 2, 3, 2], vertical_alignment="bottom")
    base = columns[0].number_input("Base damage", 0, 10_000, 60, step=10)
    attacker = columns[1].text_input("Effects on the attacker", "+20", help="Such as +20 for Muscle Band.")
    weakness = columns[2].selectbox("Weakness", [_NONE, "x2", "+10", "+20", "+30", "+40"], 1)
    resistance = columns[3].selectbox("Resistance", [_NONE, "-20", "-30"])
    defender = columns[4].text_input("Effects on the defender", "-20", help="Such as -20 for Hard Charm.")
    bench = columns[5].checkbox("On the Bench")
    inputs: dict[str, Any] = {
        "attacker": _modifiers(attacker),
        "weakness": None if weakness == _NONE else weakness,
        "resistance": None if resistance == _NONE else resistance,
        "defender": _modifiers(defender),
        "bench": bench,
    }
    for column, ruleset in zip(st.columns(2, border=True), pair, strict=True):
        calculation = calculate(ruleset, base, **inputs)
        with column:
            st.metric(f"Damage under {plain(ruleset.name)}", calculation.damage)
            _table([
                {"Stage": STAGE_NAMES[stage], "What it does": plain(note), "Total": total}
                for stage, _, total, note in explain(ruleset, calculation, bench=bench)
            ])  # fmt: skip
    damages = (f"`{name}` **{calculate(load_ruleset(name), base, **inputs).damage}**" for name in BUILT_IN)
    st.caption("In every era: " + " · ".join(damages))


def _modifiers(text: str) -> list[int]:
    words = text.replace(",", " ").replace("−", "-").split()
    if wrong := next((word for word in words if not re.fullmatch(r"[+-]?[0-9]{1,5}", word)), None):
        raise InputError(f"{wrong!r} is not an amount of damage. Write each effect as a number, such as +20 or -30.")
    return [int(word) for word in words]


def _rules() -> None:
    st.caption(
        "What the referee cannot see is not checked, and never a breach. A replay shows findings at their steps."
    )
    for title, rules in CHAPTERS.items():
        st.subheader(title, anchor=False)
        for rule in rules:
            name, text = st.columns([1, 4])
            name.markdown(f"`{rule.id}`")
            text.markdown(rule.text)


PAGE = Page(show, "Rules", path="rules", icon="gavel", order=70)
