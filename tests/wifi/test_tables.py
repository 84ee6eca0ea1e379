"""Finding a table and playing at it, with no address typed."""

import pytest

from tests.lan import ROUGH, needs_namespaces
from tests.wifi.games import assert_one_game, under_way
from tests.wifi.programs import patched
from tests.wifi.spectators import SPECTATORS

pytestmark = needs_namespaces


def assert_refused(program, words):
    assert program.finish().status == 1
    (line,) = program.complaints
    assert words in line
    assert not program.lines


def test_four_bots_started_together_play_one_game_and_a_late_spectator_sees_all_of_it(network):
    wifi = network(5)
    wifi.link(5, island=1)  # it is running already, so a slow start cannot make it miss the game
    spectator = wifi.bot(5, "--spectate")
    host, guests = under_way(wifi, 4, "--pace", 0.12)
    assert not spectator.lines
    wifi.link(5, island=0)
    game = assert_one_game(wifi, [host, *guests, spectator])
    assert len(game[0]["hands"]) == 4
    seats = next(line["seats"] for line in spectator.lines if line["event"] == "table")
    assert sorted(seats) == ["Ana", "Ben", "Dan", "Zoé"]
    table = {"event": "table", "host": host.name, "seats": seats, "spectators": ["Eve"]}
    for bot in (host, *guests, spectator):
        assert table in bot.lines
        midgame = bot.lines[bot.lines.index(bot.events[0]) : bot.lines.index(game[-1])]
        assert {line["host"] for line in midgame if line["event"] == "table"} <= {host.name}
        seen = [seat for seat, hand in enumerate(bot.events[0]["hands"]) if any(hand)]
        assert [seats[seat] for seat in seen] == ([] if bot is spectator else [bot.name])
    for guest in guests:
        assert wifi.run(guest.laptop, "replay").events == game


def test_a_game_ends_on_the_rough_network(network):
    wifi = network(4)
    for laptop, link in ROUGH.items():
        wifi.link(laptop, **link)
    host, guests = under_way(wifi, 4, "--pace", 0)
    assert len(assert_one_game(wifi, [host, *guests])[0]["hands"]) == 4


def test_named_tables_share_a_network_and_are_listed(network):
    wifi = network(5)
    kitchen, attic = wifi.host(1, "--table", "Kitchen"), wifi.host(2, "--table", "Attic")
    wifi.host(3, "--port", 5000)
    wifi.bot(4, "--table", "kitchen", "--start-at", 7)
    wifi.until(lambda: kitchen.table["seats"] == ["Ana", "Dan"])
    usual = {"port": 47474, "phase": "lobby", "seats": 1}
    assert sorted(wifi.listed(5, 3), key=lambda table: table["address"]) == [
        {**usual, "table": "Kitchen", "host": "Ana", "address": "192.168.77.1", "seats": 2},
        {**usual, "table": "Attic", "host": "Ben", "address": "192.168.77.2"},
        {**usual, "table": None, "host": "Zoé", "address": "192.168.77.3", "port": 5000},
    ]
    assert attic.table["seats"] == ["Ben"]


def test_an_empty_network_lists_nothing(network):
    listing = network(1).run(1, "list")
    assert (listing.status, listing.lines, listing.complaints) == (0, [], [])


def test_a_running_game_is_listed_as_playing(network):
    wifi = network(2)
    host = wifi.host(1, "--start-at", 1, "--pace", 600)
    wifi.until(lambda: host.saw("deal"))
    assert [(table["phase"], table["seats"]) for table in wifi.listed(2, 1)] == [("playing", 3)]


def test_copies_on_a_laptop_with_only_loopback_play_together_under_numbered_names(network):
    wifi = network(1)
    wifi.readdress(1, None)
    bots = [wifi.bot(1, "--pace", 0.01) for _ in range(3)]
    wifi.until(lambda: all(len(bot.table["seats"]) == 3 for bot in bots))
    assert sorted(bots[0].table["seats"]) == ["Ana", "Ana 2", "Ana 3"]
    assert_one_game(wifi, bots)


def test_a_full_table_gets_one_line(network):
    wifi = network(2)
    bots = [wifi.host(1, "--table", "Full", "--pace", 600)]
    bots += [wifi.bot(1, "--table", "Full", "--pace", 600, name=f"Twin {n}") for n in range(6)]
    wifi.until(lambda: len(bots[0].table["seats"]) == 7)
    assert_refused(wifi.bot(2, "--join", wifi.address(1)), "full")


def test_a_port_in_use_gets_one_line(network):
    wifi = network(1)
    wifi.host(1, "--port", 5000)
    assert_refused(wifi.bot(1, "--port", 5000, name="Ben"), "Port 5000 is in use")


def test_an_address_that_does_not_answer_gets_one_line(network):
    wifi = network(2)
    closed, absent = (wifi.bot(1, "--join", wifi.address(laptop)) for laptop in (2, 9))
    assert_refused(closed, "No table answers at 192.168.77.2")
    assert_refused(absent, "No table answers at 192.168.77.9")


def test_a_name_that_nobody_has_gets_one_line(network):
    assert_refused(network(1).bot(1, "--join", "nosuch.local"), "name nosuch.local is unknown")


def test_a_table_is_joined_by_a_link_to_it(network):
    wifi = network(2)
    wifi.host(1, "--table", "Attic")
    guest = wifi.bot(2, "--join", f"http://{wifi.address(1)}")
    wifi.until(lambda: guest.table["seats"] == ["Ana", "Ben"])
    assert not guest.complaints


@pytest.mark.parametrize("command", ["bot", "bot --json", "list", "list --json", "doctor"])
def test_a_full_disk_gets_one_line(network, command):
    wifi = network(2)
    wifi.host(1)
    slow = patched("import gorilla_tui.commands.list as listing; listing.LOOK_FOR = 4")
    words = ("sh", "-c", 'exec "$@" >/dev/full', "sh", *slow, *command.split())
    assert_refused(wifi.start(2, command, *words), "No space left on device")


def test_the_65th_spectator_is_told_that_there_is_no_room(network):
    wifi = network(2)
    host = wifi.host(1)
    crowd = wifi.start(1, "crowd", *SPECTATORS, 47474, 64)
    wifi.until(lambda: len(host.table["spectators"]) == 64)
    late = wifi.bot(2, "--spectate").finish()
    crowd.kill()
    assert late.status == 1
    assert ["no room to watch" in line for line in late.complaints] == [True]
