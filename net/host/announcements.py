"""Tells everyone at the table who changed what."""

from collections.abc import Iterable

from net.host.members import Members
from net.model.changes import TableChange
from net.model.member import Member
from net.wire.messages import TableChanged


def announce(
    members: Members,
    kind: TableChange,
    by: Iterable[str],
    whom: Member | None = None,
    amount: int = 0,
) -> None:
    """Tell every guest of a change that the members with the ids in `by` have made.

    The table is sent first, so that each screen already shows the change that it announces.
    """
    members.publish()
    names = members.table.names_of(by)
    members.send_to_all(TableChanged(kind, names, whom.name if whom else None, amount))
