import pytest

from net.api.scene import Trouble, Troubled
from net.model import actions as ask
from tests.simulator.tables import Party


def test_the_table_waits_fifteen_seconds_then_a_bot_stands_in_until_they_return():
    party = Party(3)
    ana, ben, _ = party
    party.do(ana, ask.SetYoungest(ben.scene.me))
    party.deal()
    ben.kill()
    assert party.until(lambda: len(ana.events) > 1) == pytest.approx(15, abs=0.1)
    assert ana.scene.table.seats[1].stand_in
    ben.start()
    party.wait(1)
    assert not ana.scene.table.seats[1].stand_in


def test_an_absent_player_who_is_removed_stays_out():
    party = Party(3).deal()
    ana, ben, zoe = party
    gone = ben.scene.me
    ben.kill()
    party.wait(0.1)
    party.do(zoe, ask.Remove(gone))
    ben.start()
    party.wait(2)
    assert [item.trouble for item in ben.news(Troubled)] == [Trouble.REMOVED]
    assert ana.scene.table.seats[1].stand_in and not ben.scene.unfinished
