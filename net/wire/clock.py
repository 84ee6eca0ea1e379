"""This laptop's clock, and its offset from the host's."""

import sys
import time
from collections import deque

from net.model.member import LinkQuality

# Textual stamps key events with this same clock, so the two kinds of time can be compared.
now = time.perf_counter if sys.platform == "win32" else time.monotonic

# The offset is estimated from this many probes. They span 9 s during a game, in which a clock that
# drifts by 100 parts per million is out by less than 1 ms.
OFFSET_PROBES = 100
ROUND_TRIP_PROBES = 25  # The round trip is estimated from this many probes.
MAX_GAP = 2.0  # After this many seconds with no probe, either laptop may have slept.
MAX_JUMP = (
    0.005  # A probe that is this many seconds outside the bounds shows that a clock has jumped.
)
WEAK_ROUND_TRIP, UNFAIR_ROUND_TRIP = 0.15, 0.6  # These are in seconds.


class HostClock:
    """Estimates the offset of the host's clock, which is the host's time minus this laptop's.

    A probe is a ping and its pong. Neither can arrive before it was sent, so each probe gives an
    upper and a lower bound on the offset. The estimate is the middle of the tightest recent bounds.
    """

    def __init__(self) -> None:
        self._lows: deque[float] = deque(maxlen=OFFSET_PROBES)
        self._highs: deque[float] = deque(maxlen=OFFSET_PROBES)
        self._trips: deque[float] = deque(maxlen=ROUND_TRIP_PROBES)
        self._last_probe_at = 0.0
        self.offset = 0.0
        self.doubt = 0.0  # The true offset is within this many seconds of `offset`.

    @property
    def known(self) -> bool:
        return bool(self._lows)

    def add(self, sent: float, host_time: float, received: float) -> None:
        """Add a probe. `sent` and `received` are times on this laptop's clock."""
        low, high = host_time - received, host_time - sent
        if low > high:
            return
        tolerance = self.doubt + MAX_JUMP
        has_jumped = low > self.offset + tolerance or high < self.offset - tolerance
        if has_jumped or received - self._last_probe_at > MAX_GAP:
            self._lows.clear()
            self._highs.clear()
        self._last_probe_at = received
        self._lows.append(low)
        self._highs.append(high)
        self._trips.append(received - sent)
        low, high = max(self._lows), min(self._highs)
        self.offset, self.doubt = (low + high) / 2, abs(high - low) / 2

    @property
    def round_trip(self) -> float:
        """The 90th percentile of the recent round trips, in seconds."""
        return sorted(self._trips)[len(self._trips) * 9 // 10] if self._trips else 0.0


def quality(round_trip: float, before: LinkQuality) -> LinkQuality:
    """Grade a link by its round trip in seconds. `before` is the grade that it has had so far."""
    # A link must get clearly better to be upgraded, or its mark on the screens would flicker.
    if round_trip > UNFAIR_ROUND_TRIP * (0.7 if before is LinkQuality.UNFAIR else 1):
        return LinkQuality.UNFAIR
    if round_trip > WEAK_ROUND_TRIP * (1 if before is LinkQuality.GOOD else 0.7):
        return LinkQuality.WEAK
    return LinkQuality.GOOD
