"""Small tests of what this laptop's system and firewall let the app send and receive."""

import errno
import secrets
import socket
from contextlib import suppress

from net.wire import clock

MDNS = ("224.0.0.251", 5353)
ECHO_WAIT = 0.25  # Seconds to wait for this laptop's own multicast to come back.
# With these errors Linux, Windows and macOS say that sending is forbidden, and not merely that the
# network is down.
_FORBIDDEN = (errno.EPERM, errno.EACCES, errno.EHOSTUNREACH)


def can_bind(address: str) -> bool:
    try:
        with socket.socket() as trial:
            trial.bind((address, 0))
    except OSError as error:
        return error.errno != errno.EADDRNOTAVAIL
    return True


def source_for(address: str) -> str | None:
    """The local address from which traffic to `address` would leave. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as trial:
        trial.connect((address, MDNS[1]))
        return str(trial.getsockname()[0])
    return None


def sends_are_refused(address: str) -> bool:
    """Whether the system forbids multicast from this address. zeroconf would only log that."""
    try:
        _send_empty_query(address)
    except OSError as error:
        return isinstance(error, PermissionError) or error.errno in _FORBIDDEN
    return False


def is_deaf(address: str) -> bool:
    """Whether a firewall drops incoming multicast, so that this laptop's own does not come back."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as receiver:
            receiver.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if shared := getattr(socket, "SO_REUSEPORT", None):
                receiver.setsockopt(socket.SOL_SOCKET, shared, 1)
            receiver.bind(("", MDNS[1]))
            membership = socket.inet_aton(MDNS[0]) + socket.inet_aton(address)
            receiver.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            query, deadline = _send_empty_query(address), clock.now() + ECHO_WAIT
            while (left := deadline - clock.now()) > 0:
                receiver.settimeout(left)
                if receiver.recv(9000) == query:
                    return False
    except OSError as error:
        return isinstance(error, TimeoutError)
    return True


def _send_empty_query(address: str) -> bytes:
    """Send and return an mDNS message that has no question, so that no device answers it."""
    message = secrets.token_bytes(2) + bytes(10)
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        sender.bind((address, 0))
        sender.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
        sender.sendto(message, MDNS)
    return message
