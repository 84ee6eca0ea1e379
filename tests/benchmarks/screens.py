"""How soon a screen answers. Each time runs to the last byte of a frame, as does its floor's."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

from gorilla_tui.tui.widgets.reveal import SHOUT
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


def echo(terminal, act):
    """From `act`, which returns when it acted, to the last byte that answers it."""
    settle([terminal], 0.06)
    acted = act()
    pump([terminal], 0.15)
    return terminal.chunks[-1][0] - acted


@contextmanager
def bench():
    """A Wi-Fi, a stack for its apps, and a way to time them beside a one-widget app's echo."""
    with Wifi(4) as wifi, ExitStack() as stack:
        bare = stack.enter_context(Terminal(wifi.command(4, *PROBE, "one_widget")))
        bare.wait_for("Hello")

        def row(what, apps, delay, times):
            floor, ours = [], []
            for _ in range(40):  # in turns, since the machine's speed drifts by the minute
                ours.append(delay(apps))
                settle(apps)  # or their drawing would slow the floor
                floor.append(echo(bare, partial(bare.press, b"x")))
            return beside(what, median(floor) * MS, median(ours) * MS, "ms", times=times)

        yield wifi, stack, row


def gorilla_delay(pipe, apps):
    """From the moment that the network thread has the scene."""
    (app,) = apps

    def change():
        app.chunks.clear()
        told = time.monotonic()
        pipe.write(b".")
        return told

    delay = echo(app, change)
    assert app.shows(SHOUT)
    change()
    return delay


def key_delay(apps):
    app = apps[0]
    delay = echo(app, partial(app.press, RIGHT))
    app.press(LEFT)
    return delay


def menu_delay(apps):
    app = apps[0]
    delay = echo(app, partial(app.press, b"m"))
    assert app.shows("Remove someone")
    app.press(ESCAPE)
    pump([app], 0.3)
    return delay


def card_delay(apps):
    while True:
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
                    return other.frame_with(caption) - pressed
                break


def keys():
    with bench() as (wifi, stack, row):
        os.mkfifo(fifo := wifi.home(1) / "races")
        app = stack.enter_context(Terminal(wifi.command(1, *PROBE, "gorillas", fifo)))
        delay = partial(gorilla_delay, stack.enter_context(fifo.open("wb", 0)))
        app.wait_for("Ben's turn")
        pump([app], 2)
        yield row("a gorilla, from its scene to the screen", [app], delay, 3)
    with bench() as (wifi, stack, row):
        apps = seated(wifi, stack, (1, 2, 3))
        apps[0].press(ENTER)
        pump(apps, 7)
        yield row("a key to your own screen", apps, key_delay, 1.5)
        yield row("opening a menu", apps, menu_delay, 4)
        yield row("a key to the card on another laptop", apps, card_delay, 3.5)
    with bench() as (wifi, stack, row):
        # Three apps draw at once, and on two cores one of them waits. Real laptops have their own.
        wifi.host(1, "--table", "bench", "--start-at", 3, "--games", 10**6, "--pace", 0.6)
        apps = seated(wifi, stack, (2, 3))
        pump(apps, 7)
        yield row("the same, when the host draws nothing", apps, card_delay, 3.5)
