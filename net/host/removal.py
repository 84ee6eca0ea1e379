"""Removing someone: alone if they are no player or have long been away, and otherwise by two."""

from net.host.announcements import announce
from net.host.members import Members
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.member import Presence
from net.model.seating import Refused, may_be_removed, needs_a_second
from net.wire.peer_io import PeerIO, Timers

SECONDING_TIME = 30.0  # for a second player to agree


class Removal:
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
        accusers = (
            *(a for a in member.attendance.removal_asked_by if a != asker and a in members.guests),
            asker,
        )
        if len(accusers) > 1 or not needs_a_second(table, member):
            announce(self._members, TableChange.REMOVED, accusers, member)
            members.remove(id, table.names_of(accusers))
        elif asker not in member.attendance.removal_asked_by:
            members.update_attendance(id, removal_asked_by=accusers)
            self._timers.set(
                id, SECONDING_TIME, lambda: members.update_attendance(id, removal_asked_by=())
            )
            announce(self._members, TableChange.ASKED_TO_REMOVE, accusers, member)

    def stop(self) -> None:
        self._timers.stop()
