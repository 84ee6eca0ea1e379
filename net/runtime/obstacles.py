"""Finds what on this laptop, such as a VPN or a firewall, cuts it off from the local network."""

from msgspec import Struct

from net.runtime.adapters import Adapter, AdapterKind, adapters, has_ipv6
from net.runtime.probes import is_deaf, sends_are_refused, source_for


class ObstaclesFound(Struct, frozen=True, kw_only=True):
    """The settings of this laptop that may keep it from reaching others, for `doctor` to report."""

    vpns: tuple[str, ...] = ()  # The names of the VPNs' adapters.
    diverted: bool = False  # Traffic for the local network is routed into a VPN.
    refused: bool = False  # The system forbids the app to send multicast.
    deaf: bool = False  # A firewall drops incoming multicast.
    only_ipv6: bool = False  # The network has given this laptop no IPv4 address, but has IPv6.


def find_obstacles(usable: list[Adapter]) -> ObstaclesFound:
    """`usable` holds the adapters that the app may use, best first."""
    everything = adapters(otherwise=usable)
    vpns = [adapter for adapter in everything if adapter.is_vpn]
    # A VPN whose name is not recognised may be among these adapters.
    local = [adapter for adapter in usable if adapter.kind < AdapterKind.VIRTUAL]
    detours = [detour for adapter in local for detour in _detours(adapter, everything)]
    best = next((adapter for adapter in local if adapter not in detours), None)
    translated = any(adapter.kind is AdapterKind.TRANSLATED for adapter in usable)
    return ObstaclesFound(
        vpns=tuple(dict.fromkeys(adapter.name for adapter in detours or vpns)),
        diverted=bool(detours),
        refused=bool(best and sends_are_refused(best.address)),
        deaf=bool(best and is_deaf(best.address)),
        only_ipv6=not (best and best.kind is AdapterKind.REAL) and (translated or has_ipv6()),
    )


def _detours(local: Adapter, everything: list[Adapter]) -> list[Adapter]:
    """The adapters outside `local`'s network through which traffic for that network is routed."""
    # The address to test is from the middle of the network, since a VPN often leaves a direct route
    # to the router, whose address is at one end.
    middle = local.network.num_addresses // 2
    target = next(a for n in (0, -1) if (a := str(local.network[middle + n])) != local.address)
    source = source_for(target)
    if source is None:  # There is no route at all, which is blamed on any VPN.
        return [adapter for adapter in everything if adapter.is_vpn]
    return [a for a in everything if a.address == source and a.network != local.network]
