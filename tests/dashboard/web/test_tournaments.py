import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from replay import Library
from replay.files import Upload, walk
from replay.samples import FOLDER
from replay.tournament import give_alias, hand_in, import_tournament
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import pick

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"
LOG = FOLDER / "logs" / "3-surge.txt"  # Red beats Surge
DECKLIST = (FOLDER / "decks" / "Charizard.txt").read_bytes()
HEADER = "Round,Table,Player 1,Player 2,Winner\n"
SWISS = "1,1,Red,Surge,1\n1,2,Ann Oak,Bo Elm,1\n2,1,Red,Ann Oak,1\n2,2,Surge,Bo Elm,1\n"
CUT = "SF,1,Red,Bo Elm,1\nSF,2,Ann Oak,Surge,1\nFinal,1,Red,Ann Oak,1\n"
MARKUP = "<img src=x onerror=alert(1)> **Bold**"


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    results = f"Round,Table,Player 1,Player 2,Winner,Deck 1\n1,1,Red,Surge,2,{MARKUP}\nFinal,1,Red,{MARKUP},1"
    with Library(home) as library:
        import_tournament(library, walk([Upload("odd.csv", results.encode())]), event=f"Odd {MARKUP}")
        hand_in(library, "odd", [LOG])
        import_tournament(library, walk([Upload("league.csv", (HEADER + SWISS).encode())]), event="League")
        for number in range(20):  # A history that is too long for one page.
            give_alias(library, "league", f"spare {number}", "Bo Elm")
    return serve(home)


def file(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data.encode() if isinstance(data, str) else data}


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def upload(page, index, button, *files):
    at_rest(page)
    uploader = page.get_by_test_id("stFileUploader").nth(index)
    uploader.locator("input[type=file]").set_input_files(files)
    expect(uploader.get_by_role("button", name=re.compile("Remove"))).to_have_count(len(files))
    at_rest(page)
    press(page, button)


def choose(page, label, option):
    at_rest(page)
    pick(page.get_by_role("combobox", name=label), page.get_by_role("option", name=option).first, option)


def open_section(page, name):
    link = page.get_by_role("navigation", name="Sections").get_by_role("link", name=name)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def says(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value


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
    choose(page, "It was played at", "Round 1")
    press(page, "Settle")
    expect(page.get_by_text("Checked: a game at a table")).to_be_visible()

    open_section(page, "Standings")
    page.get_by_title("Round 1, table 1: against Brock Pewter").click()
    expect(page.locator(".game")).to_contain_text("Misty Cerulean won")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page).to_have_url(re.compile(r"/replay\?match=\w{20}"))
    expect(page.get_by_role("slider").first).to_be_visible()
    page.go_back()
    expect(page.locator(".game")).to_contain_text("Misty Cerulean won")
    page.go_back()
    expect(page.get_by_text("All 6 places agree")).to_be_visible()


def test_the_audit_leads_to_the_step_and_a_correction_clears_it(page, url):
    page.goto(f"{url}/tournaments?event=odd&view=audit")
    problem = page.locator(".problem", has_text="Reported: Surge won. But the logs show Red winning.")
    expect(problem.get_by_role("link", name="Go to the step")).to_have_attribute("href", re.compile(r"step=\d\d+"))
    page.get_by_text("Correct this result").click()
    page.get_by_test_id("stRadio").get_by_text("Red won").click()
    page.get_by_role("textbox", name="Reason").fill(MARKUP)
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(problem).to_have_count(0)
    open_section(page, "Standings")
    page.get_by_title("Round 1, table 1: against Surge").click()
    says(page, f"Corrected because: {MARKUP}")
    open_section(page, "History")
    says(page, f"Reason: {MARKUP}")


def test_many_tables_with_no_log_are_folded_away_from_the_other_problems(page, url):
    tables = "".join(f"1,{table},North {table},South {table},1\n" for table in range(1, 15))
    page.goto(f"{url}/tournaments?view=new")
    upload(page, 0, "Import the event", file("unlogged.csv", HEADER + tables))
    open_section(page, "Files and settings")
    upload(page, 0, "Hand in", FOLDER / "logs" / "5-koga.txt")
    says(page, "No player goes by")
    first = page.get_by_text("No log of North 1 v South 1")
    expect(first).to_be_hidden()
    page.get_by_text("Tables with no log 14").click()
    expect(first).to_be_visible()


