"""A phone's races: its hop to the laptop counts, and it is sent the gorilla early."""

import pytest

from engine.events import Raced
from net.api.intents import GorillaPainted, PhoneLatency, SlapKey
from net.model.member import LinkQuality
from tests.net.helpers import seen
from tests.net.phones.helpers import deal, living_room, member
from tests.simulator.tables import slap_after, stacked

HANDS = ("red lion, blue lion", "red tiger, green lion", "red gorilla, yellow lion")


@pytest.fixture(params=["host", "guest"])
def race(request):
    """Ivy is about to play a gorilla. The test slaps for `phone`, and its rival takes 0.4 s."""
    with stacked(*HANDS):
        party, tv, mia, leo, ivy = living_room()
        deal(party, mia)
        party.play(mia, "red lion")
        party.play(leo, "red tiger")
        phone, rival = (mia, leo) if request.param == "host" else (leo, mia)
        slap_after(rival, lambda: 0.4)
        yield party, tv, phone, ivy


def keep_hopping(phone, round_trip, heard=None):
    process = phone.process
    phone.do(PhoneLatency(round_trip, heard or process.now()))
    process.later(0.25, lambda: keep_hopping(phone, round_trip, heard))


def time_of(phone):
    return seen(phone, Raced)[0].times_ms[phone.scene.view.seat]


def test_a_slow_hop_grades_the_link_and_lengthens_the_lead(race):
    party, tv, phone, ivy = race
    keep_hopping(phone, 0.2)
    party.wait(1)
    assert member(tv, phone.name).device.link is LinkQuality.WEAK
    party.play(ivy, "red gorilla")
    assert phone.scene.scheduled_reveal.at - phone.process.now() == pytest.approx(0.21, abs=0.005)


def test_only_a_phone_is_told_of_a_gorilla_that_is_coming(race):
    party, tv, phone, ivy = race
    party.play(ivy, "red gorilla")
    coming = phone.scene.scheduled_reveal
    assert coming.slapper and not ivy.scene.scheduled_reveal.slapper
    assert phone.scene.gorilla is None and tv.scene.scheduled_reveal is None
    party.until(lambda: phone.scene.gorilla, 1)
    assert phone.process.now() == pytest.approx(coming.at, abs=0.001)
    assert (phone.scene.gorilla.race, phone.scene.scheduled_reveal) == (coming.race, None)


def test_a_paint_that_comes_before_the_laptops_own_timer_counts(race):
    party, _, phone, ivy = race
    party.play(ivy, "red gorilla")
    coming = phone.scene.scheduled_reveal
    party.wait(coming.at - phone.process.now() - 0.005)
    phone.do(GorillaPainted(coming.race, phone.process.now()))
    party.wait(0.3)
    phone.do(SlapKey(phone.process.now()))
    party.until(lambda: seen(phone, Raced), 1)
    assert time_of(phone) == pytest.approx(300, abs=1)


def test_stamps_that_come_late_and_together_count(race):
    party, _, phone, ivy = race
    party.play(ivy, "red gorilla")
    coming = phone.scene.scheduled_reveal
    party.wait(coming.at + 0.3 + 0.95 - phone.process.now())
    party.do(phone, GorillaPainted(coming.race, coming.at), SlapKey(coming.at + 0.3))
    assert time_of(phone) == pytest.approx(300, abs=1)


def test_a_slap_before_the_gorilla_jams(race):
    party, _, phone, ivy = race
    party.play(ivy, "red gorilla")
    party.do(phone, SlapKey(phone.process.now()))
    assert phone.scene.jammed_until > phone.process.now()


@pytest.mark.parametrize("silent", [False, True])
def test_a_race_that_a_phone_loses_is_void_only_if_it_was_silent(race, silent):
    party, tv, phone, ivy = race
    keep_hopping(phone, 0.01, heard=silent and phone.process.now())
    party.play(ivy, "red gorilla")
    party.until(lambda: tv.scene.gorilla, 1)
    party.until(lambda: not tv.scene.gorilla, 10)
    assert len(seen(tv, Raced)) == (not silent)


def test_a_race_during_which_a_phone_falls_asleep_is_run_again_with_a_stand_in(race):
    party, tv, phone, ivy = race
    party.play(ivy, "red gorilla")
    phone.sleep()
    party.until(lambda: seen(tv, Raced), 15)
    assert seen(tv, Raced)[0].stand_ins == (phone.scene.view.seat,)


def test_the_hop_of_a_sleeping_phone_slows_nobody(race):
    party, tv, phone, _ = race
    keep_hopping(phone, 0.9)
    phone.sleep()
    party.wait(1)
    assert member(tv, phone.name).device.link is LinkQuality.GOOD


def test_a_hop_that_is_no_number_does_not_cost_the_seat(race):
    party, tv, phone, _ = race
    for bad in (float("nan"), float("inf"), -1.0, 1e300):
        phone.do(PhoneLatency(bad, -bad))
        party.wait(0.2)
        assert member(tv, phone.name).awake and not phone.scene.reconnecting
