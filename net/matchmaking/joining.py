"""Joining a table: which one a `Sit` means, among those that answer."""

from enum import Enum, auto
from typing import NamedTuple

from engine.rules import MAX_SEATS
from net.api.intents import Sit
from net.matchmaking.merging import best, same_name
from net.model.fields import Endpoint
from net.model.restoring import BETWEEN_GAMES
from net.wire.dialer import Dialer, RemotePeer

LOOK_AROUND = 0.4  # a laptop that has just started gives tables this long to answer
GIVE_UP = 5.0


class SearchOutcome(Enum):
    OPEN = auto()
    UNREACHABLE = auto()


class TableLeft(NamedTuple):
    """The table that we left for this one, with `JoinThem`."""

    name: str | None
    game: str | None  # which its other players may still host
    token: bytes  # the other table knows us by it


class TableSearch:
    def __init__(self, sit: Sit, now: float, looking_since: float) -> None:
        self.sit = sit
        self.leaving: TableLeft | None = None
        self.otherwise: Sit | None = None  # if it proves unreachable
        self.endpoints: list[Endpoint] = [sit.address] if sit.address else []
        if sit.back_to:  # so that it is found even where multicast is not carried
            table = sit.back_to.table
            contacts = (
                m.device.contact
                for m in table.people + table.departed[-MAX_SEATS:]
                if m.device.contact
            )
            self.endpoints += [e for contact in contacts for e in contact.endpoints[:2]]
        self.back_to = sit.back_to  # The saved table to restore, if no table answers.
        self._table, self._since = sit.table_id, now
        self._looked_at = looking_since + LOOK_AROUND

    @property
    def name(self) -> str | None:
        """The name of the table that a player would join or open."""
        return self.back_to.table.name if self.back_to else self.sit.name

    def consider(
        self, dialer: Dialer, remotes: list[RemotePeer], now: float, phone_wants_a_seat: bool
    ) -> RemotePeer | SearchOutcome | None:
        """The host to join, or what to do instead. None means that the search goes on."""
        sit, hosts = self.sit, [n for n in remotes if n.status.hosted and not self._was_left(n)]
        if now - self._since > BETWEEN_GAMES:  # A spectator may wait this long for a table.
            self.back_to = None
        if sit.address and (there := dialer.at(sit.address)):
            # Any laptop at a table will do, since a guest names its host.
            self._table = there.status.table
            if there.status.host:
                self.endpoints = [sit.address, *there.status.host.endpoints]
        if sit.address or sit.table_id:
            host = best([n for n in hosts if self._table and n.status.table == self._table])
            return host or (SearchOutcome.UNREACHABLE if now - self._since > GIVE_UP else None)
        if host := best([n for n in hosts if sit.back_to and n.status.is_of(sit.back_to.table)]):
            return host
        has_looked, has_a_player = now >= self._looked_at, phone_wants_a_seat or not sit.spectate
        if sit.spectate and sit.name is None and not sit.unnamed_only:
            if len(hosts) == 1 and has_looked:
                return hosts[0]
            if not has_a_player:
                return None
        if host := best([n for n in hosts if self._suits(n, has_a_player)]):
            return host
        return SearchOutcome.OPEN if has_looked and has_a_player else None

    def _was_left(self, host: RemotePeer) -> bool:
        raft = host.status.raft
        return bool(self.leaving and raft and raft.game == self.leaving.game)

    def _suits(self, host: RemotePeer, has_a_player: bool) -> bool:
        """A full or locked table is tried only if it was asked for by name, to be told why."""
        summary, name = host.status.hosted, self.name if has_a_player else self.sit.name
        if summary is None or not same_name(summary.name, name):
            return False
        if self.leaving and summary.stalled:
            return False
        is_closed = summary.locked or (summary.people >= MAX_SEATS and has_a_player)
        return name is not None or not is_closed
