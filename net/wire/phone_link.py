"""The phone behind a carried peer, as that peer reports it to its host."""

from math import isfinite

from msgspec import Struct
from msgspec.structs import replace

from net.wire.messages import PhoneStatus, Ping

LONGEST = 10.0  # a trip or a silence: far past what any rule tells apart


class PhoneLink(Struct):
    carrier: str
    asleep: bool = False
    left: bool = False
    _round_trip: float = 0.0
    _heard: float | None = None

    @property
    def status(self) -> PhoneStatus:
        return PhoneStatus(self.carrier, self.asleep, self.left)

    @property
    def away(self) -> bool:
        return self.asleep or self.left

    def measure(self, round_trip: float, heard: float) -> None:
        if isfinite(round_trip) and isfinite(heard):
            self._round_trip, self._heard = min(max(round_trip, 0.0), LONGEST), heard

    def hear(self, now: float) -> None:
        """It is back, and the silence before that is no fault of its link."""
        if self._heard is not None:
            self._heard = now

    def added_to(self, ping: Ping) -> Ping:
        """The whole way from the host to the player. A stand-in has no hop."""
        if self.away or self._heard is None:
            return ping
        return replace(
            ping,
            round_trip=ping.round_trip + self._round_trip,
            doubt=ping.doubt + self._round_trip / 2,
            silence=max(ping.silence, min(ping.sent - self._heard, LONGEST)),
        )
