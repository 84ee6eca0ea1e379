"""Moves back to back, on loopback, with and without fifty spectators."""

import json
import os
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from engine.cards import Figure
from gorilla_tui.storage.saves import Saves
from net.api.intents import SetProfile, Sit
from net.api.scene import Scene
from net.bots.headless import AutoplaySettings
from net.model.actions import DrawCard, PlayCard
from net.runtime.laptop import Laptop
from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import MS, beside
from tests.wifi.programs import ROOT
from tests.wifi.spectators import SPECTATORS


class Timed(NamedTuple):
    game: str
    turns: int
    sent: float
    seconds: float  # until every player had it


class Guest:
    """It slaps by itself, and leaves its moves to us."""

    def __init__(self, name, port, folder, changed):
        self.scene, self._changed = Scene(), changed
        self._told = {}  # by game and turn, when its first view came
        self.laptop = Laptop(
            store=Saves(Path(folder, name)),
            tell=self._tell,
            port=0,
            interface="127.0.0.1",
            discovery=False,
            autoplay=AutoplaySettings(pace=3600, reaction=0.1),
        )
        self.laptop.do(SetProfile(name))
        self.laptop.do(Sit(address=("127.0.0.1", port)))
        self.laptop.start()

    def told_after(self, game, turns):
        later = (at for (of, turn), at in self._told.items() if of == game and turn > turns)
        return next(later, None)

    def _tell(self, scene, notifications):
        with self._changed:
            self.scene = scene
            if scene.view:
                self._told.setdefault((scene.setup.id, scene.view.turns), time.monotonic())
            self._changed.notify_all()


def timed_moves(guests, changed, moves):
    def mover():
        return next((g for g in guests if g.scene.view and g.scene.view.my_turn), None)

    while moves:
        with changed:
            guest = changed.wait_for(mover, 30)
            game, view = guest.scene.setup.id, guest.scene.view
            card, sent = next(iter(view.playable), None), time.monotonic()
            guest.laptop.do(PlayCard(card, view.turns) if card else DrawCard(view.turns))
            told = [partial(each.told_after, game, view.turns) for each in guests]
            took = max(changed.wait_for(when, 30) for when in told) - sent
        if card and card.figure is not Figure.GORILLA:  # a gorilla is held back on purpose
            moves -= 1
            yield Timed(game, view.turns, sent, took)


def spectators_delay(move, audience):
    """Until the last of them had it. Each has a list of when it was sent which view."""
    return (
        max(
            next(at for at, game, turns in views if game == move.game and turns > move.turns)
            for views in audience
        )
        - move.sent
    )


def crowd():
    changed, alone, watched, watchers = threading.Condition(), [], [], []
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
            alone += timed_moves(guests, changed, 100)
            audience = start(*SPECTATORS, str(port), "50")
            spectators_are(50)
            watched += (moves := list(timed_moves(guests, changed, 100)))
            time.sleep(0.5)
            spectators_are(50)
            audience.terminate()
            views = json.load(audience.stdout)
            watchers += (spectators_delay(move, views) for move in moves)
            spectators_are(0)
    floor, ours = (median(move.seconds for move in moves) * MS for moves in (alone, watched))
    yield beside("a move, with 50 spectators: to the players", floor, ours, "ms", times=1.5)
    yield beside("the same, to the last spectator", floor, median(watchers) * MS, "ms", most=50)
