"""Windows' Python, under Wine, at a table with Linux's. `.ci/windows` sets Wine up for this."""

import os

import pytest

from tests.lan import GORILLA, needs_namespaces
from tests.wifi.games import assert_one_game, once_playing
from tests.wifi.programs import ROOT

WINDOWS = (ROOT / ".ci" / "wine", "laptop", "-m", "gorilla_tui")

pytestmark = [
    needs_namespaces,
    pytest.mark.skipif("GORILLA_WINE_READY" not in os.environ, reason="run by .ci/windows"),
]


@pytest.mark.parametrize(
    "programs", [(WINDOWS, GORILLA), (GORILLA, WINDOWS)], ids=["hosts", "joins"]
)
def test_a_windows_peer_plays_a_whole_game_with_no_address_typed(network, programs):
    wifi = network(3)
    host = wifi.host(1, "--start-at", 3, program=programs[0])
    # A table of two draws a newcomer, even one that has opened its own meanwhile.
    second = wifi.bot(2, "--join", wifi.address(1))
    wifi.until(lambda: len(host.table["seats"]) == 2)
    bots = [second, host, wifi.bot(3, program=programs[1])]
    assert once_playing(wifi, bots)[0] is host
    assert_one_game(wifi, bots)
    assert [bot.complaints for bot in bots] == [[], [], []]
