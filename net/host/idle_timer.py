"""How long a player who is there has kept the table waiting."""

from collections.abc import Callable
from functools import partial

from net.api.scene import IDLE, NUDGE
from net.wire.peer_io import PeerIO, Timers


class IdleTimer:
    def __init__(self, io: PeerIO, on_change: Callable[[], None]) -> None:
        self.waited = 0  # It changes only at `NUDGE` and `IDLE`.
        self._timers, self._on_change = Timers(io), on_change
        self._turn: int | None = None

    def see(self, turn: int | None) -> None:
        """The number of the turn that is waited for. None, as in a pause, resets the count."""
        if turn != self._turn:
            self._turn, self.waited = turn, 0
            for seconds in (NUDGE, IDLE):
                if turn is None:
                    self._timers.cancel(seconds)
                else:
                    self._timers.set(seconds, seconds, partial(self._reach, seconds))

    def stop(self) -> None:
        self._timers.stop()

    def _reach(self, seconds: int) -> None:
        self.waited = seconds
        self._on_change()
