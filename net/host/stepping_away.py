"""A bot plays for someone whose screen is still here: by their own wish, or another player's."""

from net.host.announcements import announce
from net.host.members import Members
from net.host.referee import Referee
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.seating import Refused


def step_away(members: Members, id: str, on: bool) -> None:
    if (member := members.table.member(id)) and member.attendance.stepped_away != on:
        members.step_away(id, on)
        announce(members, TableChange.STEPPED_AWAY if on else TableChange.CAME_BACK, [id])


def hand_to_bot(members: Members, referee: Referee, id: str, by: str) -> None:
    member, seat = members.table.member(id), members.table.seat_of(id)
    if member and member.attendance.stepped_away:
        return  # Another player was quicker.
    is_idle = seat is not None and referee.has_waited_long_for(seat)
    if not (member and is_idle and member.may_be_handed_to_a_bot):
        raise Refused(Denial.NOT_NOW)
    members.step_away(id, True)
    announce(members, TableChange.HANDED_TO_BOT, [by], member)
