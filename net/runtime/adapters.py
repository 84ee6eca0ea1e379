"""Lists this laptop's IPv4 addresses, sorted by how likely each is to be on the Wi-Fi.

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

from net.model.fields import LOOPBACK, MAX_ADDRESSES
from net.runtime.probes import can_bind, source_for

_VPN_NAME = re.compile(
    r"^(tun|tap|utun|wg|zt|ppp|ipsec|tailscale|nordlynx|proton)"
    r"|vpn|tunnel|wireguard|wintun|zerotier|anyconnect|pangp",
    re.IGNORECASE,
)
_VM_NAME = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|flannel|podman|bridge1\d\d)"
    r"|virtualbox|vmware|hyper-v",
    re.IGNORECASE,
)
# On a network that has only IPv6, a laptop gives itself an IPv4 address in this range (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")
# This address is reserved for examples, so only a default route leads to it.
_OUTSIDE_ADDRESS = "203.0.113.1"
_GET_FLAGS, _UP = 0x8913, 1  # These are Linux's SIOCGIFFLAGS and IFF_UP.


class AdapterKind(IntEnum):
    """An adapter's kind of network. A lower value is more likely to reach other laptops."""

    REAL = 0
    SELF_ASSIGNED = 1  # No router gave the adapter an address, so it chose one in 169.254.0.0/16.
    VIRTUAL = 2  # The adapter belongs to a VPN, a container or a virtual machine.
    LOOPBACK = 3
    TRANSLATED = 4  # The network has only IPv6, and the system translates IPv4 for it.


class Adapter(Struct, frozen=True):
    """One IPv4 address of one of this laptop's network adapters."""

    name: str
    address: str
    prefix: int = 24  # The length of the network's prefix, in bits.
    default_route: bool = False  # Traffic for the internet leaves from this address.

    @property
    def network(self) -> IPv4Network:
        return IPv4Network((self.address, self.prefix), strict=False)

    @property
    def kind(self) -> AdapterKind:
        address = IPv4Address(self.address)
        if address.is_loopback:
            return AdapterKind.LOOPBACK
        if address in _TRANSLATED:
            return AdapterKind.TRANSLATED
        # A virtual machines' switch that has the default route counts as real, because it has taken
        # over the address of the real adapter.
        if self._is_tunnel or (_VM_NAME.search(self.name) and not self.default_route):
            return AdapterKind.VIRTUAL
        return AdapterKind.SELF_ASSIGNED if address.is_link_local else AdapterKind.REAL

    @property
    def is_vpn(self) -> bool:
        return self.kind is AdapterKind.VIRTUAL and self._is_tunnel

    @property
    def _is_tunnel(self) -> bool:
        is_point_to_point = self.prefix > 30
        return is_point_to_point or bool(_VPN_NAME.search(self.name))


def adapters(interface: str | None = None, otherwise: Iterable[Adapter] = ()) -> list[Adapter]:
    """The adapters that are switched on, best first. With `interface`, only that address's adapter.

    On Windows the listing is slow, and can fail. If it fails, `otherwise` is returned.
    """
    try:
        listed = list(ifaddr.get_adapters())
    except OSError:
        return list(otherwise)
    default_source = None if interface else source_for(_OUTSIDE_ADDRESS)
    found = (
        Adapter(adapter.nice_name, ip.ip, min(ip.network_prefix, 32), ip.ip == default_source)
        for adapter in listed
        for ip in adapter.ips
        if isinstance(ip.ip, str) and interface in (None, ip.ip) and _is_on(adapter.name, ip.ip)
    )
    return sorted(found, key=lambda adapter: adapter.kind)


def addresses(
    found: list[Adapter], interface: str | None, proven: Collection[str] = ()
) -> tuple[str, ...]:
    """The addresses to give to other laptops, best first.

    The `proven` addresses, on which another laptop has been heard, come first. But a VPN's address
    never overtakes a real adapter's, since the first address is the one that phones in the room are
    given. Loopback would lead other laptops to themselves, so it is given only if there is no other
    address.
    """
    outward = [adapter for adapter in found if adapter.kind < AdapterKind.LOOPBACK]
    has_real = any(adapter.kind is AdapterKind.REAL for adapter in outward)

    def rank(adapter: Adapter) -> int:
        if adapter.address in proven and not (adapter.is_vpn and has_real):
            return 0
        return 1 if adapter.kind is AdapterKind.REAL else 2 if adapter.address in proven else 3

    outward.sort(key=rank)
    return tuple(each.address for each in outward[:MAX_ADDRESSES]) or (interface or LOOPBACK,)


def vpn_address(found: list[Adapter], proven: Collection[str] = ()) -> str:
    """The address to give to someone who joins over a VPN, or "" if no VPN is on."""
    on_vpns = [adapter.address for adapter in found if adapter.is_vpn]
    return min(on_vpns, key=lambda address: address not in proven, default="")


def network_of(address: str) -> str:
    """The network of the adapter that has this address, such as "192.168.1.0/24"."""
    return str(next(iter(adapters(address)), Adapter("", address)).network)


def has_ipv6() -> bool:
    """Whether a network has given this laptop an IPv6 address. Local addresses do not count."""
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            if _VPN_NAME.search(adapter.nice_name) or _VM_NAME.search(adapter.nice_name):
                continue
            ips = (IPv6Address(ip.ip[0]) for ip in adapter.ips if ip.is_IPv6)
            if any(not (ip.is_link_local or ip.is_loopback or ip.is_site_local) for ip in ips):
                return True
    return False


def _is_on(name: str, address: str) -> bool:
    """Whether an adapter is switched on. One that is off is still listed, with its last address.

    Linux has a flag for this. Windows refuses to bind the address of an adapter that is off.
    """
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as any_socket:
            answer = fcntl.ioctl(any_socket, _GET_FLAGS, struct.pack("40s", name.encode()))
            if not struct.unpack_from("H", answer, 16)[0] & _UP:
                return False
    return can_bind(address)
