"""A stand-in for Limitless's API on 127.0.0.1. A test module imports the fixture `limitless`."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

FIXTURES = Path(__file__).resolve().parents[3] / "fixtures" / "tournaments"
PARTS = ("details", "standings", "pairings")


class StandIn(ThreadingHTTPServer):
    """`asked` has each request's path. `faults` maps a request's number, from 1, to what answers in its place."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.site, self.base = f"http://127.0.0.1:{self.server_port}", "/api"
        self.url = self.site + self.base
        self.events, self.asked, self.faults = {}, [], {}
        self.limit = lambda: {"RateLimit": '"50-in-5min"; r=49; t=300'}
        self.stopping = threading.Event()

    def add(self, number, day="2026-03-14", organiser=7, **details):
        """Serve the fixtures' event under a new id, which is returned."""
        event = {part: json.loads((FIXTURES / f"online-{part}.json").read_bytes()) for part in PARTS}
        about = {"id": f"{number:024x}", "name": f"Weekly {number}", "date": f"{day}T18:00:00.000Z"}
        event["details"] |= about | {"organizer": {"id": organiser}} | details
        self.events[about["id"]] = event
        return about["id"]

    def answer(self, path):
        address = urlsplit(path)
        if address.path != f"{self.base}/tournaments":
            event, _, part = address.path.removeprefix(f"{self.base}/tournaments/").partition("/")
            return self.events.get(event, {}).get(part)
        query = {key: int(value) for key, (value,) in parse_qs(address.query).items() if key != "game"}
        theirs = [each["details"] for each in self.events.values()]
        theirs = [each for each in theirs if each["organizer"]["id"] == query["organizerId"]]
        theirs.sort(key=lambda each: each["date"], reverse=True)
        return theirs[(query["page"] - 1) * query["limit"] :][: query["limit"]]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(OSError):  # The client may have given up.
            self.server.faults.get(len(self.server.asked), Handler.serve)(self)

    def serve(self):
        document = self.server.answer(self.path)
        self.send(404 if document is None else 200, json.dumps(document).encode(), self.server.limit())

    def send(self, status, body, headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def status(code, **headers):
    return lambda handler: handler.send(code, b"{}", {name.replace("_", "-"): each for name, each in headers.items()})


def stall(handler):
    handler.server.stopping.wait(30)


def cut_short(handler):
    body = json.dumps(handler.server.answer(handler.path)).encode()
    handler.send(200, body[:50], {"Content-Length": len(body)})


def cut_unnoticed(handler):
    handler.send(200, json.dumps(handler.server.answer(handler.path)).encode()[:50], {})


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


@pytest.fixture
def limitless(monkeypatch):
    with serving() as server:
        monkeypatch.setenv("PRIZELOG_LIMITLESS_URL", server.url)
        yield server
