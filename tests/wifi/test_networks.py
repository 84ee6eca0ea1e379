"""The Wi-Fi that people really have."""

import pytest

from tests.lan import needs_namespaces
from tests.wifi.games import assert_one_game, new_host, once_playing, under_way
from tests.wifi.programs import patched

pytestmark = needs_namespaces


def add_docker_and_a_vpn(wifi, laptop):
    wifi.ip(
        laptop,
        "link add docker0 type bridge",
        "address add 172.17.0.1/16 dev docker0",
        "link set docker0 up",
        "tuntap add tun0 mode tun",
        f"address add 10.8.0.{laptop}/24 dev tun0",
        "link set tun0 up",
        # A VPN takes all traffic but the local network's.
        "route add 0.0.0.0/1 dev tun0",
        "route add 128.0.0.0/1 dev tun0",
    )


def seated_together(wifi, *bots):
    names = sorted(bot.name for bot in bots)
    wifi.until(lambda: all(sorted(bot.table["seats"]) == names for bot in bots))
    return len({bot.table["host"] for bot in bots}) == 1


@pytest.mark.parametrize("missing", ["address", "link"])
def test_laptops_started_before_the_wifi_is_up_find_each_other(network, missing):
    wifi = network(2)
    for laptop in (1, 2):
        wifi.ip(
            laptop, "address flush dev wlan0" if missing == "address" else "link set wlan0 down"
        )
    ana, ben = wifi.host(1), wifi.host(2)
    for laptop in (1, 2):
        wifi.ip(laptop, "link set wlan0 up")
        wifi.readdress(laptop, wifi.address(laptop))
    assert seated_together(wifi, ana, ben)


@pytest.mark.parametrize("binds", ["", "; import net.runtime.adapters as a; a.can_bind = bool"])
def test_the_wifi_is_noticed_though_its_old_address_was_listed_all_along(network, binds):
    """As on Windows. In the second case only zeroconf finds that the address does not work."""
    wifi = network(2)
    listed = f"[ifaddr.Adapter('x', 'Wi-Fi', [ifaddr.IP('{wifi.address(1)}', 24, 'x')])]"
    wifi.readdress(1, None)
    ana = wifi.host(
        1, program=patched(f"import ifaddr; ifaddr.get_adapters = lambda: {listed}{binds}")
    )
    home = wifi.screen(2)
    wifi.readdress(1, wifi.address(1))
    wifi.until(lambda: home.last["tables"] == {ana.name: wifi.address(1)})


def test_the_address_on_which_a_laptop_was_heard_is_shown_first(network):
    wifi = network(2)
    wifi.ip(
        2,
        "link set wlan0 down name vmnet1",
        "link set vmnet1 up",
        "link add corp0 up type bridge",
        "address add 10.9.0.2/24 dev corp0",
    )
    home = wifi.screen(2)
    assert home.last["addresses"] == ["10.9.0.2", wifi.address(2)]
    wifi.host(1)
    wifi.until(lambda: home.last["addresses"] == [wifi.address(2), "10.9.0.2"])


def test_laptops_on_a_bare_cable_find_each_other(network):
    wifi = network(2)
    for laptop in (1, 2):
        wifi.ip(laptop, "address flush dev wlan0", f"address add 169.254.{laptop}.9/16 dev wlan0")
    assert seated_together(wifi, wifi.host(1), wifi.bot(2, "--start-at", 7))
    assert wifi.run(2, "doctor").last["verdict"] == "ok"


def test_the_list_follows_a_laptop_to_another_network(network):
    wifi = network(3)
    wifi.link(2, island=1)
    wifi.readdress(2, "10.0.0.2")
    wifi.host(1), wifi.host(2)
    home = wifi.screen(3)
    wifi.until(lambda: home.last["tables"] == {"Ana": "192.168.77.1"})
    wifi.link(3, island=1)
    wifi.readdress(3, "10.0.0.3")
    wifi.until(lambda: home.last["tables"] == {"Ben": "10.0.0.2"})
    assert home.last["addresses"] == ["10.0.0.3"]


def test_a_table_whose_address_changes_is_listed_at_the_new_one(network):
    wifi = network(2)
    host, home = wifi.host(1), wifi.screen(2)
    for address in (wifi.address(1), wifi.address(50), wifi.address(51)):
        wifi.readdress(1, address)
        wifi.until(lambda address=address: home.last["tables"] == {"Ana": address})
    assert not host.complaints


def test_a_game_goes_on_when_every_laptop_moves_to_another_network(network):
    wifi = network(3)
    host, guests = under_way(wifi, 3)
    for laptop in (1, 2, 3):
        wifi.readdress(laptop, f"10.0.0.{laptop}")
    assert_one_game(wifi, [host, *guests])


def test_laptops_with_the_same_docker_address_and_a_vpn_find_each_other(network):
    wifi = network(2)
    for laptop in (1, 2):
        add_docker_and_a_vpn(wifi, laptop)
    host = wifi.host(1)
    assert [table["address"] for table in wifi.listed(2, 1)] == ["192.168.77.1"]
    assert seated_together(wifi, host, wifi.bot(2, "--start-at", 7))
    assert wifi.run(2, "doctor").last["verdict"] == "ok"


@pytest.mark.parametrize("fault", ["killed", "cut off"])
def test_a_dead_table_leaves_the_list_and_the_others_stay(network, fault):
    wifi = network(3)
    host, _, home = wifi.host(1), wifi.host(2, "--table", "Attic"), wifi.screen(3)
    wifi.until(lambda: len(home.last["tables"]) == 2)
    if fault == "killed":
        host.kill()
    else:
        wifi.link(1, island=1)
    wifi.until(lambda: "Ana" not in home.last["tables"])
    assert home.last["tables"] == {"Ben": "192.168.77.2"}


def test_with_multicast_filtered_play_and_takeover_work_by_address(network):
    wifi = network(3)
    for laptop in (1, 2, 3):
        wifi.link(laptop, multicast=0)
    first = wifi.host(1, "--start-at", 3)
    second = wifi.bot(2, "--join", wifi.address(1))
    wifi.until(lambda: second.table["host"])
    host, guests = once_playing(wifi, [first, second, wifi.bot(3, "--join", wifi.address(2))])
    host.kill()
    new_host(wifi, guests)
    assert_one_game(wifi, [*guests, wifi.bot(host.laptop)], cut_short=[host])


def test_with_port_5353_taken_play_works_by_address_and_one_line_says_why(network):
    wifi = network(3)
    for laptop in (1, 2, 3):
        wifi.stranger(laptop, "holds-the-port")
    bots = [wifi.host(1, "--start-at", 3, "--pace", 0.01)]
    bots += [wifi.bot(laptop, "--join", wifi.address(1), "--pace", 0.01) for laptop in (2, 3)]
    assert_one_game(wifi, bots)
    for bot in bots:
        (line,) = bot.complaints
        assert "port 5353 is unavailable" in line
