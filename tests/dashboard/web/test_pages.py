"""A user's way through the dashboard, from an empty home. The tests share that home, and each cleans up."""

import io
import json
import re
import threading
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from dashboard.viewer import export_html
from eventstore import events as e
from eventstore import records as r
from eventstore.values import DeckEntry, Face
from replay import Library
from replay.home.decks import save_deck
from replay.importing import import_text
from replay.samples import FOLDER, MISSED_WIN_STEP
from replay.scoresheet import Knockout, Scoresheet
from replay.tournament import tournaments
from tests.conftest import CARD_FILE
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import choose, click, navigate
from tests.replay.cards.conftest import FakeTcgdex

PLAYING_MILLISECONDS = 300_000  # Bots play 200 matches for the samples, which a busy machine is slow to do.
MARKUP = '</script><img id="pwned" src=x> **b** [a](b) :smile: :red[c] $d$ www.example.com -> `e`'


def log(name, player):
    """A sample's log as someone else's, which makes it a match of its own."""
    return re.sub(r"\bRed\b", player, (FOLDER / "logs" / name).read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    records = [json.loads(line) for line in CARD_FILE.read_text(encoding="utf-8").splitlines()]
    with FakeTcgdex(records) as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(home=home, service=service, url=serve(home, PRIZELOG_CARDS_URL=service.url))
        service.shutdown()


@pytest.fixture
def library(site):
    with Library(site.home) as library:
        yield library
        library.remove(entry.id for entry in library.entries())


def test_an_uploader_names_the_limit_on_a_file(page, site):
    page.goto(f"{site.url}/import")
    expect(page.get_by_text("64MB per file")).to_be_visible()


def take_the_tour(page):
    click(page, "button", "See a missed win")
    expect(page.locator(".viewer")).to_have_attribute("data-step", str(MISSED_WIN_STEP))
    page.go_back()
    click(page, "button", "Read a metagame")
    expect(page.get_by_text("Share of the field")).to_be_visible()
    page.go_back()
    click(page, "button", "Test an erratum")
    changes = page.get_by_role("textbox", name="With these changes")
    expect(changes).to_have_value(re.compile("Phantom Dive"))
    expect(page.get_by_role("button", name="Measure")).to_be_enabled()
    page.reload()
    expect(changes).to_have_value(re.compile("Phantom Dive"))
    page.go_back()
    expect(page.get_by_role("button", name="Test an erratum")).to_be_visible()
    at_rest(page)


def test_an_empty_home_says_what_to_do_and_samples_come_and_go_with_a_click(page, site, library):
    page.goto(f"{site.url}/matches")
    expect(page.get_by_text("There are no matches here yet")).to_be_visible()
    page.get_by_role("button", name="Look around with sample matches").click()
    expect(page.get_by_text(re.compile(r"Showing 40 of 3\d\d"))).to_be_visible(timeout=PLAYING_MILLISECONDS)
    expect(page.get_by_text("New matches are being counted")).to_have_count(0, timeout=PLAYING_MILLISECONDS)
    at_rest(page)
    assert len(tournaments(library)) == 1
    take_the_tour(page)
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("combobox", name="Source").click()
    page.get_by_role("option", name="Samples").click()
    expect(page.locator(".match .tag", has_text=re.compile("^sample$"))).to_have_count(40)
    page.keyboard.press("Escape")

    page.get_by_label("Position", exact=True).fill("behind by 3 Prizes and won")
    page.keyboard.press("Enter")
    found = page.locator(".match", has_text="at step").first
    found.wait_for()
    at_rest(page)
    step = re.search(r"at step (\d+)", found.inner_text())[1]
    found.click()
    expect(page.locator(".viewer")).to_have_attribute("data-step", step)
    page.go_back()
    expect(page.get_by_label("Position", exact=True)).to_have_value("behind by 3 Prizes and won")

    at_rest(page)
    page.get_by_role("button", name="Remove the samples").click()
    expect(page.get_by_text("There are no matches here yet")).to_be_visible()
    assert library.entries() == []
    page.get_by_label("Position", exact=True).fill("")
    choose(page, "Show", "Removed")
    click(page, "button", "Show more")
    expect(page.get_by_text("Showing 80 of")).to_be_visible()
    click(page, "button", "Restore the")
    expect(page.get_by_role("button", name="Remove the samples")).to_be_visible()


def test_a_pasted_log_has_its_hp_at_once_and_a_sync_adds_the_card_that_is_lacking(page, site, library):
    page.goto(f"{site.url}/import")
    page.get_by_label("Paste a battle log").fill(log("4-brock.txt", "Leaf").replace("Dreepy", "Mossling"))
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The card catalogue lacks Mossling")).to_be_visible()
    site.service.faults = {site.service.requests + 1: lambda handler: handler.reply(b"", 404)}
    page.get_by_role("button", name="Sync the card catalogue").click()
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("404")
    at_rest(page)
    page.get_by_role("link", name="Matches").click()
    page.locator(".match").click()
    expect(page.locator(".active[data-side=theirs] .hp-text")).to_have_text("80/80")
    expect(page.locator(".active[data-side=mine] .hp-text")).to_have_text("HP ?")
    page.get_by_role("button", name="Sync the card catalogue, which lacks").click()
    expect(page.get_by_text("improved 1 of your matches")).to_be_visible()
    expect(page.locator(".active[data-side=mine] .hp-text")).to_have_text("70/70")


def test_an_upload_reports_refusals_and_unread_lines_and_imports_the_rest(page, site, library):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("one.txt", log("1-gardenia.txt", "Kris").encode("utf-16"))
        archive.writestr(
            "two.txt", log("4-brock.txt", "Kris").replace("drew Hilda.\n", "drew Hilda.\nKris hummed.\n", 1)
        )
    files = {"logs.zip": packed.getvalue(), "shopping.txt": b"milk\neggs\n"}
    page.goto(f"{site.url}/import")
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").set_input_files(
            [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
        )
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_enabled()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="2 imported, 1 refused")).to_be_visible()
    expect(page.get_by_test_id("stAlertContentError")).to_contain_text("shopping.txt was refused")
    expect(page.get_by_text("26: Kris hummed.")).to_be_visible()
    at_rest(page)
    page.locator(".match", has_text="unread lines").click()
    expect(page.locator(".row[data-kind=line_unread]")).to_contain_text("Kris hummed")


