"""Unfinished games alone from 1.1 and 1.2, which knew a game's level only by its bots."""

import shutil
from pathlib import Path

import pytest

from gorilla_tui.state.player import Player
from gorilla_tui.state.solo_levels import TOP_LEVEL, rival_at
from gorilla_tui.storage import savefile
from gorilla_tui.storage.old_formats import upgraded_record
from gorilla_tui.storage.people import new_secret, open_people
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.saves import Saves
from net.api.intents import Resume
from net.model.actions import Deal
from net.model.faces import face_of
from tests.simulator.machine import Machine
from tests.simulator.network import Network
from tests.simulator.playing_alone import ADULT, played_to_a_win, seated

HERE = Path(__file__).parent
RELEASE_BY_LEVEL = {level: "v1.1" if level in (2, 5, 8) else "v1.2" for level in range(1, 9)}


def old_game(level):
    return HERE / "games-alone" / RELEASE_BY_LEVEL[level] / f"level-{level}.unfinished"


def resumed(path, folder, seed=0):
    folder.mkdir()
    shutil.copy(path, folder)
    ana = Machine(Network(seed), "Ana")
    ana.disk = Saves(folder)
    seated(ADULT, ana.start()).do(Resume(ana.disk.unfinished()[0].game))
    return ana


def resumed_and_won(level, folder):
    """The deal is fixed, so the game is resumed with other luck until the player wins it."""
    for seed in range(100):
        played_to_a_win(ana := resumed(old_game(level), folder / str(seed), seed))
        if ana.scene.view.winner == ana.scene.view.seat:
            return ana
    pytest.fail("the player never won")


@pytest.mark.parametrize("level", RELEASE_BY_LEVEL)
def test_an_old_game_keeps_its_level_and_a_win_raises_the_players(level, tmp_path):
    ana = resumed_and_won(level, tmp_path)
    assert ana.scene.setup.level == level
    (people := open_people()).add(person := Person(name="Ana", level=level, secret=new_secret()))
    player = Player(lambda intent: None, lambda: 0.0, person, people)
    player.follow(ana.scene, tuple(ana.process.notifications))
    assert player.person.level == min(level + 1, TOP_LEVEL)


def test_playing_again_after_an_old_game_seats_todays_bots_of_the_same_level(tmp_path):
    played_to_a_win(ana := resumed(old_game(8), tmp_path / "games"))
    assert len(ana.scene.setup.seats) == 7
    ana.do(Deal(0))
    ana.network.run(1)
    me, _companion, rival = ana.scene.setup.seats
    assert (ana.scene.setup.level, face_of(rival)) == (8, rival_at(8, face_of(me)))


def test_an_old_game_keeps_its_level_once_it_is_rewritten_in_todays_format(tmp_path):
    resumed(old_game(4), tmp_path / "games").network.run(5)
    (path,) = (tmp_path / "games").glob("*.unfinished")
    assert path.read_bytes().startswith(savefile.FIRST_LINE)
    assert savefile.read(path)[0].setup.level == 4


def test_bots_that_only_made_up_three_were_no_level():
    log, _ = savefile.read(HERE / "games-alone/v1.2/no-level.unfinished")
    assert log.setup.level is None


def test_an_old_game_with_other_people_has_no_level_whatever_its_bots():
    seats = [{"id": "a" * 16, "name": "Ana"}, {"id": "b" * 16, "name": "Ben"}]
    seats += [{"id": letter * 16, "name": letter, "bot": "normal"} for letter in "cd"]
    record = {"setup": {"seats": seats, "roster": ["a" * 16, "b" * 16]}}
    assert "level" not in upgraded_record(record)["setup"]
