"""The memory and the processor that the real app takes, with its mixer's."""

import time
from contextlib import ExitStack

from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import beside, verdict
from tests.wifi.programs import Wifi
from tests.wifi.speakers import null_sink
from tests.wifi.terminals import ENTER, Terminal, play, pump, seated

WATCHED_FOR, LONGEST_GAME = 20, 120  # seconds


def percent_of_a_core(app):
    before = app.processor_seconds()
    pump([app], WATCHED_FOR)
    return 100 * (app.processor_seconds() - before) / WATCHED_FOR


def hosting():
    with Wifi(2) as wifi, null_sink(wifi), ExitStack() as stack:
        with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
            bare.wait_for("Hello")
            pump([bare], 1)
            floor = bare.megabytes("VmHWM")
        (app,) = apps = seated(wifi, stack, [1])
        bots = [wifi.bot(2, "--table", "bench", "--games", 9, name=f"B{n}") for n in range(6)]
        play(apps, lambda: len(bots[0].table["seats"]) == 7, 60)
        assert bots[0].table["host"] == app.name
        app.press(ENTER)
        # One game of seven in ten lasts over 350 turns, which is too long to wait for.
        end = time.monotonic() + LONGEST_GAME
        play(apps, lambda: bots[0].saw("win") or time.monotonic() > end)
        print("(the game was won)" if bots[0].saw("win") else "(the game had no winner yet)")
        assert len(app.pids) == 2, "the mixer is not running"
        peak = app.megabytes("VmHWM")
        yield beside("memory, hosting seven laptops, sound on", floor, peak, "MB", times=2.1)
        play(apps, lambda: bots[0].events[-1]["event"] != "win")
        end = time.monotonic() + 8
        play(apps, lambda: time.monotonic() > end, moves=False)
        share = percent_of_a_core(app)
        what = "processor, while that host waits"
        yield verdict(f"{what:57}{share:8.2f} % of a core  (at most 2 %)", share <= 2)
