"""A timer that is set by the clock, and only while something is due."""

from collections.abc import Callable
from math import inf

from textual.message_pump import MessagePump
from textual.timer import Timer


class DeadlineTimer:
    def __init__(
        self, owner: MessagePump, clock: Callable[[], float], ring: Callable[[], object]
    ) -> None:
        self.at = inf
        self._owner, self._clock, self._ring = owner, clock, ring
        self._timer: Timer | None = None

    def set(self, at: float) -> None:
        """In place of the last time set. Infinity is never."""
        if at == self.at:
            return
        if self._timer:
            self._timer.stop()
        self._timer, self.at = None, at
        if at < inf:
            self._timer = self._owner.set_timer(max(at - self._clock(), 0.001), self._rung)

    def _rung(self) -> object:
        self.set(inf)
        return self._ring()  # for Textual to await
