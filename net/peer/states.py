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
    """No host, and no game at stake. A session starts here."""

    merge: MergeInto | None = None  # the table that ours is merging into


class Following(Struct, frozen=True):
    """A guest of another laptop, from the moment that it asks to join."""

    guest: Guest
    endpoint: Endpoint  # Where the host listens. Our phones connect there too.
    merge: MergeInto | None = None  # if a merge sent us here


class Hosting(Struct, frozen=True):
    """The host, and its own guest."""

    guest: Guest
    host: Host


class Electing(Struct, frozen=True):
    """Seated in a running game that has no host."""

    takeover: Takeover


class Rejoining(Struct, frozen=True):
    """We must come as a newcomer: we cannot claim the seat kept for us, or our game is over."""

    sit: Sit


class Ended(Struct, frozen=True):
    problem: Problem | None = None  # None if we chose to leave.


State = Seeking | Following | Hosting | Electing | Rejoining | Ended
Connected = Following | Hosting

TRANSITIONS: dict[type[State], set[type[State]]] = {
    Seeking: {
        Seeking,  # the table that we were merging into never answered
        Following,  # a host answered
        Hosting,  # we opened a table, or are the lowest id left at one
        Electing,  # a saved game was resumed
        Ended,
    },
    Following: {
        Seeking,  # the host was lost between games, or while we watched
        Following,  # our host lacks a quorum, and the game went on under another
        Electing,  # the host was lost during our game
        Rejoining,
        Ended,
    },
    Hosting: {
        Seeking,  # neither we nor any phone of ours has a seat any more
        Following,  # our table merged into another, or the game went on under another host
        Hosting,  # we forked the game, to go on without a quorum
        Electing,  # a guest proved a higher term
        Rejoining,
        Ended,
    },
    Electing: {
        Seeking,  # the deal never finished, or the game ended long ago
        Following,  # another laptop won, or the host came back
        Hosting,  # we won, forked the game or chose a new deal
        Rejoining,  # the game was won, and its table is gone
        Ended,
    },
    Rejoining: {Ended},
    Ended: {Ended},
}


def check(old: type[State], new: type[State]) -> None:
    """A transition outside the table is our own bug: no message may lead to one."""
    if new not in TRANSITIONS[old]:
        raise RuntimeError(f"a session cannot go from {old.__name__} to {new.__name__}")
