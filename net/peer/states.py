"""The states of a session, and every transition between them.

A state holds the parts that exist only in it, so a laptop is never both a guest and a candidate.
"""

from msgspec import Struct

from net.api.intents import Sit
from net.api.scene import Problem
from net.guest.guest import Guest
from net.host.host import Host
from net.model.fields import Endpoint
from net.takeover.takeover import Takeover
from net.wire.messages import MergeInto


class Seeking(Struct, frozen=True):
    """The session has no host, and holds no share of a running game. Every session starts here."""

    merge: MergeInto | None = None  # The table into which ours is merging.


class Following(Struct, frozen=True):
    """The laptop is the guest of another laptop, or has asked that laptop to let it join."""

    guest: Guest
    endpoint: Endpoint  # Where the host listens. Our phones connect there too.
    merge: MergeInto | None = None  # Set if we are joining this host because of a merge.


class Hosting(Struct, frozen=True):
    """The laptop hosts the table. Its own screen is a guest, over a connection in this process."""

    guest: Guest
    host: Host


class Electing(Struct, frozen=True):
    """The laptop holds a share of a running game that has no host, and is finding a new host."""

    takeover: Takeover


class Rejoining(Struct, frozen=True):
    """The session cannot go on, and `Navigator` must start a new one with `sit`.

    Either we have lost the share of the seat that is kept for us, or our game ended without us.
    """

    sit: Sit


class Ended(Struct, frozen=True):
    """The session is over, because the player left or was sent home."""

    problem: Problem | None = None  # None if we chose to leave.


State = Seeking | Following | Hosting | Electing | Rejoining | Ended
Connected = Following | Hosting

TRANSITIONS: dict[type[State], set[type[State]]] = {
    Seeking: {
        Seeking,  # The table into which we were merging never answered.
        Following,  # A host answered.
        Hosting,  # We opened or restored a table, or have the lowest id of those left at one.
        Electing,  # A saved game was resumed.
        Ended,
    },
    Following: {
        Seeking,  # The host was lost between games, or during a game that we only watched.
        Following,  # Our host is waiting for players, who have gone on under another host.
        Hosting,  # Every player has left the game that we waited to join, so we start another.
        Electing,  # The host was lost during a game of which we hold a share.
        Rejoining,  # We have lost our share, or our game has ended elsewhere.
        Ended,
    },
    Hosting: {
        Seeking,  # Neither this laptop nor any of its phones has a seat any more.
        Following,  # Our table merged into another, or the game went on under another host.
        Hosting,  # We forked the game, to go on without a quorum, or left a deserted game.
        Electing,  # A laptop that joined us proved that there is a higher term.
        Rejoining,  # Our game has ended elsewhere.
        Ended,
    },
    Electing: {
        Seeking,  # The deal never finished, or the game ended long ago.
        Following,  # Another laptop won the election, or the host came back.
        Hosting,  # We won the election, forked the game or chose a new deal.
        Rejoining,  # The game has ended, and nobody is left at its table.
        Ended,
    },
    Rejoining: {Ended},
    Ended: {Ended},
}


def check(old: type[State], new: type[State]) -> None:
    """Raise if `TRANSITIONS` lacks this transition. That is a bug: no message may lead to one."""
    if new not in TRANSITIONS[old]:
        raise RuntimeError(f"a session cannot go from {old.__name__} to {new.__name__}")
