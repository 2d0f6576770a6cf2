"""Starting the dashboard's server, and the user's browser."""

import os
import signal
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from dashboard.web import theme
from dashboard.web.addresses import ADDRESS, checked_address, choose_port
from replay import Library
from replay.files import FILE_BYTES_MAX
from replay.home.library import READ_ONLY_VARIABLE

__all__ = ["serve"]

_OPTIONS: dict[str, object] = {
    "server.headless": True,
    "server.baseUrlPath": "",
    "server.fileWatcherType": "none",
    "server.maxUploadSize": FILE_BYTES_MAX // 2**20,  # Each uploader shows it.
    "browser.gatherUsageStats": False,
    "global.developmentMode": False,
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": False,
    "logger.enableRich": False,  # A plain traceback can be pasted into a report.
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
}


def serve(
    home: Path | str | None = None,
    port: int | None = None,
    *,
    open_browser: bool = True,
    read_only: bool = False,
    address: str = ADDRESS,
) -> None:
    """Serve the dashboard of a home until Ctrl-C or SIGTERM. Call it from the main thread.

    With no port it takes the first free one from 8501. Raises `PrizelogError` if the home or the port cannot be used.

    read_only: From then on, no library of this process can write.
    address: One of this machine's IP addresses. Any but loopback needs `read_only`.
    """
    address = checked_address(address, read_only)
    with Library(home, read_only=read_only) as library:
        os.environ["PRIZELOG_HOME"] = str(library.home.resolve())
    port = choose_port(port, address)
    if read_only:
        os.environ[READ_ONLY_VARIABLE] = "1"
    place = {
        "server.address": address,
        "server.port": port,
        "browser.serverAddress": address,
        # A web page that points its own name at this address must not reach the user's matches.
        "server.allowedHosts": [address, "localhost"],
    }

    from dashboard.web.app import build  # Streamlit is slow to import.

    threading.Thread(target=_announce, args=(address, port, open_browser), daemon=True).start()
    # The server shuts down on either signal, and then raises it again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        build().run(config={**_OPTIONS, **theme.OPTIONS, **place})


def _announce(address: str, port: int, open_browser: bool) -> None:
    """Say where the dashboard is, once it answers."""
    while not _answers(address, port):
        time.sleep(0.05)
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    print(f"The dashboard is at {url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    if open_browser and _has_screen():
        webbrowser.open(url)


def _answers(address: str, port: int) -> bool:
    """An open port is not enough: it opens before the server is ready to stop cleanly."""
    with suppress(OSError, HTTPException), closing(HTTPConnection(address, port)) as connection:
        connection.request("GET", "/_stcore/health")
        connection.getresponse().read()
        return True
    return False


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the user's terminal."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform in ("win32", "darwin")
