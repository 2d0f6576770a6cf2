"""An organiser's way from fetching events to a published season, through every control."""

import zipfile
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from replay import Library
from replay.files import Upload, walk
from replay.tournament import import_tournament
from tests.dashboard.web.conftest import MARKUP, at_rest
from tests.dashboard.web.controls import tick, write
from tests.dashboard.web.test_tournaments import choose, download, file, open_section, press, says, upload
from tests.replay.tournament.stand_in import serving, status

SHEET = f"Round,Player 1,Player 2,Winner\n1,Wallace Sootopolis,{MARKUP},1\n"


@pytest.fixture(scope="module")
def limitless():
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory, limitless):
    home = tmp_path_factory.mktemp("home")
    with Library(home) as library:
        import_tournament(library, walk([Upload("a.csv", SHEET.encode())]), event="Paper night")
    return serve(home, PRIZELOG_LIMITLESS_URL=limitless.url)


def fetch_and_penalise(page, url, limitless):
    first, _ = (limitless.add(number, str(date.today() - timedelta(4 + number))) for number in (1, 2))
    page.goto(f"{url}/tournaments?view=new")
    write(page, "An event's address", "example.org/cup")
    press(page, "Fetch")
    says(page, "is not the address of a Limitless event")
    limitless.faults = {2: status(503)}
    write(page, "An event's address", f"play.limitlesstcg.com/tournament/{'f' * 24}")
    write(page, "Or an organiser's id", "7")
    press(page, "Fetch")
    says(page, "Limitless has no such event")
    says(page, "2 events imported.")

    expect(page.get_by_role("heading", name="Weekly 1")).to_be_visible()
    open_section(page, "Files and settings")
    limitless.events[first]["pairings"][0]["winner"] = "brawly"
    press(page, "Fetch it from Limitless")
    says(page, "“Roxanne Rustboro won” becomes “brawly won”")
    press(page, "Take Limitless's version")
    says(page, "Weekly 1 is updated.")

    open_section(page, "Penalties")
    for player, kind in (("Norman", "Match loss"), ("Wallace", "Disqualification")):
        choose(page, "Player", player)
        choose(page, "Penalty", kind)
        if player == "Norman":
            choose(page, "During", "Round 2")
        write(page, "Reason", MARKUP)
        press(page, "Record")
        press(page, "Yes, record it")
        says(page, f"{kind} for {player}")
        at_rest(page)
    page.get_by_role("button", name="Take back").last.click()
    expect(page.get_by_role("button", name="Take back")).to_have_count(1)


@pytest.mark.soak
def test_from_fetching_to_a_published_season(page, url, limitless):
    def wallaces(count):
        expect(page.locator(".standings tbody tr", has_text="Wallace")).to_have_count(count)

    fetch_and_penalise(page, url, limitless)
    page.goto(f"{url}/seasons")
    write(page, "Name", f"League {MARKUP}")
    press(page, "Make the season")
    says(page, "Say which events count")
    choose(page, "Its events", "Paper night")
    page.keyboard.press("Escape")
    write(page, "From", "2020-01-01")
    write(page, "For places", "1: 10, 2-4: 0.5 with 5 players")
    write(page, "For a win", "2", "spinbutton")
    write(page, "Results that count", "2", "spinbutton")
    tick(page, "Wins in the top cut earn points too")
    press(page, "Make the season")
    expect(page.get_by_role("heading", name=f"League {MARKUP}")).to_be_visible()
    wallaces(2)

    open_section(page, "Namesakes")
    press(page, "Join")
    says(page, "No two players who never met share a name.")
    open_section(page, "Table")
    # He was disqualified once, and twice earned 1 for playing, 2 for a Swiss win and 10 for first place.
    expect(page.locator("tr", has_text="Wallace").locator(".earned")).to_have_text(["13", "0", "13"])
    choose(page, "Find a player", "Wallace")
    says(page, "user wallace and no id")
    choose(page, "A namesake played in", "Paper night")
    press(page, "Part")
    expect(page.get_by_role("link", name="Paper night")).to_have_count(0)
    choose(page, "The same person as", "Wallace")
    press(page, "Join")
    expect(page.get_by_role("link", name="Paper night")).to_have_count(1)
    open_section(page, "History")
    page.get_by_role("button", name="Undo").first.click()
    says(page, "Undid change 4")
    open_section(page, "Table")
    page.reload()
    wallaces(2)
    open_section(page, "Events and points")
    says(page, "2nd to 4th, with 5 players or more")
    page.go_back()
    wallaces(2)

    open_section(page, "Settings and site")
    rules = download(page, "Download its file").path().read_text(encoding="utf-8")
    upload(page, 0, "Import the file", file("a.toml", rules.replace("best = 2", "best = 1")))
    says(page, "“2” becomes “1”")
    press(page, "Update the season")
    says(page, "the best 1 counts")
    open_section(page, "Settings and site")
    with zipfile.ZipFile(download(page, "Download the site").path()) as site:
        assert [text in site.read("index.html").decode() for text in ("Wallace S.", "Sootopolis")] == [True, False]
    choose(page, "But not", "Weekly 2")
    page.keyboard.press("Escape")
    tick(page, "One table for all divisions")
    press(page, "Save")
    says(page, "2 events")
    open_section(page, "Settings and site")
    press(page, "Remove from view")
    says(page, "removed from view")
    press(page, "Bring back into view")
    page.get_by_role("button", name="New season").click()
    expect(page.get_by_role("heading", name="New season")).to_be_visible()
    upload(page, 0, "Import the file", file("b.toml", download(page, "A template").path().read_bytes()))
    expect(page.get_by_role("heading", name="Spring League")).to_be_visible()
    choose(page, "Season", "League <")
    says(page, "the best 1 counts")


def test_a_fetched_event_counts_in_a_season(page, url, limitless):
    page.goto(f"{url}/tournaments?view=new")
    write(page, "An event's address", limitless.add(3, "2019-05-01", organiser=8))
    press(page, "Fetch")
    open_section(page, "Penalties")
    says(page, "No penalty is recorded.")
    page.goto(f"{url}/seasons?view=new")
    write(page, "Name", "Old league")
    write(page, "Until", "2019-12-31")
    press(page, "Make the season")
    page.locator(".standings").get_by_role("link", name="Wallace Sootopolis").click()
    expect(page.locator("tr", has_text="Weekly 3").locator(".earned")).to_have_text("10")
    for section, text in (("Namesakes", "No two players"), ("Settings", "Publish"), ("History", "Made the season")):
        open_section(page, section)
        says(page, text)
