"""After a restart, a game waits for all of its players, not only for a quorum."""

from functools import partial

from net.host.announcements import announce
from net.host.members import Members
from net.model.changes import TableChange
from net.model.table import Setup
from net.model.votes import voter_for
from net.wire.peer_io import PeerIO, Timers

PHONES_GRACE = 5.0  # seconds in which a laptop that is back brings the phones that quit with it


class WaitForPlayers:
    def __init__(self, io: PeerIO, members: Members, is_on: bool) -> None:
        self._members, self._is_on = members, is_on
        self._timers = Timers(io)

    def awaited(self) -> tuple[str, ...]:
        """Once nobody is, the gathering is over for good."""
        absent = (m for m in self._members.table.people if not m.is_connected)
        awaited = tuple(member.id for member in absent if not member.attendance.stand_in)
        self._is_on = self._is_on and bool(awaited or self._members.expected)
        return awaited if self._is_on else ()

    def welcome(self, id: str, setup: Setup) -> None:
        """A table can't tell a phone that quit with its laptop from one whose player left."""
        if id in setup.roster:
            self._timers.set(id, PHONES_GRACE, partial(self._give_up_on_phones, id, setup))

    def go_on(self, by: str) -> None:
        if self._is_on:
            self._is_on = False
            for id in self._members.table.waiting_for:
                self._members.stand_in_for(id)
            announce(self._members, TableChange.WENT_ON, [by])

    def stop(self) -> None:
        self._is_on = False
        self._timers.stop()

    def _give_up_on_phones(self, voter: str, setup: Setup) -> None:
        for member in self._members.table.people if voter in self._members.guests else ():
            if member.has_left and voter_for(setup, member.id) == voter:
                self._members.stand_in_for(member.id)
