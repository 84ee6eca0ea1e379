"""The timing of catches: a grace for the caller, and a block for whoever guesses."""

from collections.abc import Callable, Sequence
from math import inf

from engine.rules import CATCH_GRACE, WRONG_CATCH_BLOCK
from net.model.actions import Denial
from net.model.seating import Refused

BEATEN_TO_IT = 1.0  # a catch this soon after someone else's is no mistake


class Catching:
    def __init__(self) -> None:
        self._open_from: dict[int, float] = {}
        self._blocked_until: dict[int, float] = {}
        self._last_catch = -inf

    def note(self, counts: Sequence[int], shown_at: Callable[[int], float]) -> None:
        """Start the grace of each hand that has just come down to one card."""
        self._open_from = {
            seat: self._open_from.get(seat) or shown_at(seat) + CATCH_GRACE
            for seat, count in enumerate(counts)
            if count == 1
        }

    def target(self, seat: int, lapsed: Sequence[int], now: float) -> int | None:
        """Whom this seat's catch gets, or None if there is nobody to catch."""
        if now < self._blocked_until.get(seat, -inf):
            raise Refused(Denial.CATCH_BLOCKED)
        for target in lapsed:
            if now >= self._open_from.get(target, inf):
                self._last_catch = now
                return target
        if now - self._last_catch > BEATEN_TO_IT:
            self._blocked_until[seat] = now + WRONG_CATCH_BLOCK
        if lapsed:
            raise Refused(Denial.CATCH_TOO_SOON)
        return None