def test_a_slip_is_asked_about_and_another_events_file_replaces_one_only_when_told_to(page, url):
    page.goto(f"{url}/tournaments?view=new")
    upload(page, 0, "Import the event", file("slip.csv", HEADER + "1,1,Diana,Gus,1\n2,1,Dianna,Gus,1"))
    says(page, "“Dianna” first plays in round 2, from which “Diana” is missing")
    press(page, "Import it")
    open_section(page, "Files and settings")
    upload(page, 1, "Update the results", file("other.csv", HEADER + "1,1,Hal,Ivy,1"))
    says(page, "Players removed: Diana, Dianna and Gus")
    press(page, "Replace the stored event")
    expect(page.locator(".standings .name")).to_have_text(["Hal", "Ivy"])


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
    zipfile.ZipFile(download(page, "Download the site").path()).extractall(tmp_path)
    phone = open_page(viewport={"width": 390, "height": 800})
    phone.goto((tmp_path / "index.html").as_uri())
    for section in ("Top cut", "Decks", "Statistics", "Standings", "Pairings"):
        open_section(phone, section)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("link", name="1", exact=True).click()
    phone.get_by_role("link", name="Replay game 1").click()
    expect(phone).to_have_title(re.compile("Red v Surge|Surge v Red"))
    expect(phone.get_by_role("slider").first).to_be_visible()
    expect(phone.get_by_text("Invalid Date")).to_have_count(0)
    phone.get_by_role("link", name="← Odd").click()
    expect(phone.get_by_role("heading", name="Round 1, table 1")).to_be_visible()


def import_newer_files(page):
    open_section(page, "Files and settings")
    press(page, "Update the results")
    says(page, "Add a file first.")
    upload(page, 1, "Update the results", file("cut.csv", HEADER + CUT))  # It only adds, so it asks nothing.
    open_section(page, "Top cut")
    open_section(page, "Files and settings")
    upload(page, 1, "Update the results", FIXTURES / "cup.tdf")
    says(page, "This is another event's file")
    press(page, "Cancel")
    says(page, "Nothing was changed.")
    upload(page, 1, "Update the results", file("again.csv", HEADER + "2,1,Red,Bo Elm,2\n2,2,Surge,Ann Oak,1"))
    says(page, "Round 2, table 1: Red v Ann Oak, “Red won”")
    press(page, "Update the event")
    says(page, "League is updated.")
    open_section(page, "History")
    page.get_by_role("button", name="Show all 23 changes").click()
    says(page, "1. Imported league.csv")
    page.get_by_role("button", name="Undo").first.click()
    press(page, "Yes, undo it")
    says(page, "24. Undid change 23")


def hand_in_and_settle(page):
    open_section(page, "Files and settings")
    log = LOG.read_text(encoding="utf-8").replace("Surge", "Sparky")
    upload(page, 0, "Hand in", file("game.txt", log), file("decklist.txt", DECKLIST), file("Bo Elm.txt", DECKLIST))
    says(page, "Taken in: 1 log or scoresheet game and 2 decklists.")
    stray_log, stray_list = (page.locator(f"[class*=st-key-settle-{kind}]") for kind in ("no-table", "no-player"))
    press(stray_log, "Settle")
    expect(stray_log).to_contain_text("Choose a table first.")
    press(stray_log, "Set aside")
    expect(stray_log).to_have_count(0)
    press(stray_list, "Settle")
    expect(stray_list).to_contain_text("Choose a player first.")
    press(stray_list, "Set aside")
    expect(stray_list).to_have_count(0)

    open_section(page, "Logs and lists")
    page.get_by_role("link", name="Move game.txt").click()
    press(page, "Go by its names")
    says(page, "unsettled")
    for table in ("Round 2, table 1", "Round 1, table 1"):
        choose(page, "It was played at", table)
        press(page, "Settle")
        expect(page.locator(".files")).to_contain_text(table)
    page.get_by_role("link", name="All logs and lists").click()
    page.get_by_role("link", name="Move decklist.txt").click()
    choose(page, "It is the list of", "Bo Elm")
    press(page, "Settle")
    says(page, "Bo Elm has a list: Bo Elm.txt.")
    press(page, "Replace")
    says(page, "decklist.txt is the list of Bo Elm.")
    page.get_by_role("link", name="All logs and lists").click()
    page.get_by_role("textbox", name="Screen name").fill("acorn")
    choose(page, "It belongs to", "Ann Oak")
    press(page, "Give the alias")
    expect(page.locator(".aliases")).to_contain_text("acorn is Ann Oak")
    choose(page, "An alias that is wrong", "spare 19")
    press(page, "Take it back")
    expect(page.locator(".aliases")).not_to_contain_text("spare 19")

    open_section(page, "Files and settings")
    upload(page, 0, "Hand in", file("Bo Elm.txt", DECKLIST.replace(b"Charmander", b"Cyndaquil")))
    says(page, "Bo Elm: decklist.txt becomes Bo Elm.txt")
    press(page, "Replace")
    says(page, "Taken in: 1 decklist.")


