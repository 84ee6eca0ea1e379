"""Accepts connections, and sends each our latest notice until it joins the table."""

from collections.abc import Callable

from net.model.actions import Message
from net.wire.connection import Incoming, Outgoing
from net.wire.messages import CloseReason, Hello, Join, PeerStatus
from net.wire.peer_io import InnerPipe, PeerIO, Pipe

MAX_CONNECTIONS = 160
MAX_CONNECTIONS_PER_ADDRESS = 80


class Listener:
    def __init__(self, io: PeerIO, hello: Callable[[], Hello]) -> None:
        self.on_message: Callable[[Incoming, Message], None] = lambda caller, message: None
        self.on_closed: Callable[[Incoming, CloseReason], None] = lambda caller, reason: None
        self._io, self._hello = io, hello
        self._callers: list[Incoming] = []
        self._unjoined: list[Incoming] = []
        self._status, self._key = PeerStatus(), b""

    @property
    def waiting(self) -> list[Incoming]:
        """Those who have said hello, and have not joined."""
        return [caller for caller in self._unjoined if caller.open]

    def accept(self, pipe: Pipe) -> None:
        self._callers = [caller for caller in self._callers if caller.open]
        self._unjoined = self.waiting
        alike = sum(caller.address == pipe.address for caller in self._callers)
        caller = Incoming(self._io, pipe, self._hello())
        crowded = len(self._callers) >= MAX_CONNECTIONS or alike >= MAX_CONNECTIONS_PER_ADDRESS
        if crowded and not caller.inner:
            caller.close(CloseReason.TOO_MANY_CONNECTIONS)
            return
        self._callers.append(caller)
        caller.on_message, caller.on_closed = self._heard, self.on_closed

    def inner_connection(self, hello: Hello | None = None) -> Outgoing:
        """A connection inside this process: for the host's own screen, or with its `hello`, a phone."""
        pipe = InnerPipe(self._io)
        self.accept(pipe.far)
        return Outgoing(self._io, pipe, hello or self._hello())

    def announce(self, status: PeerStatus, key: bytes) -> None:
        """`key` proves the notice's standing to each caller."""
        if status != self._status:
            self._status, self._key = status, key
            for caller in self._unjoined:
                caller.announce(self._status, self._key)

    def close(self) -> None:
        for caller in self._callers:
            caller.close(CloseReason.QUIT)

    def _heard(self, caller: Incoming, message: Message) -> None:
        if isinstance(message, Hello):
            self._unjoined.append(caller)
            caller.announce(self._status, self._key)
        elif isinstance(message, Join) and caller in self._unjoined:
            self._unjoined.remove(caller)
        self.on_message(caller, message)
