"""How soon a screen answers. Each time runs to the last byte of a frame, as does its floor's."""

import os
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from gorilla_tui.widgets.reveal import SHOUT
from tests.benchmarks.probes import PROBE
from tests.benchmarks.speakers import null_sink
from tests.benchmarks.verdicts import MS, beside
from tests.wifi.programs import Wifi
from tests.wifi.terminals import (
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    App,
    Terminal,
    play,
    pump,
    seated,
    settle,
)


def launch():
    floor, ours = [], []
    with Wifi(1) as wifi, null_sink(wifi):
        for _ in range(101):
            with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
                floor.append(bare.frame_with("Hello") - bare.started)
            with App(wifi, 1, "Ana") as app:
                ours.append(app.frame_with("Hello") - app.started)
    yield beside(
        "launch to the home screen", median(floor) * MS, median(ours) * MS, "ms", times=1.4
    )


def echo(terminal, act, undo=lambda: None):
    """From `act`, which returns when it acted, to the last byte that answers it."""
    times = []
    for _ in range(40):
        settle([terminal], 0.06)
        acted = act()
        pump([terminal], 0.15)
        times.append(terminal.chunks[-1][0] - acted)
        undo()
    return median(times) * MS


def gorilla_delay(wifi):
    """From the moment that the network thread has the scene."""
    os.mkfifo(fifo := wifi.home(1) / "races")
    with Terminal(wifi.command(1, *PROBE, "gorillas", fifo)) as app, fifo.open("wb", 0) as pipe:
        app.wait_for("Ben's turn")
        pump([app], 2)

        def change():
            app.chunks.clear()
            told = time.monotonic()
            pipe.write(b".")
            return told

        def take_away():
            assert app.shows(SHOUT)
            change()

        return echo(app, change, take_away)


def card_delay(apps):
    times = []
    while len(times) < 40:
        end = time.monotonic() + 1.2  # animations finish, and any race is run
        play(apps, lambda end=end: time.monotonic() > end, moves=False)
        settle(apps)
        for app in apps:
            # A guest watches: the host's own screen is a little quicker.
            other = apps[-1] if app is apps[-2] else apps[-2]
            other.chunks.clear()
            if pressed := app.enter_if_due():
                pump(apps, 0.3)
                if other.shows(caption := f"{app.name} plays"):
                    times.append(other.frame_with(caption) - pressed)
                break
    return median(times) * MS


def keys():
    with Wifi(3) as wifi, ExitStack() as stack:
        with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
            bare.wait_for("Hello")
            floor = echo(bare, partial(bare.press, b"x"))
        delay = gorilla_delay(wifi)
        yield beside("a gorilla, from its scene to the screen", floor, delay, "ms", times=3)
        apps = seated(wifi, stack, (1, 2, 3))
        apps[0].press(ENTER)
        pump(apps, 7)
        left, right, menu = (partial(apps[0].press, key) for key in (LEFT, RIGHT, b"m"))
        yield beside("a key to your own screen", floor, echo(apps[0], right, left), "ms", times=1.5)

        def close_menu():
            assert apps[0].shows("Remove someone")
            apps[0].press(ESCAPE)
            pump(apps, 0.3)

        yield beside("opening a menu", floor, echo(apps[0], menu, close_menu), "ms", times=4)
        delay = card_delay(apps)
        yield beside("a key to the card on another laptop", floor, delay, "ms", times=3.5)
    with Wifi(3) as wifi, ExitStack() as stack:
        # Three apps draw at once, and on two cores one of them waits. Real laptops have their own.
        wifi.host(1, "--table", "bench", "--start-at", 3, "--games", 10**6, "--pace", 0.6)
        apps = seated(wifi, stack, (2, 3))
        pump(apps, 7)
        delay = card_delay(apps)
        yield beside("the same, when the host draws nothing", floor, delay, "ms", times=3.5)
