"""Sharing the dashboard. No test here binds anything but 127.0.0.1."""

import hashlib

import pytest
from playwright.sync_api import expect

from dashboard.stats import Statistics
from dashboard.web import catalogue, launch
from eventstore import StoreError
from replay import Library
from replay.library import READ_ONLY_VARIABLE
from replay.samples import add_samples
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web import conftest


@pytest.fixture
def never_binds(monkeypatch):
    monkeypatch.setattr(launch, "_choose_port", lambda *_: pytest.fail("the address was not refused"))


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


def test_a_read_only_dashboard_shows_the_matches_and_offers_no_way_in(serve, page, home, monkeypatch):
    with Library(home) as library:
        add_samples(library)
    before = files_of(home)
    monkeypatch.setattr(conftest, "SERVE", conftest.SERVE.replace("open_browser", "read_only=True, open_browser"))
    url = serve(home)
    page.goto(url)
    expect(page.get_by_text("Showing 8 of 8")).to_be_visible()
    expect(page.get_by_text("Read-only")).to_be_visible()
    expect(page.get_by_role("link", name="Import")).to_have_count(0)
    page.goto(f"{url}/import")
    expect(page.get_by_text("nothing can be added here")).to_be_visible()
    assert files_of(home) == before
