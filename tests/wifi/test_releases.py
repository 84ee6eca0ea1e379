"""Each earlier release and this source, at one table."""

import subprocess
import sys

import pytest

from tests.lan import GORILLA, needs_namespaces
from tests.wifi.games import assert_one_game, new_host, once_playing

pytestmark = needs_namespaces


@pytest.fixture(params=["old host", "new host"])
def programs(request, each_release):
    """The host's, then the guests'."""
    return (each_release, GORILLA) if request.param == "old host" else (GORILLA, each_release)


def seat(wifi, *programs):
    """The first hosts. The third finds the table by itself, and gives way to the two there."""
    host = wifi.host(1, "--start-at", 3, program=programs[0])
    second = wifi.bot(2, "--join", wifi.address(1), program=programs[1])
    wifi.until(lambda: len(host.table["seats"]) == 2)
    bots = [host, second, wifi.bot(3, program=programs[2])]
    assert once_playing(wifi, bots)[0] is host
    return bots


def test_an_earlier_release_is_not_this_source(each_release):
    *python, start = each_release
    asking = start.replace("gorilla_tui.__main__", "gorilla_tui.app")
    assert subprocess.run([*python, asking]).returncode == 0


def test_they_play_a_whole_game_whichever_hosts(network, programs):
    wifi, (hosts, other) = network(3), programs
    assert_one_game(wifi, seat(wifi, hosts, hosts, other))


def test_one_takes_a_game_over_from_the_other(network, programs):
    wifi, (hosts, other) = network(3), programs
    host, *guests = seat(wifi, hosts, other, other)
    host.kill()
    new_host(wifi, guests)
    assert_one_game(wifi, [*guests, wifi.bot(1, program=hosts)], cut_short=[host])


def test_an_old_and_a_new_guest_elect_one_of_themselves(network, programs):
    wifi, (hosts, other) = network(3), programs
    host, *guests = seat(wifi, hosts, hosts, other)
    host.kill()
    new_host(wifi, guests)  # it takes both their votes
    assert_one_game(wifi, [*guests, wifi.bot(1, program=hosts)], cut_short=[host])


def test_the_65th_spectator_is_told_that_there_is_no_room_whichever_hosts(network, programs):
    wifi = network(2)
    host = wifi.host(1, program=programs[0])
    probe = (sys.executable, "-m", "tests.benchmarks.probes", "spectators", 47474, 64)
    crowd = wifi.start(1, "crowd", *probe)
    wifi.until(lambda: len(host.table["spectators"]) == 64)
    late = wifi.bot(2, "--spectate").finish()
    crowd.kill()
    assert late.status == 1
    assert ["no room to watch" in line for line in late.complaints] == [True]


def test_with_an_earlier_release_in_a_seat_the_game_is_classic_and_the_bot_says_why(
    network, programs
):
    wifi, (hosts, other) = network(3), programs
    wish = {program: ("--rules", "quick") if program == GORILLA else () for program in programs}
    host = wifi.host(1, "--start-at", 3, *wish[hosts], program=hosts)
    bots = [host, wifi.bot(2, "--join", wifi.address(1), *wish[hosts], program=hosts)]
    bots.append(wifi.bot(3, "--join", wifi.address(1), *wish[other], program=other))
    deal, *_ = assert_one_game(wifi, bots)
    assert "rules" not in deal and len(deal["hands"][0]) == 6
    said = any("Zoé needs a newer" in line for line in host.complaints)
    assert said == (hosts == GORILLA)


@pytest.mark.parametrize("rules", ["quick", "twins"])
def test_an_earlier_release_that_arrives_in_mid_game_waits_through_a_change_of_host(
    network, each_release, rules
):
    wifi = network(4)
    # The first host is slow, so that the game is still running when the latecomer comes.
    host = wifi.host(1, "--start-at", 3, "--rules", rules, "--pace", 3)
    guests = [wifi.bot(n, "--join", wifi.address(1)) for n in (2, 3)]
    wifi.until(lambda: all(bot.saw("deal") for bot in guests))
    old = wifi.bot(4, "--join", wifi.address(1), program=each_release)
    wifi.until(lambda: guests[0].table["spectators"] == ["Dan"] == old.table["spectators"])
    host.kill()
    new_host(wifi, guests)
    deal, *_ = assert_one_game(wifi, [*guests, wifi.bot(1)], cut_short=[host])
    assert deal["rules"] == rules and old.events == []
    wifi.until(lambda: "Dan" in old.table["seats"])
    refused = wifi.start(2, "replay", *each_release, "replay").finish()
    assert refused.status == 1 and "newer" in refused.complaints[0]
