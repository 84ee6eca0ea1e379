"""Limits how often one player may pause, stop a countdown or restart their own turn timer."""

from net.host.members import ConnectedGuest, Members
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.seating import Refused
from net.wire.peer_io import PeerIO

# A player may stall in each of these ways this many times within that way's window. For example, a
# player can pause at most twice in two minutes.
STALLS_ALLOWED = 2
WINDOW_SECONDS = {TableChange.CANCELLED: 300.0, TableChange.PAUSED: 120.0, TableChange.TIMER: 120.0}


class StalledTooOften(Refused):
    """Refuses a player who has held up the table too often. They may again in `wait` seconds."""

    def __init__(self, kind: TableChange, wait: float) -> None:
        super().__init__(Denial.TOO_OFTEN)
        self.kind, self.wait = kind, wait


class StallLimit:
    """Counts each player's recent pauses, cancelled countdowns and restarts of the turn timer.

    It refuses any beyond the limit, so that one player cannot hold up the table for ever.
    """

    def __init__(self, io: PeerIO, members: Members) -> None:
        self._io, self._members = io, members
        # Each item holds who stalled, in which way, and the time at which that stops counting.
        self._stalls: list[tuple[str, TableChange, float]] = []

    def count(self, guest: ConnectedGuest, kind: TableChange) -> None:
        """Count one stall, or raise `StalledTooOften`.

        A player with nobody else there has no limit.
        """
        if sum(member.awake for member in self._members.table.people) < 2:
            return
        # Count by process, because leaving and coming back gives a player a new id.
        who, now = guest.connection.process or guest.id, self._io.now()
        self._stalls = [(by, what, until) for by, what, until in self._stalls if until > now]
        ends = [until for by, what, until in self._stalls if (by, what) == (who, kind)]
        if len(ends) >= STALLS_ALLOWED:
            raise StalledTooOften(kind, ends[0] - now)
        self._stalls.append((who, kind, now + WINDOW_SECONDS[kind]))

    def start_afresh(self) -> None:
        self._stalls.clear()
