"""The SQL page, in Chromium."""

import re

import polars as pl
import pytest
from playwright.sync_api import expect

from dashboard.stats.examples import EXAMPLES
from dashboard.stats.tables import TABLES, columns
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import navigate


@pytest.fixture
def editor(page, season_site):
    page.goto(f"{season_site[0]}/sql")
    return page.get_by_role("textbox", name="Query")


def run(editor, query):
    editor.fill(query)
    editor.page.get_by_role("button", name="Run").click()


def download(page, kind):
    with page.expect_download() as saved:
        page.get_by_role("button", name=re.compile(f"^(download )?{kind}$")).click()
    return saved.value.path()


def test_every_control_works_and_the_query_survives_a_reload_and_back(page, editor):
    for table in TABLES:
        schema = page.get_by_test_id("stExpander").filter(has=page.locator("summary").get_by_text(table, exact=True))
        if table != "knockouts":  # It is open from the start.
            schema.locator("summary").click()
        expect(schema.get_by_text(columns(table)[-1].name, exact=True).first).to_be_visible()
    for example, query in EXAMPLES.items():
        page.get_by_text(example, exact=True).click()
        expect(editor).to_have_value(query)
        at_rest(page)
        expect(page.get_by_text(re.compile(r"^\d+ rows?$"))).to_be_visible()

    mine = "SELECT range AS n, '=1 & é' AS text FROM range(7)"
    run(editor, mine)
    answer = page.get_by_text("7 rows", exact=True)
    expect(answer).to_be_visible()
    at_rest(page)
    assert download(page, "CSV").read_text(encoding="utf-8-sig").splitlines()[:2] == ["n,text", "0,'=1 & é"]
    assert pl.read_parquet(download(page, "Parquet")).row(-1) == (6, "=1 & é")
    run(editor, "DROP VIEW matches")
    refusal = page.get_by_text("Only one SELECT can be run")
    expect(refusal).to_be_visible()

    page.reload()
    expect(refusal).to_be_visible()
    page.go_back()
    expect(answer).to_be_visible()
    expect(editor).to_have_value(mine)
    navigate(page, "Decks")
    expect(page.get_by_role("heading", name="Decks", exact=True)).to_be_visible()
    page.get_by_role("link", name="SQL").click()
    expect(answer).to_be_visible()
    expect(editor).to_have_value(mine)


def test_a_long_query_runs_outside_the_link_and_a_long_answer_is_cut_short(page, editor):
    run(editor, f"FROM range(10001) -- {'x' * 70_000}")
    expect(page.get_by_text("These are the first 10,000 rows")).to_be_visible()
    expect(page.get_by_text("too long for the page's link")).to_be_visible()
    expect(page).to_have_url(re.compile("/sql$"))
