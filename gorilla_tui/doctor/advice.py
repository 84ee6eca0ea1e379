"""The doctor's sentences, written for a parent: what is wrong, and what to do about it."""

import sys
from pathlib import Path

from msgspec import Struct

from gorilla_tui.text.language import N_, _

ALL_IS_WELL = N_("All is well: the table at {address} can be seen and reached from this laptop.")
ONLY_TABLE_IS_HERE = N_(
    "The only table is on this laptop, and it works. If another laptop cannot see it, run this"
    " there: gorilla-tui doctor --join {address}"
)
OUR_TABLE_IS_BLOCKED = N_("The only table is on this laptop, but others may not get through to it.")
ONE_ANSWERS = N_("The table at {address} can be seen and reached from this laptop.")
ANOTHER_IS_SILENT = N_("The one at {other} does not answer: check the firewall on that laptop.")
ANOTHER_ANSWERS = N_("A table does answer at {other}: choose it from the list.")
NO_TABLES = N_("This laptop is on a network, at {address}, but sees no table.")
OPEN_ONE = N_(
    "Open one on any laptop. If one is open, check that both laptops are on the same Wi-Fi, and"
    " run the doctor on that one too. Then join by the address that its lobby shows under"
    " Options. To test that address: gorilla-tui doctor --join ADDRESS"
)
NOT_AT_A_TABLE = N_("The laptop at {address} answers, but has no table open. Open one there.")
NO_NETWORK = N_("This laptop is not on a network.")
NO_ADDRESS_GIVEN = N_(
    "The network has not given this laptop an address, so it has taken {ours}. On a bare cable"
    " between laptops that is normal, and play works there: open a table on either. On Wi-Fi, turn"
    " the Wi-Fi off and on, or restart the router."
)
ONLY_IPV6 = N_(
    "This network offers only IPv6, and the game needs IPv4. Use another Wi-Fi or another phone's"
    " hotspot, or turn IPv4 on in the router's settings."
)
USE_A_HOTSPOT = N_("If there is no Wi-Fi, a phone's hotspot will do, even with no internet.")
SOLO_WORKS = N_("You can play against bots meanwhile.")
ONLY_VIRTUAL = N_(
    "This laptop has only a VPN or container connection ({adapters}), where the other laptops"
    " cannot see it. Turn off the VPN while you play."
)
PORT_TAKEN = N_(
    "Other laptops cannot find a table on this one, because port 5353 is unavailable ({cause})."
    " Joining by address still works, or open the table on another laptop."
)
ANNOUNCED_BUT_SILENT = N_("A table is announced at {address}, but it does not answer.")
HOST_IS_SILENT = N_("A player at that table answers, but its host at {address} does not.")
NOTHING_THERE = N_("Nothing answers at {address}.")
CHECK_THE_ADDRESS = N_("Check that a table is open there, and that its Options show this address.")
UNKNOWN_NAME = N_(
    "The name {name} is unknown on this network. Check its spelling, or use the numbers that the"
    " table's lobby shows under Options."
)
ANOTHER_NETWORK = N_(
    "That address is outside this laptop's network, where it is {ours}: check that both laptops"
    " are on the same Wi-Fi."
)
VPN_BLOCKS = N_(
    "This laptop's VPN ({vpns}) seems to block the local network. Turn it off while you play, or"
    " allow the local network in its settings."
)
VPN_IS_ON = N_("A VPN is on ({vpns}), and some block the local network: try without it.")
THROUGH_THE_VPN = N_(
    "This laptop looks for that address on its VPN ({vpns}): check that both laptops are on that"
    " VPN, or on the same Wi-Fi."
)
HOST_NEEDS_THE_VPN = N_(
    "The host must be on the VPN too. Open the table on a laptop that is, or play in a browser: on"
    " that laptop, Add a phone shows the address."
)
VPN_LISTS_NOTHING = N_("That is usual over a VPN.")
OR_THE_FIREWALL = N_("If that does not help, it is the firewall.")
SENDS_REFUSED = N_("This laptop's firewall does not let the game send anything to the network.")
INCOMING_DROPPED = N_(
    "This laptop's firewall drops what comes in: the game cannot even hear itself."
)
FIREWALL = N_("A firewall on either laptop may be in the way.")
ISOLATION = N_(
    "Guest and hotel Wi-Fi often keeps laptops apart: if so, put them all on a phone's hotspot."
)
FILTERED = N_(
    "The table at {address} answers, but its announcements do not get here, so it is not listed."
    " Join it by that address: everything else works."
)
ALLOW_MULTICAST = N_(
    "To have it listed, allow multicast in the router's settings, or use a phone's hotspot."
)
UPDATE_THIS_ONE = N_(
    "The laptop at {address} has a newer gorilla-tui. Update this laptop, then start it again."
)
UPDATE_THAT_ONE = N_(
    "The laptop at {address} has an older gorilla-tui. Update that laptop, then start it again."
)
PHONES = N_(
    "A phone must be on the same Wi-Fi as the laptop, not on mobile data, a guest network or a VPN."
    " Its address starts with http://, not https://. If the page still does not load, it is the"
    " laptop's firewall."
)


