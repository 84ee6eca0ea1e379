from contextlib import closing

import pytest

from net.runtime.world import RealWorld


@pytest.fixture
def world():
    world = RealWorld(None, on_crash=lambda error: world.loop.stop())
    with closing(world.loop):
        yield world


def test_a_timer_waits_for_our_clock_though_the_loop_wakes_it_early(world, monkeypatch):
    times, rang_at = iter([100.0, 100.001, 100.0015, 100.002]), []

    def now():
        now.last = next(times)
        return now.last

    monkeypatch.setattr("net.wire.clock.now", now)
    world.later(0.0019, lambda: (rang_at.append(now.last), world.loop.stop()))
    world.loop.run_forever()
    assert rang_at == [100.002]


def test_a_timer_that_was_woken_early_can_still_be_cancelled(world, monkeypatch):
    time, rang = 100.0, []
    monkeypatch.setattr("net.wire.clock.now", lambda: time)
    timer = world.later(0.001, lambda: rang.append(time))
    for _ in range(2):
        world.loop.call_later(0.05, world.loop.stop)
        world.loop.run_forever()
        timer.cancel()
        time += 1
    assert not rang
