"""One vote a laptop."""

import pytest

from net.api.intents import GoOnWithout, Leave, Resume, Sit
from net.api.scene import ProblemKind, WayOut
from net.bots.headless import Autoplay
from net.model import actions as ask
from net.model.member import Presence
from tests.net.helpers import sent_home, together, under_way
from tests.net.phones.helpers import PHONES, deal, living_room, member, television, voters
from tests.simulator.tables import Party, stacked


@pytest.fixture
def three_laptops():
    """Ana carries three phones, Ben none, and a laptop that only watches carries two."""
    party = Party(2)
    ana, ben = party
    tv = television(party)
    for laptop, name in zip([ana] * 3 + [tv] * 2, [*PHONES, "Kim", "Sam"], strict=True):
        party.carry(laptop, name)
    deal(party, ben)
    return party, ana, ben, tv


def screens(*laptops):
    return [screen for laptop in laptops for screen in (laptop, *laptop.phones)]


def test_a_seated_laptop_votes_itself_and_a_watching_one_through_a_phone(three_laptops):
    assert voters(three_laptops[1]) == ["Ana", "Ben", "Kim"]


@pytest.mark.parametrize("victim", range(3))
def test_three_laptops_survive_any_one_crash_whatever_they_carry(three_laptops, victim):
    party, *laptops = three_laptops
    laptops.pop(victim).lose_power()
    party.wait(6)
    assert under_way(screens(*laptops))
    before = len(laptops[0].events)
    if (opener := three_laptops[2]) in laptops:
        party.take_turn(opener)
    party.until(lambda: len(laptops[0].events) > before, 20)


def test_waiting_names_a_seated_laptops_player_and_all_of_a_watching_ones(three_laptops):
    party, ana, ben, tv = three_laptops
    ana.kill()
    tv.kill()
    party.wait(3)
    assert ben.scene.waiting.names == ("Ana", "Kim", "Sam")


def test_a_host_does_not_wait_by_name_for_a_phone_that_has_left(three_laptops):
    party, ana, ben, tv = three_laptops
    party.do(tv.phones[0], Leave())
    ben.kill()
    tv.kill()
    party.wait(1)
    assert ana.scene.waiting.names == ("Ben", "Sam")


def test_a_fork_has_one_vote_a_laptop_though_phones_asked_for_it(three_laptops):
    party, ana, ben, tv = three_laptops
    ben.kill()
    tv.kill()
    ana.kill()
    ana.restart()
    party.wait(2)
    for phone in ana.phones[:2]:
        phone.do(GoOnWithout())
    party.until(lambda: under_way(screens(ana)), 2)
    assert voters(ana) == ["Ana"] and not any(
        member(ana, name).attendance.stand_in for name in PHONES
    )


def test_a_sleeping_phone_agrees_when_its_laptop_would_go_on():
    party = Party(2)
    ana, ben = party
    party.carry(ben, "Mia").sleep()
    deal(party, ana)
    ana.kill()
    party.until(lambda: ben.scene.waiting and ben.scene.waiting.way_out is WayOut.AGREE, 5)
    ben.do(GoOnWithout())
    party.until(lambda: under_way([ben]), 1)
    assert voters(ben) == ["Ben"] and member(ben, "Mia").presence == "asleep"


@pytest.mark.parametrize("watches", [False, True])
def test_a_host_that_quits_hands_over_to_another_laptop_and_not_to_its_own_phone(watches):
    party = Party(0)
    laptop = television(party) if watches else party.arrive("Ana")
    mia, *_ = [party.carry(laptop, name) for name in PHONES]
    ben = party.arrive("Ben")
    deal(party, mia)
    laptop.quit()
    party.until(lambda: ben.hosts and under_way([ben]), 1)
    assert {member(ben, name).presence for name in PHONES} == {Presence.QUIT}


def test_one_laptop_with_three_phones_resumes_and_plays_to_the_end():
    plan = Autoplay(pace=0.1, start_at=4)
    party = Party(1, autoplay=plan)
    (ana,) = party
    phones = [party.carry(ana, name, autoplay=plan) for name in PHONES]
    party.until(lambda: len(ana.events) > 8)
    game = ana.scene.setup.id
    ana.lose_power()
    ana.restart()
    party.until(lambda: all(screen.wins for screen in (ana, *phones)))
    assert party.witness.is_won(game) and voters(ana) == ["Ana"]


