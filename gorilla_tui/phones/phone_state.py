"""The states of a phone, the events that change them, and every transition.

Whether a phone is asleep is not part of its state, since a phone can fall asleep in any state.
"""

from typing import ClassVar

from msgspec import Struct

from gorilla_tui.phones.page_requests import ChoosePlayer
from gorilla_tui.text.language import _
from gorilla_tui.text.problems import explain
from net.api.scene import Problem


class Sentence(Struct, frozen=True):
    """A reason that is translated only when it is shown, since the language may change first."""

    untranslated: str
    name: str = ""  # This fills the sentence's `{name}`.


Why = Problem | Sentence


def worded(why: Why) -> str:
    return explain(why) if isinstance(why, Problem) else _(why.untranslated).format(name=why.name)


class OnStartScreen(Struct, frozen=True):
    """The phone greets its player, or asks a new player's name. A new phone starts here."""

    why: Why | None = None  # The reason to show, if the phone was sent back here.
    anew: bool = False  # Ask for a name, even though the phone has a known player.
    # The laptop knows someone with this request's name or animal, so the page asks "Is that you?".
    offer: ChoosePlayer | None = None


class Practising(Struct, frozen=True):
    """The phone's player is in the practice round, which teaches the game."""


class PlayingAlone(Struct, frozen=True):
    """The phone's player is in a game against bots, which waits while the phone sleeps."""


class WaitingForTable(Struct, frozen=True):
    """The phone wants to join the laptop's table, but is asleep, or the laptop has no table."""

    watch: bool
    # The table or the laptop has refused the phone, which tries again once this is no longer so.
    refused: Why | None = None


class JoiningTable(Struct, frozen=True):
    """The laptop is connecting the phone to its table's host, which has not admitted it yet."""

    watch: bool


class Seated(Struct, frozen=True):
    """The host has given the phone a seat, or has promised it a seat at the next deal."""

    watch: ClassVar[bool] = False


class Watching(Struct, frozen=True):
    """The host has admitted the phone as a spectator."""

    watch: ClassVar[bool] = True


InOwnGame = Practising | PlayingAlone
# In these states, the phone has not asked to join the laptop's table.
NotJoined = OnStartScreen | Practising | PlayingAlone
AtTheTable = JoiningTable | Seated | Watching
PhoneState = NotJoined | WaitingForTable | AtTheTable


class AskedToJoin(Struct, frozen=True):
    """The phone's player has asked to play at the laptop's table, or to watch it."""

    watch: bool


class ChoseToPlayAlone(Struct, frozen=True):
    """The phone's player has started the practice round, or a game against bots."""

    to: Practising | PlayingAlone


class SentToTable(Struct, frozen=True):
    """The laptop has begun to connect the phone to its table's host."""


class AdmittedByHost(Struct, frozen=True):
    """The host's table lists the phone. `seat` is True if it has a seat, or was promised one."""

    seat: bool


class TakenFromTable(Struct, frozen=True):
    """The laptop has disconnected the phone, though the phone's player did not ask to leave.

    Either the laptop has left its table, or the phone is a spectator that has slept for long.
    """


class TurnedAway(Struct, frozen=True):
    """The table is locked or full, or the laptop has too many phones. None means no longer."""

    why: Why | None


class Left(Struct, frozen=True):
    """The phone goes back to the start screen. The fields are those of `OnStartScreen`."""

    why: Why | None = None  # This is None if the player chose to leave.
    anew: bool = False
    offer: ChoosePlayer | None = None


PhoneEvent = (
    AskedToJoin
    | ChoseToPlayAlone
    | SentToTable
    | AdmittedByHost
    | TakenFromTable
    | TurnedAway
    | Left
)


def next_state(state: PhoneState, event: PhoneEvent) -> PhoneState:
    """Return the state after an event.

    An event that does not fit the state changes nothing, since a page may send a request twice, or
    late.
    """
    match event:
        case AskedToJoin(watch) if isinstance(state, NotJoined):
            return WaitingForTable(watch)
        case SentToTable() if isinstance(state, WaitingForTable):
            return JoiningTable(state.watch)
        case AdmittedByHost(seat) if isinstance(state, AtTheTable):
            return Seated() if seat else Watching()
        case TakenFromTable() if isinstance(state, AtTheTable):
            return WaitingForTable(state.watch)
        case TurnedAway(why) if isinstance(state, AtTheTable | WaitingForTable):
            return WaitingForTable(state.watch, why)
        case ChoseToPlayAlone(to):
            return to
        case Left(why, anew, offer):
            return OnStartScreen(why, anew, offer)
    return state
