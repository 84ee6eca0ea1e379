"""After every laptop has restarted, a game waits for all of its players, not only for a quorum."""

from collections.abc import Iterable
from functools import partial

from net.host.announcements import announce
from net.host.members import Members
from net.model.changes import TableChange
from net.wire.peer_io import PeerIO, Timers

PHONES_GRACE = 5.0  # Seconds that a laptop which is back is given to bring its phones back.


class WaitForPlayers:
    """Holds up a game that was resumed from disk until all of its players are back.

    The wait ends for good once everyone is back, or once a player chooses to go on without them.
    """

    def __init__(self, io: PeerIO, members: Members, is_on: bool) -> None:
        self._members, self._is_on = members, is_on
        self._timers = Timers(io)

    def awaited(self) -> tuple[str, ...]:
        """The member ids of the players for whom the game is still waiting."""
        absent = (member for member in self._members.table.people if not member.is_connected)
        awaited = tuple(member.id for member in absent if not member.attendance.stand_in)
        self._is_on = self._is_on and bool(awaited or self._members.expected)
        return awaited if self._is_on else ()

    def laptop_is_back(self, id: str, seats: Iterable[int]) -> None:
        """Stop waiting for this laptop's phones, unless they reconnect within `PHONES_GRACE`.

        The saved table cannot tell whether a phone's player left for good, or only dropped out
        because the laptop quit. So a phone that does not come back with its laptop is given a
        stand-in.
        """
        if self._is_on:
            self._timers.set(id, PHONES_GRACE, partial(self._give_up_on_phones, id, seats))

    def go_on(self, by: str) -> None:
        if self._is_on:
            self._is_on = False
            for id in self._members.table.waiting_for:
                self._members.update_attendance(id, stand_in=True)
            announce(self._members, TableChange.WENT_ON, [by])

    def stop(self) -> None:
        self._timers.stop()

    def _give_up_on_phones(self, laptop: str, seats: Iterable[int]) -> None:
        members = self._members
        if laptop in members.guests:
            for member in (members.table.seats[seat] for seat in seats):
                if not member.is_connected:
                    members.update_attendance(member.id, stand_in=True)
