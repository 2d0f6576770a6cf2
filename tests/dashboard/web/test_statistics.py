"""The statistics, SQL and scoresheet pages, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dashboard.stats import REPORTS
from replay import Library
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web.conftest import MARKUP


@pytest.fixture(scope="module")
def site(season_site):
    return season_site


def bar(page, report, name):
    chart = page.locator(f".st-key-panel-{report}")
    return chart.locator(f'[aria-roledescription="bar"][aria-label*="What: {name};"]').last


def test_every_report_has_a_panel(page, site):
    page.goto(f"{site[0]}/statistics")
    expect(page.get_by_role("group", name="Win rate")).to_contain_text("2 of 3 · thin: 21–94%")
    topics = {
        "Knock Outs": "Knock Outs",
        "Prizes": "Prizes",
        "Decks and players": "Decks",
        "Cards": "Cards",
        "Fairness": "Fairness",
    }
    for topic, tab in topics.items():
        page.get_by_role("radio", name=tab, exact=True).click()
        for report in REPORTS.values():
            if report.topic == topic and report.name != "summary":
                panel = page.locator(f'[class*="st-key-panel-{report.name}"]').first
                expect(panel.locator('svg.marks, [data-testid="stAlert"]').first).to_be_visible()


def test_a_bar_leads_to_the_replay_at_its_step(page, site):
    url, _, ids = site
    page.goto(f"{url}/statistics")
    bar(page, "knockouts", "Vulpix · Made").click()
    link = page.get_by_role("link", name="Replay at step")
    step = next(step for step, event in enumerate(a_win().events) if getattr(event, "name", "") == "Psyduck")
    expect(link).to_have_attribute("href", f"/replay?match={ids['win']}&step={step}")


def test_filters_live_in_the_link_and_hold_across_pages(page, site):
    page.goto(f"{site[0]}/statistics?since=nonsense")
    page.get_by_role("combobox", name="Opponent's deck").click()
    page.get_by_role("option", name="Rock").click()
    record = page.get_by_role("group", name="Record")
    expect(record).to_contain_text("0–1")
    expect(page).to_have_url(re.compile(r"\?opponent_deck=Rock$"))
    page.get_by_role("link", name="SQL").click()
    expect(page.get_by_role("heading", name="SQL")).to_be_visible()
    page.get_by_role("link", name="Statistics").click()
    expect(page).to_have_url(re.compile(r"statistics\?opponent_deck=Rock$"))
    page.get_by_role("link", name="Matches").click()
    expect(page).to_have_url(re.compile(r"/\?opponent_deck=Rock$"))
    expect(page.locator(".match")).to_have_count(1)
    page.reload()
    expect(page.locator(".match")).to_contain_text("Rock")
    page.get_by_role("link", name="Statistics").click()
    expect(record).to_contain_text("0–1")
    page.get_by_role("button", name="Clear", exact=True).or_(page.get_by_role("button", name="close Clear")).click()
    expect(record).to_contain_text("2–1–1")


def test_markup_in_a_name_stays_text_and_a_table_downloads(page, site):
    page.goto(f"{site[0]}/statistics?source=sample&topic=Decks")
    bar(page, "opponents", MARKUP).click(force=True)
    expect(page.locator(".cases")).to_contain_text(MARKUP)
    panel = page.locator(".st-key-panel-opponents")
    panel.get_by_text("Table", exact=True).click()
    with page.expect_download() as download:
        panel.get_by_role("button", name="CSV").last.click()
    assert Path(download.value.path()).read_text(encoding="utf-8").splitlines()[1].startswith(f"{MARKUP},1,1,1,")


def test_the_sql_page_runs_an_example_and_explains_a_refusal(page, site):
    page.goto(f"{site[0]}/sql")
    page.get_by_text("Going first, by source").click()
    expect(page.get_by_text("2 rows")).to_be_visible()
    page.get_by_role("textbox", name="Query").fill("DROP VIEW matches")
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("Only one SELECT can be run")).to_be_visible()


def test_a_scoresheet_from_a_phone_appears_in_an_open_dashboard(page, site):
    url, home, _ = site
    laptop, phone = page, page.context.new_page()
    phone.set_viewport_size({"width": 390, "height": 844})
    laptop.goto(f"{url}/statistics?topic=Fairness")
    expect(laptop.get_by_role("group", name="Record")).to_contain_text("2–1–1")
    phone.goto(f"{url}/scoresheet")
    expect(phone.get_by_label("Your name")).to_have_value("Ash")
    phone.get_by_role("textbox", name="Opponent").fill("Gary")
    phone.get_by_role("radio", name="I won").click()
    phone.get_by_role("button", name="Knock Out made").click()
    phone.get_by_role("combobox", name="I knocked out").fill("Eevee ex")
    phone.get_by_role("option", name="Eevee ex").click()
    phone.get_by_role("button", name="Save the match").click()
    expect(phone.get_by_text("Saved Ash against Gary")).to_be_visible()
    expect(laptop.get_by_role("group", name="Record")).to_contain_text("3–1–1")
    with Library(home) as library:
        [entry] = [entry for entry in library.entries() if "Gary" in entry.summary.players]
        library.remove([entry.id])
    assert (entry.summary.prizes_taken, entry.me) == ((2, 0), 0)
