"""A race for twins: the quickest wins, whatever the links."""

import pytest

from engine.events import TwinsRaced
from engine.game import Rules
from net.api.intents import SlapKey
from net.model.actions import SetHeadStart, SetOption, StepAway
from net.model.head_starts import after_a_game
from net.model.scores import tally
from tests.net.helpers import seen
from tests.simulator.network import Radio
from tests.simulator.tables import Party, slap_after, stacked

HANDS = (
    "red tiger, blue lion, blue zebra",
    "blue tiger, green lion, green zebra",
    "yellow lion, yellow zebra, yellow hippo",
)


@pytest.fixture(autouse=True)
def ben_holds_a_twin():
    with stacked(*HANDS):
        yield


def race(ana, zoe, radio=None, head_start=0):
    """Ben is about to make twins. Ana, who hosts, and Zoé take these times to slap."""
    party = Party(radios=[None, None, radio])
    host, _, far = party
    party.do(host, SetOption("rules", Rules.TWINS), SetHeadStart(far.scene.me, head_start))
    party.deal().wait(2)
    slap_after(host, lambda: ana)
    slap_after(far, lambda: zoe)
    party.play(host, "red tiger")
    party.wait(1)
    return party


def start(party):
    """Until the reveal. Returns the ids of all the runnings that Ben will be shown."""
    ben, runnings = party.players[1], set()
    ben.watchers.append(lambda _, scene, __: scene.gorilla and runnings.add(scene.gorilla.race))
    party.play(ben, "blue tiger")
    party.until(lambda: runnings, 2)
    return runnings


def result(party):
    """With the seconds that it took."""
    ben = party.players[1]
    return party.until(lambda: seen(ben, TwinsRaced), 30), seen(ben, TwinsRaced)[0]


def test_the_quickest_hand_wins_though_its_slow_link_arrives_last():
    start(party := race(0.32, 0.30, Radio(up=0.4, down=0.05)))
    assert result(party)[1] == TwinsRaced(2, (320.0, None, 300.0), (0, 2))
    party.until(lambda: party.players[2].scene.view.my_turn, 1)


def test_every_screen_holds_the_card_back_until_one_reveal():
    party, shown = race(0.3, 0.3, Radio(up=0.08, down=0.08)), {}

    def see(process, scene, notifications):
        if str(scene.view.top) == "blue tiger" and process not in shown:
            shown[process] = party.network.time, scene.gorilla.twins

    for machine in party:
        machine.watchers.append(see)
    start(party)
    result(party)
    times, twins = zip(*shown.values(), strict=True)
    assert [[*map(str, cards)] for cards in twins] == [["red tiger", "blue tiger"]] * 3
    assert max(times) - min(times) < 0.005


def test_a_phone_is_told_the_two_cards_ahead_of_the_reveal():
    party = race(0.3, 0.3)
    phone = party.add_phone(party.players[0], "Ivy", sit=False)
    party.wait(1)
    party.play(party.players[1], "blue tiger")
    party.until(lambda: phone.scene.scheduled_reveal, 2)
    assert [*map(str, phone.scene.scheduled_reveal.twins)] == ["red tiger", "blue tiger"]
    assert str(phone.scene.view.top) == "red tiger"


@pytest.mark.parametrize("head_start", [0, 500])
def test_it_ends_once_no_missing_slap_could_still_win(head_start):
    start(party := race(0.3, None, head_start=head_start))
    seconds, raced = result(party)
    assert raced == TwinsRaced(0, (300.0, None, None), (0,))
    assert seconds == pytest.approx(0.3 + 1 + head_start / 1000, abs=0.03)


def test_a_head_start_and_a_correction_together_still_win():
    start(party := race(0.3, 0.75, Radio(up=0.9), head_start=500))
    assert result(party)[1].times_ms == (300.0, None, 250.0)


def test_with_no_slap_play_goes_on():
    start(party := race(None, None))
    assert result(party)[1].winner is None
    party.until(lambda: party.players[2].scene.view.my_turn, 1)


def test_it_is_void_if_a_silent_seat_could_have_won():
    party = race(0.3, 0.25)
    runnings = start(party)
    party.players[2].radio.stalled_until = party.network.time + 1.5
    assert result(party)[1].winner == 2 and len(runnings) == 2


@pytest.mark.parametrize(("zoe", "count"), [(0.25, 3), (0.35, 1)])
def test_a_slap_that_needs_too_much_correction_voids_it_only_if_it_could_have_won(zoe, count):
    party = race(0.3, zoe)
    party.players[2].radio.up = 0.6
    party.wait(3)
    party.players[2].radio.up = 1.35
    party.wait(12)
    runnings = start(party)
    result(party)
    assert len(runnings) == count


def test_a_stand_in_does_not_slap():
    party = race(2.5, None)
    party.do(party.players[2], StepAway(True))
    start(party)
    assert result(party)[1] == TwinsRaced(0, (2500.0, None, None), (0,))


def test_one_late_slap_does_not_jam_but_a_later_one_does():
    start(party := race(0.3, 2.0))
    zoe = party.players[2]
    result(party)
    party.wait(2)
    assert zoe.scene.jammed_until == 0
    party.do(zoe, SlapKey(zoe.process.now()))
    assert zoe.scene.jammed_until > zoe.process.now()


def test_the_quickest_is_not_told_too_early_for_pressing_again_a_second_later():
    start(party := race(0.3, 0.5))
    result(party)
    party.wait(1)
    party.do(ana := party.players[0], SlapKey(ana.process.now()))
    assert ana.scene.jammed_until == 0


def test_it_is_never_a_race_lost_and_levels_no_head_start():
    start(party := race(0.3, 0.9, head_start=100))
    raced, setup = result(party)[1], party.players[0].scene.setup
    assert [(s.races_lost, s.fastest_ms) for s in tally(setup, [raced])] == [
        (0, 300.0),
        (0, None),
        (0, 900.0),
    ]
    assert after_a_game(setup, [raced]) == list(setup.seats)


def test_with_nobody_there_to_slap_it_is_short():
    party = race(None, None)
    for machine in party.players[::2]:
        party.do(machine, StepAway(True))
    start(party)
    assert result(party)[0] < 1.1
