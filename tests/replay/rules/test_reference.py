import re
from pathlib import Path

from replay.rules import RULES, parameters
from replay.rules.reference import FOR_THE_ENGINE, NOTHING_TO_TEST, STATEMENTS, page

TESTS = Path(__file__).resolve().parents[2]


def test_the_reference_is_current():
    written = (TESTS.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == page(), "run `python -m replay.rules.reference docs`"


def test_the_guides_have_49_and_22_statements():
    assert list(STATEMENTS) == [*(f"I{n}" for n in range(1, 50)), *(f"J{n}" for n in range(1, 23))]


def test_every_statement_has_a_rule_and_a_test_named_after_it():
    source = Path(__file__).with_name("test_guides.py").read_text(encoding="utf-8")
    tested = {label.upper() for label in re.findall(r"^def test_([ij]\d+)_", source, re.MULTILINE)}
    enforced = {label for rule in RULES.values() for label in rule.guide}
    assert tested == enforced == STATEMENTS.keys() - {*NOTHING_TO_TEST, *FOR_THE_ENGINE}


def test_every_parameter_is_read_by_a_rule():
    assert {key for rule in RULES.values() for key in rule.parameters} == {*parameters(), "cards"}
