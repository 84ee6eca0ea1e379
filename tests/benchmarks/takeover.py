"""How long a fault holds things up, between real processes on the pretend Wi-Fi. It needs root.

A takeover is timed from the fault until every survivor's scene names the same new host and is no
longer `reconnecting`: that host has had an entry committed, and shown the game to each of them.
The next move would be the wrong thing to wait for, since it may be a race, or the lost host's own
turn, which is kept for 15 s.
"""

import argparse
import random
import signal
import statistics
import sys
import time
from functools import partial

from tests.benchmarks.needs import require_wifi
from tests.benchmarks.verdicts import verdict
from tests.lan import ROUGH
from tests.wifi.programs import NAMES, Wifi


def kill(wifi, program):
    program.signal(signal.SIGKILL)


def quit_(wifi, program):
    program.signal(signal.SIGINT)


def silence(wifi, program):
    wifi.link(program.laptop, island=1)


def time_until(wifi, fault, victim, watchers, is_over):
    time.sleep(random.uniform(0.5, 1.0))  # so that it strikes at any point between two heartbeats
    start = time.monotonic()
    fault(wifi, victim)
    wifi.until(is_over)
    return max(watcher.timed_lines[-1][0] for watcher in watchers) - start


def takeover(fault, laptops=3, rough=False):
    with Wifi(laptops) as wifi:
        players = [
            wifi.screen(laptop, "--play", NAMES[laptop], "--start-at", laptops)
            for laptop in range(1, laptops + 1)
        ]
        wifi.until(lambda: all(player.last["playing"] for player in players))
        host, *guests = sorted(players, key=lambda player: player.name != player.last["host"])
        if rough:
            for player, link in zip((host, *guests), ROUGH.values(), strict=True):
                wifi.link(player.laptop, **link)
        outcomes = [{(guest.name, True)} for guest in guests]

        def is_over():
            return {(guest.last["host"], guest.last["playing"]) for guest in guests} in outcomes

        return time_until(wifi, fault, host, guests, is_over)


def leaving_the_list(fault):
    with Wifi(2) as wifi:
        host, home = wifi.host(1), wifi.screen(2)
        wifi.until(lambda: home.last["tables"])
        return time_until(wifi, fault, host, [home], lambda: not home.last["tables"])


def listing():
    with Wifi(2) as wifi:
        wifi.host(1)
        start = time.monotonic()
        if not wifi.run(2, "list").lines:
            sys.exit("`list` missed a table.")
        return time.monotonic() - start


# What is timed, and its target in seconds.
CASES = {
    "killed": (partial(takeover, kill), 1.0),
    "quits": (partial(takeover, quit_), 1.0),
    "silent": (partial(takeover, silence), 3.5),
    "killed-rough": (partial(takeover, kill, laptops=4, rough=True), 1.0),
    "unlisted-killed": (partial(leaving_the_list, kill), 3.0),
    "unlisted-silent": (partial(leaving_the_list, silence), 3.0),
    "list": (listing, 2.0),
}
SPARED = {"killed-rough": 1 / 20}  # that target is for 19 runs in 20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    arguments = parser.parse_args()
    require_wifi()
    print(f"{'seconds':<18}{'median':>8}{'max':>8}{'target':>8}   over {arguments.runs} runs")
    missed = False
    for name in arguments.only:
        measure, target = CASES[name]
        times = [measure() for _ in range(arguments.runs)]
        late = sum(seconds > target for seconds in times)
        met = late <= arguments.runs * SPARED.get(name, 0)
        figures = f"{statistics.median(times):8.3f}{max(times):8.3f}{target:8.1f}"
        missed |= not verdict(f"{name:<18}{figures}   {late} late", met)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
