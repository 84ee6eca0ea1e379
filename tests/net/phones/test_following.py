"""A phone is at the table that its laptop is at."""

from net.api.intents import GoOnWithout, JoinThem, Leave, Sit
from net.api.scene import ProblemKind
from net.bots.headless import Autoplay
from net.model import actions as ask
from tests.net.helpers import WATCH, seats, sent_home, split, together, under_way
from tests.net.phones.helpers import deal, living_room, member, television
from tests.simulator.phone import SimulatedPhone
from tests.simulator.tables import Party, stacked


def test_a_phone_sits_at_its_laptops_named_table_with_no_discovery():
    party = Party(1)
    party.network.multicast = False
    ben = party.arrive("Ben", Sit(name="den"))
    mia, leo = party.carry(ben, "Mia"), party.carry(ben, "Leo", WATCH)
    assert together(ben, mia, leo) and seats(ben) == ["Ben", "Mia"]
    assert [member(mia, name).device.phone_of for name in ("Ben", "Mia", "Leo")] == [
        None,
        *[ben.scene.me] * 2,
    ]


def test_a_phone_waits_while_its_laptop_is_at_home():
    party = Party(1)
    (ana,) = party
    party.do(ana, Leave())
    mia = party.carry(ana, "Mia")
    assert mia.scene.joining and mia.scene.table is None
    ana.do(Sit())
    party.until(lambda: together(ana, mia), 2)


def test_the_first_seated_phone_opens_the_table_that_its_laptop_waits_to_watch():
    party = Party(0)
    tv = television(party, "den")
    watcher = party.carry(tv, "Gran", WATCH)
    assert tv.scene.table is None
    phones = [SimulatedPhone(tv, name).start(Sit()) for name in ("Mia", "Leo")]
    party.until(lambda: together(tv, watcher, *phones), 1)
    assert (tv.scene.table.name, seats(tv)) == ("den", ["Mia", "Leo"])


def test_another_laptop_finds_a_table_that_a_phone_hosts():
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
    mia = party.carry(dan, "Mia")
    assert not together(dan, *party)
    party.network.multicast = True
    party.until(lambda: together(dan, mia, *party), 5)


def test_phones_follow_their_laptop_to_another_table():
    party = Party(2)
    ana, ben = party
    mia = party.carry(ben, "Mia")
    party.do(ben, Sit(name="den"))
    party.until(lambda: together(ben, mia) and seats(ana) == ["Ana"], 4)


def test_phones_go_with_their_laptop_when_it_joins_the_others():
    party = Party(2)
    ana, ben = party
    mia = party.carry(ben, "Mia")
    deal(party, ana)
    ana.kill()
    dan = party.arrive("Dan")
    party.until(lambda: ben.scene.elsewhere and mia.scene.elsewhere, 5)
    party.do(mia, JoinThem())
    assert mia.scene.waiting, "a phone cannot move a laptop that has a player"
    ben.do(JoinThem())
    party.until(lambda: together(dan, ben, mia), 1)


def test_a_phone_can_take_a_watching_laptop_to_the_others():
    party = Party(1)
    (ana,) = party
    tv = television(party)
    mia, leo = party.carry(tv, "Mia"), party.carry(tv, "Leo")
    deal(party, ana)
    ana.kill()
    dan = party.arrive("Dan")
    party.until(lambda: leo.scene.elsewhere, 5)
    leo.do(JoinThem())
    party.until(lambda: together(dan, tv, mia, leo), 3)


def test_phones_stay_with_their_laptop_on_its_side_of_a_fork():
    party = Party(3)
    ana, ben, zoe = party
    mia = party.carry(ana, "Mia")
    deal(party, ana)
    split(ben, zoe)
    party.until(lambda: ana.scene.waiting, 5)
    ana.do(GoOnWithout())
    party.until(lambda: under_way([ana, mia]) and mia.scene.setup.forked_from, 2)
    assert not member(ana, "Mia").attendance.stand_in


def test_a_locked_table_refuses_a_phone():
    party = Party(1)
    party.do(party.players[0], ask.SetOption("locked", True))
    mia = party.carry(party.players[0], "Mia")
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
    tv = television(party, autoplay=Autoplay(pace=0.1, start_at=3))
    mia, _ = party.carry(tv, "Mia"), party.carry(tv, "Leo")
    mia.sleep()
    party.carry(tv, "Ivy")
    party.wait(10)
    assert tv.scene.view is None
    mia.wake()
    party.until(lambda: tv.scene.view, 3)


def test_a_phone_that_left_is_not_called_back_to_a_game_that_was_won_since():
    with stacked("red lion", "red tiger, blue lion", "blue zebra, blue hippo"):
        party, tv, mia, leo, _ = living_room()
        deal(party, mia)
        party.do(leo, Leave())
        assert leo.disk.unfinished()
        party.play(mia, "red lion")
    assert tv.wins and not leo.disk.unfinished()


def test_a_phone_that_waits_for_a_lost_game_keeps_no_other_from_playing_and_can_join_them():
    party = Party(1)
    (ana,) = party
    tv = television(party)
    mia = party.carry(tv, "Mia")
    deal(party, ana)
    ana.kill()
    tv.kill()
    tv.restart()
    leo = party.carry(tv, "Leo")
    party.until(lambda: together(tv, leo) and mia.scene.elsewhere, 2)
    mia.do(JoinThem())
    party.until(lambda: together(tv, leo, mia), 1)


def test_peers_of_one_laptop_call_each_other_at_only_one_of_its_addresses():
    party, tv, mia, leo, _ = living_room()
    tv.process.carrier.relocate((tv.address, "172.17.0.1"))
    deal(party, mia)
    called, dial = set(), leo.process.dial
    leo.process.dial = lambda endpoint: called.add(endpoint[0]) or dial(endpoint)
    mia.process.peer.do(Leave())
    party.wait(2)
    assert called == {tv.address}


def test_phones_that_are_about_to_follow_their_laptop_make_no_fork_to_abandon():
    party = Party(2)
    ana, ben = party
    phones = [party.carry(ben, name) for name in ("Mia", "Leo")]
    deal(party, ana)
    ana.kill()
    party.until(lambda: all(phone.scene.waiting for phone in phones), 5)
    party.do(ben, Sit(name="den"))
    party.until(lambda: ben.scene.table, 2)
    for phone in phones:
        phone.do(GoOnWithout())
    party.until(lambda: together(ben, *phones), 5)
    assert [len(phone.disk.unfinished()[0].log.setup.forked_from) for phone in phones] == [0, 0]
