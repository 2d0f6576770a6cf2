import signal
import socket
import sys

import pytest

from dashboard.web import addresses
from tests.dashboard.web.conftest import WAIT_SECONDS, Server


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_busy_port_that_was_asked_for_is_an_error_that_names_it(cli, busy_port):
    result = cli("dashboard", "--port", busy_port)
    assert result.status == 3 and f"port {busy_port}" in result.err and "--port" in result.err


def test_with_no_port_asked_for_the_next_free_one_is_taken(busy_port, monkeypatch):
    monkeypatch.setattr(addresses, "USUAL_PORTS", [busy_port, 0])
    assert addresses.choose_port(None) not in (busy_port, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_dashboard_stops_cleanly(tmp_path, stop):
    server = Server(tmp_path, {})
    try:
        server.url()
        server.process.send_signal(stop)
        assert server.process.wait(WAIT_SECONDS) == 0
    finally:
        server.stop()
    assert "Traceback" not in "".join(server.output)
