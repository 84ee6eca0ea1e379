"""What a laptop's own screen is told about the laptop's phones, and what it can ask of them."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

from net.api.scene import Scene
from net.model.table import Table


class PhoneAtTable(NamedTuple):
    """A phone that is at the table through this laptop, as the laptop's screen lists it."""

    name: str
    asleep: bool
    watching: bool


class Claim(NamedTuple):
    """A newcomer on a phone says that they are a person whom the laptop knows."""

    claimant: str  # The newcomer's id.
    claimed: str  # The id of the person whom they say they are.
    name: str  # That person's name and level, which tell two people of one name apart.
    level: int


class PhonesStatus(NamedTuple):
    """Everything that the laptop's screen shows about its phones."""

    url: str = ""  # The address of the phones' page. It is empty while the server is not listening.
    at_table: tuple[PhoneAtTable, ...] = ()
    claim: Claim | None = None
    warning: str = ""  # A warning to show once. The next status does not repeat it.
    # The names of the phone players who are practising, playing alone or waiting for a table.
    not_at_table: tuple[str, ...] = ()
    playing_alone: tuple[str, ...] = ()  # Those of them who are practising or playing alone.
    # The ids of the people whose phones are using a saved game against bots.
    with_a_game_alone_open: frozenset[str | None] = frozenset()
    people_changes: int = 0  # This grows whenever the list of people changes.

    @property
    def has_no_network(self) -> bool:
        """Whether the page's address is one that only this laptop can open."""
        return self.url.startswith("http://127.")

    def url_over_vpn(self, scene: Scene) -> str:
        """The page's address for a browser that joins over a VPN, if that differs from `url`."""
        url = f"http://{scene.vpn_address}:{self.url.rpartition(':')[2]}"
        return url if self.url and scene.vpn_address and url != self.url else ""


class InvitePhones(NamedTuple):
    """Start the phones' web server, unless it is running already."""

    # Wait until the laptop is on its way to a table, since the table decides which folder of saved
    # phones is opened.
    later: bool = False


class AlwaysLetPhonesIn(NamedTuple):
    """Let phones in whenever the laptop is on this network. An empty string turns that off."""

    network: str


class PeopleChanged(NamedTuple):
    """The laptop's own screen has changed the list of people or the standings."""


PhoneServiceRequest = InvitePhones | AlwaysLetPhonesIn | PeopleChanged


def is_on(network: str, addresses: Iterable[str]) -> bool:
    """Whether any of the addresses is in the network, which is written like "192.168.1.0/24"."""
    return bool(network) and any(IPv4Address(each) in IPv4Network(network) for each in addresses)


def takes_phones(scene: Scene) -> bool:
    """Whether the laptop is at a table that phones can join, or is on its way to one."""
    return not scene.solo and (scene.table is not None or scene.joining)


def table_sought(scene: Scene) -> Table | None:
    """The table that the laptop is at, or the saved table that it is going back to."""
    return scene.table or (scene.back_to.table if scene.back_to else None)
