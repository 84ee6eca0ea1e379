"""Where callers arrive. Until one joins the table, it is kept told of our notice."""

from collections.abc import Callable

from msgspec.structs import replace

from net.actions import Message
from net.link import Caller
from net.messages import Farewell, Hello, Join, Notice
from net.shares import proof
from net.world import Pipe, World

MAX_CONNECTIONS = 160
MAX_CONNECTIONS_PER_ADDRESS = 80


class Door:
    def __init__(self, world: World, hello: Callable[[], Hello]) -> None:
        self.on_message: Callable[[Caller, Message], None] = lambda caller, message: None
        self.on_closed: Callable[[Caller, Farewell], None] = lambda caller, reason: None
        self._world, self._hello = world, hello
        self._callers: list[Caller] = []
        self._outside: list[Caller] = []
        self._notice, self._key = Notice(), b""

    def accept(self, pipe: Pipe) -> None:
        self._callers = [caller for caller in self._callers if caller.open]
        self._outside = [caller for caller in self._outside if caller.open]
        alike = sum(caller.address == pipe.address for caller in self._callers)
        caller = Caller(self._world, pipe, self._hello())
        crowded = len(self._callers) >= MAX_CONNECTIONS or alike >= MAX_CONNECTIONS_PER_ADDRESS
        if crowded and not caller.inner:
            caller.close(Farewell.TOO_MANY_CONNECTIONS)
            return
        self._callers.append(caller)
        caller.on_message, caller.on_closed = self._heard, self.on_closed

    def post(self, notice: Notice, key: bytes) -> None:
        """`key` proves the notice's standing to each caller."""
        if notice != self._notice:
            self._notice, self._key = notice, key
            for caller in self._outside:
                self._tell(caller)

    def close(self) -> None:
        for caller in self._callers:
            caller.close(Farewell.QUIT)

    def _heard(self, caller: Caller, message: Message) -> None:
        if isinstance(message, Hello):
            self._outside.append(caller)
            self._tell(caller)
        elif isinstance(message, Join) and caller in self._outside:
            self._outside.remove(caller)
        self.on_message(caller, message)

    def _tell(self, caller: Caller) -> None:
        notice = self._notice
        if notice.standing:
            statement = notice.standing.statement(notice.member)
            notice = replace(notice, proof=proof(self._key, caller.challenge, *statement))
        caller.send(notice)
