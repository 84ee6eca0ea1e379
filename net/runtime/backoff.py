"""When to repeat an mDNS question: each wait is at least twice the last (RFC 6762, 5.2)."""

import math

FIRST_WAIT, LONGEST_WAIT = 1.0, 3600.0


class Backoff:
    def __init__(self) -> None:
        self.due = -math.inf
        self._last = -math.inf
        self._asked = 0  # in this round

    def restart(self) -> None:
        """Start a fresh round, unless one has just begun."""
        if self._asked > 1:
            self._asked, self.due = 0, self._last + FIRST_WAIT

    def asked(self, now: float) -> None:
        wait = min(2 * (now - self._last), LONGEST_WAIT) if self._asked else FIRST_WAIT
        self._asked, self._last, self.due = self._asked + 1, now, now + wait
