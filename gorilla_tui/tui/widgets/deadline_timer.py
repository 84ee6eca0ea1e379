"""A timer that fires at a given time."""

from collections.abc import Callable
from math import inf

from textual.message_pump import MessagePump
from textual.timer import Timer


class DeadlineTimer:
    """Calls a function once, at a time on the app's clock that can be moved or cancelled.

    No Textual timer runs while nothing is due.
    """

    def __init__(
        self, owner: MessagePump, clock: Callable[[], float], callback: Callable[[], object]
    ) -> None:
        self.at = inf
        self._owner, self._clock, self._callback = owner, clock, callback
        self._timer: Timer | None = None

    def set(self, at: float) -> None:
        """Fire at time `at`, instead of at any time set before. Infinity cancels the timer."""
        if at == self.at:
            return
        if self._timer:
            self._timer.stop()
        self._timer, self.at = None, at
        if at < inf:
            self._timer = self._owner.set_timer(max(at - self._clock(), 0.001), self._fire)

    def _fire(self) -> object:
        self.set(inf)
        # If the callback is a coroutine function, Textual awaits the result.
        return self._callback()
