"""Tells everyone at the table who changed what."""

from collections.abc import Iterable

from net.host.members import Members
from net.model.actions import Action, AddBot
from net.model.changes import TableChange, change_of
from net.model.member import Member
from net.model.table import Table
from net.wire.messages import OptionSet, TableChanged


def announce_action(members: Members, by: str, action: Action, before: Table) -> None:
    """Announce a change to a seat or to the countdown, if the action changed the table."""
    table, change = members.table, change_of(action)
    if change and table != before:
        whom = table.member(getattr(action, "member", None))
        whom = table.seats[-1] if isinstance(action, AddBot) else whom
        announce(members, change[0], [by], whom, change[1])


def announce_option(members: Members, by: str, option: str) -> None:
    members.publish()
    members.send_to_all(OptionSet(by, option))


def announce(
    members: Members,
    kind: TableChange,
    by: Iterable[str],
    whom: Member | None = None,
    amount: int = 0,
) -> None:
    """`by` holds ids. The table is sent first, so that a screen can show what it announces."""
    members.publish()
    members.send_to_all(
        TableChanged(kind, members.table.names_of(by), whom.name if whom else None, amount)
    )


def announce_by_name(members: Members, kind: TableChange, *names: str) -> None:
    """For those who may not be at the table."""
    members.send_to_all(TableChanged(kind, names))
