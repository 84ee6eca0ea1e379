"""Limits how often one player may pause, stop a countdown or restart their own turn timer."""

from enum import Enum, auto

from net.host.members import ConnectedGuest, Members
from net.model.actions import Denial
from net.model.seating import Refused
from net.wire.peer_io import PeerIO


class Stall(Enum):
    """The ways in which one player can hold up the table."""

    CANCEL_DEAL = auto()
    PAUSE = auto()
    RESTART_TIMER = auto()


# A player may stall in each of these ways this many times within that way's window. For example, a
# player can pause at most twice in two minutes.
STALLS_ALLOWED = 2
WINDOW_SECONDS = {Stall.CANCEL_DEAL: 300.0, Stall.PAUSE: 120.0, Stall.RESTART_TIMER: 120.0}


class StalledTooOften(Refused):
    """Refuses a player who has held up the table too often. They may again in `wait` seconds."""

    def __init__(self, wait: float) -> None:
        super().__init__(Denial.TOO_OFTEN)
        self.wait = wait


class StallLimit:
    """Counts each player's recent pauses, cancelled countdowns and restarts of the turn timer.

    It refuses any beyond the limit, so that one player cannot hold up the table for ever.
    """

    def __init__(self, io: PeerIO, members: Members) -> None:
        self._io, self._members = io, members
        # Each item holds who stalled, in which way, and the time at which that stops counting.
        self._stalls: list[tuple[str, Stall, float]] = []

    def count(self, guest: ConnectedGuest, kind: Stall) -> None:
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
            raise StalledTooOften(ends[0] - now)
        self._stalls.append((who, kind, now + WINDOW_SECONDS[kind]))

    def start_afresh(self) -> None:
        self._stalls.clear()
