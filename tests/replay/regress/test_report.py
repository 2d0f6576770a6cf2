from xml.etree import ElementTree

from replay.regress import Report, to_junit, to_markdown
from replay.regress.report import Case, Section

NASTY = "<b>a|b</b> [c](d)\n\x1b_e_"
REPORT = Report(
    "Title", ["Summary"], [Section("Rows", [{"name": NASTY, "bench_size": 3}]), Section("None", [])], [],
    [Case("fine"), Case("changed", NASTY), Case("damaged", error="Lost")],
)  # fmt: skip


def test_junit_has_a_case_a_match_and_stays_well_formed():
    suite = ElementTree.fromstring(to_junit(REPORT).encode()).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert suite.find("testcase[@name='changed']/failure").text == NASTY.replace("\x1b", "\ufffd")


def test_markdown_keeps_a_users_text_as_text_and_leaves_out_empty_tables():
    assert to_markdown(REPORT).splitlines()[-3:] == [
        "| name | bench_size |",
        "| --- | ---: |",
        "| \\<b\\>a\\|b\\</b\\> \\[c\\](d) \x1b\\_e\\_ | 3 |",
    ]
