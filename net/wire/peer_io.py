"""The interfaces through which a peer uses clocks and sockets, so that tests can simulate them."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Protocol

from net.model.fields import Endpoint
from net.model.summary import TableSummary


class Timer(Protocol):
    """A callback that has been scheduled, and can still be cancelled."""

    def cancel(self) -> None: ...


class Reader(Protocol):
    """Whatever a `Pipe` tells of the bytes that arrive, and of the end of the stream."""

    def received(self, data: bytes) -> None: ...

    def lost(self) -> None: ...


class Pipe(Protocol):
    """A two-way stream of bytes, like TCP. It never calls its reader inside `send` or `close`."""

    address: str  # The IP address of the far end.
    reader: Reader | None

    def send(self, data: bytes) -> None: ...

    def close(self) -> None:
        """Deliver what has been sent, and then end the stream."""


# This maps each endpoint that is announced over mDNS to the name of its table. The unnamed table
# has "", and None means that the name is not known.
Found = dict[Endpoint, str | None]


class Clock(Protocol):
    """Tells the time in seconds, and schedules callbacks."""

    def now(self) -> float: ...

    def later(self, delay: float, then: Callable[[], object]) -> Timer: ...


class PeerIO(Clock, Protocol):
    """All that a peer uses of the outside world: time, random numbers, dialling and discovery."""

    rng: Random  # Seeds and tokens come from this too, so outside tests it must be secure.

    def dial(self, endpoint: Endpoint) -> Pipe:
        """A pipe that can be written to at once, and is lost if the endpoint does not answer."""

    def discover(self, looking: bool, summary: TableSummary | None) -> None:
        """Set whether to look for other tables, and which table, if any, to announce."""


class Timers:
    """A set of timers, each with a name. Setting a timer cancels any other of the same name."""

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
        """Set the timer, unless a timer of that name is already running."""
        if name not in self._timers:
            self.set(name, delay, then)

    def cancel(self, name: Hashable) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()

    def stop(self) -> None:
        """Cancel every timer, and ignore any that is set from now on."""
        self._stopped = True
        for name in list(self._timers):
            self.cancel(name)


class InnerPipe:
    """One end of a `Pipe` inside this process, between a host and its own screen or phones."""

    address = ""

    def __init__(self, io: PeerIO, far: "InnerPipe | None" = None) -> None:
        self.reader: Reader | None = None
        self.far: InnerPipe = far or InnerPipe(io, self)
        self._io = io

    def send(self, data: bytes) -> None:
        self._io.later(0, lambda: self.far.reader.received(data) if self.far.reader else None)

    def close(self) -> None:
        self._io.later(0, lambda: self.far.reader.lost() if self.far.reader else None)
