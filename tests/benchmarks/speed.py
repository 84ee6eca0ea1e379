"""How quick and how small the game is, each beside its floor. Needs root."""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import pyte

from engine.cards import Figure
from gorilla_tui.storage.saves import Saves
from gorilla_tui.widgets.reveal import SHOUT
from net.api.intents import SetProfile, Sit
from net.api.scene import Scene
from net.bots.headless import Autoplay
from net.model.actions import DrawCard, PlayCard
from net.runtime.laptop import Laptop
from tests.benchmarks import long_games
from tests.wifi.programs import NAMES, Wifi
from tests.wifi.terminals import ENTER, ESCAPE, RIGHT, ROOT, App, Terminal, play, pump, settle

PROBE = (sys.executable, "-m", "tests.benchmarks.probes")
MS = 1000


def row(what, floor, ours, unit, limit):
    verdict = "ok" if ours <= limit * floor else "MISSED"
    figures = f"{floor:8.2f} {ours:8.2f} {unit:3} {ours / floor:5.2f}x"
    print(f"{what:44}{figures}  (at most {limit}x)  {verdict}", flush=True)


def launch():
    floor, ours = [], []
    with Wifi(1) as wifi:
        for _ in range(11):
            with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
                floor.append(bare.wait_for("Hello") - bare.started)
            with App(wifi, 1, "Ana") as app:
                ours.append(app.wait_for("Hello") - app.started)
    row("launch to the home screen", median(floor) * MS, median(ours) * MS, "ms", 1.6)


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


def seated(wifi, stack, laptops):
    apps = []
    for laptop in laptops:
        apps.append(stack.enter_context(App(wifi, laptop, NAMES[laptop], "--table", "bench")))
        apps[-1].wait_for("Youngest")
    return apps


def keys():
    with Wifi(3) as wifi, ExitStack() as stack:
        with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
            bare.wait_for("Hello")
            floor = echo(bare, partial(bare.press, b"x"))
        row("a gorilla, from its scene to the screen", floor, gorilla_delay(wifi), "ms", 4)
        apps = seated(wifi, stack, (1, 2, 3))
        apps[0].press(ENTER)
        pump(apps, 7)
        right, menu = (partial(apps[0].press, key) for key in (RIGHT, b"m"))
        row("key to your own screen", floor, echo(apps[0], right), "ms", 2)

        def close_menu():
            assert apps[0].shows("Remove someone")
            apps[0].press(ESCAPE)
            pump(apps, 0.3)

        row("opening a menu", floor, echo(apps[0], menu, close_menu), "ms", 6)
        times = []
        while len(times) < 40:
            end = time.monotonic() + 1.2  # animations finish, and any race is run
            play(apps, lambda end=end: time.monotonic() > end, moves=False)
            settle(apps)
            for app in apps:
                # A guest watches: the host's own screen is a little quicker.
                other = apps[2] if app is apps[1] else apps[1]
                other.chunks.clear()
                if pressed := app.enter_if_due():
                    pump(apps, 0.3)
                    if other.shows(f"{app.name} plays"):
                        times.append(other.chunks[0][0] - pressed)
                    break
        row("key to the card on another laptop", floor, median(times) * MS, "ms", 10)


def probe(wifi, laptop, name):
    return float(subprocess.check_output(wifi.command(laptop, *PROBE, name), cwd=ROOT, timeout=30))


def listing():
    times = {"bare_browse": [], "our_browse": []}
    with Wifi(2) as wifi:
        wifi.host(1)
        for name in [*times] * 9:
            time.sleep(1.5)  # a responder holds back a record that it has just sent
            times[name].append(probe(wifi, 2, name) * MS)
    row("an existing table appears in the list", *map(median, times.values()), "ms", 3)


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
            floor.append(probe(wifi, 1, "bare_registration"))
            apps = [stack.enter_context(App(wifi, laptop, name)) for laptop, name in NAMES.items()]
            for app in apps:
                app.wait_for("Hello")
            pump(apps, 1)
            pressed = min(app.press(ENTER) for app in apps)
            pump(apps, 4)
            ours.append(max(first_time_that_all_show(a, NAMES.values()) for a in apps) - pressed)
    row("five laptops, from Enter to one lobby", median(floor) * MS, median(ours) * MS, "ms", 1)


