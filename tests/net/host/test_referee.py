import pytest

from engine.cards import Card
from engine.events import Called, Caught, Played
from engine.moves import Reason
from net.model import actions as ask
from net.model.actions import Denial
from tests.net.helpers import denials, seen
from tests.simulator.tables import Party, stacked


@pytest.fixture(autouse=True)
def ana_holds_two_cards():
    hands = (
        "red tiger, red lion",
        "red monkey, red zebra, blue lion",
        "red hippo, blue zebra, joker",
    )
    with stacked(*hands):
        yield


@pytest.fixture
def lapse():
    """Ana has just come down to one card, and has not called."""
    party = Party().deal()
    party.play(party.players[0], "red tiger")
    return party


def test_a_guest_cannot_move_for_another_seat():
    party = Party().deal()
    party.play(party.players[1], "red tiger")
    assert denials(party.players[1]) == [Reason.NOT_YOUR_TURN]


def test_a_double_press_never_plays_a_second_card():
    with stacked("red monkey, red lion, red zebra", "joker, blue lion", "blue zebra, blue hippo"):
        party = Party().deal()
    ana = party.players[0]
    party.do(ana, *(ask.PlayCard(Card.named(name), 0) for name in ("red monkey", "red lion")))
    assert (len(seen(ana, Played)), denials(ana)) == (1, [Denial.STALE])


def test_a_lapse_can_be_caught_after_two_seconds_and_costs_one_card(lapse):
    ana, ben, zoe = lapse
    lapse.wait(2.05)
    ben.do(ask.CatchLapse())
    lapse.do(zoe, ask.CatchLapse())
    assert (seen(ana, Caught), ana.scene.view.counts[0]) == ([Caught(1, 0)], 2)


def test_an_early_catch_costs_no_card_but_blocks_that_player_for_three_seconds(lapse):
    ana, ben, _ = lapse
    lapse.wait(1.9)
    for pause in (2.9, 0.2, 0):
        lapse.do(ben, ask.CatchLapse())
        lapse.wait(pause)
    assert denials(ben) == [Denial.CATCH_TOO_SOON, Denial.CATCH_BLOCKED]
    assert (seen(ana, Caught), ana.scene.view.counts[1]) == ([Caught(1, 0)], 3)


def test_a_late_call_is_safe_if_nobody_has_noticed(lapse):
    ana, ben, _ = lapse
    lapse.wait(5)
    lapse.do(ana, ask.CallGorilla())
    lapse.do(ben, ask.CatchLapse())
    assert denials(ben) == [Reason.NOTHING_TO_CATCH]


def test_a_pause_stops_moves_but_cannot_dodge_a_catch(lapse):
    ana, ben, zoe = lapse
    lapse.do(ana, ask.SetPaused(True))
    lapse.play(ben, "red zebra")
    lapse.wait(2.1)
    lapse.do(zoe, ask.CatchLapse(), ask.SetPaused(False))
    lapse.play(ben, "red zebra")
    assert denials(ben) == [Denial.PAUSED]
    assert (len(seen(ana, Caught)), len(seen(ana, Played))) == (1, 2)


def test_gorilla_is_called_for_a_young_child():
    party = Party()
    ana, ben, _ = party
    party.do(ben, ask.SetChild(ana.scene.me, True))
    party.deal().play(ana, "red tiger")
    assert ben.events[-1] == Called(0)


def test_by_default_the_table_waits_for_ever(lapse):
    lapse.wait(120)
    assert len(seen(lapse.players[0], Played)) == 1


def test_the_turn_timer_makes_one_move_for_you_and_stops_for_a_pause():
    party = Party()
    ana, ben, _ = party
    party.do(ben, ask.SetOption("turn_timer", 10))
    party.deal()
    assert ben.scene.bot_moves_at - ben.process.now() == pytest.approx(10, abs=0.1)
    party.do(ben, ask.SetPaused(True))
    party.wait(60)
    party.do(ben, ask.SetPaused(False))
    assert party.until(lambda: seen(ben, Played)) == pytest.approx(10, abs=0.1)
    assert not ana.scene.table.seats[0].attendance.stand_in
