import pytest

from engine.events import Won
from net.api.intents import Leave, Sit
from net.api.scene import GameEvents
from net.model import actions as ask
from tests.simulator.tables import Party, stacked


def test_the_table_waits_fifteen_seconds_then_a_bot_stands_in_until_they_return():
    party = Party(3)
    ana, ben, _ = party
    party.do(ana, ask.SetYoungest(ben.scene.me))
    party.deal()
    ben.kill()
    assert party.until(lambda: len(ana.events) > 1) == pytest.approx(15, abs=0.1)
    assert ana.scene.table.seats[1].attendance.stand_in
    ben.start()
    party.wait(1)
    assert not ana.scene.table.seats[1].attendance.stand_in


def test_a_bot_plays_at_once_for_someone_who_leaves_on_purpose():
    party = Party(3)
    ana, ben, _ = party
    party.do(ana, ask.SetYoungest(ben.scene.me))
    party.deal().do(ben, Leave())
    assert ana.scene.table.seats[1].attendance.stand_in and ana.scene.bot_moves_at is None
    party.until(lambda: len(ana.events) > 1, 4)


def test_a_bot_plays_at_once_for_a_host_who_leaves():
    party = Party(3).deal()
    ana, ben, _ = party
    party.do(ana, Leave())
    party.until(lambda: len(ben.events) > 1, 4)


@pytest.fixture
def ben_is_about_to_win():
    with stacked("red lion, blue lion", "red tiger", "blue zebra, blue hippo"):
        party = Party(3)
        party.do(party.players[0], ask.SetYoungest(party.players[1].scene.me))
        yield party.deal()


def wins(machine):
    return {score.name: score.wins for score in machine.scene.table.scores}


def test_the_win_of_someone_who_has_left_goes_to_a_bots_row(ben_is_about_to_win):
    party = ben_is_about_to_win
    ana, ben, zoe = party
    party.do(ben, Leave())
    party.until(lambda: zoe.scene.table.games, 5)
    assert wins(zoe) == {"Ana": 0, "Ben": 0, "Zoé": 0, "Coco": 1}
    assert (zoe.events[-1], zoe.scene.bot_won) == (Won(1), "Coco")
    ana.kill()
    party.wait(3)
    party.do(ben, Sit())
    party.until(lambda: ben.wins, 5)
    assert ben.notifications(GameEvents)[-1].bot_won == "Coco" and wins(ben)["Ben"] == 0


def test_someone_who_only_dropped_out_keeps_the_win(ben_is_about_to_win):
    party = ben_is_about_to_win
    _, ben, zoe = party
    ben.close_lid()
    party.until(lambda: zoe.scene.table.games, 20)
    assert (wins(zoe), zoe.scene.bot_won) == ({"Ana": 0, "Ben": 1, "Zoé": 0}, None)


def test_someone_who_left_and_is_back_keeps_the_win(ben_is_about_to_win):
    party = ben_is_about_to_win
    _, ben, zoe = party
    party.do(ben, Leave(), Sit())
    party.until(lambda: ben.scene.view, 1)
    party.play(ben, "red tiger")
    assert wins(zoe) == {"Ana": 0, "Ben": 1, "Zoé": 0}
