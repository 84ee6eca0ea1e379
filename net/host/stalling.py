"""Limits how often one player may pause, stop a countdown or restart their own turn timer."""

from net.host.members import ConnectedGuest, Members
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.seating import Refused
from net.wire.peer_io import PeerIO

ALLOWED = 2  # stalls of each kind, from one player, within that kind's window
WINDOWS = {TableChange.CANCELLED: 300.0, TableChange.PAUSED: 120.0, TableChange.TIMER: 120.0}


class StalledTooOften(Refused):
    def __init__(self, kind: TableChange, wait: float) -> None:
        super().__init__(Denial.TOO_OFTEN)
        self.kind, self.wait = kind, wait


class StallLimit:
    def __init__(self, io: PeerIO, members: Members) -> None:
        self._io, self._members = io, members
        self._stalls: list[tuple[str, TableChange, float]] = []  # who, what, and when it expires

    def count(self, guest: ConnectedGuest, kind: TableChange) -> None:
        """Raises `StalledTooOften`. Someone who plays only with bots may stall as they like."""
        if sum(member.awake for member in self._members.table.people) < 2:
            return
        # Count by process, because leaving and coming back gives a player a new id.
        who, now = guest.connection.process or guest.id, self._io.now()
        self._stalls = [stall for stall in self._stalls if stall[2] > now]
        ends = [until for by, what, until in self._stalls if (by, what) == (who, kind)]
        if len(ends) >= ALLOWED:
            raise StalledTooOften(kind, ends[0] - now)
        self._stalls.append((who, kind, now + WINDOWS[kind]))

    def start_afresh(self) -> None:
        self._stalls.clear()
