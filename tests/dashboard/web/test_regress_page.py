"""The Rules and Regression pages, which share their rulesets and so a server."""

import re
import shutil
from itertools import islice

import pytest
from playwright.sync_api import expect

from replay import Library
from replay.cards import format_decklist
from replay.play import simulate
from replay.play.pool import standard_decks
from replay.rules import parse_ruleset
from tests.dashboard.stats.cups import standard_cup
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import (
    box,
    choose,
    click,
    download,
    every_way_back,
    restart_and_redraw,
    tick,
    visit,
    write,
)

CHANGES = "With these changes"
TRIPLE = 'extends = "standard"\nweakness = "x3"\n[cards."**Gengar**"]\nhp = 90'


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Library(home) as library:
        simulate(library, 4)
    return home


@pytest.fixture(scope="module")
def server(serve, home):
    return serve(home)


@pytest.fixture
def url(server, home):
    shutil.rmtree(home / "drafts", ignore_errors=True)
    return server


def figures(page):
    return page.get_by_test_id("stMetricValue")


def changes(page):
    return page.get_by_role("textbox", name=CHANGES)


def upload(page, text):
    file = {"name": "mine.toml", "mimeType": "application/toml", "buffer": text.encode()}
    at_rest(page)
    page.locator("input[type=file]").set_input_files(file)


def test_every_control_of_the_rules_page_works_is_kept_and_can_be_undone(page, url, restart):
    page.goto(f"{url}/rules")
    expect(page.get_by_text("first_turn_supporter", exact=True).first).to_be_visible()
    choose(page, "Ruleset", "standard")
    expect(page.get_by_text("These rulesets do not differ")).to_be_visible()
    click(page, "button", "Your own rulesets")
    upload(page, 'extends = "xy"\nbench_sise = 3')
    expect(page.get_by_text("Did you mean `bench_size`?")).to_be_visible()
    upload(page, TRIPLE)
    expect(page.get_by_text("2 values differ")).to_be_visible()
    expect(page.get_by_text("**Gengar**.hp")).to_be_visible()
    page.keyboard.press("Escape")
    tick(page, "Show every parameter")
    expect(page.get_by_text("opening_hand", exact=True)).to_be_visible()
    assert parse_ruleset(download(page, re.compile(r"mine\.toml")), "again").weakness == "x3"
    click(page, "tab", "What the referee checks")
    expect(page.get_by_text("energy-per-turn")).to_be_visible()

    click(page, "tab", "Damage calculator")
    expect(figures(page)).to_have_text(["140", "220"])  # (60 + 20) x 2 - 20, and the same x 3
    write(page, "Effects on the attacker", "lots")
    expect(page.get_by_text("is not an amount of damage")).to_be_visible()
    write(page, "Effects on the attacker", "+10, +30")
    write(page, "Effects on the defender", "-10")
    write(page, "Base damage", "10", "spinbutton")
    choose(page, "Resistance", "-20")
    expect(figures(page)).to_have_text(["70", "120"])
    choose(page, "Weakness", "x4")
    expect(page.get_by_text("x4 as printed, not the ruleset's x3")).to_be_visible()
    tick(page, "On the Bench")
    for _ in every_way_back(page, "Regression", restart):
        expect(figures(page)).to_have_text(["40", "40"])
        expect(box(page, "Compared with")).to_have_value("mine.toml")
        expect(box(page, "Weakness")).to_have_value("x4")

    click(page, "button", "Undo")
    expect(figures(page)).to_have_text(["170", "170"])
    click(page, "button", "Start over")
    expect(figures(page)).to_have_text(["120", "140"])
    click(page, "button", "Undo")
    click(page, "button", "Your own rulesets")
    click(page, "button", "Remove")
    expect(box(page, "Compared with")).to_have_value("standard")
    page.keyboard.press("Escape")
    click(page, "button", "Undo")
    expect(page.get_by_text("Damage under mine.toml")).to_be_visible()
    visit(page, "Regression")
    choose(page, "To", "mine.toml")
    expect(page.get_by_text("weakness: x2 → x3")).to_be_visible()


