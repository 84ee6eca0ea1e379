from collections import Counter
from unittest.mock import Mock

from engine.cards import Figure
from engine.events import Called, Caught, Played
from gorilla_tui.sound import Sound
from gorilla_tui.state.audio import Audio
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.settings import SettingsFile
from net.bots.headless import AutoplaySettings
from net.model.actions import AddBot, Deal
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.net.helpers import WATCH
from tests.simulator.tables import Party


def listen(machine):
    table, heard = TableState(), Counter()

    def follow(process, scene, notifications):
        table.follow(scene, notifications, process.now(), animated=False)
        heard.update(table.sounds)
        table.sounds.clear()

    machine.watchers.append(follow)
    return heard


def test_at_a_table_of_six_each_move_is_heard_from_one_laptop():
    party = Party(6, autoplay=AutoplaySettings(pace=0.1, start_at=9))
    television = listen(party.arrive("TV", WATCH))
    laptops, ana = [listen(machine) for machine in party], party.players[0]
    party.do(ana, AddBot(), Deal(0))
    party.until(lambda: all(machine.wins for machine in party), 3000)
    room = sum(laptops, Counter())
    laid = [e for e in ana.events if isinstance(e, Played) and e.card.figure is not Figure.GORILLA]
    cards = (Sound.CARD, Sound.PANTHER, Sound.MONKEY, Sound.ELEPHANT, Sound.JOKER)
    assert sum(room[sound] for sound in cards) == len(laid)
    assert room[Sound.CALL] == sum(isinstance(event, Called) for event in ana.events)
    assert room[Sound.CATCH] == sum(isinstance(event, Caught) for event in ana.events)
    assert (room[Sound.WIN], room[Sound.ROAR]) == (1, 0)  # the roar waits for a paint
    assert all(heard[Sound.TURN] and heard[Sound.SLAP] for heard in laptops)
    assert television == {Sound.WIN: 1}


def test_catching_up_is_silent():
    game, table = Evening(NAMES[:3]).arrange().play("red monkey"), TableState()
    game.miss()
    scene, *notifications = game.told()
    table.follow(scene, notifications, 0, animated=False)
    assert not table.sounds


def test_the_speaker_is_open_at_a_table_and_at_home_only_for_a_sound(tmp_path):
    speaker, table = Mock(), TableState()
    audio = Audio(SettingsFile(tmp_path / "settings.toml"), speaker)
    audio.play(table)
    audio.play(table, [Sound.CARD])
    table.follow(Evening().scene(), (), 0, animated=False)
    table.sounds.clear()
    audio.play(table)
    assert [call.args[0] for call in speaker.keep_open.mock_calls] == [False, True, True]
