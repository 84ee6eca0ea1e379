"""Accepts connections from other peers, and keeps them told of this peer's status."""

from collections.abc import Callable

from net.model.actions import Message
from net.wire.connection import Incoming, Outgoing
from net.wire.messages import CloseReason, Hello, Join, PeerStatus
from net.wire.peer_io import InnerPipe, PeerIO, Pipe

MAX_CONNECTIONS = 160
MAX_CONNECTIONS_PER_ADDRESS = 80


class Listener:
    """Holds the incoming connections. Each is sent this peer's latest status until it joins."""

    def __init__(self, io: PeerIO, hello: Callable[[], Hello]) -> None:
        self.on_message: Callable[[Incoming, Message], None] = lambda caller, message: None
        self.on_closed: Callable[[Incoming, CloseReason], None] = lambda caller, reason: None
        self._io, self._hello = io, hello
        self._callers: list[Incoming] = []
        self._unjoined: list[Incoming] = []
        self._status, self._key = PeerStatus(), b""

    @property
    def waiting(self) -> list[Incoming]:
        """The callers that have sent `Hello`, and have not yet sent `Join`."""
        return [caller for caller in self._unjoined if caller.open]

    def accept(self, pipe: Pipe) -> None:
        self._callers = [caller for caller in self._callers if caller.open]
        self._unjoined = self.waiting
        same_address = sum(caller.address == pipe.address for caller in self._callers)
        caller = Incoming(self._io, pipe, self._hello())
        full = len(self._callers) >= MAX_CONNECTIONS or same_address >= MAX_CONNECTIONS_PER_ADDRESS
        if full and not caller.inner:
            caller.close(CloseReason.TOO_MANY_CONNECTIONS)
            return
        self._callers.append(caller)
        caller.on_message, caller.on_closed = self._heard, self.on_closed

    def inner_connection(self, hello: Hello | None = None) -> Outgoing:
        """Connect to this listener from inside the process.

        The host's own screen joins in this way, and so does each of its phones, which passes its
        own `hello`.
        """
        pipe = InnerPipe(self._io)
        self.accept(pipe.far)
        return Outgoing(self._io, pipe, hello or self._hello())

    def announce(self, status: PeerStatus, key: bytes) -> None:
        """Send a changed status to the waiting callers. The table `key` signs its Raft status."""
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