def correct_a_semi_final(page):
    open_section(page, "Top cut")
    page.get_by_role("link", name="Round 3, table 1", exact=True).click()
    page.get_by_text("Correct this result").click()
    says(page, "1 later match depends on it: round 4, table 1 (Red v Ann Oak).")
    press(page, "Correct")
    says(page, "Choose the right result first.")
    page.get_by_test_id("stRadio").get_by_text("Bo Elm won").click()
    page.get_by_role("textbox", name="Reason").fill("Misread")
    press(page, "Correct")
    press(page, "Correct it anyway")
    expect(page.locator(".problem", has_text="Red lost this match, but played on")).to_be_visible()


def download_and_set(page):
    open_section(page, "Files and settings")
    assert b"Ann Oak" in zipfile.ZipFile(download(page, "With whole surnames").path()).read("index.html")
    choose(page, "Round", "2")
    expect(page).to_have_url(re.compile("round=2"))
    at_rest(page)
    names = [download(page, button).suggested_filename for button in ("To print", "To type in")]
    assert names == ["round-2-scoresheets.html", "round-2-scoresheets.xlsx"]
    page.get_by_role("textbox", name="Name", exact=True).fill("Spring League")
    choose(page, "Tiebreakers", "handbook")
    page.get_by_role("spinbutton", name="Best of").fill("3")
    page.get_by_text("Played on paper").click()
    page.get_by_role("textbox", name="Day").fill("2026-03-14")
    press(page, "Save")
    says(page, "14 March 2026")
    press(page, "Remove from view")
    says(page, "removed from view")
    page.get_by_role("button", name="Import an event").click()
    assert download(page, "A blank results sheet").suggested_filename == "results.xlsx"
    page.get_by_role("link", name="Spring League").click()
    press(page, "Bring back into view")
    says(page, "Spring League is back in view.")


def import_under_a_name_in_use(page):
    page.get_by_role("button", name="Import an event").click()
    page.get_by_role("textbox", name="The event's name").fill("Spring League")
    upload(page, 0, "Import the event", file("other.csv", HEADER + "1,1,Eve,Flo,1"))
    says(page, "There is an event called Spring League already.")
    press(page, "Import as a new event")
    expect(page.locator(".standings tbody tr")).to_have_count(2)
    choose(page, "Event", "Spring League 2026")
    expect(page.locator(".standings tbody tr")).to_have_count(4)


def test_every_control_works_and_what_was_done_survives_a_reload_back_and_a_restart(page, url, restart):
    page.goto(f"{url}/tournaments?event=league")
    for work in (
        import_newer_files,
        hand_in_and_settle,
        correct_a_semi_final,
        download_and_set,
        import_under_a_name_in_use,
    ):
        work(page)
    for section in ("Decks", "Statistics", "Pairings"):
        open_section(page, section)
    page.get_by_role("link", name="2", exact=True).click()
    expect(page.locator(".pairings li").first).to_contain_text("Ann Oak")
    open_section(page, "Logs and lists")

    page.reload()
    expect(page.locator(".aliases")).to_contain_text("Sparky is Surge")
    page.go_back()
    expect(page.get_by_role("link", name="2", exact=True)).to_have_attribute("aria-current", "page")
    restart(url)
    open_section(page, "Standings")
    for kept in ("14 March 2026", "“handbook” tiebreakers", "Red lost this match, but played on"):
        says(page, kept)
    open_section(page, "Files and settings")
    expect(page.get_by_role("spinbutton", name="Best of")).to_have_value("3")
    expect(page.get_by_role("checkbox", name="Played on paper")).to_be_checked()
