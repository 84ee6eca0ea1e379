"""Works out a slap's reaction time from the guest's timestamps, as far as they can be trusted."""

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # The terminal reads a limit from here, before any message is loaded.
    from net.wire.messages import Ping, Slap

# The host schedules a gorilla's reveal between these many seconds ahead.
MIN_LEAD, MAX_LEAD = 0.05, 0.25
FASTEST = 0.1  # No slap counts as quicker than this many seconds.
MAX_CORRECTION = 1.0  # At most this many seconds are taken off a slap's time for a slow link.
MAX_SILENCE = 1.0  # A link that is silent for more seconds than this makes a slap doubtful.
# A timestamp may be out by this many seconds more than the clock offset's known error, because
# clocks drift and timers fire early.
SLACK = 0.02


class SlapTiming(Struct, frozen=True):
    """The reaction time that the host gives one slap."""

    seconds: float
    doubtful: bool = False  # A bad link may have made the slap seem slower than it was.
    at_best: float = FASTEST  # The fewest seconds that a doubtful slap may really have taken.


def timing(slap: "Slap", arrived: float, revealed: float, report: "Ping") -> SlapTiming:
    """A slap's reaction time. `arrived` and `revealed` are times on the host's clock.

    `report` is the guest's latest ping, which gives the offset of its clock. If the slap's
    timestamps cannot be true, the time from the reveal to the slap's arrival is used instead.
    """
    by_arrival = arrived - revealed
    if report.offset is not None:
        slack = min(report.doubt, MAX_CORRECTION) + SLACK
        painted, pressed = slap.painted + report.offset, slap.pressed + report.offset
        if revealed - slack <= painted <= pressed <= arrived + slack:
            # Both timestamps are on the guest's clock, so an error in the offset cancels out.
            reported, least = slap.pressed - slap.painted, by_arrival - MAX_CORRECTION
            return SlapTiming(
                max(reported, least, FASTEST), reported < least, max(reported, FASTEST)
            )
    return SlapTiming(max(by_arrival, FASTEST))
