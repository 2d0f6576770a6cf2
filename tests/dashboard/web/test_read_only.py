"""Sharing the dashboard. No test here binds anything but 127.0.0.1."""

import hashlib
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from dashboard.stats import Statistics
from dashboard.web import catalogue, launch
from eventstore import StoreError
from replay import Library
from replay.boards.doubts import boards_without_early_doubts
from replay.files import Upload, walk
from replay.home.library import READ_ONLY_VARIABLE
from replay.review import story
from replay.samples import FOLDER, add_samples
from replay.season.rulings import set_rules
from replay.tournament import give_penalty, hand_in, import_tournament
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web.conftest import at_rest


@pytest.fixture
def never_binds(monkeypatch):
    monkeypatch.setattr(launch, "choose_port", lambda *_: pytest.fail("the address was not refused"))


@pytest.mark.parametrize("flags", [(), ("--read-only",)])
@pytest.mark.parametrize("address", ["0.0.0.0", "::", "0:0::0", "::ffff:0.0.0.0", "0", "", "*", "a.invalid"])
def test_a_wildcard_or_a_name_is_always_refused(cli, never_binds, address, flags):
    result = cli("dashboard", "--address", address, *flags)
    assert result.status == 2 and ("wildcard" in result.err or "not an IP address" in result.err)


@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::1"])
def test_any_address_but_loopback_is_refused_unless_read_only(cli, never_binds, address):
    result = cli("dashboard", "--address", address)
    assert result.status == 2 and "needs --read-only" in result.err


def files_of(home):
    found = (file for file in home.rglob("*") if file.is_file() and not file.name.endswith(("-wal", "-shm")))
    return {file: hashlib.sha256(file.read_bytes()).digest() for file in found}


def test_in_a_read_only_process_the_store_refuses_and_the_statistics_keep_up_elsewhere(home, monkeypatch):
    monkeypatch.setattr(catalogue, "sync", lambda *_, **__: pytest.fail("it ran a sync"))
    with Library(home) as owner:
        match = a_win().file(owner)
        monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
        with Library(home) as shared:
            before = owner.store.digest(), files_of(home)
            for write in (shared.remove, shared.purge, lambda _: catalogue.get_catalogue(shared)):
                with pytest.raises(StoreError, match="read-only"):
                    write([match])
            assert Statistics(shared).sources() == {"own": 1}
            assert (owner.store.digest(), files_of(home)) == before
            a_win(players=("Ash", "Gary")).file(owner)
            assert Statistics(shared).sources() == {"own": 2}


@pytest.fixture(scope="module")
def shared(serve, tmp_path_factory):
    """A read-only dashboard of a home that has something of everything. No test may change a file of it."""
    home = tmp_path_factory.mktemp("home")
    results = Upload("cup.csv", b"Round,Table,Player 1,Player 2,Winner\n1,1,Red,Blue,1")
    with Library(home) as library:
        samples = add_samples(library)
        match, step = next(uncertain_steps(library, samples))
        library.add_note(match, step, "A rash move")
        library.remove([removed := a_win().file(library)])
        import_tournament(library, walk([results]), event="Cup")
        hand_in(library, "cup", [FOLDER / "logs" / "3-surge.txt"])
        give_penalty(library, "cup", "Blue", "warning", "Marked sleeves")
        set_rules(library, {"name": "League", "events": ["cup"], "points": {"win": 1}})
    before, url = files_of(home), serve(home, read_only=True)
    yield SimpleNamespace(url=url, replay=f"{url}/replay?match={match}&step={step}", removed=removed)
    assert files_of(home) == before


def uncertain_steps(library, matches):
    for match in map(library.load, matches):
        boards = list(boards_without_early_doubts(match))
        for step in story(match):
            if any(side.active and side.active.doubt for side in boards[step.through].sides):
                yield match.id, step.step


