"""Says when a game or a table was saved, in a way that outlasts copying and wrong clocks."""

import time
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from net.model.fields import MAX_COUNT, Count

LATEST_TIME = 3e10  # This is in the year 2920. Windows cannot give the date of a much later time.


class Stamp(Struct, tag="stamp", frozen=True, order=True):
    """It is kept inside the file, since copying a file changes the file's own times.

    Stamps are ordered by `number`, so the latest file stays the latest whatever the clock said.
    """

    number: Count  # This is 0 for a file from release 1.2 or earlier.
    at: Annotated[float, Meta(ge=0, le=LATEST_TIME)]  # In seconds since the epoch.


def stamp_after(others: Iterable[Stamp]) -> Stamp:
    """The stamp of a file that is being saved now, in a folder whose files have those stamps."""
    number = max((stamp.number for stamp in others), default=0) + 1
    return stamp_at(time.time(), min(number, MAX_COUNT))


def stamp_at(at: float, number: int = 0) -> Stamp:
    return Stamp(number, min(max(at, 0.0), LATEST_TIME))


def is_within(seconds: float, saved_at: float, now: float) -> bool:
    """Whether a file is recent. One from far in the future was saved under a wrong clock."""
    return abs(now - saved_at) < seconds
