"""Stopping a game: two players ask, or the only one who is there, and a quorum bears it out."""

from net.host.members import Members
from net.host.removal import SECONDING_TIME
from net.host.replication import Replication
from net.wire.peer_io import PeerIO, Timers


class StopRequests:
    """For one game under one host."""

    def __init__(self, io: PeerIO, members: Members, replication: Replication) -> None:
        self.by: tuple[str, ...] = ()  # the names of those who have agreed
        self._members, self._replication = members, replication
        self._timers = Timers(io)
        self._length: int | None = None  # of the log that a quorum must hold first

    @property
    def is_due(self) -> bool:
        return self._length is not None and self._replication.committed >= self._length

    def ask(self, asker: str) -> None:
        members, table = self._members, self._members.table
        if self._length is not None:
            return
        askers = [id for id in (table.stop_asked_by,) if id and id != asker] + [asker]
        if len(askers) > 1 or not table.others_who_are_there(asker):
            self.by = table.names_of(askers)
            # The stop publishes the seed, so first make sure that nobody else hosts by now.
            self._length = self._replication.append(None)
        else:
            members.update(stop_asked_by=asker)
            self._timers.set("lapse", SECONDING_TIME, lambda: members.update(stop_asked_by=None))

    def follow_an_earlier_host(self) -> None:
        """It stopped this game, and was cut off before it could tell a quorum."""
        self._length = 0

    def stop(self) -> None:
        self._timers.stop()
