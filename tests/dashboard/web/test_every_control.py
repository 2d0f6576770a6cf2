"""Every control of a player's pages is worked, and what it did outlasts a reload, Back and a restart."""

import io
import re
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from eventstore.values import DeckEntry
from replay import Library
from replay.home.decks import choose_deck, current_deck, remove_deck, save_deck, saved_decks
from replay.importing import import_text
from replay.scoresheet.stored import stored_sheet
from tests.dashboard.web.conftest import at_rest
from tests.dashboard.web.controls import (
    box,
    choose,
    click,
    download,
    every_way_back,
    navigate,
    restart_and_redraw,
    tick,
    visit,
    write,
)
from tests.dashboard.web.test_pages import log
from tests.replay.test_importing import OPEN_ENDED

SHEET = "Date,Round,Player,Opponent,Winner\n2026-03-14,1,Ash,Erika,{}\n"


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    return SimpleNamespace(home=home, url=serve(home))


@pytest.fixture
def library(site):
    with Library(site.home) as library:
        yield library
        library.purge(entry.id for entry in library.entries(hidden=True))
        for deck in saved_decks(library):
            remove_deck(library, deck.name)


def stored(library, text):
    return import_text(library, text, "first.txt").matches[0]


def start(page, address):
    page.goto(address)
    at_rest(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_matches(page, site, library, restart):
    ethan, lyra = (
        stored(library, log(file, name)) for file, name in (("2-lorelei.txt", "Ethan"), ("4-brock.txt", "Lyra"))
    )
    start(page, site.url)
    rows = page.locator(".matches li")
    for _ in range(2):  # The second × comes after a restore.
        rows.filter(has_text="Ethan").get_by_label("Remove from view").click()
        expect(rows).to_have_text([re.compile("Lyra")])
        expect(box(page, "Show")).to_have_value("In view")
        at_rest(page)
        choose(page, "Show", "Removed")
        rows.get_by_label("Restore").click()
        expect(rows).to_have_count(2)
        at_rest(page)

    result = "Won" if library.entry(lyra).winner == "Lyra" else "Lost"
    typed = {"Search": "Lyra", "Position": "turn 2", "Card": "Hilda"}
    for label, text in typed.items():
        write(page, label, text)
    choose(page, "Result", result)
    click(page, "button", "Filters")
    choose(page, "Source", "My matches")
    page.keyboard.press("Escape")
    for _ in every_way_back(page, "Decks", restart):
        expect(rows).to_have_text([re.compile("Lyra")])
        expect(box(page, "Result")).to_have_value(result)
        for label, text in typed.items():
            expect(page.get_by_role("textbox", name=label)).to_have_value(text)
    page.get_by_role("button", name=re.compile("Clear$")).first.click()
    expect(page).not_to_have_url(re.compile("source"))
    at_rest(page)

    address = page.url
    page.locator(".match").click()
    expect(page.locator(".viewer")).to_be_visible()
    at_rest(page)
    page.go_back()
    expect(rows).to_have_count(1)
    assert page.url == address
    click(page, "button", "Import a match")
    expect(page.get_by_role("heading", name="Import")).to_be_visible()
    assert library.entry(ethan).visible


def test_replay(page, site, library, restart):
    match = stored(library, OPEN_ENDED.replace("Blue", "Silver"))
    library.annotate(match, save_deck(library, "Buds", [DeckEntry(3, "Bud")]).used_by(0))
    save_deck(library, "Buds", [DeckEntry(4, "Bud")])
    start(page, f"{site.url}/decks")
    navigate(page, "Replay")
    expect(page.locator(".viewer")).to_be_visible()
    page.context.grant_permissions(["clipboard-write"])
    for button in page.locator(".moves button, .jumps button").all():
        button.click()
    press(page, "Copy a link to this step")
    press(page, "Settings and keys")
    page.get_by_label("Autoplay speed").select_option("normal")
    press(page, "Close")
    page.get_by_label("Search the match").fill("Bud")
    page.get_by_label("Original lines").check()
    for tab in ("Analysis", "Cards"):
        press(page, tab, "tab")
        for button in page.locator(".panel button").all()[::-1]:
            button.click()
    press(page, "Close")  # The last of those opened a card.
    press(page, "Practice", "tab")
    press(page, "Practise as Red")
    page.get_by_label("Your line").fill("Retreat")
    for name in ("Show what was played", "Keep as a note", "Stop practising", "End"):
        press(page, name)

    press(page, "Notes", "tab")
    notes, text = page.locator(".note .note-text"), page.get_by_label("A note on this step")
    page.keyboard.type("bbb")
    text.fill("Half a thought")
    page.locator(".note", has_text="Retreat").get_by_label("Edit note").click()
    text.fill("Stay")
    for name in ("Next step", "Previous step", "Save changes"):
        press(page, name)
    page.locator(".note", has_text="Stay").get_by_label("Delete note").click()
    press(page, "Undo")
    expect(notes).to_have_text(["Stay"])
    page.locator(".note", has_text="Stay").get_by_label("Edit note").click()
    press(page, "Cancel")

    press(page, "End")
    active = page.locator(".active[data-side=mine] .pokemon")
    for reading, energy in (("It is as shown", 1), ("It is the other reading", 0)):
        if page.locator(".settling").count():
            press(page, "Take this settling back")
        active.and_(page.locator(".uncertain")).click()
        press(page, reading)
        expect(page.locator(".notice")).to_contain_text("Settled: Red has Bud")
        expect(active.locator(".energy > *, .tool, .doubt")).to_have_count(energy)

    def edit(expected, **fields):
        press(page, "Edit details")
        for label, value in fields.items():
            field = page.get_by_label(
                {"deck": "Red's deck", "list": "Red's list", "me": "You are"}.get(label, label), exact=True
            )
            field.select_option(value) if label in ("list", "me") else field.fill(value)
        press(page, "Save")
        at_rest(page)
        deck = library.entry(match).decks[0]
        assert (deck.name, deck.version, sum(card.count for card in deck.cards)) == expected

    edit(("Buds", 2, 4), list="2", me="neither")
    assert library.entry(match).me is None
    edit(("Pips", 0, 0), deck="Pips", Date="2025-03-01", me="0")
    edit(("Buds", 2, 4), deck="buds")
    edit(("", 0, 0), deck="", Tags="cup")
    press(page, "Edit details")
    press(page, "Remove from view")
    press(page, "Restore")
    expect(page.get_by_text("This match is removed")).to_have_count(0)

    press(page, "Export")
    page.get_by_label("It holds").select_option("1")
    page.get_by_label("Leave out the players' names").check()
    exported = download(page, "Download the page")
    assert "Silver" not in exported and '"view":1' in exported
    assert download(page, "Download the events") == library.export(match).decode()
    press(page, "Close")

    page.get_by_label("View", exact=True).select_option("0")
    page.get_by_label("Hide what's ahead").uncheck()
    press(page, "Flip the table")
    expect(page).to_have_url(re.compile("flipped"))
    step = page.locator(".viewer").get_attribute("data-step")
    for again in (page.reload, lambda: (visit(page, "Matches"), page.go_back()), lambda: restart(site.url)):
        again()
        expect(page.locator(".viewer")).to_have_attribute("data-step", step)
        expect(notes).to_have_text(["Stay"])
        expect(page.locator(".note, .settling")).to_have_count(3)
        expect(text).to_have_value("Half a thought")
        expect(page.locator(".near .player-name")).to_have_text("Silver")
        expect(page.locator(".facts")).to_contain_text("Mar 1, 2025 cup")
    page.go_back()
    expect(page.get_by_role("heading", name="Decks")).to_be_visible()


def test_a_replay_left_open_across_a_restart_loses_and_repeats_nothing(page, site, library, restart):
    match = stored(library, OPEN_ENDED.replace("Blue", "Gold"))
    start(page, f"{site.url}/replay?match={match}&tab=notes")

    def note(words):
        page.get_by_label("A note on this step").fill(words)
        page.get_by_label("A note on this step").press("Control+Enter")

    def while_away():
        note("during")
        expect(page.locator(".note", has_text="during")).to_contain_text("Not saved yet")
        expect(page.locator(".notice.problem")).to_contain_text("does not answer")

    note("before")
    note("deleted")
    page.locator(".note", has_text="deleted").get_by_label("Delete note").click()
    expect(page.locator(".notice")).to_contain_text("The note is deleted")
    restart(site.url, meanwhile=while_away)
    note("after")
    expect(page.locator(".unsaved, .notice.problem")).to_have_count(0)
    assert sorted(each.text for each in library.entry(match).notes.values()) == ["after", "before", "during"]


def test_import(page, site, library, restart):
    logs = {name: log("4-brock.txt", name.title()) for name in ("twice", "removed", "purged", "fresh")}
    ids = {name: stored(library, logs[name]) for name in ("twice", "removed", "purged")}
    library.remove([ids["removed"]])
    library.purge([ids["purged"]])
    stored(library, SHEET.format("Ash"))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in logs.items():
            archive.writestr(f"{name}.txt", text)
        archive.writestr("league.csv", SHEET.format("Erika"))
    start(page, f"{site.url}/import")
    write(page, "Paste a battle log", pasted := log("2-lorelei.txt", "Fresh"))
    restart_and_redraw(page, restart)
    expect(page.get_by_label("Paste a battle log")).to_have_value(pasted)

    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").set_input_files(
            {"name": "all.zip", "mimeType": "", "buffer": packed.getvalue()}
        )
    choose(page, "Rules", "sword-shield")
    write(page, "Your name in the match", "Fresh")
    press(page, "Import")
    expect(
        page.get_by_role("heading", name="3 imported, 1 stored already, 1 removed from view, 1 purged")
    ).to_be_visible()
    rows = page.locator(".matches li")
    expect(rows.filter(has_text="twice.txt")).to_contain_text(re.compile("stored already, from first.txt.*Twice"))
    expect(page.get_by_test_id("stMain")).not_to_contain_text("prizelog ")
    expect(page.get_by_label("Paste a battle log")).to_have_value("")
    rows.filter(has_text="removed.txt").get_by_label("Restore").click()
    expect(page.get_by_role("heading", name="2 stored already")).to_be_visible()
    click(page, "button", "Replace the earlier one")
    entries = library.entries()
    assert [entry.winner for entry in entries if entry.summary.source == "scoresheet"] == ["Erika"]
    assert [entry.summary.ruleset for entry in entries if "Fresh" in entry.summary.players] == ["sword-shield"] * 2
    rows.filter(has_text="twice.txt").locator(".match").click()
    expect(page.locator(".near .player-name")).to_have_text("Twice")
    page.go_back()
    expect(rows).to_have_count(5)
    page.reload()
    press(page, "Import")
    expect(page.get_by_text("Paste a log or add a file first")).to_be_visible()


