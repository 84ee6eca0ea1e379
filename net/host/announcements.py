"""Tells everyone at the table who changed what."""

from collections.abc import Iterable

from net.host.members import Members
from net.model.actions import Action, AddBot
from net.model.changes import TableChange, change_of
from net.model.table import Member, Table
from net.wire.frames import frame
from net.wire.messages import Done


def announce_action(members: Members, by: str, action: Action, before: Table) -> None:
    """Announce an option or the countdown, if the action changed the table."""
    table, change = members.table, change_of(action)
    if change and table != before:
        whom = table.member(getattr(action, "member", None))
        whom = table.seats[-1] if isinstance(action, AddBot) else whom
        announce(members, change[0], [by], whom, change[1])


def announce(
    members: Members,
    kind: TableChange,
    by: Iterable[str],
    whom: Member | None = None,
    amount: int = 0,
) -> None:
    """`by` holds ids. The table is sent first, so that a screen can show what it announces."""
    members.publish()
    _send(members, Done(kind, members.table.names_of(by), whom.name if whom else None, amount))


def announce_by_name(members: Members, kind: TableChange, *names: str) -> None:
    """For those who may not be at the table."""
    _send(members, Done(kind, names))


def _send(members: Members, done: Done) -> None:
    data = frame(done)
    for attendee in members.attendees.values():
        attendee.connection.send(data)
