"""Keeps connections open to other laptops, to learn which tables they are at and who hosts."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from net.model.actions import Message
from net.model.fields import Contact, Endpoint
from net.wire.connection import IDLE_PING_INTERVAL, STANDBY_PING_INTERVAL, Outgoing
from net.wire.messages import CloseReason, Hello, PeerStatus
from net.wire.peer_io import PeerIO, Timers

MAX_ENDPOINTS = 64


class RemotePeer(Struct, eq=False):
    """Another peer that this laptop has dialled, and that has answered with its status."""

    endpoint: Endpoint
    connection: Outgoing
    since: float  # When the peer first answered on this connection.

    @property
    def status(self) -> PeerStatus:
        return self.connection.status

    @property
    def contact(self) -> Contact:
        return Contact((self.connection.address,), self.endpoint[1])


class Dialer:
    """Keeps a connection to each of a list of endpoints, and dials again whenever one fails."""

    def __init__(self, io: PeerIO, hello: Callable[[], Hello]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_message: Callable[[Outgoing, Message], None] = lambda connection, message: None
        self.on_failure: Callable[[Endpoint, CloseReason], None] = lambda endpoint, reason: None
        self._io, self._hello = io, hello
        self._timers = Timers(io)
        self._interval = IDLE_PING_INTERVAL
        # For every endpoint that is watched, this counts how many times in a row its connection has
        # failed.
        self._failures: dict[Endpoint, int] = {}
        self._connections: dict[Endpoint, Outgoing] = {}
        self._answering: dict[Endpoint, RemotePeer] = {}

    @property
    def remotes(self) -> list[RemotePeer]:
        """Each other peer that answers, listed once, by whichever of its addresses was first."""
        first: dict[str | None, RemotePeer] = {}
        for remote in self._answering.values():
            if remote.connection.process != remote.connection.ours.process:
                first.setdefault(remote.connection.process, remote)
        return list(first.values())

    def at(self, endpoint: Endpoint) -> RemotePeer | None:
        return self._answering.get(endpoint)

    def has_tried(self, endpoints: Iterable[Endpoint]) -> bool:
        """Whether each of these endpoints has either answered or failed."""
        return all(e in self._answering or self._failures.get(e) for e in endpoints)

    def watch(self, endpoints: Iterable[Endpoint], quietly: bool = False) -> None:
        """Keep connections to these endpoints, and close all others. `quietly` pings less often.

        Only the first `MAX_ENDPOINTS` are dialled, so the most important must come first.
        """
        self._interval = STANDBY_PING_INTERVAL if quietly else IDLE_PING_INTERVAL
        for kept in self._connections.values():
            kept.ping_every(self._interval)
        wanted = list(dict.fromkeys(endpoints))[:MAX_ENDPOINTS]
        for endpoint in [e for e in self._failures if e not in wanted]:
            if connection := self._forget(endpoint):
                connection.close(CloseReason.QUIT)
        for endpoint in wanted:
            if endpoint not in self._failures:
                self._failures[endpoint] = 0
                self._dial(endpoint)

    def announce(self, status: PeerStatus, key: bytes) -> None:
        """Send this peer's status to the other laptops of its game, which may fail to dial it."""
        for connection in self._connections.values():
            table = connection.status.table or (connection.theirs and connection.theirs.table)
            if connection.announced or (status.raft and table == status.table):
                connection.announce(status, key)

    def hurry(self, endpoint: Endpoint) -> None:
        """Dial a failed endpoint again at once, because there is a sign that it is back."""
        if endpoint in self._timers:
            self._timers.set(endpoint, 0, partial(self._dial, endpoint))

    def take(self, remote: RemotePeer) -> Outgoing:
        """Stop watching that peer, and hand its connection to the caller, who will join over it."""
        self._forget(remote.endpoint)
        return remote.connection

    def _forget(self, endpoint: Endpoint) -> Outgoing | None:
        self._timers.cancel(endpoint)
        self._failures.pop(endpoint, None)
        self._answering.pop(endpoint, None)
        return self._connections.pop(endpoint, None)

    def _dial(self, endpoint: Endpoint) -> None:
        connection = Outgoing(self._io, self._io.dial(endpoint), self._hello())
        self._connections[endpoint] = connection
        connection.ping_every(self._interval)
        connection.on_message = partial(self._heard, endpoint)
        connection.on_closed = partial(self._closed, endpoint)

    def _heard(self, endpoint: Endpoint, connection: Outgoing, message: Message) -> None:
        if isinstance(message, PeerStatus):
            self._answering.setdefault(endpoint, RemotePeer(endpoint, connection, self._io.now()))
            self._failures[endpoint] = 0
            self.on_change()
        else:
            self.on_message(connection, message)
            if isinstance(message, Hello) and message.table:
                # If that laptop is at this peer's table, it can be sent a status now, which is a
                # round trip sooner than after its own status.
                self.on_change()

    def _closed(self, endpoint: Endpoint, connection: Outgoing, reason: CloseReason) -> None:
        failures = self._failures[endpoint] + 1
        self._forget(endpoint)
        self._failures[endpoint] = failures
        self._timers.set(endpoint, min(0.1 * failures, 3.0), partial(self._dial, endpoint))
        self.on_failure(endpoint, reason)
        self.on_change()
