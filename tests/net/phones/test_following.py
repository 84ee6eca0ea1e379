"""A phone is at the table that its laptop is at."""

from net.api.intents import GoOnWithout, JoinThem, Leave, SetProfile, Sit
from net.api.scene import ProblemKind
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from tests.net.helpers import WATCH, seats, sent_home, split, together, under_way
from tests.net.phones.helpers import deal, living_room, member, television
from tests.simulator.phone import SimulatedPhone
from tests.simulator.tables import Party, stacked


def test_a_phone_sits_at_its_laptops_named_table_with_no_discovery():
    party = Party(1)
    party.network.multicast = False
    ben = party.arrive("Ben", Sit(name="den"))
    mia, leo = party.add_phone(ben, "Mia"), party.add_phone(ben, "Leo", WATCH)
    assert together(ben, mia, leo) and seats(ben) == ["Ben", "Mia"]
    assert [member(mia, name).device.phone_of for name in ("Ben", "Mia", "Leo")] == [
        None,
        *[ben.scene.me] * 2,
    ]


def test_a_phone_waits_while_its_laptop_is_at_home():
    party = Party(1)
    (ana,) = party
    party.do(ana, Leave())
    mia = party.add_phone(ana, "Mia")
    assert mia.scene.joining and mia.scene.table is None
    ana.do(Sit())
    party.until(lambda: together(ana, mia), 2)


def test_the_first_seated_phone_opens_the_table_that_its_laptop_waits_to_watch():
    party = Party(0)
    tv = television(party, "den")
    watcher = party.add_phone(tv, "Gran", WATCH)
    assert tv.scene.table is None
    phones = [SimulatedPhone(tv, name).start(Sit()) for name in ("Mia", "Leo")]
    party.until(lambda: together(tv, watcher, *phones), 1)
    assert (tv.scene.table.name, seats(tv)) == ("den", ["Mia", "Leo"])


def test_another_laptop_finds_a_table_that_was_opened_for_phones():
    party, tv, *_ = living_room()
    assert together(tv, party.arrive("Ana"))


def test_a_phone_opens_a_table_again_once_the_last_has_left():
    party, tv, *phones = living_room()
    for phone in phones:
        phone.leave()
    party.wait(0.5)
    phones[1].come_back()
    party.until(lambda: together(tv, phones[1]), 3)


def test_phones_follow_their_laptop_through_a_merge():
    party = Party(3)
    party.network.multicast = False
    dan = party.arrive("Dan")
    mia = party.add_phone(dan, "Mia")
    assert not together(dan, *party)
    party.network.multicast = True
    party.until(lambda: together(dan, mia, *party), 5)


def test_phones_follow_their_laptop_to_another_table():
    party = Party(2)
    ana, ben = party
    mia = party.add_phone(ben, "Mia")
    party.do(ben, Sit(name="den"))
    party.until(lambda: together(ben, mia) and seats(ana) == ["Ana"], 4)


def test_phones_go_with_their_laptop_when_it_joins_the_others():
    party = Party(2)
    ana, ben = party
    mia = party.add_phone(ben, "Mia")
    deal(party, ana)
    ana.kill()
    dan = party.arrive("Dan")
    party.until(lambda: ben.scene.elsewhere, 5)
    party.do(mia, JoinThem())
    assert mia.scene.waiting and not mia.scene.elsewhere, (
        "a phone cannot move a laptop that has a player"
    )
    ben.do(JoinThem())
    party.until(lambda: together(dan, ben, mia), 1)


def test_a_phone_can_take_a_watching_laptop_to_the_others():
    party = Party(1)
    (ana,) = party
    tv = television(party)
    mia, leo = party.add_phone(tv, "Mia"), party.add_phone(tv, "Leo")
    deal(party, ana)
    ana.kill()
    dan = party.arrive("Dan")
    party.until(lambda: leo.scene.elsewhere, 5)
    leo.do(JoinThem())
    party.until(lambda: together(dan, tv, mia, leo), 3)


def test_phones_stay_with_their_laptop_on_its_side_of_a_fork():
    party = Party(3)
    ana, ben, zoe = party
    mia = party.add_phone(ana, "Mia")
    deal(party, ana)
    split(ben, zoe)
    party.until(lambda: ana.scene.waiting, 5)
    ana.do(GoOnWithout())
    party.until(lambda: under_way([ana, mia]) and mia.scene.setup.forked_from, 2)
    assert not member(ana, "Mia").attendance.stand_in


