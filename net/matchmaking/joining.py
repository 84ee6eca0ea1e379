"""Works out which of the tables that answer is the one that a `Sit` intent asks for."""

from enum import Enum, auto
from typing import NamedTuple

from engine.rules import MAX_SEATS
from net.api.intents import Sit
from net.matchmaking.merging import best
from net.model.fields import Endpoint
from net.model.member import endpoints_of
from net.model.names import same_name
from net.model.restoring import TABLE_RESTORED_FOR
from net.wire.dialer import Dialer, RemotePeer

# A laptop that has just begun to look gives tables this many seconds to answer, before it opens a
# table of its own.
DISCOVERY_WAIT = 0.4
UNREACHABLE_AFTER = 5.0  # Seconds to look for a table that was asked for by address or by id.


class SearchOutcome(Enum):
    """How a search for a table ends if it finds no host to join."""

    OPEN = auto()  # This laptop should open a table, or restore a saved one.
    UNREACHABLE = auto()  # The table that was asked for by address or by id did not answer.


class TableLeft(NamedTuple):
    """The table that our player has just left, by choosing "Join them" to move to another."""

    name: str | None
    game: str | None  # The id of its running game. The search must not lead back to that game.
    token: bytes  # Our token there. We keep it, since the other table knows us by it too.


class TableSearch:
    """One search for the table that a `Sit` intent asks for. `consider` says how it stands."""

    def __init__(self, sit: Sit, now: float, looking_since: float) -> None:
        self.sit = sit
        self.leaving: TableLeft | None = None
        self.otherwise: Sit | None = None  # What to look for next if this table is unreachable.
        # The endpoints to call, besides those that mDNS finds.
        self.endpoints: list[Endpoint] = [sit.address] if sit.address else []
        if sit.back_to:  # Call a saved table's players, in case this network blocks multicast.
            table = sit.back_to.table
            self.endpoints += endpoints_of(table.people + table.departed[-MAX_SEATS:], most=2)
        self.back_to = sit.back_to  # The saved table to restore, if no table answers.
        self._table_id, self._since = sit.table_id, now
        self._discovery_ends_at = looking_since + DISCOVERY_WAIT

    @property
    def name(self) -> str | None:
        """The table to look for when someone wants a seat: the saved one, else the one asked for.

        None means the unnamed table.
        """
        return self.back_to.table.name if self.back_to else self.sit.name

    def consider(
        self, dialer: Dialer, remotes: list[RemotePeer], now: float, phone_wants_a_seat: bool
    ) -> RemotePeer | SearchOutcome | None:
        """The host to join, or what to do instead. None means that the search goes on."""
        sit = self.sit
        hosts = [each for each in remotes if each.status.hosted and not self._hosts_game_left(each)]
        if now - self._since > TABLE_RESTORED_FOR:
            # A spectator can wait for hours, until the saved table is too old to restore.
            self.back_to = None
        if sit.address and (there := dialer.at(sit.address)):
            # The address may be that of a guest, whose status says where its host listens.
            self._table_id = there.status.table
            if there.status.host:
                self.endpoints = [sit.address, *there.status.host.endpoints]
        if sit.address or sit.table_id:
            table_id, is_late = self._table_id, now - self._since > UNREACHABLE_AFTER
            host = best(each for each in hosts if table_id and each.status.table == table_id)
            return host or (SearchOutcome.UNREACHABLE if is_late else None)
        if sit.back_to and (host := best(h for h in hosts if h.status.is_of(sit.back_to.table))):
            return host
        has_looked = now >= self._discovery_ends_at
        has_a_player = phone_wants_a_seat or not sit.spectate
        if sit.spectate and sit.name is None and not sit.unnamed_only:
            if len(hosts) == 1 and has_looked:
                return hosts[0]
            if not has_a_player:
                return None
        if host := best(each for each in hosts if self._suits(each, has_a_player)):
            return host
        return SearchOutcome.OPEN if has_looked and has_a_player else None

    def _hosts_game_left(self, host: RemotePeer) -> bool:
        """Whether that host runs the game which our player has just chosen to leave."""
        raft = host.status.raft
        return bool(self.leaving and raft and raft.game == self.leaving.game)

    def _suits(self, host: RemotePeer, has_a_player: bool) -> bool:
        """Whether that host's table has the name that we want, and may take us.

        A full or locked table is tried only if it was asked for by name, so that the player is told
        why they cannot join.
        """
        summary, name = host.status.hosted, self.name if has_a_player else self.sit.name
        if summary is None or not same_name(summary.name, name):
            return False
        if self.leaving and summary.stalled:
            return False
        is_closed = summary.locked or (summary.people >= MAX_SEATS and has_a_player)
        return name is not None or not is_closed
