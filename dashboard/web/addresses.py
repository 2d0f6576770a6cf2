"""Where the dashboard may listen: on this machine's loopback address, unless it is read-only."""

import errno
import ipaddress
import socket

from eventstore.errors import InputError, PrizelogError

ADDRESS = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)


def checked_address(address: str, read_only: bool) -> str:
    """Names are not taken, since one may stand for any address, a wildcard too."""
    try:
        ip = ipaddress.ip_address(ADDRESS if address == "localhost" else address)
    except ValueError:
        raise InputError(f"{address!r} is not an IP address. Give one of this machine's own.") from None
    ip = getattr(ip, "ipv4_mapped", None) or ip
    if int(ip) == 0:
        raise InputError(
            f"{address} is a wildcard: it would serve every network, and make Streamlit ask an outside service for "
            "this machine's address. Give the one address to share the dashboard on."
        )
    if not ip.is_loopback and not read_only:
        raise InputError(f"The dashboard has no passwords, so serving it on {address} needs --read-only.")
    return str(ip)


def family_of(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET


def choose_port(wanted: int | None, address: str = ADDRESS) -> int:
    if wanted is not None and not 0 <= wanted <= 65535:
        raise InputError(f"There is no port {wanted}: ports run from 1 to 65535.")
    problem = None
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            with socket.create_server((address, port), family=family_of(address)) as listener:
                return int(listener.getsockname()[1])
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise InputError(f"{address} is not an address of this machine.") from error
            problem = error.strerror
    raise PrizelogError(f"Cannot serve the dashboard on port {port}: {problem}. Choose another with --port.")