def test_a_locked_table_refuses_a_phone():
    party = Party(1)
    party.do(party.players[0], ask.SetOption("locked", True))
    mia = party.add_phone(party.players[0], "Mia")
    assert sent_home(mia) == [ProblemKind.LOCKED] and not mia.scene.joining


def test_a_watching_laptop_goes_back_to_the_game_that_its_phones_resume():
    party, tv, *phones = living_room()
    deal(party, phones[0])
    hands = [phone.scene.view.hand for phone in phones]
    tv.lose_power()
    party.arrive("Ana", Sit(name="next door"))
    tv.restart()
    party.until(lambda: together(tv, *phones) and under_way([tv, *phones]), 5)
    assert [phone.scene.view.hand for phone in phones] == hands


def test_a_headless_laptop_that_watches_deals_once_enough_phones_are_awake():
    party = Party(0)
    tv = television(party, autoplay=AutoplaySettings(pace=0.1, start_at=3))
    mia, _ = party.add_phone(tv, "Mia"), party.add_phone(tv, "Leo")
    mia.sleep()
    party.add_phone(tv, "Ivy")
    party.wait(10)
    assert tv.scene.view is None
    mia.wake()
    party.until(lambda: tv.scene.view, 3)


def test_a_phone_that_left_is_shown_how_the_game_ended_and_then_deletes_it():
    with stacked("red lion", "red tiger, blue lion", "blue zebra, blue hippo"):
        party, tv, mia, leo, _ = living_room()
        deal(party, mia)
        party.do(leo, Leave())
        party.play(mia, "red lion")
        party.do(leo, Sit())
    assert together(tv, leo) and leo.wins and not leo.disk.files


def test_a_new_phone_can_start_a_new_deal_at_a_laptop_that_waits_for_a_lost_game():
    party = Party(1)
    (ana,) = party
    tv = television(party)
    mia = party.add_phone(tv, "Mia")
    deal(party, ana)
    ana.kill()
    leo = party.add_phone(tv, "Leo")
    party.until(lambda: leo.scene.waiting, 5)
    party.do(leo, GoOnWithout())
    party.until(lambda: under_way([tv, mia, leo]) and len(tv.scene.table.people) == 2, 5)
    assert [len(screen.disk.unfinished()) for screen in (tv, mia, leo)] == [2, 2, 1]


def test_a_phone_opens_a_table_once_the_game_that_its_laptop_watched_has_long_gone():
    party = Party(1)
    (ana,) = party
    tv = television(party)
    deal(party, ana)
    ana.kill()
    mia = party.add_phone(tv, "Mia")
    party.until(lambda: together(tv, mia) and seats(tv) == ["Mia"], 10)


def test_a_watching_laptop_stops_hosting_when_its_last_phone_leaves():
    party = Party(0)
    tv = television(party)
    mia, ana = party.add_phone(tv, "Mia"), party.arrive("Ana")
    party.do(mia, Leave())
    party.until(lambda: ana.hosts and together(ana, tv), 2)


def test_a_phone_that_is_waiting_for_its_disk_follows_its_laptop_once_the_write_is_done():
    party = Party(2)
    ana, ben = party
    mia = party.add_phone(ben, "Mia")
    party.wait(2)
    ben.write_time = 1.3
    written_at = party.network.time + ben.write_time
    party.do(ana, ask.AddBot())  # The phone starts to save the changed table.
    party.wait(0.1)
    ana.quit()
    party.wait(0.1)
    assert ben.hosts and not together(ben, mia)
    party.until(lambda: together(ben, mia), written_at + 0.05 - party.network.time)


def test_a_phone_joins_only_once_its_name_and_role_have_crossed_to_the_laptops_thread():
    party = Party(1)
    (ana,) = party
    mia = SimulatedPhone(ana, "Mia").start().process
    mia.join()
    for intent in (SetProfile("Mia"), Sit()):
        party.wait(0.1)
        mia.do(intent)
    party.wait(0.1)
    assert (seats(ana), ana.scene.table.spectators) == (["Ana", "Mia"], ())
