"""Unfinished games of 1.1 and 1.2 whose roster names a phone. README.md describes each."""

import json
import shutil
import time
from pathlib import Path

import pytest

from engine.events import Played
from gorilla_tui.commands.resuming import read_phone_folders, read_play_history
from gorilla_tui.state.going_back import going_to
from gorilla_tui.storage import old_phone_votes, replay, savefile
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.saves import Saves
from net.api.intents import GoOnWithout, Resume, Sit
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal
from tests.net.helpers import under_way
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.phone import SimulatedPhone

HERE = Path(__file__).parent / "phones-that-voted"
GAMES = sorted(path.parent.relative_to(HERE).as_posix() for path in HERE.glob("*/*/facts.json"))
PLAN = AutoplaySettings(pace=0.1, games=1)


class Upgraded:
    """The laptops of that game, started with today's code on copies of their folders."""

    def __init__(self, game, tmp_path, without=()):
        self.facts = json.loads((HERE / game / "facts.json").read_text())
        self.network, self.laptops, self.phones = Network(), [], []
        for name, address in self.facts["addresses"].items():
            if name not in without:
                self._start(name, address, copied(game, name, tmp_path))

    @property
    def players(self):
        screens = self.laptops + self.phones
        return [screen for screen in screens if screen.name in self.facts["hands"]]

    def _start(self, name, address, saves):
        laptop = Machine(self.network, name)
        laptop.address, laptop.disk = address, saves
        folders = read_phone_folders(saves, people := open_people(saves.folder))
        laptop.secret = (
            b""  # Its files were saved under its name, as those of a nameless player are.
        )
        sit = Sit(spectate=name not in self.facts["hands"])
        first = going_to(sit, read_play_history(saves), laptop.profile, time.time())
        assert isinstance(first, Resume)
        self.laptops.append(laptop.start(first))
        for folder in folders:
            for saved in folder.contents.phones:
                self.phones.append(phone := SimulatedPhone(laptop, people.get(saved.folder).name))
                phone.disk = Saves(folder.path / saved.folder)
                phone.start(Sit())


def copied(game, laptop, tmp_path):
    """With the files' times set to now, since a game is the first choice for only two days."""
    source, target = HERE / game / laptop, tmp_path / laptop
    return Saves(shutil.copytree(source, target, copy_function=shutil.copy))


def upgrade(saves):
    read_phone_folders(saves, open_people(saves.folder))


def contents(saves):
    return {path: path.read_bytes() for path in saves.folder.rglob("*.unfinished")}


@pytest.mark.parametrize("game", GAMES)
def test_everyone_gets_their_hand_back_and_the_roster_is_as_it_was(game, tmp_path):
    evening = Upgraded(game, tmp_path)
    assert evening.network.run(10, lambda: under_way(evening.laptops + evening.phones))
    for screen in evening.players:
        assert sorted(map(str, screen.scene.view.hand)) == sorted(
            evening.facts["hands"][screen.name]
        )
        played = [str(event.card) for event in screen.events if isinstance(event, Played)]
        assert played == evening.facts["played"]
    setup = evening.laptops[0].scene.setup
    assert [m.name for m in setup.seats if m.id in setup.roster] == evening.facts["roster"]
    assert not setup.forked_from


@pytest.mark.parametrize("game", GAMES)
def test_the_game_goes_on_to_a_win_that_passes_its_audit_on_every_laptop(game, tmp_path):
    evening = Upgraded(game, tmp_path)
    for laptop in evening.laptops:
        laptop.quit()
        laptop.autoplay, laptop.allows = PLAN, lambda intent: not isinstance(intent, Deal)
    for phone in evening.phones:
        phone.autoplay = PLAN
    for laptop in evening.laptops:
        laptop.restart()
    assert evening.network.run(900, lambda: all(laptop.wins for laptop in evening.laptops))
    evening.network.run(1)
    for laptop in evening.laptops:
        (path,) = laptop.disk.finished()
        assert replay.load(path).honest and not laptop.disk.unfinished()


@pytest.mark.parametrize("game", ["v1.1/guest-phones", "v1.2/guest-phones", "v1.2/under-1.0"])
def test_a_laptop_casts_its_phones_vote_so_a_host_is_elected_without_the_last(game, tmp_path):
    evening = Upgraded(game, tmp_path, without=["Ana"])
    assert evening.network.run(5, lambda: any(laptop.hosts for laptop in evening.laptops))
    ben = next(laptop for laptop in evening.laptops if laptop.name == "Ben")
    evening.network.run(3)
    assert ben.scene.waiting.names == ("Ana",)
    ben.do(GoOnWithout())
    assert evening.network.run(1, lambda: under_way(evening.players))
    assert not ben.scene.setup.forked_from


@pytest.mark.parametrize("writes", range(4))
def test_an_upgrade_that_is_cut_short_is_finished_at_the_next_start(writes, tmp_path, monkeypatch):
    whole, cut = (copied("v1.2/watching", "TV", tmp_path / name) for name in ("whole", "cut"))
    upgrade(whole)
    write, allowed = old_phone_votes.write_whole, iter(range(writes))

    def write_until_the_disk_is_full(*arguments):
        if next(allowed, None) is None:
            raise OSError
        write(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(old_phone_votes, "write_whole", write_until_the_disk_is_full)
        upgrade(cut)
    upgrade(cut)
    assert sorted(contents(cut).values()) == sorted(contents(whole).values())


def test_a_game_that_was_forgotten_after_the_upgrade_does_not_come_back(tmp_path):
    upgrade(saves := copied("v1.1/watching", "TV", tmp_path))
    (saved,) = saves.unfinished()
    saves.take(saved.game).close(discard=True)
    upgrade(saves)
    assert saves.unfinished() == []


def test_a_game_that_one_phone_left_and_the_others_finished_does_not_come_back(tmp_path):
    saves = copied("v1.2/watching", "TV", tmp_path)
    finished = next(iter(contents(saves)))
    finished.rename(finished.with_suffix(".gorilla"))
    upgrade(saves)
    assert saves.unfinished() == []


@pytest.mark.parametrize("game", ["v1.1/watching", "v1.2/phone-hosts"])
def test_the_laptop_takes_the_term_vote_entries_and_seed_of_the_phone_that_hosted(game, tmp_path):
    saves = copied(game, "TV", tmp_path)
    logs = (savefile.read(path)[0] for path in contents(saves))
    mia = next(log for log in logs if log.opened.name == "Mia")
    upgrade(saves)
    (saved,) = saves.unfinished()
    for fact in ("term", "vote", "entries", "seed"):
        assert getattr(saved.log, fact) == getattr(mia, fact)
    assert saved.log.voters == {mia.me} == {mia.vote}
