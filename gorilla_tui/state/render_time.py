"""Lets a screen work out, while it is being drawn, when it must next be drawn."""

from math import ceil, inf


class RenderTime:
    """The time at which a screen is drawn, and the earliest time at which that drawing changes.

    Drawing code compares times through this object, which notes the nearest future one in
    `changes_at`. The front end draws again at that time, so it does not need to poll.
    """

    def __init__(self, now: float) -> None:
        self.now, self.changes_at = now, inf

    def before(self, time: float) -> bool:
        """Return whether `time` is still to come, and if so, ask for a redraw at that time."""
        if self.now < time:
            self.changes_at = min(self.changes_at, time)
        return self.now < time

    def seconds_until(self, time: float) -> int:
        """Return the whole seconds left until `time`, and ask for a redraw when they change."""
        seconds = max(ceil(time - self.now - 0.001), 0)
        if seconds:
            self.before(time - seconds + 1)
        return seconds
