"""Handles players' requests to stop a running game before anyone has won."""

from net.host.members import Members
from net.host.removal import AGREEMENT_WAIT
from net.host.replication import Replication
from net.wire.peer_io import PeerIO, Timers


class StopRequests:
    """Decides when a game is stopped: once two players have asked, or the only player present has.

    A request lapses if nobody agrees within `AGREEMENT_WAIT`. Once the players agree, a quorum must
    confirm that we are still the host. A new host starts with no requests.
    """

    def __init__(self, io: PeerIO, members: Members, replication: Replication) -> None:
        self.by: tuple[str, ...] = ()  # The names of the players who agreed to stop.
        self._members, self._replication = members, replication
        self._timers = Timers(io)
        # Once a stop is agreed, it takes effect when a quorum has saved this many entries.
        self._required_length: int | None = None

    @property
    def is_due(self) -> bool:
        return (
            self._required_length is not None
            and self._replication.committed >= self._required_length
        )

    def ask(self, asker: str) -> None:
        members, table = self._members, self._members.table
        if self._required_length is not None:
            return
        askers = [id for id in (table.stop_asked_by,) if id and id != asker] + [asker]
        if len(askers) > 1 or not table.others_who_are_there(asker):
            self.by = table.names_of(askers)
            # A stop publishes the seed, which reveals every hand. A quorum that saves one more
            # entry proves that the game is not going on under another host.
            self._required_length = self._replication.append(None)
        else:
            members.update(stop_asked_by=asker)
            self._timers.set("lapse", AGREEMENT_WAIT, lambda: members.update(stop_asked_by=None))

    def follow_an_earlier_host(self) -> None:
        """Stop at once: an earlier host stopped this game, but was cut off before it told us."""
        self._required_length = 0

    def stop(self) -> None:
        self._timers.stop()
