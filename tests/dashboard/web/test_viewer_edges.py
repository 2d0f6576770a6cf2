"""The viewer on unusual matches and screens."""

import base64
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from dashboard.viewer import BOARD_SHEETS, board_data, export_html, script, styles
from eventstore import events as e
from eventstore.values import CardFacts, Face
from replay.importing import import_text
from replay.samples import FOLDER
from replay.scoresheet import Knockout, Scoresheet
from tests.replay.review.scenes import table

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==")


def sample(library):
    return import_text(library, (FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")).matches[0]


def exported(library, match, **options):
    file = library.home / "replay.html"
    file.write_bytes(export_html(library, match, **options))
    return file.as_uri()


def test_a_scoresheet_is_replayed_as_a_prize_race(page, library):
    knockouts = (Knockout(1, "Fernox ex", 3), Knockout(0, "Mossling", 4))
    sheet = Scoresheet(players=("Ann", "Bo"), winner=0, first=0, knockouts=knockouts)
    page.goto(exported(library, library.record(sheet.events())))
    expect(page.locator(".score b")).to_have_text(["6", "6"])
    page.locator(".knockout", has_text="Mossling").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".score b")).to_have_text(["4", "5"])
    expect(page.get_by_role("tab")).to_have_text(["Log", "Analysis", "Notes"])


@pytest.mark.parametrize("source", ["recorded", "scoresheet"])
def test_a_match_in_which_nothing_happened_opens_on_every_tab(page, library, source):
    page.goto(exported(library, library.record([e.MatchStarted(("Ann", "Bo"), source)])))
    for tab in page.get_by_role("tab").all():
        tab.click()
        page.keyboard.press("ArrowRight")
        expect(tab).to_have_attribute("aria-selected", "true")
    expect(page.locator(".facts")).to_contain_text("Unfinished")


@pytest.mark.parametrize("seat", [0, 1])
def test_a_page_of_one_players_view_offers_no_other(page, library, seat):
    page.goto(exported(library, sample(library), view=seat) + f"?view={1 - seat}&step=110")
    page.keyboard.press("v")
    expect(page.get_by_label("View", exact=True)).to_have_value(str(seat))
    expect(page.get_by_label("View", exact=True).locator("option")).to_have_count(1)
    expect(page.locator(".facts")).to_contain_text("Result hidden")
    page.get_by_label("Hide what's ahead").uncheck()
    page.get_by_role("tab", name="Cards").click()
    for player in page.locator(".segments button").all():
        player.click()
        expect(page.locator(".panel")).to_contain_text("Seen so far")
    page.get_by_role("tab", name="Practice").click()
    expect(page.get_by_role("button", name="Practise as")).to_have_count(1)


def test_a_board_can_be_drawn_by_itself_with_its_differences_from_another_marked(page):
    one, other = (board_data(table(e.DamageDealt(1, 2, amount)).board()) for amount in (60, 40))
    page.set_content(f"<style>{styles(*BOARD_SHEETS)}</style><div class='prizelog stage' style='height: 500px'></div>")
    draw = "drawBoard(board, {players: ['Ann', 'Bo'], cards: cardIndex({}), against})"
    page.evaluate(
        f"([board, against]) => {{ {script('board')}; document.querySelector('.stage').append({draw}) }}", [one, other]
    )
    expect(page.locator(".changed")).to_have_count(1)
    expect(page.locator(".changed .hurt")).to_have_text("−20")


def test_a_phone_shows_the_whole_table_and_the_controls_without_scrolling(open_page, library):
    page = open_page(viewport={"width": 375, "height": 740}, color_scheme="dark")
    page.goto(exported(library, sample(library)) + "?step=110")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.get_by_role("button", name="Next step")).to_be_in_viewport(ratio=1)
    for tile in page.locator(".pokemon, .pile").all():
        expect(tile).to_be_in_viewport(ratio=1)
        tile.click(trial=True)  # fails if anything covers it
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")


def test_pictures_are_fetched_only_when_asked_for_and_a_bad_one_goes_quietly(open_page, library, monkeypatch):
    asked = []

    class Pictures(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(PIXEL if "good" in self.path else b"no picture")

        def log_message(self, *_):
            pass

    cards = (CardFacts("Mossling", image="good"), CardFacts("Fernox", image="bad"))
    played = [e.PokemonPlayed(seat, seat + 1, Face(cards[seat].name), "active", "deck") for seat in (0, 1)]
    match = library.record([e.MatchStarted(("Ann", "Bo"), cards=cards), *played, e.TurnStarted(1, 0)])
    with HTTPServer(("127.0.0.1", 0), Pictures) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr("dashboard.viewer.data.IMAGE_SERVICE", f"http://127.0.0.1:{server.server_port}")
        page = open_page()
        page.goto(exported(library, match))
        page.get_by_role("button", name="Settings and keys").click()
        assert asked == []
        page.get_by_label("Card pictures").check()
        expect(page.locator(".picture")).to_have_count(1)
        expect(page.locator(".picture")).to_have_js_property("naturalWidth", 1)
        server.shutdown()
    assert set(asked) == {"/good/low.webp", "/bad/low.webp"}
    expect(page.locator(".pokemon-name")).to_have_text(["Fernox", "Mossling"])
