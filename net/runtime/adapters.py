"""This laptop's IPv4 addresses, sorted by how likely each is to be the Wi-Fi.

An adapter's name is only a hint: on Windows it is whatever the device's maker chose.
"""

import re
import socket
import struct
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import IntEnum
from ipaddress import IPv4Address, IPv4Network, IPv6Address

import ifaddr
from msgspec import Struct

from net.model.fields import MAX_ADDRESSES
from net.runtime.probes import can_bind, source_for

LOOPBACK = "127.0.0.1"
_VPN = re.compile(
    r"^(tun|tap|utun|wg|zt|ppp|ipsec|tailscale|nordlynx|proton)"
    r"|vpn|tunnel|wireguard|wintun|zerotier|anyconnect|pangp",
    re.IGNORECASE,
)
_MACHINES = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|flannel|podman|bridge1\d\d)"
    r"|virtualbox|vmware|hyper-v",
    re.IGNORECASE,
)
# What a laptop calls itself on a network that has only IPv6 (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")
_FAR_AWAY = "203.0.113.1"  # kept for examples, so only a default route leads there
_GET_FLAGS, _UP = 0x8913, 1


class Kind(IntEnum):
    REAL = 0
    SELF_ASSIGNED = 1
    VIRTUAL = 2
    LOOPBACK = 3
    TRANSLATED = 4


class Adapter(Struct, frozen=True):
    name: str
    address: str
    prefix: int = 24
    default_route: bool = False

    @property
    def network(self) -> IPv4Network:
        return IPv4Network((self.address, self.prefix), strict=False)

    @property
    def kind(self) -> Kind:
        address = IPv4Address(self.address)
        if address.is_loopback:
            return Kind.LOOPBACK
        if address in _TRANSLATED:
            return Kind.TRANSLATED
        # A switch for virtual machines that leads out has taken over the real adapter's address.
        if self._is_tunnel or (_MACHINES.search(self.name) and not self.default_route):
            return Kind.VIRTUAL
        return Kind.SELF_ASSIGNED if address.is_link_local else Kind.REAL

    @property
    def is_vpn(self) -> bool:
        return self.kind is Kind.VIRTUAL and self._is_tunnel

    @property
    def _is_tunnel(self) -> bool:
        has_no_neighbours = self.prefix > 30
        return has_no_neighbours or bool(_VPN.search(self.name))


def adapters(interface: str | None = None, otherwise: Iterable[Adapter] = ()) -> list[Adapter]:
    """Best first; with `interface`, only the one that has that address.

    On Windows this is slow, and can fail: `otherwise` is the answer then."""
    try:
        listed = list(ifaddr.get_adapters())
    except OSError:
        return list(otherwise)
    way_out = None if interface else source_for(_FAR_AWAY)
    found = (
        Adapter(adapter.nice_name, ip.ip, min(ip.network_prefix, 32), ip.ip == way_out)
        for adapter in listed
        for ip in adapter.ips
        if isinstance(ip.ip, str) and interface in (None, ip.ip) and _is_on(adapter.name, ip.ip)
    )
    return sorted(found, key=lambda adapter: adapter.kind)


def addresses(
    found: list[Adapter], interface: str | None, proven: Collection[str] = ()
) -> tuple[str, ...]:
    """What we tell others: first the `proven`, on which another laptop has been heard.

    Loopback would send them to themselves, so it is the last resort."""
    outward = [adapter.address for adapter in found if adapter.kind < Kind.LOOPBACK]
    outward.sort(key=lambda address: address not in proven)
    return tuple(outward[:MAX_ADDRESSES]) or (interface or LOOPBACK,)


def network_of(address: str) -> str:
    """That of the adapter which has this address, such as "192.168.1.0/24"."""
    return str(next(iter(adapters(address)), Adapter("", address)).network)


def has_ipv6() -> bool:
    """Whether a network has given us such an address. Any adapter gives itself a local one."""
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            if not (_VPN.search(adapter.nice_name) or _MACHINES.search(adapter.nice_name)):
                given = (IPv6Address(ip.ip[0]) for ip in adapter.ips if ip.is_IPv6)
                if any(
                    not (ip.is_link_local or ip.is_loopback or ip.is_site_local) for ip in given
                ):
                    return True
    return False


def _is_on(name: str, address: str) -> bool:
    """An adapter that is off is still listed, with its last address. Windows won't bind that."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as any_socket:
            answer = fcntl.ioctl(any_socket, _GET_FLAGS, struct.pack("40s", name.encode()))
            if not struct.unpack_from("H", answer, 16)[0] & _UP:
                return False
    return can_bind(address)
