"""What on this laptop stands between it and its own network."""

from msgspec import Struct

from net.runtime.adapters import Adapter, Kind, adapters, has_ipv6
from net.runtime.probes import is_deaf, sends_are_refused, source_for


class Obstacles(Struct, frozen=True, kw_only=True):
    vpns: tuple[str, ...] = ()  # the adapters' names
    diverted: bool = False  # what is meant for our neighbours goes into a VPN
    refused: bool = False  # we may not send
    deaf: bool = False  # what comes in is dropped
    only_ipv6: bool = False


def find_obstacles(ours: list[Adapter]) -> Obstacles:
    """`ours` are the adapters that we may use, best first."""
    everything = adapters(otherwise=ours)
    vpns = [adapter for adapter in everything if adapter.is_vpn]
    # A VPN that we do not know by name may be among these.
    local = [adapter for adapter in ours if adapter.kind < Kind.VIRTUAL]
    detours = [detour for adapter in local for detour in _detours(adapter, everything)]
    best = next((adapter for adapter in local if adapter not in detours), None)
    translated = any(adapter.kind is Kind.TRANSLATED for adapter in ours)
    return Obstacles(
        vpns=tuple(dict.fromkeys(adapter.name for adapter in detours or vpns)),
        diverted=bool(detours),
        refused=bool(best and sends_are_refused(best.address)),
        deaf=bool(best and is_deaf(best.address)),
        only_ipv6=not (best and best.kind is Kind.REAL) and (translated or has_ipv6()),
    )


def _detours(local: Adapter, everything: list[Adapter]) -> list[Adapter]:
    """The adapter that the way to a neighbour takes, if it is no part of that network."""
    # From the middle, since a VPN leaves a way to the router, which is at one end.
    middle = local.network.num_addresses // 2
    neighbour = next(a for n in (0, -1) if (a := str(local.network[middle + n])) != local.address)
    source = source_for(neighbour)
    if source is None:  # there is no way at all
        return [adapter for adapter in everything if adapter.is_vpn]
    return [a for a in everything if a.address == source and a.network != local.network]
