"""How soon a screen answers. Each time runs to the last byte of a frame, as does its floor's."""

import os
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import permutations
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
    SMALLEST,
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
        # A launch is slowed by the exit before it, so each is timed after each of the others.
        for order in [*permutations(times)] * 10:
            for each in order:
                if each == "floor":
                    app, word = Terminal(wifi.command(1, *PROBE, "one_widget")), "Hello"
                else:
                    app, word = App(wifi, 1, "Ana", "--lang", each), "Ana"
                with app:
                    times[each].append(app.frame_with(word) - app.started)
    floor, english, french = (median(each) * MS for each in times.values())
    yield beside("launch to the home screen, in English", floor, english, "ms", times=1.3)
    yield beside("the same, in French", floor, french, "ms", times=1.3)


def echo(terminal, act):
    """From `act`, which returns when it acted, to the last byte that answers it."""
    settle([terminal], 0.06)
    acted = act()
    pump([terminal], 0.15)
    assert pump([terminal], 30, lambda: terminal.chunks), "nothing was drawn"
    return terminal.chunks[-1][0] - acted


def in_turns(what, apps, delay, floor, *, times, samples=40):
    """Time ours and the floor alternately, since the machine's speed drifts by the minute."""
    floors, ours = [], []
    for _ in range(samples):
        ours.append(delay())
        settle(apps)  # or their drawing would slow the floor
        floors.append(floor())
    return beside(what, median(floors) * MS, median(ours) * MS, "ms", times=times)


@contextmanager
def bare_echo(wifi, size=SMALLEST):
    """Yields a way to time a one-widget app's echo of a key."""
    with Terminal(wifi.command(4, *PROBE, "one_widget"), size) as bare:
        bare.wait_for("Hello")
        yield partial(echo, bare, partial(bare.press, b"x"))


@contextmanager
def conducted(wifi, size, probe, *words):
    """Yields the real app at a staged table, and a function that has it take in its next scene."""
    os.mkfifo(fifo := wifi.home(1) / probe)
    command = wifi.command(1, *PROBE, probe, fifo, *words)
    with Terminal(command, size) as app, fifo.open("wb", 0) as pipe:

        def change():
            app.chunks.clear()
            told = time.monotonic()
            pipe.write(b".")
            return told

        app.wait_for("Ben's turn")
        pump([app], 6)  # It prepares its screens and pictures.
        yield app, change


def gorilla_delay(app, change):
    """From the moment that the network thread has the scene."""
    delay = echo(app, change)
    assert app.shows(SHOUT)
    change()
    return delay


def drawn_card_delay(app, change):
    """From the moment that the network thread has the scene, to the frame that names the card."""
    settle([app], 0.06)
    told = change()
    pump([app], 0.15)  # Searching the output meanwhile would delay reading it.
    return app.frame_with(" plays") - told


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
        assert pump(guests, 30, lambda: other.chunks), "nothing was drawn"
        return other.chunks[-1][0] - pressed

    return delay


def drawn(what, wifi, size, floor, delay, *probe):
    with conducted(wifi, size, *probe) as (app, change):
        what = "{}, from the scene to the screen, {}x{}".format(what, *size)
        return in_turns(what, [app], partial(delay, app, change), floor, times=3, samples=30)


def drawing(sizes):
    for size in sizes:
        with Wifi(4) as wifi, bare_echo(wifi, size) as floor:
            yield drawn("a gorilla", wifi, size, floor, gorilla_delay, "gorillas")
            yield drawn("a card", wifi, size, floor, drawn_card_delay, "laid_cards")


def twins():
    with Wifi(4) as wifi, bare_echo(wifi) as floor:
        pair = "blue tiger,red tiger"
        yield drawn("twins", wifi, SMALLEST, floor, gorilla_delay, "gorillas", pair)


def dealt(wifi, stack):
    apps = seated(wifi, stack, (1, 2, 3))
    apps[0].press(ENTER)
    pump(apps, 7)
    return apps


def keys():
    with Wifi(4) as wifi, bare_echo(wifi) as floor, ExitStack() as stack:
        apps = dealt(wifi, stack)
        yield in_turns("a key to your own screen", apps, partial(key_delay, apps), floor, times=1.5)
        yield in_turns("opening a menu", apps, partial(menu_delay, apps), floor, times=4)


def cards():
    """The floor is a bare relay with the same hops and disks."""
    with Wifi(3) as wifi, ExitStack() as stack:
        apps, what = dealt(wifi, stack), "a key to the card on another laptop"
        yield in_turns(what, apps, partial(card_delay, apps), bare_table(wifi, stack), times=1.75)
