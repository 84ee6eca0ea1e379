"""This laptop's IPv4 addresses, sorted by how likely each is to be the Wi-Fi."""

import re
import socket
import struct
import sys
from contextlib import suppress
from enum import IntEnum

import ifaddr
from msgspec import Struct

from net.model.table import MAX_ADDRESSES

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|flannel|podman|tun|tap|utun|wg|zt|ppp"
    r"|ipsec|tailscale|nordlynx|proton)|vpn|virtualbox|vmware|hyper-v|wireguard|wintun|zerotier",
    re.IGNORECASE,
)
_GET_FLAGS, _UP = 0x8913, 1


class Kind(IntEnum):
    REAL = 0
    SELF_ASSIGNED = 1
    VIRTUAL = 2
    LOOPBACK = 3


class Adapter(Struct, frozen=True):
    name: str
    address: str

    @property
    def kind(self) -> Kind:
        if self.address.startswith("127."):
            return Kind.LOOPBACK
        if _VIRTUAL.search(self.name):
            return Kind.VIRTUAL
        return Kind.SELF_ASSIGNED if self.address.startswith("169.254.") else Kind.REAL


def _is_on(name: str) -> bool:
    """Linux goes on listing the address of an adapter that is switched off."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as any_socket:
            answer = fcntl.ioctl(any_socket, _GET_FLAGS, struct.pack("40s", name.encode()))
            return bool(struct.unpack_from("H", answer, 16)[0] & _UP)
    return True


def adapters(interface: str | None = None) -> list[Adapter]:
    """Best first; with `interface`, only the one that has that address."""
    found = (
        Adapter(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and interface in (None, ip.ip) and _is_on(adapter.name)
    )
    return sorted(found, key=lambda adapter: adapter.kind)


def addresses(interface: str | None = None) -> tuple[str, ...]:
    """What we tell others. Loopback would send them to themselves, so it is the last resort."""
    outward = [a.address for a in adapters(interface) if a.kind is not Kind.LOOPBACK]
    return tuple(outward[:MAX_ADDRESSES]) or (interface or LOOPBACK,)
