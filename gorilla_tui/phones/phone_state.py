"""The states of a phone, and every transition between them.

Whether it sleeps is apart from these, since it can in any. One that leaves a game while it holds
its laptop's vote is at the door: its peer stays on by itself, as `PhonePeer` decides.
"""

from typing import ClassVar

from msgspec import Struct


class OnStartScreen(Struct, frozen=True):
    """It is greeted, or if it is new, asked who it is. A phone starts here."""

    why: str = ""  # it was sent back
    anew: bool = False  # It is asked who it is, though it is known.


class Practising(Struct, frozen=True):
    pass


class PlayingAlone(Struct, frozen=True):
    """It plays against bots. While it sleeps, that game waits."""


class ClaimingSeat(Struct, frozen=True):
    """It has asked for an absent player's seat, and someone at the laptop must answer."""

    seat: str  # that player's `SavedPhone.folder`


class WaitingForTable(Struct, frozen=True):
    """It has no peer, because it sleeps or because its laptop is not at a table."""

    watch: bool


class JoiningTable(Struct, frozen=True):
    """Its peer is on the way, and the host has yet to grant what it asks for."""

    watch: bool


class Seated(Struct, frozen=True):
    """The host has given it a seat, or promised it one at the next deal."""

    watch: ClassVar[bool] = False


class Watching(Struct, frozen=True):
    watch: ClassVar[bool] = True


NotJoined = (
    OnStartScreen | ClaimingSeat | Practising | PlayingAlone
)  # It wants nothing of the laptop's table.
AtTheTable = JoiningTable | Seated | Watching
PhoneState = NotJoined | WaitingForTable | AtTheTable


class AskedToJoin(Struct, frozen=True):
    watch: bool


class ClaimedSeat(Struct, frozen=True):
    seat: str


class ChoseToPlayAlone(Struct, frozen=True):
    to: Practising | PlayingAlone


class SentToTable(Struct, frozen=True):
    """The laptop runs a peer for it."""


class AdmittedByHost(Struct, frozen=True):
    """The host's table shows it, with or without a seat."""

    seat: bool


class TakenFromTable(Struct, frozen=True):
    """Its peer is given up, though its player has not left."""


class Left(Struct, frozen=True):
    why: str = ""  # empty if its player chose to
    anew: bool = False


PhoneEvent = (
    AskedToJoin
    | ClaimedSeat
    | ChoseToPlayAlone
    | SentToTable
    | AdmittedByHost
    | TakenFromTable
    | Left
)


def next_state(state: PhoneState, event: PhoneEvent) -> PhoneState:
    """Any other event changes nothing: a page may send an order twice, or late."""
    match event:
        case AskedToJoin(watch) if isinstance(state, NotJoined):
            return WaitingForTable(watch)
        case ClaimedSeat(seat) if isinstance(state, NotJoined):
            return ClaimingSeat(seat)
        case SentToTable() if isinstance(state, WaitingForTable):
            return JoiningTable(state.watch)
        case AdmittedByHost(seat) if isinstance(state, AtTheTable):
            return Seated() if seat else Watching()
        case TakenFromTable() if isinstance(state, AtTheTable):
            return WaitingForTable(state.watch)
        case ChoseToPlayAlone(to):
            return to
        case Left(why, anew):
            return OnStartScreen(why, anew)
    return state