def test_decks(page, site, library, restart):
    choose_deck(library, "")
    start(page, f"{site.url}/decks")
    write(page, "Name", "Ghosts")
    write(page, "Decklist", "4 Dreepy TWM 128")
    tick(page, "Use it for new imports")
    for _ in every_way_back(page, "Matches", restart):
        expect(page.get_by_role("textbox", name="Decklist")).to_have_value("4 Dreepy TWM 128")
    click(page, "button", "Save deck")
    assert current_deck(library) is None
    click(page, "button", "Use for new imports")
    tick(page, "Cards and versions")
    click(page, "button", "Edit this list")
    decklist = page.get_by_role("textbox", name="Decklist").input_value()
    page.get_by_role("textbox", name="Decklist").fill(decklist.replace("4 Dreepy", "3 Dreepy") + "\n1 Judge SVI 176")
    click(page, "button", "Save deck")
    expect(page.get_by_text("it must have 60")).to_be_visible()
    if not page.get_by_text("Since version 1").is_visible():
        tick(page, "Cards and versions")
    expect(page.get_by_text("Since version 1: +1 Judge, −1 Dreepy")).to_be_visible()
    choose(page, "Version", "1")
    expect(page.get_by_test_id("stCode")).to_contain_text("4 Dreepy")
    click(page, "button", "Remove")
    assert current_deck(library) is None
    page.reload()
    page.get_by_text("Ghosts is removed").wait_for()
    page.get_by_role("button", name="Restore").last.click()
    expect(page.get_by_text("Current deck")).to_be_visible()
    assert current_deck(library).version == 2
    click(page, "button", "Stop using")
    assert current_deck(library) is None