def footprint():
    with Wifi(2) as wifi, ExitStack() as stack:
        with Terminal(wifi.command(1, *PROBE, "one_widget")) as bare:
            bare.wait_for("Hello")
            pump([bare], 1)
            floor = bare.megabytes("VmHWM")
        (app,) = apps = seated(wifi, stack, [1])
        bots = [wifi.bot(2, "--table", "bench", "--games", 9, name=f"B{n}") for n in range(6)]
        play(apps, lambda: len(bots[0].table["seats"]) == 7, 60)
        assert bots[0].table["host"] == app.name
        app.press(ENTER)
        play(apps, lambda: bots[0].saw("win"))
        row("memory, hosting a game of seven laptops", floor, app.megabytes("VmHWM"), "MB", 2.5)
        play(apps, lambda: bots[0].events[-1]["event"] != "win")
        end = time.monotonic() + 8
        play(apps, lambda: time.monotonic() > end, moves=False)
        before = app.processor_seconds()
        pump(apps, 20)
        share = (app.processor_seconds() - before) / 20
        verdict = "ok" if share < 0.03 else "MISSED"
        print(
            f"{'processor, while that host waits':53}{share:8.2%} of a core (under 3%)  {verdict}"
        )


class Guest:
    """It slaps by itself, and leaves its moves to us."""

    def __init__(self, name, port, folder, changed):
        self.scene, self.told_at, self._changed = Scene(), 0.0, changed
        self.laptop = Laptop(
            store=Saves(Path(folder, name)),
            tell=self._tell,
            port=0,
            interface="127.0.0.1",
            discovery=False,
            autoplay=Autoplay(pace=3600, reaction=0.1),
        )
        self.laptop.do(SetProfile(name))
        self.laptop.do(Sit(address=("127.0.0.1", port)))
        self.laptop.start()

    @property
    def turns(self):
        return self.scene.view.turns if self.scene.view else -1

    def _tell(self, scene, news):
        with self._changed:
            before, self.scene = self.turns, scene
            if self.turns != before:
                self.told_at = time.monotonic()
            self._changed.notify_all()


def move_times(guests, changed, moves):
    def mover():
        return next((g for g in guests if g.scene.view and g.scene.view.my_turn), None)

    while moves:
        with changed:
            guest = changed.wait_for(mover, 30)
        time.sleep(0.05)
        view = guest.scene.view
        card = next(iter(view.playable), None)
        sent = time.monotonic()
        guest.laptop.do(PlayCard(card, view.turns) if card else DrawCard(view.turns))
        with changed:
            assert changed.wait_for(lambda v=view: all(g.turns != v.turns for g in guests), 30)
            if card and card.figure is not Figure.GORILLA:  # a gorilla is held back on purpose
                moves -= 1
                yield max(g.told_at for g in guests) - sent


def crowd():
    changed, alone, watched = threading.Condition(), [], []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(*words):
            home = {**os.environ, "HOME": folder, "XDG_DATA_HOME": folder}
            pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
            process = stack.enter_context(subprocess.Popen(words, cwd=ROOT, env=home, **pipes))
            stack.callback(process.kill)
            return process

        port = int(start(*PROBE, "loopback_host").stdout.readline())
        guests = [Guest(name, port, folder, changed) for name in ("Ana", "Ben")]
        for guest in guests:
            stack.callback(guest.laptop.stop)

        def spectators_are(count):
            with changed:
                assert changed.wait_for(lambda: len(guests[0].scene.table.spectators) == count, 30)

        for _ in range(3):
            alone += move_times(guests, changed, 40)
            audience = start(*PROBE, "spectators", str(port), "50")
            spectators_are(50)
            watched += move_times(guests, changed, 40)
            spectators_are(50)
            audience.kill()
            spectators_are(0)
    row(
        "a move, with 50 spectators, one stalled",
        median(alone) * MS,
        median(watched) * MS,
        "ms",
        1.5,
    )


def long_game():
    usual = long_games.usual_length()
    pairs = long_games.costs(usual, 10 * usual)
    for what, (short, long) in zip(("replaying", "rejoining"), pairs, strict=True):
        what = f"{what} {10 * usual} moves, beside {usual}"
        row(f"{what}: time", short[0] * MS, long[0] * MS, "ms", 10)
        row(f"{what}: memory", short[1] / 1024, long[1] / 1024, "kB", 10)


ROWS = {f.__name__: f for f in (launch, keys, listing, one_lobby, footprint, crowd, long_game)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=ROWS)
    only = parser.parse_args().only
    print(f"{'':44}{'floor':>8} {'ours':>8}")
    for measure in [ROWS[only]] if only else ROWS.values():
        measure()