def test_every_control_of_the_regression_page_works_is_kept_and_can_be_undone(page, url, restart):
    page.goto(f"{url}/regress")
    choose(page, "From", "sword-shield")
    choose(page, "To", "sword-shield")
    write(page, CHANGES, "prizes = 1\nbench_size = 1")
    expect(page.get_by_text("prizes: 6 → 1")).to_be_visible()
    expect(figures(page).first).to_have_text("4 of 4")
    table = page.get_by_test_id("stDataFrame").locator("table")
    expect(table).to_have_attribute("aria-rowcount", "5")
    tick(page, "Every change")
    expect(table).not_to_have_attribute("aria-rowcount", "5")
    choose(page, "Rule", "prizes-dealt")
    expect(table).to_have_attribute("aria-rowcount", "9")  # A header, and both players of each match.
    assert "## Every change" in download(page, "Markdown")
    assert 'failures="4"' in download(page, "JUnit XML")

    write(page, CHANGES, "prizes = 1")
    click(page, "tab", "Play again")
    click(page, "button", "Play the last 4 again")
    expect(page.locator(".fork .board")).to_have_count(2)
    expect(page.locator(".fork .pile.changed[data-zone=prizes] .change")).to_have_text(["+5", "−5"])
    first = box(page, "Match").input_value()
    box(page, "Match").click()
    page.get_by_role("option").last.click()
    at_rest(page)
    expect(box(page, "Match")).not_to_have_value(first)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".fork .pile.changed[data-zone=prizes] .change")).to_have_count(4)

    click(page, "tab", "Measure the impact")
    tick(page, "5,000 seeds")
    page.get_by_role("button", name="Measure").click()
    page.get_by_role("tabpanel").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    tick(page, "50 seeds")
    tick(page, "Practice decks")
    choose(page, "Decks", "Dojo")
    page.keyboard.press("Escape")
    click(page, "button", "Measure")
    expect(page.get_by_text("50 of 50", exact=True)).to_be_visible()
    expect(page.get_by_text("Lower", exact=True).first).to_be_visible()
    # Dojo's opponents share 50 matches, so most have too few for an interval. Each is in the chart all the same.
    few = re.findall(r"(\w+) \((\d)\)", page.get_by_text("a change may be luck").inner_text())
    assert len(few) > 3
    for deck, matches in few:
        expect(page.get_by_text(f"{deck} (only {matches})", exact=True)).to_be_visible()
    tick(page, "All figures")
    assert "Deck: Dojo" in download(page, "Markdown")
    assert "<failure" in download(page, "JUnit XML")

    def expect_kept(change, answers):
        expect(changes(page)).to_have_value(change)
        expect(box(page, "From")).to_have_value("sword-shield")
        expect(page.get_by_role("radio", name="50 seeds")).to_be_checked()
        expect(page.get_by_test_id("stMultiSelect")).to_contain_text("Dojo")
        expect(page.get_by_text("50 of 50", exact=True)).to_have_count(answers)

    for _ in islice(every_way_back(page, "Rules", restart), 3):  # A restart is slow, and there is one below.
        expect_kept("prizes = 1", answers=1)

    tick(page, "2013: XY")
    expect(box(page, "From")).to_have_value("black-white")
    expect(changes(page)).to_have_value("")
    click(page, "button", "Undo")
    expect(changes(page)).to_have_value("prizes = 1")
    click(page, "button", "Start over")
    expect(changes(page)).to_have_value("bench_size = 3")
    click(page, "button", "Undo")
    changes(page).fill("prizes = 3")
    restart_and_redraw(page, restart)  # The user is still typing.
    expect_kept("prizes = 3", answers=0)
    page.reload()
    expect_kept("prizes = 3", answers=0)
    changes(page).fill("prizes = 2")  # The user leaves with the cursor still in the box.
    visit(page, "Rules")
    choose(page, "Compared with", "Your change")
    expect(page.get_by_role("row").filter(has_text="Prize cards for each player")).to_contain_text("2")


