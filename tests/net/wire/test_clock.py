import pytest

from net.wire.clock import HostClock


def test_the_clock_trusts_the_quickest_legs_and_starts_afresh_after_a_jump():
    clock = HostClock()
    clock.add(0.0, 100.01, 0.3)
    clock.add(1.0, 101.29, 1.3)
    assert (clock.offset, clock.doubt) == pytest.approx((100, 0.01))
    clock.add(2.0, 107.05, 2.1)
    assert clock.offset == pytest.approx(105)
