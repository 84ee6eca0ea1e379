"""A phone that sleeps is treated as a laptop that dropped, but its peer stays."""

import pytest

from engine.events import Raced
from net.model import actions as ask
from net.model.member import Presence
from tests.net.helpers import seats, seen, under_way
from tests.net.phones.helpers import deal, living_room, member
from tests.simulator.tables import Party, slap_after, stacked


def test_a_sleeping_phone_keeps_its_place_in_the_lobby_and_every_screen_says_so():
    party, tv, mia, leo, _ = living_room()
    mia.sleep()
    party.wait(120)
    assert seats(tv) == ["Mia", "Leo", "Ivy"]
    assert all(member(screen, "Mia").presence == "asleep" for screen in (tv, mia, leo))
    mia.wake()
    party.wait(0.1)
    assert member(tv, "Mia").awake


def test_the_table_waits_fifteen_seconds_then_a_bot_stands_in_until_the_phone_wakes():
    party, tv, mia, *_ = living_room()
    deal(party, mia)
    mia.sleep()
    assert party.until(lambda: len(tv.events) > 1) == pytest.approx(15, abs=0.1)
    assert member(tv, "Mia").attendance.stand_in and tv.scene.waiting is None
    mia.wake()
    party.wait(0.1)
    assert not member(tv, "Mia").attendance.stand_in


def test_a_bot_slaps_for_a_sleeping_phone_and_that_race_is_marked_as_a_stand_ins():
    with stacked(
        "red lion, red gorilla, red zebra", "red tiger, blue hippo", "red hippo, blue lion"
    ):
        party, tv, mia, leo, ivy = living_room()
        deal(party, mia)
        for phone in (mia, leo, ivy):
            slap_after(phone, lambda: 0.2)
        party.play(mia, "red lion")
        party.take_turn(leo)
        party.take_turn(ivy)
        leo.sleep()
        party.wait(0.1)
        party.play(mia, "red gorilla")
        party.until(lambda: seen(tv, Raced), 3)
    assert seen(tv, Raced)[0].stand_ins == (1,)


def test_it_takes_two_to_remove_a_phone_until_it_has_slept_long():
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    leo.sleep()
    party.do(ivy, ask.Remove(leo.scene.me))
    assert member(tv, "Leo").presence is Presence.ASLEEP
    party.wait(31)
    party.do(ivy, ask.Remove(leo.scene.me))
    party.wait(0.1)
    assert member(tv, "Leo").presence is Presence.REMOVED


def test_sleep_and_its_stand_in_outlast_a_change_of_host():
    party = Party(3)
    ana, ben, zoe = party
    mia = party.add_phone(ben, "Mia")
    deal(party, mia)
    mia.sleep()
    party.until(lambda: member(zoe, "Mia").attendance.stand_in, 16)
    ana.kill()
    party.wait(3)
    assert under_way([ben, zoe, mia])
    assert member(zoe, "Mia").presence == "asleep" and member(zoe, "Mia").attendance.stand_in


def test_a_phone_that_sleeps_through_a_win_is_waited_for_afresh_in_the_next_game():
    with stacked("red lion", "red tiger, blue lion", "blue zebra, blue hippo"):
        party, tv, mia, *_ = living_room()
        deal(party, mia)
        mia.sleep()
        party.until(lambda: tv.wins, 16)
        party.wait(0.1)
    assert member(tv, "Mia").presence == "asleep" and not member(tv, "Mia").attendance.stand_in
