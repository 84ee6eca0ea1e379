"""How soon a screen answers. Each time runs to the last byte of a frame, as does its floor's."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

from gorilla_tui.tui.widgets.reveal import SHOUT
from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import MS, beside
from tests.wifi.programs import Wifi
from tests.wifi.speakers import null_sink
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
    times = {"floor": [], "en": [], "fr": []}
    with Wifi(1) as wifi, null_sink(wifi):
        for _ in range(61):
            with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
                times["floor"].append(bare.frame_with("Hello") - bare.started)
            for language in ("en", "fr"):
                with App(wifi, 1, "Ana", "--lang", language) as app:
                    times[language].append(app.frame_with("Ana") - app.started)
    floor, english, french = (median(each) * MS for each in times.values())
    yield beside("launch to the home screen, in English", floor, english, "ms", times=1.35)
    yield beside("the same, in French", floor, french, "ms", times=1.35)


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

        def row(what, apps, delay, times, least=None):
            """`least` times a second floor, for a second row."""
            floor, ours, leasts = [], [], []
            for _ in range(40):  # in turns, since the machine's speed drifts by the minute
                ours.append(delay(apps))
                settle(apps)  # or their drawing would slow the floor
                floor.append(echo(bare, partial(bare.press, b"x")))
                leasts += [least()] if least else []
            yield beside(what, median(floor) * MS, median(ours) * MS, "ms", times=times)
            if least:
                what = "  beside a bare relay with the same hops and disks"
                yield beside(what, median(leasts) * MS, median(ours) * MS, "ms", times=1.5)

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


def bare_table(wifi, stack):
    """Returns a way to time a key on one of two one-widget apps, to its word on the other."""
    relay = wifi.start(1, "relay", *PROBE, "bare_relay")
    wifi.until(lambda: relay.lines)
    words = (*PROBE, "one_widget_guest", wifi.address(1))
    one, other = guests = [stack.enter_context(Terminal(wifi.command(n, *words))) for n in (2, 3)]
    for guest in guests:
        guest.wait_for("Hello")

    def delay():
        settle(guests, 0.06)
        other.chunks.clear()
        pressed = one.press(b"x")
        pump(guests, 0.15)
        return other.chunks[-1][0] - pressed

    return delay


def keys():
    with bench() as (wifi, stack, row):
        os.mkfifo(fifo := wifi.home(1) / "races")
        app = stack.enter_context(Terminal(wifi.command(1, *PROBE, "gorillas", fifo)))
        delay = partial(gorilla_delay, stack.enter_context(fifo.open("wb", 0)))
        app.wait_for("Ben's turn")
        pump([app], 2)
        yield from row("a gorilla, from its scene to the screen", [app], delay, 3)
        os.mkfifo(fifo := wifi.home(2) / "races")
        probe = (*PROBE, "gorillas", fifo, "blue tiger,red tiger")
        app = stack.enter_context(Terminal(wifi.command(2, *probe)))
        delay = partial(gorilla_delay, stack.enter_context(fifo.open("wb", 0)))
        app.wait_for("Ben's turn")
        pump([app], 6)
        yield from row("twins, from their scene to the screen", [app], delay, 3)
    with bench() as (wifi, stack, row):
        apps = seated(wifi, stack, (1, 2, 3))
        apps[0].press(ENTER)
        pump(apps, 7)
        yield from row("a key to your own screen", apps, key_delay, 1.5)
        yield from row("opening a menu", apps, menu_delay, 4)


def cards():
    with bench() as (wifi, stack, row):
        apps = seated(wifi, stack, (1, 2, 3))
        apps[0].press(ENTER)
        pump(apps, 7)
        least = bare_table(wifi, stack)
        yield from row("a key to the card on another laptop", apps, card_delay, 3.5, least)
    with bench() as (wifi, stack, row):
        # Three apps draw at once, and on two cores one of them waits. Real laptops have their own.
        wifi.host(1, "--table", "bench", "--start-at", 3, "--games", 10**6, "--pace", 0.6)
        apps = seated(wifi, stack, (2, 3))
        pump(apps, 7)
        least = bare_table(wifi, stack)
        yield from row("the same, when the host draws nothing", apps, card_delay, 3.5, least)
