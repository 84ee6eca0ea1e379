"""Tracks the link between a laptop and one of its phones, which the laptop reports to the host."""

from math import isfinite

from msgspec import Struct
from msgspec.structs import replace

from net.wire.messages import PhoneStatus, Ping

# A round trip or a silence is reported as at most this many seconds. No rule needs to know more.
MAX_REPORTED = 10.0


class PhoneLink(Struct):
    """Whether a phone is awake, and how quickly its page answers the laptop."""

    laptop: str = ""  # The member id of the phone's laptop.
    asleep: bool = False
    _round_trip: float = 0.0
    _heard: float | None = None

    @property
    def status(self) -> PhoneStatus:
        return PhoneStatus(self.laptop, self.asleep)

    def measure(self, round_trip: float, heard: float) -> None:
        if isfinite(round_trip) and isfinite(heard):
            self._round_trip, self._heard = min(max(round_trip, 0.0), MAX_REPORTED), heard

    def set_asleep(self, asleep: bool, now: float) -> None:
        if self.asleep and not asleep and self._heard is not None:
            self._heard = now  # The time that a phone has slept must not count as a bad link.
        self.asleep = asleep

    def added_to(self, ping: Ping) -> Ping:
        """The ping, with figures for the whole way from the host to an awake phone's screen."""
        if self.asleep or self._heard is None:
            return ping
        return replace(
            ping,
            round_trip=ping.round_trip + self._round_trip,
            doubt=ping.doubt + self._round_trip / 2,
            silence=max(ping.silence, min(ping.sent - self._heard, MAX_REPORTED)),
        )