def test_a_match_is_removed_restored_or_purged_from_the_list(page, site, library):
    match, twin = (import_text(library, log("2-lorelei.txt", name)).matches[0] for name in ("Ethan", "Lyra"))
    library.annotate(match, r.GameLinked(twin))
    library.remove([twin])
    page.goto(site.url)
    row = page.locator(".matches li", has_text="Ethan")
    expect(row).to_contain_text("linked log")
    row.get_by_label("Remove from view").click()
    expect(row).to_have_count(0)
    at_rest(page)
    choose(page, "Show", "Removed")
    row.get_by_label("Restore").click()
    expect(row).to_have_count(0)
    assert library.entry(match).visible
    at_rest(page)
    page.locator(".matches li", has_text="Lyra").get_by_label("Purge for good").click()
    page.get_by_role("dialog").get_by_role("button", name="Purge for good").click()
    expect(page.get_by_text("The match is purged")).to_be_visible()
    assert twin not in library


def test_markup_in_names_and_notes_shows_as_text_everywhere(page, site, library):
    events = [
        e.MatchStarted((MARKUP, "__proto__")),
        e.CardsDrawn(0, 3, (Face(MARKUP), Face("__proto__"), Face("constructor"))),
        e.PokemonPlayed(0, 1, Face(MARKUP), "active"),
        e.TurnStarted(1, 0),
    ]
    match = library.record(events)
    library.annotate(match, r.TagsSet((MARKUP,)), save_deck(library, MARKUP, [DeckEntry(4, MARKUP)]).used_by(0))
    library.add_note(match, 3, MARKUP)
    (site.home / "replay.html").write_bytes(export_html(library, match))

    def shows_as_text(*selectors):
        for selector in selectors:
            expect(page.locator(selector).first).to_be_visible()
            assert MARKUP in page.locator(selector).first.text_content().replace("\u2060", "")
        expect(page.locator("#pwned, a[href*=example]")).to_have_count(0)

    for address in ((site.home / "replay.html").as_uri(), f"{site.url}/replay?match={match}"):
        page.goto(address)
        shows_as_text(".title", ".tag", ".near .player-name", ".deck-name >> nth=1", ".pokemon-name", ".log", ".remark")
        expect(page.locator(".near .hand .chip-name")).to_have_text(["__proto__", "constructor"])
        for tab in ("Analysis", "Cards", "Notes", "Practice"):
            page.get_by_role("tab", name=tab).click()
            shows_as_text(".panel")
    page.get_by_role("button", name="Edit details").click()
    shows_as_text(".sheet label")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Matches").click()
    shows_as_text(".match .who", ".match .tag >> nth=0")
    navigate(page, "Decks")
    shows_as_text("strong:has-text('pwned')")


def test_a_replay_has_a_win_chance_once_enough_matches_had_its_scores(page, site, library):
    def store(game, winner):
        sheet = Scoresheet(
            players=("Ann", "Bo"), winner=winner, first=0, knockouts=(Knockout(1, turn=3),), turns=5, game=game
        )
        return library.record(sheet.events())

    matches = [store(game, int(game < 3)) for game in range(12)]
    page.goto(f"{site.url}/replay?match={matches[0]}")
    page.get_by_role("tab", name="Analysis").click()
    expect(page.get_by_label("Ann's win chance").locator(".line title")).to_have_text(["50%", "75%"])


def test_a_link_to_no_match_says_so(page, site):
    page.goto(f"{site.url}/replay?match=nothing&step=x")
    expect(page.get_by_test_id("stAlertContentError")).to_have_text(re.compile("No match has the id 'nothing'.$"))
