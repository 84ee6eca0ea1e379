"""A slap's reaction time, from its laptop's stamps as far as they can be trusted."""

from msgspec import Struct

from net.wire.messages import Ping, Slap

MIN_LEAD, MAX_LEAD = 0.05, 0.25  # how far ahead the host sets a reveal
FASTEST = 0.1
MAX_CORRECTION = 1.0
MAX_SILENCE = 1.0
SLACK = 0.02  # beyond the clock's own doubt: drift, and a timer that fires early


class Timing(Struct, frozen=True):
    seconds: float
    doubtful: bool = False  # the link, not the hand, may have made it slow
    at_best: float = FASTEST  # what a doubtful one may really have taken


def timing(slap: Slap, arrived: float, revealed: float, report: Ping) -> Timing:
    """A slap's reaction time. Stamps that cannot be true leave it as it arrived."""
    raw = arrived - revealed
    if report.offset is not None:
        slack = min(report.doubt, MAX_CORRECTION) + SLACK
        painted, pressed = slap.painted + report.offset, slap.pressed + report.offset
        if revealed - slack <= painted <= pressed <= arrived + slack:
            # Both stamps are on one clock, so an error in the offset cancels out.
            claimed, least = slap.pressed - slap.painted, raw - MAX_CORRECTION
            return Timing(max(claimed, least, FASTEST), claimed < least, max(claimed, FASTEST))
    return Timing(max(raw, FASTEST))
