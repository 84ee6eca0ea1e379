from math import inf, nan

import pytest

from net.race.timing import timing
from net.wire.messages import Ping, Slap


@pytest.mark.parametrize(
    ("pressed", "painted"),
    [(99, 98.9), (9.0, 8.9), (10.1, 9.0), (10.1, 10.2), (nan, 10), (10.2, nan), (inf, inf)],
)
def test_a_stamp_that_cannot_be_true_earns_no_correction(pressed, painted):
    assert timing(Slap("0" * 16, pressed, painted), 10.5, 10.0, Ping(0, 0.0)).seconds == 0.5


@pytest.mark.parametrize("arrived", [9.9, 10.0, 10.05, 10.5])
def test_nothing_beats_a_hundred_milliseconds(arrived):
    assert timing(Slap("0" * 16, 10.0, 10.0), arrived, 10.0, Ping(0, 0.0)).seconds == 0.1


def test_corrections_total_at_most_one_second():
    timed = timing(Slap("0" * 16, 11.5, 11.3), 12.0, 10.0, Ping(0, 0.0))
    assert (timed.seconds, timed.doubtful) == (1.0, True)