class PlatformAdvice(Struct, frozen=True, kw_only=True):
    """The doctor's instructions that differ between Linux, macOS and Windows."""

    connect: str  # How to join the Wi-Fi.
    free_the_port: str  # How to find the program that holds the mDNS port.
    firewall: tuple[str, ...]  # How to let the game through the firewall.
    multicast: str  # What else may be blocking the announcements of tables.
    sending: str | None = None  # How to allow outgoing traffic, if `firewall` does not cover that.
    # Warns of a block that the doctor cannot detect on this system.
    undetectable_block: str | None = None


_LINUX_FIREWALL = N_(
    "On Linux, allow TCP ports 47474 to 47489 and UDP port 5353 (with ufw: sudo ufw allow"
    " 47474:47489/tcp; sudo ufw allow 5353/udp)."
)
_MAC_FIREWALL = N_("On a Mac, allow {program} in System Settings > Network > Firewall > Options.")
_MAC_LOCAL_NETWORK = N_(
    "If you play in an app other than Apple's Terminal, turn that app on in System Settings >"
    " Privacy & Security > Local Network."
)
_WINDOWS_FIREWALL = N_(
    "On Windows, open Windows Security > Firewall & network protection > Allow an app through"
    " firewall, tick {program}, and set this Wi-Fi to Private."
)

_LINUX = PlatformAdvice(
    connect=N_("Join the same Wi-Fi as the others, from the network menu or with nmtui."),
    free_the_port=N_("To see which program to close, run: sudo ss -ulpn sport = :5353"),
    firewall=(_LINUX_FIREWALL,),
    sending=N_("Allow them outwards too (with ufw: the same commands, with out after allow)."),
    multicast=N_("A firewall can do this too (with ufw: sudo ufw allow 5353/udp)."),
)
_MACOS = PlatformAdvice(
    connect=N_("Join the same Wi-Fi as the others, in System Settings > Wi-Fi."),
    free_the_port=N_("To see which program to close, run: sudo lsof -i UDP:5353"),
    firewall=(_MAC_FIREWALL, _MAC_LOCAL_NETWORK),
    multicast=_MAC_LOCAL_NETWORK,
    undetectable_block=N_(
        "If you did not allow it when the system asked, the firewall may hide tables."
    ),
)
_WINDOWS = PlatformAdvice(
    connect=N_("Join the same Wi-Fi as the others, in Settings > Network & internet > Wi-Fi."),
    free_the_port=N_(
        "To see which program to close, open Resource Monitor > Network > Listening Ports."
    ),
    firewall=(_WINDOWS_FIREWALL,),
    multicast=N_("Also set this Wi-Fi to Private, in Settings > Network & internet > Wi-Fi."),
    undetectable_block=N_(
        "If the firewall's prompt was cancelled, or you are not an administrator, it hides tables."
    ),
)


def advice_for(platform: str) -> PlatformAdvice:
    return {"darwin": _MACOS, "win32": _WINDOWS}.get(platform, _LINUX)


def program_name() -> str:
    """The name under which a firewall lists the game. The one-file program goes by its file's."""
    return Path(sys.executable).stem if getattr(sys, "frozen", False) else "Python"


def phone_advice(platform: str) -> str:
    """Return the usual reasons why a phone cannot connect. The laptop cannot test for these."""
    lines = PHONES, *advice_for(platform).firewall
    return " ".join(_(line).format(program=program_name()) for line in lines)
