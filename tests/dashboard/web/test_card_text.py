"""Any card in the viewer opens what it says."""

import json
import re

import pytest
from playwright.sync_api import expect

from dashboard.viewer import export_html, match_data
from eventstore import events as e
from eventstore.values import Face
from replay import cards
from replay.importing import import_text
from replay.play import play_match
from replay.samples import FOLDER
from tests.conftest import CARD_FILE

LOG = (FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")
OWN = """[[cards]]
card = "Mossling TEF 300"
attacks.Bite.script = ["Draw(1)"]
"""


def printings(library, match, name):
    return match_data(library, match)["texts"][name]["printings"]


def test_a_card_has_our_description_until_its_text_is_synced(library, tmp_path):
    (match,) = import_text(library, LOG).matches
    plain, dive = printings(library, match, "Dragapult ex")[0]["moves"]
    assert plain == {"kind": "attack", "name": "Jet Headbutt", "cost": ("colorless",), "damage": "70"}
    assert dive["described"].startswith("Put 6 damage counters") and "printed" not in dive
    record = json.loads(CARD_FILE.read_text(encoding="utf-8"))
    record |= {"id": "sv06-130", "localId": "130", "set": "sv06", "name": {"en": "Dragapult ex"}, "hp": 320}
    record |= {"types": ["Dragon"], "attacks": [{"name": {"en": "Phantom Dive"}, "damage": 200, "effect": "Swoop."}]}
    (tmp_path / "file").write_text(json.dumps(record), encoding="utf-8")
    cards.load(library.home, tmp_path / "file")
    (printing,) = printings(library, match, "Dragapult ex")
    assert printing["moves"][1] == {"kind": "attack", "name": "Phantom Dive", "damage": "200", "printed": "Swoop."}


def test_a_card_is_unscripted_until_its_user_scripts_it(library):
    cards.load(library.home, CARD_FILE)
    (match,) = import_text(library, LOG.replace("Dreepy", "Mossling")).matches
    assert printings(library, match, "Mossling")[0]["moves"][0]["unscripted"]
    (library.home / "scripts").mkdir()
    (library.home / "scripts" / "own.toml").write_text(OWN, encoding="utf-8")
    assert "unscripted" not in printings(library, match, "Mossling")[0]["moves"][0]


def test_a_practice_card_is_not_taken_for_the_real_card_of_its_name(library):
    texts = match_data(library, library.record(play_match(1)))["texts"]
    assert len(texts) > 10 and all(each["invented"] for card in texts.values() for each in card["printings"])


def test_a_page_of_one_view_gives_away_no_hidden_card_or_printing(library):
    seen, hidden = Face("Dunsparce", printing="sv5_128"), Face("Dunsparce", "owner", printing="sv9_120")
    events = [
        e.MatchStarted(("Ann", "Bo")),
        e.CardsDrawn(0, 3, (Face("Dunsparce", "owner", printing=seen.printing), hidden, Face("Unfair Stamp", "owner"))),
        e.PokemonPlayed(0, 1, seen, "active"),
        e.TurnStarted(1, 0),
    ]
    match, words = library.record(events), {"Gnaw", "Trading Places", "ACE SPEC", "Unfair Stamp"}
    pages = {seat: export_html(library, match, seat).decode() for seat in (None, 0, 1)}
    assert {seat: {word for word in words if word in page} for seat, page in pages.items()} == {
        None: words,
        0: words,
        1: {"Gnaw"},
    }


@pytest.fixture
def address(library, tmp_path):
    cards.load(library.home, CARD_FILE)
    events = [
        e.MatchStarted(("Ann", "Bo")),
        e.CardsDrawn(0, 7, tuple(map(Face, ("Dunsparce", "Mossling", "Air Balloon", "Artazon", "Judge", "Oddity")))),
        e.PokemonPlayed(0, 1, Face("Mossling"), "active"),
        e.TurnStarted(1, 0),
        e.CardAttached(0, 1, Face("Air Balloon")),
        e.StadiumPlayed(0, Face("Artazon")),
        e.TrainerPlayed(0, Face("Judge")),
    ]
    (tmp_path / "replay.html").write_bytes(export_html(library, library.record(events)))
    return f"{(tmp_path / 'replay.html').as_uri()}?step={len(events) - 1}"


def test_every_card_on_the_table_opens_by_mouse_by_keyboard_and_on_a_phone(page, address):
    page.goto(address)
    sheet = page.locator(".sheet")
    for opener, name in ((".stadium", "Artazon"), (".spotlight-name", "Judge")):
        page.locator(opener).click()
        expect(sheet).to_contain_text(re.compile(rf"^{name}.*prizelog's description, not the printed text"))
        page.keyboard.press("Escape")
    page.locator(".hand .chip", has_text="Oddity").click()
    expect(sheet).to_contain_text("The card catalogue lacks this card")
    page.get_by_role("button", name="Close").click()

    pokemon = page.locator(".active .pokemon")
    pokemon.focus()
    page.keyboard.press("Enter")
    expect(sheet).to_contain_text(re.compile("Bite40Hum a tune.Unscripted.*The printed English text"))
    expect(sheet.locator(".cost").get_by_role("img", name="Colorless")).to_be_visible()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(sheet.locator(".described")).to_contain_text("retreat")
    page.keyboard.press("Escape")
    expect(sheet.get_by_role("button", name="Air Balloon")).to_be_focused()
    page.keyboard.press("Escape")
    expect(pokemon).to_be_focused()

    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button", name="Ann's Hand").click()
    sheet.get_by_role("button", name="Dunsparce").click()
    expect(sheet).to_contain_text("The match does not settle which of")
    moves = sheet.locator(".move-line").all_inner_texts()
    other = sheet.get_by_role("group", name="Printing").get_by_role("button").nth(1).inner_text()
    sheet.get_by_role("button", name=other).click()
    expect(sheet.get_by_role("button", pressed=True)).to_have_text(other)
    assert sheet.locator(".move-line").all_inner_texts() != moves
    assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    sheet.get_by_role("button", name="Back").click()
    expect(sheet).to_contain_text("Ann's Hand")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Cards").click()
    page.locator(".cards-panel .chip", has_text="Judge").click()
    expect(sheet.get_by_role("heading", name="Judge")).to_be_in_viewport()
