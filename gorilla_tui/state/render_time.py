"""The time at which something is shown, and when it must be shown afresh."""

from math import ceil, inf


class RenderTime:
    def __init__(self, now: float) -> None:
        self.now, self.changes_at = now, inf

    def before(self, time: float) -> bool:
        """Whether `time` is yet to come. If so, what is shown changes then."""
        if self.now < time:
            self.changes_at = min(self.changes_at, time)
        return self.now < time

    def seconds_until(self, time: float) -> int:
        """A countdown, which is shown again at each new number."""
        seconds = max(ceil(time - self.now - 0.001), 0)
        if seconds:
            self.before(time - seconds + 1)
        return seconds
