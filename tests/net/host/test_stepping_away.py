"""A bot plays for someone whose screen is still at the table."""

import pytest

from engine.events import Played
from net.api.scene import IDLE, NUDGE, Changed
from net.model import actions as ask
from net.model.actions import Denial
from net.model.changes import TableChange
from net.model.table import Phase
from tests.net.helpers import denials, seen
from tests.simulator.tables import Party, stacked

# Whichever of these is laid, every hand can answer it twice.
HANDS = (
    "red tiger, red lion, red zebra, red hippo",
    "red giraffe, red parrot, blue tiger, blue lion",
    "red crocodile, red elephant, blue zebra, blue hippo",
)


@pytest.fixture(autouse=True)
def everyone_can_play():
    with stacked(*HANDS):
        yield


def is_away(machine):
    return machine.scene.table.member(machine.scene.me).attendance.stepped_away


def plays_of(machine, seat):
    return sum(event.seat == seat for event in seen(machine, Played))


def test_a_bot_plays_until_they_are_back_and_their_phones_stay():
    party = Party(2)
    ana, ben = party
    mia = party.add_phone(ana, "Mia")
    party.deal().do(ana, ask.StepAway(True))
    party.until(lambda: plays_of(ben, 0), 3)
    assert mia.scene.table.member(mia.scene.me).awake and not mia.scene.held_up
    party.do(ana, ask.StepAway(False))
    party.take_turn(ben)
    party.take_turn(mia)
    party.wait(10)
    assert ana.scene.view.my_turn and plays_of(ben, 0) == 1
    kinds = [item.kind for item in ben.notifications(Changed)]
    assert kinds[-2:] == [TableChange.STEPPED_AWAY, TableChange.CAME_BACK]


def test_its_win_is_its_own_and_it_carries_on_in_the_next_game():
    party = Party()
    ana, ben, _ = party
    with stacked("red tiger", *HANDS[1:]):
        party.deal().do(ana, ask.StepAway(True))
        party.until(lambda: ben.scene.table.phase is Phase.OVER, 3)
    wins = {score.name: score.wins for score in ben.scene.table.scores}
    assert (wins["Ana"], wins[ben.scene.bot_won]) == (0, 1)
    party.do(ben, ask.Deal(0))
    party.until(lambda: plays_of(ben, 0) == 2, 5)


def test_it_outlasts_a_change_of_host():
    party = Party().deal()
    ana, ben, zoe = party
    party.do(ben, ask.StepAway(True))
    party.take_turn(ana)
    ana.kill()
    party.until(lambda: plays_of(zoe, 1), 8)


def test_every_screen_hears_of_a_long_wait_and_a_pause_or_a_move_ends_it():
    party = Party().deal()
    ana, ben, _ = party
    assert party.until(lambda: ben.scene.waited == NUDGE) == pytest.approx(NUDGE, abs=0.1)
    party.do(ben, ask.SetPaused(True))
    party.wait(60)
    party.do(ben, ask.SetPaused(False))
    assert party.until(lambda: ben.scene.waited == IDLE) == pytest.approx(IDLE, abs=0.1)
    party.take_turn(ana)
    assert ben.scene.waited == 0


def test_another_player_can_hand_a_seat_to_a_bot_only_after_thirty_seconds_of_its_turn():
    party = Party().deal()
    ana, ben, zoe = party
    party.wait(IDLE - 1)
    party.do(ben, ask.HandToBot(ana.scene.me))
    party.wait(2)
    party.do(ben, ask.HandToBot(zoe.scene.me))
    assert denials(ben) == [Denial.NOT_NOW] * 2 and not (is_away(ana) or is_away(zoe))
    party.do(ben, ask.HandToBot(ana.scene.me))
    assert is_away(ana) and ana.notifications(Changed)[-1] == Changed(
        TableChange.HANDED_TO_BOT, ("Ben",), "Ana"
    )


def miss_a_turn(party):
    """Ana's time runs out, and the others play."""
    ana, *others = party
    party.until(lambda: not ana.scene.view.my_turn, 11)
    party.wait(0.1)
    for machine in others:
        party.take_turn(machine)


def test_two_missed_turns_in_a_row_hand_a_seat_to_a_bot():
    party = Party()
    party.do(ana := party.players[0], ask.SetOption("turn_timer", 10))
    miss_a_turn(party.deal())
    assert not is_away(ana)
    miss_a_turn(party)
    assert is_away(ana)


def test_a_turn_that_is_taken_forgives_a_missed_one():
    party = Party()
    party.do(ana := party.players[0], ask.SetOption("turn_timer", 10))
    miss_a_turn(party.deal())
    for machine in party:
        party.take_turn(machine)
    miss_a_turn(party)
    assert not is_away(ana)


def test_missed_turns_do_not_give_a_young_childs_seat_to_a_bot():
    party = Party()
    ana, ben, _ = party
    party.do(ben, ask.SetChild(ana.scene.me, True))
    party.deal().wait(IDLE + 1)
    party.do(ben, ask.SetOption("turn_timer", 10))
    miss_a_turn(party)
    miss_a_turn(party)
    assert not is_away(ana) and plays_of(ben, 0) == 2


def test_it_ends_when_they_get_up_to_watch():
    party = Party()
    party.do(ben := party.players[1], ask.StepAway(True), ask.WantSeat(False))
    assert not is_away(ben)
