"""Times how long a player who is present has taken over their turn."""

from collections.abc import Callable
from functools import partial

from net.api.scene import IDLE, NUDGE
from net.wire.peer_io import PeerIO, Timers


class IdleTimer:
    """Reports when a turn has lasted `NUDGE` seconds, and again when it has lasted `IDLE`.

    The first reminds the player that it is their turn. After the second, another player may hand
    the seat to a bot.
    """

    def __init__(self, io: PeerIO, on_change: Callable[[], None]) -> None:
        self.waited = 0  # The seconds that the turn has lasted: 0, `NUDGE` or `IDLE`.
        self._timers, self._on_change = Timers(io), on_change
        self._turn: int | None = None

    def see(self, turn: int | None) -> None:
        """Time the turn with this number. None, as during a pause, sets the time back to 0."""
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
