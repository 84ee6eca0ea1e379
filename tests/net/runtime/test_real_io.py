import threading
from contextlib import closing

import pytest

from net.runtime.real_io import RealIO


@pytest.fixture
def io():
    io = RealIO(None, on_crash=lambda error: io.loop.stop())
    with closing(io.loop):
        yield io


def test_a_timer_waits_for_our_clock_though_the_loop_wakes_it_early(io, monkeypatch):
    times, rang_at = iter([100.0, 100.001, 100.0015, 100.002]), []

    def now():
        now.last = next(times)
        return now.last

    monkeypatch.setattr("net.wire.clock.now", now)
    io.later(0.0019, lambda: (rang_at.append(now.last), io.loop.stop()))
    io.loop.run_forever()
    assert rang_at == [100.002]


def test_a_timer_that_was_woken_early_can_still_be_cancelled(io, monkeypatch):
    time, rang = 100.0, []
    monkeypatch.setattr("net.wire.clock.now", lambda: time)
    timer = io.later(0.001, lambda: rang.append(time))
    for _ in range(2):
        io.loop.call_later(0.05, io.loop.stop)
        io.loop.run_forever()
        timer.cancel()
        time += 1
    assert not rang


def test_a_write_starts_without_waiting_for_the_loop_and_is_reported_on_the_loop(io):
    started, reported_on = threading.Event(), []
    io.write(started.set, lambda: (reported_on.append(threading.current_thread()), io.loop.stop()))
    assert started.wait(30)
    assert not reported_on
    io.loop.run_forever()
    assert reported_on == [threading.current_thread()]


def test_a_write_that_raises_is_a_crash_and_is_never_reported_as_written():
    crashes, written = [], []
    io = RealIO(None, on_crash=lambda error: (crashes.append(type(error)), io.loop.stop()))
    with closing(io.loop):
        io.write(lambda: 1 / 0, lambda: (written.append(True), io.loop.stop()))
        io.loop.run_forever()
    assert (crashes, written) == ([ZeroDivisionError], [])
