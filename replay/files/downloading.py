"""Asking a web service for something, and trying again after a fault that may pass. httpx is slow to import."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import httpx

from eventstore.errors import InputError, PrizelogError
from replay.files.input_file import fits, too_large

TRIES = 5

T = TypeVar("T")


class DownloadError(PrizelogError):
    """A request failed for good. `status` is the HTTP status, if the service turned the request down."""

    def __init__(self, cause: str, status: int = 0) -> None:
        super().__init__(cause)
        self.status = status


class FailedTryError(Exception):
    """One request failed in a way that may pass. `wait` is how long the service asked us to stay away."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Downloader:
    """A client for the service at one address. It follows no redirect, so it contacts only what it is told to.

    timeout: The seconds that one whole answer may take.
    pause: The first wait between tries, which doubles.
    wait: Is given the seconds until the next try and why the last one failed, and sleeps.
    answered: Is given the headers of every answer.
    """

    def __init__(
        self,
        url: str,
        timeout: float,
        pause: float,
        wait: Callable[[float, str], None],
        answered: Callable[[httpx.Headers], None] = lambda headers: None,
    ) -> None:
        self._timeout, self._pause, self._wait, self._answered = timeout, pause, wait, answered
        self._client = _client(url, timeout)

    def close(self) -> None:
        self._client.close()

    def with_retries(self, request: Callable[[], T]) -> T:
        """Call `request` until it stops raising `FailedTryError`. Raises `DownloadError` after the last try."""
        tries = 0
        while True:
            try:
                return request()
            except FailedTryError as failure:
                tries += 1
                if tries == TRIES:
                    raise DownloadError(f"{failure}, {TRIES} times in a row") from failure
                self._wait(max(self._pause * 2 ** (tries - 1), failure.wait), str(failure))

    def fetch(self, method: str, address: str | httpx.URL, request: dict[str, Any] | None = None) -> bytes:
        """One try. `request` is sent as JSON."""
        deadline = time.monotonic() + self._timeout
        body = bytearray()
        try:
            with self._client.stream(method, address, json=request) as response:
                self._answered(response.headers)
                _check_status(response)
                for chunk in response.iter_bytes():  # httpx times each read, so a trickle would never time out.
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("too slow")
                    if not fits(len(body)):
                        raise DownloadError(f"the answer was refused, as {too_large()}")
        except httpx.TimeoutException as error:
            raise FailedTryError(f"no answer within {self._timeout:g} seconds") from error
        except httpx.HTTPError as error:
            raise FailedTryError(f"the connection failed ({error})") from error
        return bytes(body)


def _check_status(response: httpx.Response) -> None:
    cause = f"the service answered with HTTP status {response.status_code}"
    if response.is_server_error or response.status_code in (408, 429):
        wait = response.headers.get("Retry-After", "")
        raise FailedTryError(cause, float(wait) if wait.isdecimal() else 0)
    if not response.is_success:
        raise DownloadError(cause + ", a redirect, which is not followed" * response.is_redirect, response.status_code)


def _client(url: str, timeout: float) -> httpx.Client:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise InputError(f"{url!r} is not a web address: {error}") from error
    if address.scheme not in ("http", "https") or not address.host:
        raise InputError(f"{url!r} is not a web address: it must start with https:// or http:// and name a host.")
    try:
        local = address.host in ("localhost", "127.0.0.1", "::1")  # A proxy cannot reach a mirror on this machine.
        return httpx.Client(
            timeout=timeout, headers={"User-Agent": "prizelog"}, trust_env=not local, follow_redirects=False
        )
    except (ImportError, OSError, ValueError) as error:
        raise DownloadError(f"the proxy or certificate settings cannot be used ({error})") from error
