"""Starting the dashboard, on this machine's loopback address only."""

import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from dashboard.web import theme
from eventstore.errors import InputError, PrizelogError
from replay import Library

__all__ = ["serve"]

ADDRESS = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)

_OPTIONS: dict[str, object] = {
    "server.address": ADDRESS,
    "server.headless": True,
    # A web page that points its own name at 127.0.0.1 must not reach the user's matches.
    "server.allowedHosts": [ADDRESS, "localhost"],
    "server.baseUrlPath": "",
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": False,
    "global.developmentMode": False,
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
}


def serve(home: Path | str | None = None, port: int | None = None, *, open_browser: bool = True) -> None:
    """Serve the dashboard of a home until Ctrl-C or SIGTERM. Call it from the main thread.

    With no port it takes the first free one from 8501. Raises `PrizelogError` if the home or the port cannot be used.
    """
    with Library(home) as library:
        os.environ["PRIZELOG_HOME"] = str(library.home.resolve())
    port = _choose_port(port)
    options = {**_OPTIONS, **theme.OPTIONS, "server.port": port}

    from dashboard.web.app import build  # Streamlit is slow to import.

    threading.Thread(target=_announce, args=(port, open_browser), daemon=True).start()
    # The server shuts down on either signal, and then raises it again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        build().run(config=options)


def _choose_port(wanted: int | None) -> int:
    if wanted is not None and not 0 <= wanted <= 65535:
        raise InputError(f"There is no port {wanted}: ports run from 1 to 65535.")
    problem = None
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            return _try_port(port)
        except OSError as error:
            problem = error.strerror
    raise PrizelogError(f"Cannot serve the dashboard on port {port}: {problem}. Choose another with --port.")


def _try_port(port: int) -> int:
    with socket.create_server((ADDRESS, port)) as listener:
        return int(listener.getsockname()[1])


def _announce(port: int, open_browser: bool) -> None:
    """Say where the dashboard is, once it answers."""
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((ADDRESS, port)) == 0:
                break
        time.sleep(0.05)
    url = f"http://{ADDRESS}:{port}"
    print(f"The dashboard is at {url} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    if open_browser and _has_screen():
        webbrowser.open(url)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in the user's terminal."""
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return named or sys.platform in ("win32", "darwin")
