"""Formats and the testing of a list, in a browser."""

import pytest
from playwright.sync_api import expect

from replay import Library
from replay.cards import parse_decklist
from replay.files import Upload, walk
from replay.home.decks import save_deck
from replay.tournament import hand_in, import_tournament, load_tournament
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import box, choose, click, restart_and_redraw, tick, write

LIST = "4 Riolu MEG 76\n4 Mega Lucario ex MEG 77\n4 Iono PAL 185\n48 Fighting Energy"
OWN = {"name": "league.toml", "mimeType": "text/plain", "buffer": b'extends = "expanded"\nbanned = ["Riolu"]'}


@pytest.mark.parametrize("thorough", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_a_list_is_checked_tested_and_compared(page, serve, restart, tmp_path, thorough):
    def sees(text):
        expect(page.get_by_text(text).first).to_be_visible()

    def opens_a_table(label):
        tick(page, label)
        expect(page.get_by_test_id("stExpander").filter(has_text=label).get_by_test_id("stDataFrame")).to_be_visible()

    with Library(tmp_path) as library:
        save_deck(library, "Lucario", parse_decklist(LIST).entries)
        sheet = Upload("cup.csv", b"Round,Player 1,Player 2,Winner\n1,Ash,Brock,Ash\n")
        event = import_tournament(library, walk([sheet]))[0][0].tournament.id
        hand_in(library, event, [Upload("Ash.txt", LIST.encode())])
    url = serve(tmp_path)
    page.goto(f"{url}/decks")
    sees("Iono PAL 185 has rotated out of Standard")
    page.get_by_role("spinbutton").first.click()
    page.keyboard.type("20260402")
    page.get_by_role("button", name="April 1, 2026").click()
    sees("Not legal in Standard on 2026-04-01")
    tick(page, "In person")
    sees("Legal in Standard on 2026-04-01, in person")
    click(page, "button", "Today")
    sees("Not legal in Standard")
    choose(page, "Format", "My own")
    page.locator("input[type=file]").set_input_files(OWN)
    sees("Riolu MEG 76 is banned")
    write(page, "Your format", 'extends = "expanded"')

    click(page, "radio", "Test a list")
    expect(page.get_by_test_id("stMetricValue")).to_have_text("60.1%")
    write(page, "Combinations to draw", "Riolu + Iono\nNothing")
    sees("The list has no 'Nothing'")
    page.get_by_role("slider").press("ArrowRight")
    sees("By turn 4")
    opens_a_table("Each card: drawn and prized")
    choose(page, "Against", "Lucario")
    page.keyboard.press("Escape")
    choose(page, "Matches", "10,000")
    page.get_by_role("button", name="Play").last.click()
    expect(page.get_by_text("of 10,000 matches")).not_to_have_text("0 of 10,000 matches")
    page.locator(".st-key-stop-trial").get_by_role("button").click()
    sees("Go on from")
    if thorough:
        restart_and_redraw(page, restart)
        sees("Go on from")
    choose(page, "Matches", "200")
    expect(box(page, "Matches")).to_have_value("200")
    for button in page.get_by_role("button", name="Go on from").all():  # unless 200 were played before the stop
        button.click()
    sees("Attacks by its turn 3")
    opens_a_table("The figures")

    choose(page, "Compare with", "An edited copy")
    click(page, "button", "Copy the first list")
    sees("none, since the lists have the same names")
    cards = page.get_by_role("textbox", name="Its cards").input_value()
    write(page, "Its cards", cards.replace("4 Iono PAL 185", "4 Makuhita MEG 72"))
    sees("+4 Makuhita, −4 Iono")
    page.reload()
    expect(page.get_by_test_id("stMetricValue")).to_have_text("60.1% → 34.6%")
    if thorough:
        page.get_by_role("button", name="Play").last.click()
        sees("each version on the same shuffles")
        told = page.locator("[aria-label*='measure: Wins against']").first.get_attribute("aria-label")
        assert "change:" in told and "before:" not in told  # The chart's tooltip gives no win rate of the bot's.
    click(page, "button", "Start over")
    expect(box(page, "Compare with")).to_have_value("Nothing")
    click(page, "button", "Undo")
    expect(box(page, "Compare with")).to_have_value("An edited copy")

    page.goto(f"{url}/tournaments?event={event}&view=files")
    at_rest(page)
    page.get_by_test_id("stFileUploader").filter(has_text="A format of").locator("input").set_input_files(OWN)
    sees("league.toml")
    write(page, "Organiser", "Pallet League")
    click(page, "button", "Save")
    expect(box(page, "Format")).to_have_value("league, your own")
    page.reload()
    choose(page, "Format", "Not said")
    click(page, "button", "Save")
    sees("The settings are saved")
    with Library(tmp_path) as library:
        stored = load_tournament(library, event)
    assert (stored.format, stored.settings.format_file, stored.organiser) == ("", "", "Pallet League")


def test_the_later_faults_of_an_old_list_are_folded_away(page, serve, tmp_path):
    rotated = "4 Ralts SVI 84\n4 Kirlia SIT 68\n4 Gardevoir ex SVI 86\n4 Drifloon SVI 89\n4 Scream Tail PAR 86"
    with Library(tmp_path) as library:
        save_deck(library, "Gardevoir", parse_decklist(f"{rotated}\n40 Psychic Energy").entries)
    page.goto(f"{serve(tmp_path)}/decks")
    later = page.get_by_test_id("stExpander").filter(has_text="And 1 more").get_by_text("has rotated out")
    expect(later).to_be_hidden()
    tick(page, "And 1 more")
    expect(later).to_be_visible()
