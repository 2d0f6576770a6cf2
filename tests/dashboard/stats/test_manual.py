import re
from pathlib import Path

import pytest

from dashboard.stats import REPORTS
from dashboard.stats.reference import with_tables
from replay import Library
from replay.scoresheet import read_scoresheets

DOCS = Path(__file__).resolve().parents[3] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_manual_defines_every_report():
    defined = re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"^\| (`.*?) \|", page("statistics.md"), re.MULTILINE)))
    assert set(REPORTS) <= set(defined)


def test_the_manual_has_todays_tables():
    assert page("sql.md") == with_tables(page("sql.md")), "run: python -m dashboard.stats.reference docs/sql.md"


def test_the_python_examples_run():
    found = {}
    for name in ("scoresheets.md", "statistics.md"):
        exec(example(name, "python"), found)
    with Library() as library:
        assert found["frame"].columns == ["pokemon", "made", "suffered"]
        assert [entry.summary.prizes_taken for entry in library.entries()] == [(2, 0)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_example_sheet_is_read(encoding):
    filings = read_scoresheets("league.csv", example("scoresheets.md", "csv").encode(encoding))
    assert [(filing.summary.winner, filing.summary.prizes_taken) for filing in filings] == [(0, (2, 1)), (1, (0, 0))]
