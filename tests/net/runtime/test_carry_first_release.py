"""Phones beside the last release, on loopback and without discovery."""

import subprocess
from contextlib import ExitStack

import pytest

from engine.bots import Temper
from net.api.intents import SetAway, Sit
from net.bots.headless import Autoplay
from net.takeover.election import Election
from tests.net.runtime.seats import PhoneSeat

PLAN = Autoplay(pace=0.02, reaction=0.1, start_at=4)
OLD_BOT = """
from net.autoplay import Autoplay
from net.intents import SetProfile, Sit
from net.laptop import Laptop
from net.shelf import NoShelf

def tell(scene, news, said=[]):
    if scene.table and not said:
        said.append(print(scene.port, flush=True))

plan = Autoplay(pace=0.02, reaction=0.1, start_at=4)
laptop = Laptop(
    shelf=NoShelf(), tell=tell, port=0, interface="127.0.0.1", discovery=False, autoplay=plan
)
laptop.do(SetProfile("Old"))
laptop.do(Sit(address={address}))
laptop.start()
sys.stdin.read()
"""


@pytest.fixture
def old(first_release):
    *python, start = first_release
    with ExitStack() as stack:

        def old(address=None):
            """Returns its own address."""
            code = start.replace("import gorilla_tui.__main__", OLD_BOT.format(address=address))
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen([*python, code], **pipes))
            return "127.0.0.1", int(process.stdout.readline())

        yield old


@pytest.fixture(autouse=True)
def hasty_bots(monkeypatch):
    monkeypatch.setattr("net.peer.stand_in.ABSENCE_WAIT", 0.1)
    monkeypatch.setattr(Temper, "thinking_time", lambda *_: 0.02)


def test_an_old_guest_plays_a_whole_game_at_a_table_with_one_vote_a_laptop(sit, old):
    tv = sit("TV", Sit(spectate=True), PLAN, arrives=False)
    mia, *_ = [PhoneSeat(tv, name, PLAN) for name in ("Mia", "Leo", "Ivy")]
    old(mia.address)
    tv.until(lambda: tv.scene.setup)
    assert len(tv.scene.setup.roster) == 2
    tv.until(lambda: tv.won)


def test_an_old_guest_takes_over_such_a_table_and_its_phones_come_along(sit, old, monkeypatch):
    monkeypatch.setattr(Election, "consider", lambda *_: None)  # ours vote, and never stand
    ana = sit("Ana", Sit(), PLAN)
    tv = sit("TV", Sit(address=ana.address, spectate=True))
    _, leo = PhoneSeat(tv, "Mia"), PhoneSeat(tv, "Leo")
    old(ana.address)
    leo.until(lambda: leo.scene.view)
    ana.laptop.stop()
    leo.until(lambda: leo.scene.table.host != ana.scene.me and not leo.scene.reconnecting)
    table = leo.scene.table
    assert table.member(table.host).name == "Old" and len(leo.scene.setup.roster) == 3


def test_a_laptop_stands_in_for_its_sleeping_phones_under_an_old_host(sit, old):
    ana = sit("Ana", Sit(address=old()), PLAN)
    for name in ("Mia", "Leo"):
        PhoneSeat(ana, name).carried.do(SetAway(True))
    ana.until(lambda: ana.scene.setup)
    assert len(ana.scene.setup.roster) == 4
    ana.until(lambda: ana.won)
