import pytest

from engine.events import Drew, Played, Raced
from net.api.intents import SlapKey
from net.api.scene import ActionDenied
from net.model.actions import CatchLapse, SetHeadStart, SetPaused
from net.model.member import LinkQuality
from net.model.scores import tally
from net.wire.messages import Slap
from tests.net.helpers import seen
from tests.simulator.network import Radio
from tests.simulator.tables import Party, slap_after, stacked

HANDS = (
    "red tiger, blue lion, blue zebra",
    "red gorilla, green lion, green zebra",
    "yellow lion, yellow zebra, yellow hippo",
)


@pytest.fixture(autouse=True)
def ben_holds_a_gorilla():
    with stacked(*HANDS):
        yield


def race(ana, zoe, radio=None, prepare=lambda party: None):
    """Ben is about to play a gorilla. Ana, who hosts, and Zoé take these times to slap it."""
    party = Party(radios=[None, None, radio])
    prepare(party)
    party.deal().wait(2)
    slap_after(party.players[0], lambda: ana)
    slap_after(party.players[2], lambda: zoe)
    party.play(party.players[0], "red tiger")
    return party


def finish(party):
    ben = party.players[1]
    if str(ben.scene.view.top) == "red tiger":
        party.play(ben, "red gorilla")
    party.until(lambda: seen(ben, Raced), 30)
    return seen(ben, Raced)[0]


def test_the_slowest_hand_loses_though_the_slowest_link_arrives_last():
    result = finish(race(0.32, 0.30, Radio(up=0.15, down=0.05)))
    assert result == Raced(0, (320.0, None, 300.0), (0, 2))


def test_a_screen_that_paints_late_is_credited():
    result = finish(race(0.32, 0.30, Radio(down=0.45)))
    assert (result.loser, result.times_ms[2]) == (0, 300.0)


def test_no_screen_hints_at_the_gorilla_before_the_reveal():
    party, first_signs = race(0.3, 0.3, Radio(up=0.08, down=0.08)), {}
    party.wait(1)

    def see(process, scene, notifications):
        first_signs.setdefault(process, (party.network.time, scene.gorilla, scene.view.top))

    for machine in party:
        machine.watchers.append(see)
    finish(party)
    times, gorillas, tops = zip(*first_signs.values(), strict=True)
    assert max(times) - min(times) < 0.002
    assert all(gorillas) and {str(top) for top in tops} == {"red gorilla"}


def test_a_catch_just_before_the_reveal_gets_no_telltale_refusal():
    party = race(0.3, 0.3)
    _, ben, zoe = party
    party.play(ben, "red gorilla")
    party.do(zoe, CatchLapse())
    assert (zoe.scene.gorilla, zoe.notifications(ActionDenied)) == (None, [])


def test_a_player_who_never_slaps_loses():
    assert finish(race(2.9, None)) == Raced(2, (2900.0, None, None), (0,))


def test_a_slap_after_three_seconds_is_no_slap():
    assert finish(race(3.1, 0.3)).times_ms == (None, None, 300.0)


def test_a_head_start_changes_the_loser():
    def head_start(party):
        party.do(party.players[1], SetHeadStart(party.players[2].scene.me, 500))

    assert finish(race(0.3, 0.7)).loser == 2
    assert finish(race(0.3, 0.7, prepare=head_start)) == Raced(0, (300.0, None, 200.0), (0, 2))


def test_a_held_key_loses():
    party = race(0.9, 0.2)
    zoe = party.players[2]
    for press in range(200):
        zoe.process.later(press / 30, lambda: zoe.do(SlapKey(zoe.process.now())))
    party.wait(0.2)
    assert finish(party) == Raced(2, (900.0, None, None), (0,))


def stall_each_race(party, machine, races):
    runnings = set()

    def see(process, scene, notifications):
        if scene.gorilla and scene.gorilla.race not in runnings:
            runnings.add(scene.gorilla.race)
            if len(runnings) <= races:
                machine.radio.stalled_until = party.network.time + 1.5

    machine.watchers.append(see)
    return runnings


def test_a_stall_of_one_and_a_half_seconds_voids_the_race_and_costs_no_cards():
    party = race(0.4, 0.3)
    _, ben, zoe = party
    runnings = stall_each_race(party, zoe, races=1)
    party.play(ben, "red gorilla")
    party.wait(2.5)
    assert (ben.scene.gorilla, ben.scene.view.counts) == (None, (2, 2, 3))
    assert finish(party).loser == 0
    assert len(runnings) == 2
    assert [event.seat for event in seen(ben, Drew)] == [0]


def test_after_two_void_races_the_third_stands():
    party = race(0.4, 0.3)
    runnings = stall_each_race(party, party.players[2], races=9)
    assert finish(party).loser == 2
    assert len(runnings) == 3


def test_a_race_is_run_again_when_the_host_changes():
    party = race(0.3, 0.2)
    ana, ben, zoe = party
    runnings = stall_each_race(party, zoe, races=0)
    party.play(ben, "red gorilla")
    party.wait(0.1)
    ana.kill()
    result = finish(party)
    assert len(runnings) == 2
    assert result.times_ms[0] > 100, "a bot slaps for the absent seat"
    assert len(seen(zoe, Played)) == 2


def test_a_pause_cannot_dodge_a_race():
    party = race(0.3, None)
    _, ben, zoe = party
    party.play(ben, "red gorilla")
    party.do(zoe, SetPaused(True))
    assert zoe.scene.table.paused_by is None
    assert finish(party).loser == 2
    party.wait(0.1)
    assert zoe.scene.table.paused_by == zoe.scene.me


def test_a_bad_link_shows_at_its_seat():
    party = Party(radios=[None, Radio(up=0.1, down=0.1), Radio(up=0.35, down=0.35)])
    party.wait(6)
    assert [member.device.link for member in party.players[0].scene.table.seats] == list(
        LinkQuality
    )


def test_only_a_seats_first_slap_for_this_race_counts():
    party = race(0.6, None)
    _, ben, zoe = party
    party.play(ben, "red gorilla")
    party.until(lambda: zoe.scene.gorilla)
    now, send = zoe.process.now(), zoe.process.peer.session.send
    party.wait(0.15)
    send(Slap("f" * 16, now + 0.11, now))
    party.wait(0.25)
    send(Slap(zoe.scene.gorilla.race, now + 0.4, now))
    send(Slap(zoe.scene.gorilla.race, now + 0.12, now))
    assert finish(party).times_ms == (600.0, None, 400.0)


def test_a_bot_slaps_for_an_absent_player_whose_score_it_leaves_alone():
    party = race(0.15, None)
    party.players[2].kill()
    result = finish(party)
    assert (result.loser, result.stand_ins) == (2, (2,))
    ana, _, zoe = tally(party.players[0].scene.setup, [result])
    assert (ana.fastest_ms, zoe.fastest_ms, zoe.races_lost) == (150.0, None, 0)
