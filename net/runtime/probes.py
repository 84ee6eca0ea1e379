"""Small experiments that show what this laptop's own system lets through."""

import errno
import secrets
import socket
from contextlib import suppress

from net.wire import clock

MDNS = ("224.0.0.251", 5353)
ECHO_WAIT = 0.25
# How Linux, Windows and macOS say that they forbid it, rather than that the network is down.
_FORBIDDEN = (errno.EPERM, errno.EACCES, errno.EHOSTUNREACH)


def can_bind(address: str) -> bool:
    try:
        with socket.socket() as trial:
            trial.bind((address, 0))
    except OSError as error:
        return error.errno != errno.EADDRNOTAVAIL
    return True


def source_for(address: str) -> str | None:
    """Which of our addresses the route to that one starts from. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as trial:
        trial.connect((address, MDNS[1]))
        return str(trial.getsockname()[0])
    return None


def sends_are_refused(address: str) -> bool:
    """zeroconf only logs this."""
    try:
        _call_out(address)
    except OSError as error:
        return isinstance(error, PermissionError) or error.errno in _FORBIDDEN
    return False


def is_deaf(address: str) -> bool:
    """Our own multicast comes back to us, unless a firewall drops it on the way in."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as ear:
            ear.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if shared := getattr(socket, "SO_REUSEPORT", None):
                ear.setsockopt(socket.SOL_SOCKET, shared, 1)
            ear.bind(("", MDNS[1]))
            membership = socket.inet_aton(MDNS[0]) + socket.inet_aton(address)
            ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
            call, deadline = _call_out(address), clock.now() + ECHO_WAIT
            while (left := deadline - clock.now()) > 0:
                ear.settimeout(left)
                if ear.recv(9000) == call:
                    return False
    except OSError as error:
        return isinstance(error, TimeoutError)
    return True


def _call_out(address: str) -> bytes:
    """An mDNS message that asks nothing, so that nobody answers."""
    message = secrets.token_bytes(2) + bytes(10)
    with socket.socket(type=socket.SOCK_DGRAM) as mouth:
        mouth.setblocking(False)
        mouth.bind((address, 0))
        mouth.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
        mouth.sendto(message, MDNS)
    return message
