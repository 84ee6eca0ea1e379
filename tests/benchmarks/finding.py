"""How soon laptops find each other, beside the packets that they cannot do without."""

import subprocess
import time
from contextlib import ExitStack
from statistics import median

import pyte

from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import MS, beside
from tests.wifi.programs import NAMES, ROOT, Wifi
from tests.wifi.terminals import ENTER, App, pump


def probe(wifi, laptop, *words):
    return float(
        subprocess.check_output(wifi.command(laptop, *PROBE, *words), cwd=ROOT, timeout=30)
    )


def listing():
    times = {"bare_question": [], "our_browse": []}
    with Wifi(2) as wifi:
        wifi.host(1)
        for name in [*times] * 9:
            time.sleep(1.5)  # a responder holds back a record that it has just sent
            times[name].append(probe(wifi, 2, name) * MS)
    yield beside("a table appears in the list", *map(median, times.values()), "ms", most=150)


def first_time_that_all_show(app, names):
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    for came, chunk in app.chunks:
        stream.feed(chunk)
        if all(name in "".join(screen.display) for name in names):
            return came
    raise AssertionError(f"{app.name} never saw everyone")


def one_lobby():
    floor, ours = [], []
    for _ in range(5):
        with Wifi(5) as wifi, ExitStack() as stack:
            echo = wifi.start(1, "echo", *PROBE, "tcp_echo")
            wifi.until(lambda echo=echo: echo.lines)
            floor.append(probe(wifi, 2, "tcp_round_trip", wifi.address(1), echo.last))
            apps = [stack.enter_context(App(wifi, laptop, name)) for laptop, name in NAMES.items()]
            for app in apps:
                app.wait_for("Hello")
            pump(apps, 1)
            pressed = min(app.press(ENTER) for app in apps)
            pump(apps, 4)
            ours.append(max(first_time_that_all_show(a, NAMES.values()) for a in apps) - pressed)
    what = "five laptops, from Enter to one lobby"
    yield beside(what, median(floor) * MS, median(ours) * MS, "ms", most=1000)
