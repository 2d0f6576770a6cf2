"""The dashboard of a home in which the only match and the only tournament are damaged."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from replay import Library
from tests.dashboard.cli.test_tournament import FIXTURES
from tests.dashboard.stats.stories import a_win


def test_the_lists_say_what_they_leave_out(serve, page, cli, home):
    with Library(home) as library:
        a_win().file(library)
    cli("tournament", "import", FIXTURES / "cup.tdf")
    with closing(sqlite3.connect(home / "events.sqlite")) as db:
        db.executescript("UPDATE batches SET data = x'00' WHERE stream LIKE 'about/%' OR stream LIKE 'tournament/%'")
    url = serve(home)
    for things in ("matches", "tournaments"):
        page.goto(f"{url}/{things}")
        expect(page.get_by_text(f"Left out as damaged: 1. prizelog verify names the {things}.")).to_be_visible()
