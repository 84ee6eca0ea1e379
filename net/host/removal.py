"""Handles players' requests to remove a member from the table."""

from functools import partial

from net.host.announcements import announce
from net.host.members import Members
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.member import Presence
from net.model.seating import Refused, may_be_removed, needs_a_second
from net.wire.peer_io import PeerIO, Timers

AGREEMENT_WAIT = 30.0  # A request lapses if no second player agrees within this many seconds.


class RemovalRequests:
    """Removes a member from the table once enough players have asked for that.

    It takes two players to remove a player. One is enough to remove a bot, a spectator, or a player
    who has been absent for long.
    """

    def __init__(self, io: PeerIO, members: Members) -> None:
        self._members = members
        self._timers = Timers(io)

    def ask(self, id: str, asker: str) -> None:
        members, table = self._members, self._members.table
        member = table.member(id)
        if member is None or id == asker or member.presence is Presence.REMOVED:
            raise Refused(Denial.NOT_NOW)
        if not may_be_removed(table, member):
            raise Refused(Denial.NOT_NOW)
        earlier = member.attendance.removal_asked_by
        askers = (*(each for each in earlier if each != asker and each in members.guests), asker)
        if len(askers) > 1 or not needs_a_second(table, member):
            announce(members, TableChange.REMOVED, askers, member)
            members.remove(id, table.names_of(askers))
        elif asker not in earlier:
            members.update_attendance(id, removal_asked_by=askers)
            withdraw = partial(members.update_attendance, id, removal_asked_by=())
            self._timers.set(id, AGREEMENT_WAIT, withdraw)
            announce(members, TableChange.ASKED_TO_REMOVE, askers, member)

    def stop(self) -> None:
        self._timers.stop()
