"""Decides when to repeat an mDNS question. Each wait is twice the last (RFC 6762, 5.2)."""

import math

FIRST_WAIT, LONGEST_WAIT = 1.0, 3600.0  # These are in seconds.


class Backoff:
    """The schedule of mDNS questions, whose waits double from a second up to an hour."""

    def __init__(self) -> None:
        self.due = -math.inf  # When the next question should be asked.
        self._last_asked_at = -math.inf
        self._questions = 0  # How many questions were asked since the last restart.

    def restart(self) -> None:
        """Go back to the shortest wait, unless the schedule has only just started."""
        if self._questions > 1:
            self._questions, self.due = 0, self._last_asked_at + FIRST_WAIT

    def asked(self, now: float) -> None:
        wait = min(2 * (now - self._last_asked_at), LONGEST_WAIT) if self._questions else FIRST_WAIT
        self._questions, self._last_asked_at, self.due = self._questions + 1, now, now + wait
