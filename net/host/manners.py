"""Tells the table who did what, and stops one player from holding it up again and again."""

from collections.abc import Iterable

from net.host.members import Attendee, Members
from net.model.actions import Action, AddBot, Denial
from net.model.deeds import Deed, deed_of
from net.model.seating import Refused
from net.model.table import Member, Table
from net.wire.frames import frame
from net.wire.messages import Done
from net.wire.world import World

HOLDUPS = 2  # of each kind, from one player, within these many seconds:
WINDOWS = {Deed.CANCELLED: 300.0, Deed.PAUSED: 120.0, Deed.TIMER: 120.0}


class Overdone(Refused):
    def __init__(self, deed: Deed, wait: float) -> None:
        super().__init__(Denial.TOO_OFTEN)
        self.deed, self.wait = deed, wait


class Manners:
    def __init__(self, world: World, members: Members) -> None:
        self._world, self._members = world, members
        self._holdups: list[tuple[str, Deed, float]] = []  # who, what, and until when it counts

    def hold_up(self, attendee: Attendee, deed: Deed) -> None:
        """Count it, or raise `Overdone`. Someone who plays only with bots holds nobody up."""
        if sum(member.awake for member in self._members.table.people) < 2:
            return
        # Leaving and coming back gives a new id, but not a new process.
        who, now = attendee.connection.process or attendee.id, self._world.now()
        self._holdups = [holdup for holdup in self._holdups if holdup[2] > now]
        ends = [until for by, what, until in self._holdups if (by, what) == (who, deed)]
        if len(ends) >= HOLDUPS:
            raise Overdone(deed, ends[0] - now)
        self._holdups.append((who, deed, now + WINDOWS[deed]))

    def start_afresh(self) -> None:
        self._holdups.clear()

    def tell_change(self, by: str, action: Action, before: Table) -> None:
        """Of an option or the countdown, if the action changed anything."""
        table, deed = self._members.table, deed_of(action)
        if deed and table != before:
            whom = table.member(getattr(action, "member", None))
            self.tell(
                deed[0], [by], table.seats[-1] if isinstance(action, AddBot) else whom, deed[1]
            )

    def tell(
        self, deed: Deed, by: Iterable[str], whom: Member | None = None, amount: int = 0
    ) -> None:
        """`by` holds ids. The table goes first, so that no screen tells of what it cannot show."""
        members = self._members
        members.publish()
        data = frame(Done(deed, members.table.names_of(by), whom.name if whom else None, amount))
        for attendee in members.attendees.values():
            attendee.connection.send(data)
