import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from replay import Library
from replay.files import Upload, walk
from replay.samples import FOLDER
from replay.tournament import hand_in, import_tournament

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"
LOG = FOLDER / "logs" / "3-surge.txt"  # Red beats Surge
MARKUP = "<img src=x onerror=alert(1)> **Bold**"


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    results = f"Round,Table,Player 1,Player 2,Winner,Deck 1\n1,1,Red,Surge,2,{MARKUP}\nFinal,1,Red,{MARKUP},1"
    with Library(home) as library:
        import_tournament(library, walk([Upload("odd.csv", results.encode())]), event=f"Odd {MARKUP}")
        hand_in(library, "odd", [LOG])
    return serve(home)


def upload(page, index, button, *files):
    uploader = page.get_by_test_id("stFileUploader").nth(index)
    uploader.locator("input[type=file]").set_input_files(files)
    expect(uploader.get_by_role("button", name=re.compile("Remove"))).to_have_count(len(files))
    page.get_by_role("button", name=button, exact=True).click()


def open_section(page, name):
    link = page.get_by_role("navigation", name="Sections").get_by_role("link", name=name)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def test_from_upload_to_standings_to_a_table_to_its_replay(page, url, tmp_path):
    page.goto(f"{url}/tournaments?view=new")
    upload(page, 0, "Import the event", FIXTURES / "cup.tdf")
    expect(page.get_by_text("All 6 places agree")).to_be_visible()
    expect(page.locator(".standings tbody tr").first).to_contain_text("Érika Céladon")
    page.get_by_role("link", name="Why this place for Misty Cerulean?").click()
    expect(page.get_by_text("58.33% against 38.89%")).to_be_visible()

    open_section(page, "Files and settings")
    (tmp_path / "names.csv").write_text("Player,Alias\nMisty Cerulean,Red", encoding="utf-8")
    upload(page, 0, "Hand in", LOG, tmp_path / "names.csv")
    expect(page.locator(".problem", has_text="No player goes by Surge")).to_be_visible()
    tables = page.get_by_role("combobox", name="It was played at")
    tables.hover()  # which scrolls to it now, since a scroll would close the list
    tables.press_sequentially("Round 1")
    page.get_by_role("option", name="Round 1, table 1").click()
    page.get_by_role("button", name="Settle").click()
    expect(page.get_by_text("Checked: a game at a table")).to_be_visible()

    open_section(page, "Standings")
    page.get_by_title("Round 1, table 1: against Brock Pewter").click()
    expect(page.locator(".game")).to_contain_text("Misty Cerulean won")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page).to_have_url(re.compile(r"/replay\?match=\w{20}"))
    expect(page.get_by_role("slider").first).to_be_visible()


def test_the_audit_leads_to_the_step_and_a_correction_clears_it(page, url):
    page.goto(f"{url}/tournaments?event=odd&view=audit")
    problem = page.locator(".problem", has_text="Reported: Surge won. But the logs show Red winning.")
    expect(problem.get_by_role("link", name="Go to the step")).to_have_attribute("href", re.compile(r"step=\d\d+"))
    problem.get_by_role("link", name="Round 1, table 1").click()
    page.get_by_text("Correct this result").click()
    page.get_by_role("textbox", name="Reason").fill(MARKUP)
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_text(f"Corrected because: {MARKUP}")).to_be_visible()
    expect(page.locator(".problem")).to_have_count(0)


def test_markup_stays_text_in_every_section(page, url):
    page.goto(f"{url}/tournaments?event=odd")
    expect(page.get_by_role("heading", name=f"Odd {MARKUP}")).to_be_visible()
    for section in ("Pairings", "Top cut", "Decks", "Standings"):
        open_section(page, section)
        expect(page.locator(".report main")).to_contain_text(MARKUP)
        expect(page.locator(".report img")).to_have_count(0)
    open_section(page, "Statistics")
    expect(page.get_by_role("heading", name="Knock Outs by Pokémon")).to_be_visible()


def test_the_published_site_opens_offline_on_a_phone_and_leads_to_a_replay(open_page, url, tmp_path):
    page = open_page()
    page.goto(f"{url}/tournaments?event=odd&view=files")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the site").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    phone = open_page(viewport={"width": 390, "height": 800})
    phone.goto((tmp_path / "index.html").as_uri())
    for section in ("Top cut", "Decks", "Statistics", "Standings", "Pairings"):
        open_section(phone, section)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("link", name="1", exact=True).click()
    phone.get_by_role("link", name="Replay game 1").click()
    expect(phone).to_have_title(re.compile("Red v Surge|Surge v Red"))
    expect(phone.get_by_role("slider").first).to_be_visible()
