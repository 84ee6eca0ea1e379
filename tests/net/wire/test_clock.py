from collections import defaultdict
from itertools import pairwise

import pytest

from net.wire.clock import HostClock
from net.wire.frames import decode
from net.wire.messages import Ping
from tests.simulator.tables import Party


def test_the_clock_trusts_the_quickest_legs_and_starts_afresh_after_a_jump():
    clock = HostClock()
    clock.add(0.0, 100.01, 0.3)
    clock.add(1.0, 101.29, 1.3)
    assert (clock.offset, clock.doubt) == pytest.approx((100, 0.01))
    clock.add(2.0, 107.05, 2.1)
    assert clock.offset == pytest.approx(105)


def test_guests_ping_on_the_hosts_beat_and_often_enough_to_keep_a_radio_awake():
    party, pings = Party(5).deal(), defaultdict(list)

    def note(source, target, data):
        if target.hosts and isinstance(decode(data[4:]), Ping):
            pings[source].append(party.network.time)

    party.wait(1)
    party.network.on_send = note
    party.wait(2)
    assert len(pings) == 4
    assert all(max(beat) - min(beat) < 0.001 for beat in zip(*pings.values(), strict=True))
    assert all(0.08 < b - a < 0.1 for times in pings.values() for a, b in pairwise(times))