def test_a_phone_stops_hosting_a_lobby_when_its_laptop_takes_a_seat():
    party, tv, *phones = living_room()
    party.do(tv, ask.WantSeat(True))
    party.until(lambda: tv.hosts and together(tv, *phones), 1)
    deal(party, phones[0])
    assert voters(tv) == ["TV"]


def test_a_phone_with_no_vote_leaves_and_comes_back_as_a_laptop_does():
    party, tv, mia, leo, _ = living_room()
    deal(party, mia)
    hand = leo.scene.view.hand
    party.do(leo, Leave())
    assert leo.process.peer.session is None and member(tv, "Leo").presence is Presence.QUIT
    leo.do(Sit())
    party.until(lambda: leo.scene.view and leo.scene.view.hand == hand, 1)


@pytest.mark.parametrize("back", [Sit(), Resume("any")])
def test_a_hosting_phone_that_leaves_hosts_on_and_can_have_its_seat_back(back):
    party, tv, mia, leo, _ = living_room()
    deal(party, mia)
    party.do(mia, Leave())
    assert mia.scene.table is None and not mia.scene.joining and mia.scene.unfinished
    assert member(tv, "Mia").presence is Presence.QUIT
    party.until(lambda: len(leo.events) > 1, 4)
    assert mia.hosts and len(mia.events) == 1
    party.do(mia, back)
    assert member(tv, "Mia").awake and not member(tv, "Mia").attendance.stand_in
    assert mia.scene.view.seat == 0 and len(mia.events) == 1 + len(leo.events)


def test_a_phone_that_has_left_still_votes_for_a_new_host(three_laptops):
    party, ana, ben, tv = three_laptops
    kim, sam = tv.phones
    party.do(kim, Leave())
    waits = []
    sam.watchers.append(lambda process, scene, notifications: waits.append(scene.waiting))
    ana.kill()
    party.wait(4)
    assert under_way([ben, sam]) and not any(waits) and kim.scene.table is None
    assert member(ben, "Kim").presence is Presence.QUIT and member(ben, "Kim").attendance.stand_in


def test_a_released_phone_ends_with_the_game_and_the_table_goes_on():
    with stacked("red lion, blue lion", "red tiger", "blue zebra, blue hippo"):
        party, tv, mia, leo, ivy = living_room()
        deal(party, leo)
        mia.process.carried.release()
        party.wait(1)
        assert mia.process.listens
        party.play(leo, "red tiger")
        party.until(lambda: not mia.hosts and together(tv, leo, ivy), 1)
    assert not mia.process.listens and not mia.disk.unfinished()
    assert tv.scene.table.score_of(leo.scene.me).wins == 1


def test_a_released_phone_is_taken_back_by_its_store():
    party, tv, mia, *_ = living_room()
    deal(party, mia)
    mia.process.carried.release()
    party.wait(1)
    assert tv.process.carrier.take_back(mia.disk, mia.process._told) is mia.process.carried
    party.do(mia, Sit())
    assert mia.scene.view and member(tv, "Mia").awake


def test_a_game_that_everyone_has_left_is_kept_and_not_played_out_by_bots():
    party, tv, *phones = living_room()
    deal(party, phones[1])
    for screen in (tv, *phones):
        party.do(screen, Leave())
    party.wait(1)
    assert all(phone.process.peer.session is None and phone.disk.unfinished() for phone in phones)


def test_removing_the_phone_that_votes_does_not_stop_the_game():
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    removal = ask.Remove(mia.scene.me)
    for phone in (leo, ivy):
        party.do(phone, removal)
    party.do(mia, Sit())
    assert sent_home(mia) == [ProblemKind.REMOVED] * 2 and mia.scene.table is None
    tv.kill()
    tv.restart()
    party.until(lambda: len(leo.events) > 1, 5)
    assert member(leo, "Mia").presence is Presence.REMOVED and mia.scene.table is None


def test_a_resumed_game_does_not_wait_for_a_phone_that_had_left_it():
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    leo.leave()
    party.wait(1)
    tv.quit()
    tv.restart()
    party.wait(3)
    assert under_way([tv, mia, ivy]) and member(tv, "Leo").attendance.stand_in


def test_a_phone_that_waits_for_its_laptops_vote_names_only_the_missing():
    party, tv, mia, leo, _ = living_room()
    deal(party, mia)
    tv.kill()
    tv.phones.remove(mia)
    tv.restart()
    party.wait(2)
    assert leo.scene.waiting.names == ("Mia",)
