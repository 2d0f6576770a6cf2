"""Dashboards on 127.0.0.1, and Chromium to drive them.

    @pytest.fixture(scope="module")
    def url(serve, tmp_path_factory):
        home = tmp_path_factory.mktemp("home")
        ...  # store some matches
        return serve(home)

    def test_the_page_has_a_title(page, url):
        page.goto(f"{url}/decks")
        expect(page.get_by_role("heading", name="Decks")).to_be_visible()

A server takes seconds to start, so a module should share one, or take `season_site`. A test fails if, at any moment,
a server logs an exception, or a page shows one, goes white, logs an error or asks anything of another host.

`restart(url)` restarts a server under its open tabs. `at_rest(page)` waits until the page has finished drawing.
"""

import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from eventstore.records import MarkedAsSample
from replay import Library
from tests.dashboard.stats.stories import a_win, file_season

ROOT = Path(__file__).resolve().parents[3]
WAIT_SECONDS = 120  # Only a failing test waits so long, so it can allow for a busy machine.
MARKUP = "<img src=x onerror=alert(1)> **b** [x](y)"
LAPTOP = {"width": 1440, "height": 900}
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]  # the quickest first
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium's own toolbar is made of web pages, which would be loaded again for each test's window.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's, so it repeats what matters of that.
    "PaintHolding,Translate,MediaRouter,OptimizationHints,HttpsUpgrades",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SERVE = "import sys; from dashboard.web.launch import serve; serve(sys.argv[1], {}, open_browser=False, read_only={})"
WATCH_PAGE = Path(__file__).with_name("watch-page.js")
EXCEPTION_IN_LOG = re.compile("Traceback|Uncaught app")
# What a tab logs while its server is away.
LOST_CONNECTION = re.compile(
    "ERR_CONNECTION_|ERR_EMPTY_RESPONSE|WebSocket|_stcore/(health|host-config)|Client Error"
    "|when disconnected|server is not responding"
)

expect.set_options(timeout=WAIT_SECONDS * 1000 / 2)


