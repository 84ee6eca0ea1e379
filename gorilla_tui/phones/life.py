"""The states of a phone, and every transition between them.

Whether it sleeps is apart from these, since it can in any. One that leaves a game while it holds
its laptop's vote is at the door: its peer stays on by itself, as `PhonePeer` decides.
"""

from typing import ClassVar

from msgspec import Struct


class AtTheDoor(Struct, frozen=True):
    """It is greeted, or if it is new, asked who it is. A phone starts here."""

    why: str = ""  # it was sent back
    anew: bool = False  # It is asked who it is, though it is known.


class Learning(Struct, frozen=True):
    pass


class Alone(Struct, frozen=True):
    """It plays against bots. While it sleeps, that game waits."""


class Claiming(Struct, frozen=True):
    """It has asked for an absent player's seat, and someone at the laptop must answer."""

    seat: str  # that player's `SavedPhone.folder`


class Waiting(Struct, frozen=True):
    """It has no peer, because it sleeps or because its laptop is not at a table."""

    watch: bool


class Arriving(Struct, frozen=True):
    """Its peer is on the way, and the host has yet to grant what it asks for."""

    watch: bool


class Seated(Struct, frozen=True):
    """The host has given it a seat, or promised it one at the next deal."""

    watch: ClassVar[bool] = False


class Watching(Struct, frozen=True):
    watch: ClassVar[bool] = True


Outside = AtTheDoor | Claiming | Learning | Alone  # It wants nothing of the laptop's table.
WithPeer = Arriving | Seated | Watching
Life = Outside | Waiting | WithPeer


class Entered(Struct, frozen=True):
    watch: bool


class Claimed(Struct, frozen=True):
    seat: str


class WentApart(Struct, frozen=True):
    to: Learning | Alone


class Carried(Struct, frozen=True):
    """The laptop runs a peer for it."""


class Granted(Struct, frozen=True):
    """The host's table shows it, with or without a seat."""

    seat: bool


class Released(Struct, frozen=True):
    """Its peer is given up, though its player has not left."""


class Left(Struct, frozen=True):
    why: str = ""  # empty if its player chose to
    anew: bool = False


Event = Entered | Claimed | WentApart | Carried | Granted | Released | Left


def after(life: Life, event: Event) -> Life:
    """Any other event changes nothing: a page may send an order twice, or late."""
    match event:
        case Entered(watch) if isinstance(life, Outside):
            return Waiting(watch)
        case Claimed(seat) if isinstance(life, Outside):
            return Claiming(seat)
        case Carried() if isinstance(life, Waiting):
            return Arriving(life.watch)
        case Granted(seat) if isinstance(life, WithPeer):
            return Seated() if seat else Watching()
        case Released() if isinstance(life, WithPeer):
            return Waiting(life.watch)
        case WentApart(to):
            return to
        case Left(why, anew):
            return AtTheDoor(why, anew)
    return life
