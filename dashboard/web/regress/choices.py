"""What the user has set on the Rules and Regression pages. Each page offers the other's rulesets too."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.web.drafts import Draft
from dashboard.web.kit import plain
from eventstore.errors import InputError
from replay.rules import BUILT_IN, Ruleset, load_ruleset, parse_ruleset
from replay.rules.loading import amended_ruleset

TYPED_CHANGE = "Your change"
RULESETS_OWN = "The ruleset's own"
NO_AMOUNT = "None"

RULES_PAGE: dict[str, Any] = {
    "first": "wizards",
    "second": "standard",
    "everything": False,
    "base": 60,
    "attacker": "+20",
    "weakness": RULESETS_OWN,
    "resistance": NO_AMOUNT,
    "defender": "-20",
    "bench": False,
}
REGRESSION_PAGE: dict[str, Any] = {
    "from": "standard",
    "to": "standard",
    "edits": "bench_size = 3",
    "every_change": False,
    "rule": None,
    "match": None,
    "later": 0,
    "seeds": 300,
    "kind": "A rule or a card",
    "banned": "",
    "format": None,
    "day": "",
    "replacements": "",
    "field": "",
    "decks": [],
    "lists": {},
}


def rules_draft(home: Path) -> Draft:
    """Beside the controls, `files` has the text of each ruleset that the user added, by its file's name."""
    return Draft(home, "rules", {**RULES_PAGE, "tab": "Compare", "files": {}})


def regression_draft(home: Path) -> Draft:
    return Draft(home, "regress", {**REGRESSION_PAGE, "tab": "Judge again"})


def known_rulesets(home: Path) -> dict[str, Ruleset]:
    """The built-in rulesets and those that the user added, by the names that the pages list."""
    rulesets = {name: load_ruleset(name) for name in BUILT_IN}
    for name, text in rules_draft(home).saved("files").items():
        try:
            rulesets[name] = parse_ruleset(str(text), name)
        except InputError as error:
            st.warning(plain(str(error)))
    return rulesets


def typed_change(home: Path, rulesets: dict[str, Ruleset]) -> dict[str, Ruleset]:
    """The ruleset that is typed on the Regression page, if there is one and it is valid."""
    draft = regression_draft(home)
    if draft["edits"].strip() and draft["to"] in rulesets:
        with suppress(InputError):
            return {TYPED_CHANGE: amended_ruleset(rulesets[draft["to"]], draft["edits"], TYPED_CHANGE)}
    return {}


def choose_ruleset(label: str, draft: Draft, name: str, rulesets: dict[str, Ruleset]) -> Ruleset:
    chosen = st.selectbox(label, list(rulesets), **draft.control(name, rulesets))
    if chosen != draft[name]:
        st.warning(plain(f"{draft[name]} is no longer available, so this is {chosen}."))
    return rulesets[chosen]