def test_the_list_of_matches_offers_no_way_to_add_or_remove_one(page, shared):
    page.goto(shared.url)
    expect(page.get_by_text("Showing 8 of 8")).to_be_visible()
    expect(page.get_by_text("Read-only")).to_be_visible()
    expect(page.get_by_role("link", name="Import")).to_have_count(0)
    expect(page.get_by_role("button", name=re.compile("Import|Remove"))).to_have_count(0)
    page.get_by_role("button", name="Organisers").click()
    expect(page.get_by_role("menuitem", name="Tournaments")).to_be_visible()
    expect(page.get_by_role("menuitem", name="Scoresheet")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "refusal", "button"),
    [
        ("import", "nothing can be added", "Import"),
        ("scoresheet", "nothing can be added", "Save"),
        ("decks", "no deck can be saved or chosen", "Save|Use|Stop"),
        ("statistics?topic=Decks", "decks cannot be renamed or merged", "Merge"),
        ("tournaments?view=new", "no tournament can be imported", "Import"),
        ("tournaments?view=audit", "no log or decklist can be settled", "Settle|Import"),
        ("tournaments?view=files", "no file can be handed in", "Hand in|Update|Save|Remove"),
        ("tournaments?round=1&table=1", "no result can be corrected", "Correct"),
        ("tournaments?view=penalties", "no penalty can be given", "Record"),
        ("seasons?view=settings", "no rule can be changed", "Save|Remove|Import|New season"),
        ("seasons?player=Red", "no players can be joined or parted", "Join|Part"),
    ],
)
def test_a_page_says_why_in_place_of_its_forms(page, shared, address, refusal, button):
    page.goto(f"{shared.url}/{address}")
    expect(page.get_by_text(f"This dashboard is read-only, so {refusal}")).to_be_visible()
    expect(page.get_by_test_id("stForm")).to_have_count(0)
    expect(page.get_by_role("button", name=re.compile(button))).to_have_count(0)


def test_a_visitor_is_not_told_the_reason_for_a_penalty(page, shared):
    for view in ("penalties", "history"):
        page.goto(f"{shared.url}/tournaments?view={view}")
        expect(page.get_by_text("Warning for Blue").first).to_be_visible()
        at_rest(page)
        expect(page.get_by_text("Marked sleeves")).to_have_count(0)


def test_the_viewer_shows_notes_and_doubts_but_offers_nothing_that_writes(page, shared):
    page.goto(shared.replay)
    page.get_by_role("tab", name="Notes").click()
    expect(page.locator(".notes-panel")).to_contain_text(re.compile("read-only.*A rash move"))
    page.locator(".active .uncertain").first.click()
    expect(page.locator(".sheet .callout")).to_contain_text("read-only")
    writing = re.compile("Edit details|(Save|Edit|Delete) note|^Bookmark|It is as shown|catalogue")
    expect(page.get_by_role("button", name=writing)).to_have_count(0)
    page.keyboard.press("?")
    expect(page.locator(".keys")).not_to_contain_text("Write a note")


def test_a_visitor_can_play_on_but_keeps_no_line(page, shared):
    page.goto(shared.replay)
    page.get_by_role("button", name="Take over").click()
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("region", name="Keep as a variation")).to_contain_text("read-only")
    expect(page.get_by_text("read-only, so no line")).to_be_visible()
    expect(page.get_by_role("button", name="Keep it")).to_have_count(0)


def test_a_visitor_can_export_a_match_over_plain_http(page, shared):
    page.add_init_script("delete Crypto.prototype.randomUUID")  # as browsers do anywhere but on loopback
    page.goto(shared.replay)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("button", name="Download the page")).to_be_visible()


def test_a_removed_match_cannot_be_restored(page, shared):
    page.goto(f"{shared.url}/replay?match={shared.removed}")
    expect(page.locator(".viewer")).to_be_visible()
    expect(page.get_by_text("removed from view")).to_be_visible()
    expect(page.get_by_role("button", name="Restore")).to_have_count(0)
