import pytest

from engine.bots import Level
from engine.events import Played
from net.api.intents import Leave, PlaySolo, Sit
from net.api.scene import Changed, OptionChanged, TooOften
from net.model import actions as ask
from net.model.changes import TableChange
from net.model.options import TableOptions
from net.model.table import Phase
from tests.net.helpers import WATCH, denials, seen
from tests.simulator.tables import Party


def test_every_screen_is_told_who_changed_what():
    party = Party(2)
    ana, ben = party
    tv, id = party.arrive("TV", WATCH), ana.scene.me
    party.do(ben, ask.AddBot())
    bot = ana.scene.table.seats[-1].id
    told = {
        ask.SetBotLevel(bot, Level.SHARP): (TableChange.BOT_LEVEL, "Flash", 0),
        ask.SetHeadStart(id, 300): (TableChange.HEAD_START, "Ana", 300),
        ask.SetChild(id, True): (TableChange.CHILD_ON, "Ana", 0),
        ask.SetChild(id, False): (TableChange.CHILD_OFF, "Ana", 0),
        ask.SetYoungest(id): (TableChange.YOUNGEST, "Ana", 0),
        ask.Remove(bot): (TableChange.REMOVED, "Doudou", 0),
        ask.Deal(): (TableChange.DEAL, None, 0),
        ask.CancelDeal(): (TableChange.CANCELLED, None, 0),
    }
    party.do(ben, *(action for action in told for _ in range(2)))  # a repeat changes nothing
    expected = [Changed(change, ("Ben",), whom, amount) for change, whom, amount in told.values()]
    for machine in (ana, ben, tv):
        assert machine.notifications(Changed) == [
            Changed(TableChange.BOT_ADDED, ("Ben",), "Coco"),
            *expected,
        ]


def test_every_screen_is_told_who_changed_an_option_and_its_new_value():
    party = Party(2)
    ana, ben = party
    party.do(ben, ask.SetOption("turn_timer", 20), ask.SetOption("turn_timer", 20))
    (told,) = ana.notifications(OptionChanged)
    assert (told.by, told.option, told.options.turn_timer) == ("Ben", "turn_timer", 20)


@pytest.mark.parametrize(
    ("name", "value"),
    [("hat", 1), ("revision", 9), ("turn_timer", 601), ("locked", "yes"), ("rules", "snap")],
)
def test_an_unknown_option_or_an_impossible_value_is_refused(name, value):
    party = Party(1)
    party.do(ana := party.players[0], ask.SetOption(name, value))
    assert (denials(ana), ana.scene.table.options) == ([ask.Denial.NOT_NOW], TableOptions())


def test_a_third_cancel_is_refused_even_after_leaving_and_coming_back():
    party = Party(3)
    ana, ben, _ = party
    for _ in range(3):
        party.do(ben, Leave(), Sit())
        party.wait(1)
        party.do(ana, ask.Deal())
        party.do(ben, ask.CancelDeal())
    party.wait(3.1)
    assert len(ben.notifications(TooOften)) == 1
    assert ana.scene.table.phase is Phase.PLAYING


def test_a_third_pause_in_two_minutes_is_refused_but_only_to_that_player():
    party = Party(3).deal()
    ana, ben, zoe = party
    for _ in range(3):
        party.do(ben, ask.SetPaused(True))
        party.do(ana, ask.SetPaused(False))
    changes = [(item.kind, *item.by) for item in zoe.notifications(Changed)[1:]]
    assert changes == [(TableChange.PAUSED, "Ben"), (TableChange.RESUMED, "Ana")] * 2
    (refusal,) = ben.notifications(TooOften)
    party.do(zoe, ask.SetPaused(True))
    assert ana.scene.table.paused_by == zoe.scene.me
    party.do(zoe, ask.SetPaused(False))
    party.wait(refusal.until - ben.process.now())
    party.do(ben, ask.SetPaused(True))
    assert ana.scene.table.paused_by == ben.scene.me


def test_someone_alone_with_bots_pauses_as_often_as_they_like():
    party = Party(0)
    ana = party.arrive("Ana", PlaySolo())
    party.do(ana, *[ask.SetPaused(False), ask.SetPaused(True)] * 5)
    assert ana.scene.table.paused_by and not ana.notifications(TooOften)


def test_the_turn_timer_can_be_switched_on_during_the_turn_that_drags():
    party = Party(3).deal()
    ben = party.players[1]
    party.wait(60)
    party.do(ben, ask.SetOption("turn_timer", 10))
    assert party.until(lambda: seen(ben, Played)) == pytest.approx(10, abs=0.1)


def test_a_pause_does_not_wind_the_turn_timer_back():
    party = Party(3).deal()
    ana, ben, _ = party
    party.do(ben, ask.SetOption("turn_timer", 30))
    party.wait(20)
    party.do(ana, ask.SetPaused(True))
    party.do(ana, ask.SetPaused(False))
    assert party.until(lambda: seen(ben, Played)) == pytest.approx(10, abs=0.1)


def test_the_timer_cannot_be_dodged_by_changing_it_on_ones_own_turn():
    party = Party(3).deal()
    ana, ben, _ = party
    for _ in range(3):
        party.do(ben, ask.SetOption("turn_timer", 10))
        party.do(ana, ask.SetOption("turn_timer", 0))
    assert len(ana.notifications(TooOften)) == 1
    party.until(lambda: seen(ben, Played), 10.1)
