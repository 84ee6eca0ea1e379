"""This laptop's clock, and its offset from the host's."""

import sys
import time
from collections import deque

from net.model.member import LinkQuality

# The clock that stamps Textual's key events.
now = time.perf_counter if sys.platform == "win32" else time.monotonic

WINDOW = 100  # samples: 9 s for a player, over which 100 ppm of drift is under 1 ms
RECENT = 25
GAP = 2.0  # a silence after which a clock may have slept
JUMP = 0.005  # a probe this far outside the bounds shows that a clock has jumped
WEAK_ROUND_TRIP, UNFAIR_ROUND_TRIP = 0.15, 0.6


class HostClock:
    """Estimates `host's time - ours` from probes.

    A probe bounds the offset on both sides, since neither of its legs takes less than no time.
    The quickest leg up and the quickest leg down give the tightest bounds; we take their middle.
    """

    def __init__(self) -> None:
        self._lows: deque[float] = deque(maxlen=WINDOW)
        self._highs: deque[float] = deque(maxlen=WINDOW)
        self._trips: deque[float] = deque(maxlen=RECENT)
        self._last = 0.0
        self.offset = 0.0
        self.doubt = 0.0  # the true offset is within this of `offset`

    @property
    def known(self) -> bool:
        return bool(self._lows)

    def add(self, sent: float, host_time: float, received: float) -> None:
        low, high = host_time - received, host_time - sent
        if low > high:
            return
        reach = self.doubt + JUMP
        if low > self.offset + reach or high < self.offset - reach or received - self._last > GAP:
            self._lows.clear()
            self._highs.clear()
        self._last = received
        self._lows.append(low)
        self._highs.append(high)
        self._trips.append(received - sent)
        low, high = max(self._lows), min(self._highs)
        self.offset, self.doubt = (low + high) / 2, abs(high - low) / 2

    @property
    def round_trip(self) -> float:
        """A slow round trip of late: nine in ten were quicker."""
        return sorted(self._trips)[len(self._trips) * 9 // 10] if self._trips else 0.0


def quality(round_trip: float, before: LinkQuality) -> LinkQuality:
    # A link must get clearly better to be upgraded, or its mark would flicker.
    if round_trip > UNFAIR_ROUND_TRIP * (0.7 if before is LinkQuality.UNFAIR else 1):
        return LinkQuality.UNFAIR
    if round_trip > WEAK_ROUND_TRIP * (1 if before is LinkQuality.GOOD else 0.7):
        return LinkQuality.WEAK
    return LinkQuality.GOOD
