"""Keeps a connection to each endpoint worth watching. A laptop that answers is a neighbour."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from net.model.actions import Message
from net.model.table import Contact, Endpoint
from net.wire.connection import PASSING, STANDING_BY, Outgoing
from net.wire.messages import Farewell, Hello, Notice
from net.wire.world import Alarms, World

MAX_ENDPOINTS = 64


class Neighbour(Struct, eq=False):
    endpoint: Endpoint
    connection: Outgoing
    since: float

    @property
    def notice(self) -> Notice:
        return self.connection.notice

    @property
    def contact(self) -> Contact:
        return Contact((self.connection.address,), self.endpoint[1])


class Dialer:
    def __init__(self, world: World, hello: Callable[[], Hello]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_message: Callable[[Outgoing, Message], None] = lambda connection, message: None
        self.on_failure: Callable[[Endpoint, Farewell], None] = lambda endpoint, reason: None
        self._world, self._hello = world, hello
        self._alarms = Alarms(world)
        self._interval = PASSING
        self._failures: dict[Endpoint, int] = {}  # in a row, for every endpoint that is watched
        self._connections: dict[Endpoint, Outgoing] = {}
        self._answering: dict[Endpoint, Neighbour] = {}

    @property
    def neighbours(self) -> list[Neighbour]:
        """One for each other process: by whichever of its addresses answered first."""
        first: dict[str | None, Neighbour] = {}
        for neighbour in self._answering.values():
            if neighbour.connection.process != neighbour.connection.ours.process:
                first.setdefault(neighbour.connection.process, neighbour)
        return list(first.values())

    def at(self, endpoint: Endpoint) -> Neighbour | None:
        return self._answering.get(endpoint)

    def has_tried(self, endpoints: Iterable[Endpoint]) -> bool:
        return all(e in self._answering or self._failures.get(e) for e in endpoints)

    def watch(self, endpoints: Iterable[Endpoint], quietly: bool = False) -> None:
        """Watch these and no others. Put the ones that matter most first."""
        self._interval = STANDING_BY if quietly else PASSING
        for standing in self._connections.values():
            standing.ping_every(self._interval)
        wanted = list(dict.fromkeys(endpoints))[:MAX_ENDPOINTS]
        for endpoint in [e for e in self._failures if e not in wanted]:
            if connection := self._forget(endpoint):
                connection.close(Farewell.QUIT)
        for endpoint in wanted:
            if endpoint not in self._failures:
                self._failures[endpoint] = 0
                self._dial(endpoint)

    def announce(self, notice: Notice, key: bytes) -> None:
        """Tell table-mates where we stand in a game: they may be unable to call us."""
        for connection in self._connections.values():
            table = connection.notice.table or (connection.theirs and connection.theirs.table)
            if connection.announced or (notice.standing and table == notice.table):
                connection.announce(notice, key)

    def hurry(self, endpoint: Endpoint) -> None:
        """There is a sign of life from it, so do not wait to try again."""
        if endpoint in self._alarms:
            self._alarms.set(endpoint, 0, partial(self._dial, endpoint))

    def take(self, neighbour: Neighbour) -> Outgoing:
        """Give up the connection to whoever will join over it."""
        self._forget(neighbour.endpoint)
        return neighbour.connection

    def _forget(self, endpoint: Endpoint) -> Outgoing | None:
        self._alarms.cancel(endpoint)
        self._failures.pop(endpoint, None)
        self._answering.pop(endpoint, None)
        return self._connections.pop(endpoint, None)

    def _dial(self, endpoint: Endpoint) -> None:
        connection = self._connections[endpoint] = Outgoing(
            self._world, self._world.dial(endpoint), self._hello()
        )
        connection.ping_every(self._interval)
        connection.on_message = partial(self._heard, endpoint)
        connection.on_closed = partial(self._closed, endpoint)

    def _heard(self, endpoint: Endpoint, connection: Outgoing, message: Message) -> None:
        if isinstance(message, Notice):
            self._answering.setdefault(endpoint, Neighbour(endpoint, connection, self._world.now()))
            self._failures[endpoint] = 0
            self.on_change()
        else:
            self.on_message(connection, message)
            if isinstance(message, Hello) and message.table:
                self.on_change()  # a table-mate can be told where we stand a round trip sooner

    def _closed(self, endpoint: Endpoint, connection: Outgoing, reason: Farewell) -> None:
        failures = self._failures[endpoint] + 1
        self._forget(endpoint)
        self._failures[endpoint] = failures
        self._alarms.set(endpoint, min(0.1 * failures, 3.0), partial(self._dial, endpoint))
        self.on_failure(endpoint, reason)
        self.on_change()