def test_scoresheet(page, site, library, restart):
    def fill_in(result):
        write(page, "Opponent", "Gary")
        click(page, "radio", result)

    start(page, f"{site.url}/scoresheet")
    assert download(page, "CSV template").lstrip("\ufeff").startswith("Date,")
    with page.expect_download():
        page.get_by_role("button", name="Excel template").click()
    write(page, "Your name", "Ash")
    fill_in("I won")
    choose(page, "Your deck", "Fire")
    choose(page, "Their deck", "Psychic")
    click(page, "radio", "Opponent")
    click(page, "radio", "Last Prize")
    for name in ("Knock Out suffered", "Knock Out made", "Knock Out suffered"):
        click(page, "button", name)
    page.get_by_role("button", name="Remove").first.click()
    at_rest(page)
    choose(page, "I knocked out", "gardevoir Ex")
    choose(page, "With", "Charizard ex")
    for line, turn in enumerate(("4", "5")):
        page.get_by_role("spinbutton", name="Turn", exact=True).nth(line).fill(turn)
    page.get_by_role("spinbutton", name="Prizes").last.fill("2")
    tick(page, "Date, round and more")
    write(page, "Event", "Cup")
    write(page, "Round", "3")
    for label, number in (("Game", "2"), ("Turns in all", "9"), ("Prize cards", "4")):
        write(page, label, number, "spinbutton")
    for _ in every_way_back(page, "Decks", restart):
        expect(page.get_by_role("textbox", name="Opponent")).to_have_value("Gary")
        expect(box(page, "I knocked out")).to_have_value("gardevoir Ex")
    click(page, "button", "Clear the sheet")
    expect(page.get_by_role("textbox", name="Opponent")).to_have_value("")
    click(page, "button", "Undo")

    click(page, "button", "Save the match")
    expect(page.get_by_text("the Knock Outs give them only 2 of 4")).to_be_visible()
    assert library.entries() == []
    click(page, "button", "Save it as it is")
    (first,) = library.ids()
    sheet = stored_sheet(library, first)
    assert (sheet.decks, sheet.first, sheet.event, sheet.round, sheet.game) == (("Fire", "Psychic"), 1, "Cup", "3", 2)
    assert [(each.owner, each.pokemon, each.turn, each.by, each.prizes) for each in sheet.knockouts] == [
        (1, "Gardevoir ex", 4, "Charizard ex", None),
        (0, "", 5, "", 2),
    ]

    click(page, "link", "Correct it")
    click(page, "radio", "Conceded")
    click(page, "button", "Save the correction")
    (corrected,) = library.entries()
    assert corrected.summary.reasons == ("concession",) and stored_sheet(library, corrected.id).turns == 9
    library.remove([corrected.id])

    for result, answer, winners in (
        ("I won", None, ["Ash"]),
        ("I lost", "Replace it with this one", ["Gary"]),
        ("I lost", "Save as game 2", ["Gary", "Gary"]),
    ):
        fill_in(result)
        click(page, "button", "Save the match")
        if answer:
            expect(page.get_by_text("Nothing has been added")).to_be_visible()
            click(page, "button", answer)
        assert [entry.winner for entry in library.entries()] == winners
    library.remove(library.ids())
    fill_in("I lost")
    click(page, "button", "Save the match")
    expect(page.get_by_text("was removed from view, and is not counted")).to_be_visible()
    click(page, "button", "Restore it")
    click(page, "link", "Step through it")
    press(page, "Edit details")
    press(page, "Correct the scoresheet", "link")
    click(page, "button", "Cancel")
    expect(page.get_by_role("button", name="Save the match")).to_be_visible()
    assert len(library.entries()) == 1
