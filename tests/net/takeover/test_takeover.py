import pytest

from net.api.intents import Sit
from net.api.scene import Waiting, WayOut
from net.model.member import Presence
from tests.net.helpers import assert_one_ending, playing, split, under_way
from tests.simulator.network import rough
from tests.simulator.tables import Party


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("fault", "limit"), [("kill", 1), ("quit", 1), ("lose_power", 3.5)])
@pytest.mark.slow
def test_another_laptop_takes_over_in_time_with_bots_and_spectators(fault, limit, seed):
    party = playing(3, seed)
    tv = party.arrive("TV", Sit(spectate=True))
    party.network.multicast = False
    ana, *others = *party, tv
    old_host = ana.scene.me
    getattr(ana, fault)()
    assert party.until(lambda: under_way(others, old_host)) < limit
    presence = Presence.QUIT if fault == "quit" else Presence.DROPPED
    assert tv.scene.table.seats[0].presence is presence
    assert_one_ending(party, others)


@pytest.mark.parametrize("seed", range(3))
def test_on_the_rough_network_the_weakest_link_does_not_take_over(seed):
    party = playing(4, seed, radios=rough())
    ana, *others = party
    old_host = ana.scene.me
    party.wait(2)
    ana.kill()
    party.until(lambda: under_way(others, old_host))
    assert not others[-1].hosts
    assert_one_ending(party, others)


def test_five_laptops_survive_two_crashes_in_a_row():
    party = playing(5)
    left = list(party)
    for _ in range(2):
        host = next(machine for machine in left if machine.hosts)
        left.remove(host)
        old_host = host.scene.me
        host.kill()
        assert party.until(lambda old_host=old_host: under_way(left, old_host)) < 1
    assert_one_ending(party, left)


def test_a_host_that_quits_hands_over_even_to_a_lone_guest():
    party = playing(2)
    ana, ben = party
    ana.quit()
    assert party.until(lambda: ben.hosts and under_way([ben])) < 1
    assert_one_ending(party, [ben])


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_host_that_is_cut_off_comes_back_to_the_same_game(size):
    party = playing(size)
    split(party.players[0])
    party.wait(8)
    split(party.players[0], island=0)
    assert_one_ending(party, party.players)


def test_in_an_even_split_the_hosts_half_plays_and_the_other_names_whom_it_waits_for():
    party = playing(4)
    ana, ben, zoe, dan = party
    split(zoe, dan)
    party.wait(5)
    assert zoe.scene.waiting == Waiting(("Ana", "Ben"), WayOut.AGREE)
    assert under_way([ana, ben])
    split(zoe, dan, island=0)
    assert_one_ending(party, party.players)


def test_a_host_without_a_quorum_shows_no_move_and_goes_on_by_itself_when_one_returns():
    party = Party(3).deal()
    ana, ben, zoe = party
    split(ben, zoe)
    ben.close_lid()
    party.take_turn(ana)
    party.wait(30)
    assert len(ana.events) == 1
    assert ana.scene.waiting == Waiting(("Ben", "Zoé"), WayOut.GO_ON)
    split(zoe, island=0)
    party.until(lambda: len(zoe.events) > 1 and under_way([ana, zoe]), 10)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("fault", ["kill", "quit"])
def test_a_laptop_behind_a_firewall_votes_but_is_not_elected(fault, seed):
    party = Party(3, seed=seed)
    ana, ben, zoe = party
    old_host, zoe.radio.firewall = ana.scene.me, True
    party.deal().wait(1)
    getattr(ana, fault)()
    assert party.until(lambda: under_way([ben, zoe], old_host)) < 1
    assert ben.hosts


def test_an_election_needs_no_new_connection():
    party = Party(4).deal()
    ana, *others = party
    party.wait(5)
    old_host = ana.scene.me
    for machine in others:
        machine.radio.firewall = True
    ana.kill()
    party.until(lambda: under_way(others, old_host), 1)


@pytest.mark.parametrize("seed", range(5))
def test_the_host_of_four_on_the_rough_network_is_replaced_within_a_second(seed):
    party = Party(radios=rough(), seed=seed).deal()
    ana, *others = party
    party.wait(3)
    old_host = ana.scene.me
    ana.kill()
    party.until(lambda: under_way(others, old_host), 1)


def test_a_spectator_is_never_taken_back_to_an_earlier_move_by_a_deposed_host():
    party = playing(3)
    ana, ben, zoe = party
    tv = party.arrive("TV", Sit(spectate=True))
    split(ana)
    party.wait(25)
    split(tv)
    party.wait(8)
    assert tv.scene.waiting.names == ("Ben", "Zoé")
    split(tv, ana, island=0)
    assert_one_ending(party, [ben, zoe, tv])
