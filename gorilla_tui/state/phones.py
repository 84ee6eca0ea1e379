"""What a laptop's own screen knows of the phones that it carries, and asks about them."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from net.api.scene import Scene
from net.model.table import Table


class PhoneAtTable(NamedTuple):
    name: str
    asleep: bool
    watching: bool


class PhonesStatus(NamedTuple):
    url: str = ""  # empty while nothing listens
    at_table: tuple[PhoneAtTable, ...] = ()
    claim: str | None = None  # whose seat a browser asks for, having lost its secret
    warning: str = ""  # told once
    not_at_table: tuple[str, ...] = ()  # who is learning, playing alone or waiting for a table


class InvitePhones(NamedTuple):
    """Start listening, if we are not."""

    later: bool = False  # once the laptop has set off, since its table tells which phones to open


class AlwaysLetPhonesIn(NamedTuple):
    """Listen whenever the laptop is on this network. An empty one ends that."""

    network: str


class ClaimAnswer(NamedTuple):
    claim: str
    agreed: bool


PhoneServiceRequest = InvitePhones | AlwaysLetPhonesIn | ClaimAnswer


def is_on(network: str, addresses: Iterable[str]) -> bool:
    return bool(network) and any(IPv4Address(each) in IPv4Network(network) for each in addresses)


def takes_phones(scene: Scene) -> bool:
    """Whether a laptop is at a table that phones can join, or waits to watch one."""
    return not scene.solo and (scene.table is not None or scene.joining)


def table_sought(scene: Scene) -> Table | None:
    """The one that a laptop is at, or is going back to."""
    return scene.table or (scene.back_to.table if scene.back_to else None)
