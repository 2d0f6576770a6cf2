"""The statistics page, in Chromium."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import polars as pl
import pytest
from playwright.sync_api import expect

from dashboard.stats import REPORTS, merges
from eventstore.records import TagsSet
from replay import Library
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web.conftest import MARKUP, at_rest
from tests.dashboard.web.controls import navigate, pick


@pytest.fixture(scope="module")
def site(season_site):
    return season_site


def bar(page, report, name):
    chart = page.locator(f".st-key-panel-{report}")
    return chart.locator(f'[aria-roledescription="bar"][aria-label*="What: {name};"]').last


def panel_of(page, report):
    return page.locator(f".st-key-panel-{report}")


def choose(page, label, option):
    box = page.get_by_role("combobox", name=re.compile(f"(^|\\. ){label}$"))
    pick(box, page.get_by_role("option", name=option, exact=True))


def press(page, label):
    page.get_by_role("button", name=re.compile(f"(^| ){label}$")).first.click()


def open_topic(page, topic):
    page.get_by_role("radio", name=topic, exact=True).click()
    at_rest(page)


def expect_link(page, **parameters):
    page.wait_for_url(lambda url: dict(parse_qsl(urlsplit(url).query)) == parameters)
    at_rest(page)


def work_a_panel(page, panel):
    """Click a mark for the matches behind it, then open the table, download it and close it."""
    panel.locator('[aria-label*="What: "]').last.dispatch_event("click")
    expect(panel.get_by_role("link", name="Replay").first).to_be_visible()
    panel.locator("summary").click()
    expect(panel.get_by_test_id("stDataFrame")).to_be_visible()
    at_rest(page)
    with page.expect_download() as download:
        panel.get_by_role("button", name="Parquet").click()
    assert not pl.read_parquet(download.value.path()).is_empty()
    panel.locator("summary").click()
    expect(panel.get_by_test_id("stDataFrame")).to_be_hidden()


@pytest.fixture
def _a_win_in_a_tournament(site):
    _, home, ids = site
    with Library(home) as library:
        library.annotate(ids["win"], TagsSet(("ladder", "tournament:cup")))
        yield
        library.annotate(ids["win"], TagsSet(("ladder",)))


@pytest.mark.usefixtures("_a_win_in_a_tournament")
def test_every_control_works_in_every_topic_and_survives_a_reload_and_back(page, site):
    page.goto(f"{site[0]}/statistics")
    expect(page.get_by_role("group", name="Win rate")).to_contain_text("2 of 3 · thin: 21–94%")
    record, drawn = page.get_by_role("group", name="Record"), set()
    for topic in ("Overview", "Knock Outs", "Prizes", "Decks", "Fairness", "Cards"):
        in_link = {} if topic == "Overview" else {"topic": topic}
        open_topic(page, topic)
        panels = page.locator('[class*="st-key-panel-"]')
        for panel in panels.all():
            expect(panel.locator('svg.marks, [data-testid="stAlert"]').first).to_be_visible()
            drawn.add(re.search(r"st-key-panel-([a-z-]+?)(-[A-Z]| |$)", panel.get_attribute("class"))[1])
        work_a_panel(page, panels.filter(has=page.locator("svg.marks")).first)
        choose(page, "Opponent's deck", "Rock")
        expect(record).to_contain_text("0–1")
        expect_link(page, opponent_deck="Rock", **in_link)
        press(page, "Clear")
        expect(record).to_contain_text("2–1–1")
        expect_link(page, **in_link)
    assert drawn == REPORTS.keys() - {"summary"}

    views = {
        "In the opening hand": "in the opening hand",
        "Drawn": "was drawn",
        "Not drawn": "was not drawn",
        "Never played": "never played",
    }
    for view, title in views.items():
        page.get_by_role("radio", name=view, exact=True).click()
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    link = {"topic": "Cards", "cards": "Never played"}
    for label, option, chosen in (
        ("Source", "All together", {"source": "all"}),
        ("Player", "Ash", {"player": "Ash"}),
        ("Deck", "Fire", {"deck": "Fire"}),
    ):
        choose(page, label, option)
        expect_link(page, **(link := link | chosen))
    expect(record).to_contain_text("3–1–1")
    page.get_by_role("button", name="More filters").click()
    for label, option in (("Ruleset", "standard"), ("Tag", "ladder"), ("Tournament", "cup")):
        choose(page, label, option)
        expect_link(page, **(link := link | {label.lower(): option}))
    page.get_by_text("Leave out conceded").click()
    expect_link(page, **(link := link | {"played_out": "true"}))
    for label, day in (("Until", "2026-03-09"), ("Since", "2026-03-02")):
        page.locator(f".st-key-filter-{label.lower()}").get_by_role("spinbutton").first.click()
        page.keyboard.type(day.replace("-", ""))
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        expect_link(page, **(link := link | {label.lower(): day}))
    expect(page.get_by_text("No match fits these filters")).to_be_visible()

    page.reload()
    expect(page.get_by_text("No match fits these filters")).to_be_visible()
    expect_link(page, **link)
    page.go_back()
    expect(record).to_contain_text("1–0")
    expect(page.get_by_role("heading", name="never played")).to_be_visible()


def test_back_takes_off_the_first_filter_too(page, site):
    page.goto(f"{site[0]}/statistics?topic=Fairness")
    record = page.get_by_role("group", name="Record")
    at_rest(page)
    choose(page, "Opponent's deck", "Rock")
    expect(record).to_contain_text("0–1")
    page.go_back()
    expect(record).to_contain_text("2–1–1")
    page.go_forward()
    expect(record).to_contain_text("0–1")


def test_decks_are_merged_renamed_and_undone_across_a_restart(page, site, restart):
    url, home, _ = site

    def merge(names, into):
        for name in names:
            choose(page, "Count these decks", name)
            page.keyboard.press("Escape")
        page.get_by_role("combobox", name="Under the name").fill(into)
        page.get_by_role("option", name=into).click()
        press(page, "Merge")

    def expect_names(rows, **names):
        expect(page.get_by_role("button", name=re.compile("Undo$"))).to_have_count(rows)
        at_rest(page)
        with Library(home) as library:
            assert merges(library) == names

    page.goto(f"{url}/statistics?topic=Decks")
    page.get_by_text("Rename and merge decks").click()
    press(page, "Merge")
    expect(page.get_by_text("Choose one or more decks")).to_be_visible()
    merge(["Rock", "Water"], "Gyms")
    expect_names(1, Rock="Gyms", Water="Gyms")
    merge(["Gyms"], "Leaders")
    expect_names(2, Rock="Leaders", Water="Leaders", Gyms="Leaders")
    restart(url)
    press(page, "Undo")
    expect_names(1, Rock="Gyms", Water="Gyms")
    expect(bar(page, "opponents", "Gyms")).to_be_attached()
    press(page, "Take out Rock")
    expect(page.get_by_text("Counted Water as Gyms")).to_be_visible()
    press(page, "Undo")
    expect_names(0)


def test_on_a_phone_no_cell_of_the_grid_overprints_and_each_victim_is_named(page, site):
    page.set_viewport_size({"width": 300, "height": 844})
    page.goto(f"{site[0]}/statistics?topic=Decks&player=*")
    grid = panel_of(page, "matchups")
    expect(grid.locator("svg.marks")).to_be_visible()
    at_rest(page)
    widths = "marks => marks.map((mark) => mark.getBoundingClientRect().width)"
    cells, texts = (grid.locator(f'.mark-{kind} > [aria-label*="What: "]') for kind in ("rect", "text"))
    assert max(texts.evaluate_all(widths)) < min(cells.evaluate_all(widths))
    open_topic(page, "Knock Outs")
    expect(panel_of(page, "ko-pairs").get_by_text("› Charizard ex", exact=True)).to_be_visible()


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
    navigate(page, "Statistics")
    expect(page).to_have_url(re.compile(r"statistics\?opponent_deck=Rock$"))
    page.get_by_role("link", name="Matches").click()
    expect(page).to_have_url(re.compile(r"/\?opponent_deck=Rock$"))
    expect(page.locator(".match")).to_have_count(1)
    page.reload()
    expect(page.locator(".match")).to_contain_text("Rock")
    navigate(page, "Statistics")
    expect(record).to_contain_text("0–1")
    page.get_by_role("button", name="Clear", exact=True).or_(page.get_by_role("button", name="close Clear")).click()
    expect(record).to_contain_text("2–1–1")


def test_markup_in_a_name_stays_text_and_a_table_downloads(page, site):
    page.goto(f"{site[0]}/statistics?source=sample&topic=Decks")
    at_rest(page)  # Until the charts above it are drawn, the bar moves.
    bar(page, "opponents", MARKUP).dispatch_event("click")
    expect(page.locator(".cases")).to_contain_text(MARKUP)
    panel = panel_of(page, "opponents")
    panel.get_by_text("Table", exact=True).click()
    expect(panel.get_by_test_id("stDataFrame")).to_be_visible()
    at_rest(page)
    with page.expect_download() as download:
        panel.get_by_role("button", name="CSV").last.click()
    assert Path(download.value.path()).read_text(encoding="utf-8").splitlines()[1].startswith(f"{MARKUP},1,1,1,")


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