class Server:
    """A dashboard in a process of its own. `output` is what it has printed."""

    running: ClassVar[list["Server"]] = []

    def __init__(self, home, environment, read_only=False):
        self.output = []
        self.address = None
        self._home, self._environment, self._read_only = home, environment, read_only
        self._lines_checked = 0
        self.start()

    def start(self):
        """Start it, on the port that it had before, if any."""
        port = urlsplit(self.address).port if self.address else 0
        self.process = subprocess.Popen(
            [sys.executable, "-c", SERVE.format(port, self._read_only), str(self._home)],
            cwd=ROOT,
            env={**os.environ, "PRIZELOG_REVIEW_ON_REQUEST": "1", **self._environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._urls = queue.Queue()
        threading.Thread(target=self._listen, args=(self.process, self._urls), daemon=True).start()

    def _listen(self, process, urls):
        with process.stdout as lines:
            for line in lines:
                self.output.append(line)
                if url := re.search(r"http://127\.0\.0\.1:\d+", line):
                    urls.put(url[0])
        urls.put(None)

    def url(self):
        self.address = self._urls.get(timeout=WAIT_SECONDS)
        assert self.address, "".join(self.output)
        return self.address

    def new_exceptions(self):
        """What it has printed since the last time, if that tells of an exception."""
        lines = self.output[self._lines_checked :]
        self._lines_checked += len(lines)
        return "".join(lines) if any(map(EXCEPTION_IN_LOG.search, lines)) else ""

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(WAIT_SECONDS)
        finally:
            self.process.kill()


@pytest.fixture(scope="module")
def serve():
    """`serve(home, NAME="value")` starts a dashboard, with those environment variables, and gives its address."""
    yield from _serving()


@pytest.fixture(scope="session")
def season_site(tmp_path_factory):
    """The address, home and match ids of one dashboard for many modules. Tests leave its matches as they found them."""
    home = tmp_path_factory.mktemp("home")
    with Library(home) as library:
        ids = file_season(library)
        a_win(players=("Ash", MARKUP), decks=("Fire", MARKUP)).file(library, MarkedAsSample())
    for start in _serving():
        yield start(home), home, ids


def _serving():
    servers = []

    def start(home, read_only=False, **environment):
        servers.append(Server(home, environment, read_only))
        Server.running.append(servers[-1])
        return servers[-1].url()

    yield start
    for server in servers:
        server.stop()
        Server.running.remove(server)
    _fail_on_exceptions(servers)


def _fail_on_exceptions(servers):
    if logged := "".join(server.new_exceptions() for server in servers):
        pytest.fail(f"The server logged an exception:\n{logged}", pytrace=False)


@pytest.fixture(autouse=True)
def _no_exception_on_a_server():
    yield
    _fail_on_exceptions(Server.running)


@pytest.fixture
def restart():
    """`restart(url)` stops that server, starts it again on the same port, and waits until its tabs are back.

    `restart(url, meanwhile=act)` calls `act()` while the server is away.
    """

    def again(url, meanwhile=lambda: None):
        (server,) = (server for server in Server.running if server.address == url)
        tabs = [page for profile in Profile.open for page in profile.context.pages if page.url.startswith(url)]
        server.stop()
        try:
            for tab in tabs:
                expect(tab.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
            meanwhile()
        finally:
            server.start()
            server.url()
        for tab in tabs:
            at_rest(tab)
        for profile in Profile.open:
            profile.problems[:] = [problem for problem in profile.problems if not LOST_CONNECTION.search(problem)]

    return again


def at_rest(page):
    """Wait until the page is connected and drawn, and no run has been under way for a moment."""
    page.wait_for_function("since => window.isAtRest(since)", arg=page.evaluate("performance.now()"), polling=50)


@pytest.fixture(scope="session")
def browser():
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


def _is_foreign(url):
    parts = urlsplit(url)
    return parts.scheme in ("http", "https", "ws", "wss") and parts.hostname != "127.0.0.1"


class Profile:
    """A browser profile that notes whatever should fail a test."""

    open: ClassVar[list["Profile"]] = []

    def __init__(self, browser, **options):
        self.problems = []
        self.context = browser.new_context(**{"viewport": LAPTOP, **options})
        Profile.open.append(self)
        self.context.on("close", lambda _: Profile.open.remove(self))
        self.context.add_init_script(path=WATCH_PAGE)
        self.context.set_default_timeout(WAIT_SECONDS * 1000 / 2)
        self.context.on("request", self._see)
        self.context.on("console", self._hear)
        self.context.on("weberror", lambda failure: self.problems.append(f"a script error: {failure.error}"))

    def _see(self, request):
        if _is_foreign(request.url):
            self.problems.append(f"a request to another host: {request.url}")

    def _hear(self, message):
        if message.type == "error":
            self.problems.append(f"a console error: {message.text} ({message.location['url']})")

    def close_pages(self):
        """Return the problems since the last time."""
        white = [f"a white page: {page.url}" for page in self.context.pages if page.evaluate("window.isWhite?.()")]
        found = self.problems + white
        for page in self.context.pages:
            page.close()
        self.problems.clear()  # closing a page cuts its requests short, which is no fault
        return found


@pytest.fixture
def open_page(browser):
    """`open_page(**options)` gives a page in a fresh profile. It takes Playwright's, such as `color_scheme="dark"`."""
    profiles = []

    def start(**options):
        profiles.append(Profile(browser, **options))
        return profiles[-1].context.new_page()

    yield start
    problems = [problem for profile in profiles for problem in profile.close_pages()]
    for profile in profiles:
        profile.context.close()
    assert not problems


@pytest.fixture(scope="session")
def _profile(browser):
    profile = Profile(browser, reduced_motion="reduce")  # A click waits for its target to stop moving.
    yield profile
    profile.context.close()


@pytest.fixture
def page(_profile):
    """A new page. Pages share a profile, so that Streamlit's scripts are fetched and compiled once."""
    yield _profile.context.new_page()
    assert not _profile.close_pages()
