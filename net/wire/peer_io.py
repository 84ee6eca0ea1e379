"""What the logic is handed in place of clocks and sockets, so that a simulator can stand in."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Protocol

from net.model.fields import Endpoint
from net.model.summary import TableSummary


class Timer(Protocol):
    def cancel(self) -> None: ...


class Reader(Protocol):
    def received(self, data: bytes) -> None: ...

    def lost(self) -> None: ...


class Pipe(Protocol):
    """An ordered byte stream. It never calls its reader from inside `send` or `close`."""

    address: str  # of the far end
    reader: Reader | None

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Deliver what was sent, then end."""


# Where tables are announced, and by what name: "" for none, and None if we have not been told.
Found = dict[Endpoint, str | None]


class Clock(Protocol):
    def now(self) -> float: ...

    def later(self, delay: float, then: Callable[[], object]) -> Timer: ...


class PeerIO(Clock, Protocol):
    rng: Random  # also the source of secrets

    def dial(self, endpoint: Endpoint) -> Pipe:
        """A pipe that can be written to at once, and is lost if the endpoint does not answer."""

    def discover(self, looking: bool, summary: TableSummary | None) -> None: ...


class Timers:
    """Named timers. Setting one replaces the last of its name."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timers: dict[Hashable, Timer] = {}
        self._stopped = False

    def __contains__(self, name: Hashable) -> bool:
        return name in self._timers

    def set(self, name: Hashable, delay: float, then: Callable[[], object]) -> None:
        def ring() -> None:
            del self._timers[name]
            then()

        self.cancel(name)
        if not self._stopped:
            self._timers[name] = self._clock.later(delay, ring)

    def ensure(self, name: Hashable, delay: float, then: Callable[[], object]) -> None:
        """Set the alarm unless it is set."""
        if name not in self._timers:
            self.set(name, delay, then)

    def cancel(self, name: Hashable) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()

    def stop(self) -> None:
        """Cancel them all, for good."""
        self._stopped = True
        for name in list(self._timers):
            self.cancel(name)


class InnerPipe:
    """One end of a pipe inside this process, from the host's own seat to the host."""

    address = ""

    def __init__(self, io: PeerIO, far: "InnerPipe | None" = None) -> None:
        self.reader: Reader | None = None
        self.far: InnerPipe = far or InnerPipe(io, self)
        self._io = io

    def send(self, data: bytes) -> None:
        self._io.later(0, lambda: self.far.reader.received(data) if self.far.reader else None)

    def close(self) -> None:
        self._io.later(0, lambda: self.far.reader.lost() if self.far.reader else None)
