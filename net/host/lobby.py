"""The host's state between games, when players arrange the seats and start the countdown."""

from collections.abc import Callable

from net.host.announcements import announce
from net.host.members import ConnectedGuest, Members
from net.host.options import set_option
from net.host.requests import Requests
from net.host.stalling import Stall, StallLimit
from net.host.state import HostState
from net.model import seating
from net.model.actions import (
    Action,
    AddBot,
    CancelDeal,
    Deal,
    Denial,
    Remove,
    SeatAction,
    SetOption,
)
from net.model.changes import TableChange, change_of
from net.model.seating import Refused
from net.wire.peer_io import PeerIO, Timers

MAX_COUNTDOWN = 10.0  # The longest countdown to a deal that a guest may ask for, in seconds.


class Lobby(HostState):
    """No game is running. The screens show either the lobby or the last game's result."""

    def __init__(
        self,
        io: PeerIO,
        members: Members,
        requests: Requests,
        stalls: StallLimit,
        deal: Callable[[], None],
    ) -> None:
        """`deal` is called when a countdown has ended."""
        self._io, self._members, self._requests, self._stalls = io, members, requests, stalls
        self._deal, self._timers = deal, Timers(io)

    def act(self, guest: ConnectedGuest, action: Action) -> None:
        members = self._members
        match action:
            case SetOption():
                set_option(members, guest.id, action)
            case Remove(member):
                self._requests.ask(guest.id, member)
            case Deal(countdown):
                if members.table.deal_at is None:
                    seconds = min(max(countdown, 0.0), MAX_COUNTDOWN)
                    members.update(deal_at=self._io.now() + seconds)
                    self._timers.set("deal", seconds, self._end_countdown)
                    announce(members, TableChange.DEAL, [guest.id])
            case CancelDeal():
                if members.table.deal_at is not None:
                    self._stalls.count(guest, Stall.CANCEL_DEAL)
                    self._timers.cancel("deal")
                    members.update(deal_at=None)
                    announce(members, TableChange.CANCELLED, [guest.id])
            case _ if isinstance(action, SeatAction):
                self._change_seat(guest.id, action)
            case _:
                raise Refused(Denial.NOT_NOW)

    def close(self) -> None:
        self._timers.stop()

    def _change_seat(self, by: str, action: SeatAction) -> None:
        members, before = self._members, self._members.table
        members.revise(seating.with_seat_action(before, action, self._io.rng))
        if (table := members.table) != before:
            whom = table.seats[-1] if isinstance(action, AddBot) else table.member(action.member)
            kind, amount = change_of(action)
            announce(members, kind, [by], whom, amount)

    def _end_countdown(self) -> None:
        members, table = self._members, self._members.table
        if any(member in table.seats for member in members.expected):
            # A player is still on the way from the last host, and must not miss the deal.
            self._timers.set("deal", 0.05, self._end_countdown)
        elif table.has_a_player_on(table.host):
            self._deal()
        else:  # Our last phone has just left, and a laptop with no player cannot host a game.
            members.update(deal_at=None)
