"""Decides when a player who has one card left, and has not called "Gorilla!", may be caught."""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from engine.rules import CATCH_GRACE, WRONG_CATCH_BLOCK
from net.model.actions import Denial
from net.model.seating import Refused

# A catch that comes within this many seconds of a successful catch was only too slow, so it is not
# punished as a wrong catch.
LATE_CATCH_WINDOW = 1.0


class CatchTiming:
    """Gives a player time to call "Gorilla!" before they can be caught, and punishes wrong catches.

    A player who tries to catch when nobody can be caught is blocked from catching for a while.
    """

    def __init__(self) -> None:
        self._catchable_from: dict[int, float] = {}  # By seat, when the time to call ends.
        self._blocked_until: dict[int, float] = {}  # By seat, when it may try to catch again.
        self._last_catch = -inf

    def start_grace_periods(self, sizes: Iterable[int], shown_at: Callable[[int], float]) -> None:
        """Start the time to call for each seat whose hand has just come down to one card.

        `sizes` holds the number of cards in each seat's hand.
        """
        self._catchable_from = {
            seat: self._catchable_from.get(seat) or shown_at(seat) + CATCH_GRACE
            for seat, size in enumerate(sizes)
            if size == 1
        }

    def target(self, seat: int, lapsed: Sequence[int], now: float) -> int | None:
        """Return the seat that is caught when `seat` tries to catch, or None if `lapsed` is empty.

        `lapsed` holds the other seats that have one card and have not called. Raises `Refused` if
        the catcher is blocked, or if all of those seats still have time to call.
        """
        if now < self._blocked_until.get(seat, -inf):
            raise Refused(Denial.CATCH_BLOCKED)
        for target in lapsed:
            if now >= self._catchable_from.get(target, inf):
                self._last_catch = now
                return target
        if now - self._last_catch > LATE_CATCH_WINDOW:
            self._blocked_until[seat] = now + WRONG_CATCH_BLOCK
        if lapsed:
            raise Refused(Denial.CATCH_TOO_SOON)
        return None
