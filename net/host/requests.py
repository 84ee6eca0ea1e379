"""Handles players' requests to stop the game or to remove a member, which need a second player."""

from functools import partial

from msgspec.structs import replace

from net.host.announcements import announce
from net.host.members import Members
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.member import Presence
from net.model.seating import Refused, may_be_removed
from net.model.table import Request
from net.wire.peer_io import PeerIO, Timers

ANSWER_WAIT = 30.0  # A request waits this many seconds for an answer.


class Requests:
    """Grants a request once a second player agrees, or once nobody is there who could object.

    A request never waits for a young child, a program, or someone who is away or idle. If the
    others touch nothing at all for `ANSWER_WAIT`, they have walked off too, and it is granted. It
    lapses if they all say no, if they play on without answering, or if its asker leaves. Each guest
    sees a request go, and tells its own screen why.

    A latecomer who waits for a seat may ask to stop too, but never counts as the second player.
    """

    def __init__(
        self,
        io: PeerIO,
        members: Members,
    ) -> None:
        # The ids of the players who have agreed to stop the running game. Their request stays on
        # the table until the game has stopped.
        self.stop_agreed_by: list[str] = []
        self._members, self._timers = members, Timers(io)
        # For each request, by whom it would remove, the members who have done anything since.
        self._active: dict[str | None, set[str]] = {}

    def ask(self, asker: str, remove: str | None) -> None:
        """Make a request, or agree to another player's. Raises `Refused`."""
        table = self._members.table
        if remove is not None:
            member = table.member(remove)
            is_there = member and member.presence is not Presence.REMOVED
            if not (member and is_there and may_be_removed(table, member)) or remove == asker:
                raise Refused(Denial.NOT_NOW)
            if member not in table.people or member.attendance.long_gone:
                return self._grant([asker], remove)
        is_seated, request = table.seat_of(asker) is not None, table.request(remove)
        if is_seated and request and request.by != asker:
            self._grant([request.by, asker], remove)
        elif is_seated and not table.who_can_answer(asker):
            self._grant([asker], remove)
        elif request is None:
            self._members.update(requests=(*table.requests, Request(asker, remove)))
        return None

    def decline(self, by: str, remove: str | None) -> None:
        if (request := self._members.table.request(remove)) and by not in request.declined_by:
            self._replace(request, replace(request, declined_by=(*request.declined_by, by)))

    def note_activity(self, id: str) -> None:
        for active in self._active.values():
            active.add(id)

    def review(self) -> None:
        """End each request that need wait no longer, and time the others."""
        for request in self._members.table.requests:
            if request.remove is None and self.stop_agreed_by:
                continue
            table = self._members.table
            asker, target = table.member(request.by), table.member(request.remove)
            awaited = {member.id for member in table.who_can_answer(request.by)}
            target_has_gone = request.remove and (target is None or target not in table.people)
            if (
                not (asker and asker.is_connected and (asker in table.people or asker.wants_seat))
                or target_has_gone
                or (request.declined_by and awaited <= {*request.declined_by})
            ):
                self._replace(request, None)
            elif request.remove not in self._active:
                self._active[request.remove] = set()
                self._timers.set(
                    request.remove, ANSWER_WAIT, partial(self._time_out, request.remove)
                )
        for remove in {*self._active} - {each.remove for each in self._members.table.requests}:
            del self._active[remove]
            self._timers.cancel(remove)

    def stop(self) -> None:
        self._timers.stop()

    def _time_out(self, remove: str | None) -> None:
        table, active = self._members.table, self._active.pop(remove)
        if (request := table.request(remove)) and (remove or not self.stop_agreed_by):
            objectors = {member.id for member in table.who_can_answer(request.by)}
            if table.seat_of(request.by) is None:  # A latecomer must not end the children's game.
                objectors |= {member.id for member in table.people if member.child}
            if request.declined_by or objectors & active:
                self._replace(request, None)
            else:
                self._grant([request.by], remove)

    def _grant(self, by: list[str], remove: str | None) -> None:
        members = self._members
        if remove is None:
            self.stop_agreed_by = self.stop_agreed_by or by
            members.on_change()
            return
        announce(members, TableChange.REMOVED, by, members.table.member(remove))
        members.remove(remove, members.table.names_of(by))
        if request := members.table.request(remove):
            self._replace(request, None)

    def _replace(self, old: Request, new: Request | None) -> None:
        requests = (
            new if each.remove == old.remove else each for each in self._members.table.requests
        )
        self._members.update(requests=tuple(filter(None, requests)))