def test_a_wrong_change_and_one_that_cannot_be_measured_are_explained(page, url):
    page.goto(f"{url}/regress")
    write(page, CHANGES, "bench_size = 3\nfirst_turn_attack = yes")
    expect(page.get_by_text("line 2, `first_turn_attack = yes`: write `first_turn_attack = true`")).to_be_visible()
    write(page, CHANGES, 'cards."**Nobody**".hp = 10')
    expect(page.get_by_text("no match has a card named **Nobody**")).to_be_visible()
    click(page, "tab", "Measure the impact")
    expect(page.get_by_text("No bot's deck holds **Nobody**.")).to_be_visible()
    expect(page.get_by_role("button", name="Measure")).to_be_disabled()
    write(page, CHANGES, 'extends = "xy"\ncards.Nobody.hp = 10')
    expect(page.get_by_text("counts in place of To")).to_be_visible()
    expect(page.get_by_role("button", name="Measure the rest")).to_be_enabled()


def test_a_draft_that_cannot_be_saved_says_so_and_still_works(page, url, home):
    (home / "drafts" / "regress.json").mkdir(parents=True)
    page.goto(f"{url}/regress")
    write(page, CHANGES, "prizes = 2")
    expect(page.get_by_text("A reload will lose this change")).to_be_visible()
    expect(page.get_by_text("prizes: 6 → 2")).to_be_visible()
    click(page, "button", "Undo")
    expect(changes(page)).to_have_value("bench_size = 3")


def test_a_read_only_dashboard_keeps_each_visitors_change_apart_and_writes_nothing(page, open_page, serve, home, url):
    address = serve(home, read_only=True) + "/regress"
    page.goto(address)
    write(page, CHANGES, "prizes = 2")
    page.reload()
    expect(changes(page)).to_have_value("prizes = 2")
    stranger = open_page()
    stranger.goto(address)
    expect(changes(stranger)).to_have_value("bench_size = 3")
    assert not (home / "drafts").exists()


def test_a_ban_is_tried_on_the_stored_metagame_and_on_an_added_list(page, serve, tmp_path):
    with Library(tmp_path) as library:
        standard_cup(library, {"ash": "Dragapult Dusknoir", "misty": "Mega Lucario"}, [(1, "ash", "misty", "ash")])
    page.goto(serve(tmp_path) + "/regress")
    tick(page, "A ban or a rotation")
    write(page, "Ban these cards", "Drakloak")
    write(page, "Replacements", "Drakloak = Judge")
    choose(page, "And apply a format", "Expanded")
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.fill("2027")
    page.keyboard.press("Enter")
    expect(figures(page)).to_have_text(["1 of 2", "1 of 1"])
    expect(page.get_by_role("radio", name="Stored metagame")).to_be_checked()
    expect(page.get_by_text(re.compile("Dragapult Dusknoir plays . Judge for . Drakloak"))).to_be_visible()
    click(page, "button", "Your lists")
    files = {"**mine**.txt": format_decklist(standard_decks()["Archaludon"].entries), "notes.txt": "No list"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.get_by_text("notes.txt was not added.")).to_be_visible()
    page.keyboard.press("Escape")
    tick(page, "50 seeds")
    click(page, "button", "Measure")
    for _ in range(2):
        expect(page.get_by_text("A simulated win rate describes the bots")).to_be_visible(timeout=60_000)
        for deck in ("**mine**", "Mega Lucario", "Dragapult Dusknoir"):
            expect(page.get_by_test_id("stVegaLiteChart").get_by_text(deck, exact=True)).to_be_visible()
        page.reload()
    expect(page.get_by_test_id("stDateInput")).to_contain_text("2027")
    click(page, "button", "Your lists")
    page.get_by_test_id("stPopoverBody").get_by_role("button", name="Remove").click()
    expect(page.get_by_test_id("stMultiSelect")).not_to_contain_text("mine")
    page.keyboard.press("Escape")
    tick(page, "Only those chosen")
    expect(page.get_by_text("Choose at least two decks.")).to_be_visible()
