"""Limitless's API, within its rate limit. Every request is built here from checked ids, and goes to the API alone."""

import os
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from functools import partial
from itertools import count
from typing import Annotated, Self
from urllib.parse import urlencode

import httpx
import msgspec

from replay.files.downloading import Downloader, DownloadError, FailedTryError
from replay.tournament.formats.event_file import iso_date

API = "https://play.limitlesstcg.com/api"
PAGE_SIZE = 50
TIMEOUT, PAUSE = 20.0, 1.0  # seconds
# The published limit, which we count ourselves until an answer says what is left of it.
_REQUESTS, _WINDOW = 50, 300

Wait = Callable[[float, str], None]


def sleep(seconds: float, why: str) -> None:
    """Wait without a word."""
    time.sleep(seconds)


class Listed(msgspec.Struct):
    """An event in an organiser's list."""

    id: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{24}\Z")]
    date: str
    name: str | None = None
    organizer_id: int | None = msgspec.field(default=None, name="organizerId")


class Limitless:
    """The API, or the stand-in that `PRIZELOG_LIMITLESS_URL` names. Use it in a `with`.

    wait: Is given the seconds to wait and why, and sleeps.
    """

    def __init__(self, wait: Wait = sleep) -> None:
        url = (os.environ.get("PRIZELOG_LIMITLESS_URL") or API).strip().rstrip("/")
        # A stand-in may be named as the site, which has the API under `/api`, or as the API itself.
        self._bases = [url] if url.endswith("/api") else [f"{url}/api", url]
        self._wait = wait
        self._sent: deque[float] = deque(maxlen=_REQUESTS)
        self._free_at = 0.0
        self._downloader = Downloader(url, TIMEOUT, PAUSE, self._wait_to_retry, self._note_limit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._downloader.close()

    def document(self, event: str, part: str) -> bytes | None:
        """An event's `details`, `standings` or `pairings`. None if it has none. Raises `DownloadError`."""
        try:
            data = self._get(f"/tournaments/{event}/{part}")
        except DownloadError as error:
            if error.status == httpx.codes.NOT_FOUND:
                return None
            raise
        return None if b"".join(data[:100].split()) in (b"[]", b"null") else data

    def events_of(self, organiser: int, since: date, until: date | None = None) -> Iterator[Listed]:
        """The organiser's Pokémon TCG events that began on those days, the newest first. Raises `DownloadError`."""
        seen: set[str] = set()
        last_day = str(until or datetime.now(UTC).date())
        for page in count(1):
            query = urlencode({"game": "PTCG", "organizerId": organiser, "limit": PAGE_SIZE, "page": page})
            try:
                listed = msgspec.json.decode(self._get(f"/tournaments?{query}"), type=list[Listed], strict=False)
            except msgspec.ValidationError as error:
                raise DownloadError(f"the list of events is not in the form that Limitless uses ({error})") from error
            if any(each.organizer_id not in (None, organiser) for each in listed):
                raise DownloadError("the list holds other organisers' events")
            new = [each for each in listed if each.id not in seen]  # An event that is added shifts the pages.
            seen.update(each.id for each in new)
            yield from (each for each in new if str(since) <= iso_date(each.date) <= last_day)
            if len(listed) < PAGE_SIZE or not new or "" < iso_date(listed[-1].date) < str(since):
                return

    def _get(self, path: str) -> bytes:
        """Ask under each base until one has the path. From then on, only that base is asked."""
        for base in self._bases:
            try:
                data = self._downloader.with_retries(partial(self._try, base + path))
                break
            except DownloadError as error:
                if error.status != httpx.codes.NOT_FOUND or base == self._bases[-1]:
                    raise
        self._bases = [base]
        return data

    def _try(self, address: str) -> bytes:
        if len(self._sent) == _REQUESTS:
            self._free_at = max(self._free_at, self._sent[0] + _WINDOW)
        if (seconds := self._free_at - time.monotonic()) > 0:
            self._wait(seconds, "Limitless's rate limit is used up")
        self._free_at = 0
        self._sent.append(time.monotonic())
        data = self._downloader.fetch("GET", address)
        try:
            msgspec.json.decode(data, type=msgspec.Raw)
        except (msgspec.DecodeError, RecursionError) as error:
            raise FailedTryError("the answer was cut short, or is not JSON") from error
        return data

    def _note_limit(self, headers: httpx.Headers) -> None:
        """The header is like `"50-in-5min"; r=49; t=300`: the requests that are left, and the seconds until more."""
        said = dict(re.findall(r"\b([rt])=(\d{1,9})\b", headers.get("RateLimit", "")))
        if "r" in said:
            self._sent.clear()  # Its count takes in our earlier runs too.
            if not int(said["r"]):  # One second more, since `t` is rounded.
                self._free_at = time.monotonic() + min(int(said.get("t", _WINDOW)), _WINDOW) + 1

    def _wait_to_retry(self, seconds: float, cause: str) -> None:
        if time.monotonic() + min(seconds, _WINDOW) > self._free_at:  # Otherwise the rate limit's wait covers it.
            self._wait(min(seconds, _WINDOW), cause)
