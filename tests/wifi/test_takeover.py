"""No fault loses a game, or undoes a move that any screen has shown."""

import signal

import pytest

from tests.lan import needs_namespaces
from tests.wifi.games import (
    assert_one_game,
    assert_play_goes_on,
    host_and_guests,
    is_waiting,
    new_host,
    takes_a_turn,
    under_way,
)

pytestmark = needs_namespaces


def restart(wifi, bot):
    return wifi.bot(bot.laptop, "--pace", 0.01)


def test_play_goes_on_when_the_host_is_killed_and_it_can_come_back(network):
    wifi = network(3)
    host, guests = under_way(wifi, 3)
    host.kill()
    new_host(wifi, guests)
    shown = max(len(bot.events) for bot in (host, *guests))
    returned = restart(wifi, host)
    assert len(assert_one_game(wifi, [*guests, returned], cut_short=[host])) > shown


def test_a_bot_stands_in_for_a_host_that_never_comes_back(network):
    wifi = network(3)
    host, guests = under_way(wifi, 3)
    host.kill()
    new_host(wifi, guests)
    takes_a_turn(wifi, host.name, guests)
    assert all(host.name in bot.table["seats"] for bot in guests)


def test_a_host_that_quits_hands_the_game_over_even_to_a_lone_guest(network):
    wifi = network(2)
    host, (guest,) = under_way(wifi, 2)
    host.signal(signal.SIGINT)
    new_host(wifi, [guest])
    assert host.finish().status == 130
    returned = restart(wifi, host)
    wifi.until(lambda: returned.saw("play"))
    assert_play_goes_on(wifi, [guest, returned], cut_short=[host])
    assert returned.table["host"] == guest.name


def test_a_host_that_quits_hands_the_game_over(network):
    wifi = network(3)
    host, guests = under_way(wifi, 3)
    host.signal(signal.SIGINT)
    new_host(wifi, guests)
    assert host.finish().status == 130
    assert_one_game(wifi, [*guests, restart(wifi, host)], cut_short=[host])


def test_a_lone_guest_waits_for_a_host_that_is_cut_off(network):
    wifi = network(2)
    host, (guest,) = under_way(wifi, 2)
    wifi.link(host.laptop, island=1)
    wifi.until(lambda: is_waiting(guest))
    assert guest.complaints == [f"gorilla-tui: waiting for {host.name}"]
    assert guest.table["host"] == host.name
    wifi.link(host.laptop, island=0)
    assert_play_goes_on(wifi, [host, guest])


@pytest.mark.parametrize("laptops", [3, 4])
def test_a_host_that_is_cut_off_is_replaced_and_returns_as_a_guest(network, laptops):
    wifi = network(laptops)
    host, guests = under_way(wifi, laptops)
    wifi.link(host.laptop, island=1)
    successor = new_host(wifi, guests)
    wifi.until(lambda: is_waiting(host))
    wifi.link(host.laptop, island=0)
    wifi.until(lambda: host.table["host"] == successor)
    assert_one_game(wifi, [host, *guests])


def test_an_even_split_stays_with_the_host_and_heals(network):
    wifi = network(4)
    host, (loyal, *apart) = under_way(wifi, 4)
    for bot in apart:
        wifi.link(bot.laptop, island=1)
    wifi.until(lambda: all(map(is_waiting, apart)))
    assert {bot.table["host"] for bot in (host, loyal, *apart)} == {host.name}
    assert not is_waiting(host)
    for bot in apart:
        wifi.link(bot.laptop, island=0)
    assert_one_game(wifi, [host, loyal, *apart])


def test_a_game_goes_on_after_every_laptop_is_killed_and_restarted(network):
    wifi = network(3)
    host, guests = under_way(wifi, 3)
    killed = [host, *guests]
    for bot in killed:
        bot.kill()
    assert_one_game(wifi, [restart(wifi, bot) for bot in killed], cut_short=killed)


def test_a_guest_restarted_at_a_new_address_regains_its_seat_and_hand(network):
    wifi = network(3)
    host, (guest, other) = under_way(wifi, 3)
    guest.kill()
    wifi.readdress(guest.laptop, wifi.address(50))
    returned = restart(wifi, guest)
    assert_one_game(wifi, [returned, host, other], cut_short=[guest])
    assert returned.events[0] == guest.events[0]


@pytest.mark.parametrize("fault", ["killed", "cut off"])
def test_a_lobby_that_loses_its_host_stays_together(network, fault):
    wifi = network(3)
    bots = [wifi.bot(laptop, "--table", "Attic", "--start-at", 7) for laptop in (1, 2, 3)]
    wifi.until(lambda: all(len(bot.table["seats"]) == 3 for bot in bots))
    host, guests = host_and_guests(bots)
    if fault == "killed":
        host.kill()
    else:
        wifi.link(host.laptop, island=1)
    successor, names = new_host(wifi, guests), sorted(bot.name for bot in guests)
    wifi.until(lambda: all(sorted(bot.table["seats"]) == names for bot in guests))
    (table,) = wifi.listed(guests[0].laptop, 1)
    assert (table["table"], table["host"], table["seats"]) == ("Attic", successor, 2)
