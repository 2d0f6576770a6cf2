"""The Rules page: compare two rulesets, work a damage calculation, and look up the referee's rules."""

import re
from typing import Any

import streamlit as st

from dashboard.web.drafts import Draft, keep_drafts
from dashboard.web.kit import Page, kindly, plain, tell_next_run
from dashboard.web.regress.choices import (
    NO_AMOUNT,
    RULES_PAGE,
    RULESETS_OWN,
    TYPED_CHANGE,
    choose_ruleset,
    known_rulesets,
    rules_draft,
    typed_change,
)
from eventstore.errors import InputError
from eventstore.values import Stage
from replay import Library
from replay.files.text import decode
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
from replay.rules.damage import STAGE_NAMES, read_amount
from replay.rules.loading import inline
from replay.rules.reference import shown
from replay.words import plural

_TABS = ("Compare", "Damage calculator", "What the referee checks")
_AMOUNTS: dict[Stage, tuple[str, ...]] = {"weakness": ("x2", "+10", "+20", "+30", "+40"), "resistance": ("-20", "-30")}
_BASE_MAX = 10_000
_FILES_MAX = 20


def show(library: Library) -> None:
    draft = rules_draft(library.home)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Rules", width="stretch")
        keep_drafts()
        draft.offer_undo(RULES_PAGE)
    rulesets = known_rulesets(library.home)
    pair = _choose_rulesets(draft, rulesets | typed_change(library.home, rulesets))
    compare, damage, referee = st.tabs(_TABS, **draft.control("tab", _TABS, undoable=False))
    if compare.open:
        with compare:
            _compare(draft, *pair)
    elif damage.open:
        with damage, kindly():
            _damage(draft, pair)
    else:
        with referee:
            _rules()


def _choose_rulesets(draft: Draft, rulesets: dict[str, Ruleset]) -> tuple[Ruleset, Ruleset]:
    left, right, own = st.columns([3, 3, 2])
    own.space(12)
    with own.popover("Your own rulesets", icon=":material/upload_file:", width="stretch"):
        _own_rulesets(draft)
    chosen = []
    for column, label, name in ((left, "Ruleset", "first"), (right, "Compared with", "second")):
        with column:
            chosen.append(choose_ruleset(label, draft, name, rulesets))
            typed = chosen[-1] is rulesets.get(TYPED_CHANGE)
            st.caption("As typed on the Regression page" if typed else plain(chosen[-1].description))
    return chosen[0], chosen[1]


def _own_rulesets(draft: Draft) -> None:
    st.code('extends = "standard"\nbench_size = 3\n\n[cards."Dragapult ex"]\nhp = 280', language="toml")
    key = f"ruleset-file-{st.session_state.get('ruleset_uploads', 0)}"
    st.file_uploader(
        "Add a TOML file like this one", type="toml", max_upload_size=1, key=key, on_change=_add, args=(draft, key)
    )
    if refusal := st.session_state.pop("ruleset_refusal", None):
        st.error(plain(refusal), icon=":material/error:")
    for name in draft.saved("files"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(name), width="stretch")
            st.button("Remove", key=f"remove-{name}", type="tertiary", on_click=_remove, args=(draft, name))


def _add(draft: Draft, key: str) -> None:
    if not (file := st.session_state[key]):
        return
    # A new key empties the uploader for the next file.
    st.session_state["ruleset_uploads"] = st.session_state.get("ruleset_uploads", 0) + 1
    files = draft.saved("files")
    try:
        parse_ruleset(file.getvalue(), file.name)
        if len({*files, file.name}) > _FILES_MAX:
            raise InputError(f"{file.name} was not added: there are {_FILES_MAX} already. Remove one first.")
    except InputError as error:
        st.session_state["ruleset_refusal"] = str(error)
        return
    draft.change({"files": files | {file.name: decode(file.getvalue())}, "second": file.name})
    if file.name in files:
        tell_next_run(f"Replaced {file.name}. Undo brings the old one back.")


def _remove(draft: Draft, name: str) -> None:
    files = {each: text for each, text in draft.saved("files").items() if each != name}
    draft.change({"files": files} | {side: RULES_PAGE[side] for side in ("first", "second") if draft[side] == name})


def _table(rows: list[dict[str, Any]]) -> None:
    """Cells are Markdown."""
    st.table(rows, border="horizontal", hide_index=True)


def _compare(draft: Draft, first: Ruleset, second: Ruleset) -> None:
    changes = differences(first, second)
    changed = {change.key for change in changes}
    with st.container(horizontal=True, vertical_alignment="center"):
        count = plural(len(changes), "value differs", "values differ")
        st.markdown(f"**{count}**" if changes else "**These rulesets do not differ**", width="stretch")
        everything = st.toggle("Show every parameter", **draft.control("everything"))
        file_name = f"{second.name.removesuffix('.toml')}.toml"
        st.download_button(plain(file_name), to_toml(second), file_name, icon=":material/download:", on_click="ignore")
    heads = f"{plain(first.name)} ", f"{plain(second.name)}  "  # The spaces keep columns of one name apart.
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
        st.caption("In a ruleset file, yes and no are `true` and `false`, and words go in quotes.")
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


def _damage(draft: Draft, pair: tuple[Ruleset, Ruleset]) -> None:
    columns = st.columns([2, 3, 3, 3, 3, 2], vertical_alignment="bottom")
    base = columns[0].number_input("Base damage", 0, _BASE_MAX, step=10, **draft.control("base", range(_BASE_MAX + 1)))
    attacker = columns[1].text_input(
        "Effects on the attacker", help="Such as +20 for Muscle Band.", **draft.control("attacker")
    )
    with columns[2]:
        weakness = _choose_amount(draft, "weakness")
    with columns[3]:
        resistance = _choose_amount(draft, "resistance")
    defender = columns[4].text_input(
        "Effects on the defender", help="Such as -20 for Hard Charm.", **draft.control("defender")
    )
    bench = columns[5].checkbox("On the Bench", **draft.control("bench"))
    inputs: dict[str, Any] = {
        "attacker": _modifiers(attacker),
        "weakness": _amount("weakness", weakness),
        "resistance": _amount("resistance", resistance),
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


def _choose_amount(draft: Draft, stage: Stage) -> str:
    chosen: str = st.selectbox(
        STAGE_NAMES[stage],
        list(dict.fromkeys([NO_AMOUNT, RULESETS_OWN, *_AMOUNTS[stage], draft[stage]])),
        accept_new_options=True,
        help="Each ruleset's own amount, or the one that the card prints. You can type any.",
        **draft.control(stage),
    )
    return chosen


def _amount(stage: Stage, chosen: str) -> str | None:
    if chosen == NO_AMOUNT:
        return None
    return "" if chosen == RULESETS_OWN else read_amount(stage, chosen)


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


PAGE = Page(show, "Rules", path="rules", icon="gavel", order=70, group="Rules testers")
