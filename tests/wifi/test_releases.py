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
