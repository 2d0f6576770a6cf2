"""The dashboard of a home that other processes are writing to."""

import itertools
import re
import subprocess
import sys
from contextlib import ExitStack

from filelock import FileLock
from playwright.sync_api import expect

from dashboard.stats.background import APPENDS_AT_ONCE_MAX
from dashboard.stats.parts import Folder
from replay import Library
from replay.samples import FOLDER
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web.conftest import ROOT, WAIT_SECONDS
from tests.dashboard.web.controls import navigate

LOGS = [log.read_text(encoding="utf-8") for log in sorted((FOLDER / "logs").iterdir())]
SIMULATED = 60


def write_logs(folder, players):
    """The samples' logs as those of each of these players, which makes them matches of their own."""
    folder.mkdir()
    for player, (number, log) in itertools.product(players, enumerate(LOGS)):
        (folder / f"{player}-{number}.txt").write_text(re.sub(r"\bRed\b", player, log), encoding="utf-8")
    return folder


def visit(page, link, shows):
    navigate(page, link)
    expect(shows).to_be_visible()
    expect(page.get_by_test_id("stAlertContentError").or_(page.get_by_test_id("stException"))).to_have_count(0)


def write_a_note(page, text):
    page.get_by_role("tab", name="Notes").click()
    page.get_by_label("A note on this step").fill(text)
    page.get_by_role("button", name="Save note").click()
    expect(page.locator(".note-text", has_text=text)).to_be_visible()
    expect(page.get_by_text("Not saved yet")).to_have_count(0)


def test_four_writers_and_the_dashboard_work_at_once(serve, page, cli, home, tmp_path):
    with Library(home) as library:
        reviewed = a_win().file(library)
    commands = [
        ["import", write_logs(tmp_path / "one", ["Kris", "Lyra"])],
        ["import", write_logs(tmp_path / "two", ["Lyra", "May"])],  # Both import Lyra's.
        ["simulate", "--matches", str(SIMULATED // 2), "--seed", "1"],
        ["simulate", "--matches", str(SIMULATED // 2), "--seed", "2"],
    ]
    page.goto(f"{serve(home)}/replay?match={reviewed}")
    expect(page.locator(".viewer")).to_be_visible()
    notes = []
    with ExitStack() as stack:
        prizelog = [sys.executable, "-m", "dashboard.cli", "--home", home]
        writers = [
            stack.enter_context(
                subprocess.Popen([*prizelog, *each, "--jobs", "1"], cwd=ROOT, stdout=subprocess.DEVNULL)
            )
            for each in commands
        ]
        while not notes or any(writer.poll() is None for writer in writers):
            visit(page, "Matches", page.locator(".match").first)
            visit(page, "Statistics", page.get_by_role("group", name="Win rate", exact=True))
            visit(page, "Replay", page.locator(".viewer"))
            notes.append(f"Note number {len(notes)}.")
            write_a_note(page, notes[-1])
        assert [writer.wait(WAIT_SECONDS) for writer in writers] == [0] * 4

    total = 1 + 3 * len(LOGS) + SIMULATED
    visit(page, "Matches", page.get_by_text(f"Showing 40 of {total}"))
    page.goto(page.url.rstrip("/") + "/statistics?source=all")
    expect(page.get_by_text(f"{total} matches from all sources")).to_be_visible()
    assert sorted(row["text"] for row in cli("notes", "list", reviewed, "--json").rows) == sorted(notes)
    assert cli("verify").status == 0


def test_after_a_large_import_the_list_opens_at_once_and_the_deck_names_follow(serve, page, home):
    with Library(home) as library, library.store.transaction():
        for game in range(APPENDS_AT_ONCE_MAX):
            a_win(decks=("", ""), occasion=str(game)).file(library)
    Folder(home).path.mkdir()
    with FileLock(Folder(home).lock):  # so that counting takes as long as the test needs
        page.goto(serve(home))
        expect(page.get_by_text(f"Showing 40 of {APPENDS_AT_ONCE_MAX}")).to_be_visible()
        expect(page.get_by_text("New matches are being counted")).to_be_visible()
    expect(page.locator(".match .who small").first).to_have_text("Vulpix")
    expect(page.get_by_text("New matches are being counted")).to_have_count(0)
