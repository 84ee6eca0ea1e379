"""Each of the doctor's verdicts, on a network that deserves it."""

import pytest

from net.wire.messages import VERSION
from tests.lan import needs_firewall, needs_namespaces
from tests.wifi.programs import patched

pytestmark = needs_namespaces


def assert_verdict(wifi, laptop, verdict, words, *flags):
    doctor = wifi.run(laptop, "doctor", *flags)
    assert (doctor.status, doctor.complaints) == (0, [])
    (line,) = doctor.lines
    assert list(line) == ["verdict", "advice"]
    assert line["verdict"] == verdict, line
    assert words in line["advice"]
    return line["advice"]


def release(version):
    """The app, speaking only this version of the protocol."""
    return patched(f"import net.wire.messages as m; m.VERSION = {version}")


def test_a_table_that_is_announced_and_answers_is_ok(network):
    wifi = network(3)
    host = wifi.host(1)
    guest = wifi.bot(2, "--start-at", 7)
    wifi.until(lambda: len(guest.table["seats"]) == 2)
    assert_verdict(wifi, 3, "ok", "All is well")
    for bot in (host, guest):
        assert_verdict(wifi, 3, "ok", "All is well", "--join", wifi.address(bot.laptop))


def test_a_killed_table_is_no_table(network):
    wifi = network(2)
    wifi.host(1).kill()
    assert_verdict(wifi, 2, "no-tables", "192.168.77.2")


def test_the_record_of_a_peer_that_has_just_died_does_not_blame_a_firewall(network):
    wifi = network(2)
    stranger = wifi.stranger(1, "dies-after-answering")
    assert_verdict(wifi, 2, "no-tables", "sees no table")
    assert stranger.finish().status == 0


def test_the_doctor_works_beside_a_running_laptop_and_does_not_take_it_for_a_table(network):
    wifi = network(1)
    home = wifi.screen(1, "--doctor")
    wifi.until(lambda: any(isinstance(line, str) for line in home.lines))
    assert "no-tables" in home.lines


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        (["address flush dev wlan0"], "not on a network"),
        (["link set wlan0 down"], "not on a network"),
        (["address flush dev wlan0", "address add 169.254.3.4/16 dev wlan0"], "play works there"),
        (["address flush dev wlan0", "address add fd00::1/64 dev wlan0 nodad"], "needs IPv4"),
        (["address flush dev wlan0", "address add 192.0.0.2/32 dev wlan0"], "needs IPv4"),
    ],
    ids=["no address", "switched off", "bare cable", "IPv6 only", "IPv6 hotspot"],
)
def test_a_laptop_without_working_wifi_has_no_network(network, commands, words):
    wifi = network(1)
    wifi.ip(1, *commands)
    assert_verdict(wifi, 1, "no-network", words)


def test_a_container_adapter_alone_is_not_a_network(network):
    wifi = network(1)
    wifi.readdress(1, None)
    bridge = ("link add docker0 up type bridge", "address add 172.17.0.1/16 dev docker0")
    wifi.ip(1, *bridge)
    assert_verdict(wifi, 1, "virtual-adapter-only", "docker0")


def test_port_5353_held_exclusively_makes_mdns_unavailable(network):
    wifi = network(1)
    wifi.stranger(1, "holds-the-port")
    assert_verdict(wifi, 1, "mdns-unavailable", "5353")


def test_a_table_behind_a_firewall_that_lets_only_mdns_through_is_unreachable(network):
    wifi = network(2)
    wifi.link(1, unicast=0)
    wifi.host(1)
    assert_verdict(wifi, 2, "unreachable", "announced at 192.168.77.1")


def test_a_table_that_is_announced_but_refuses_calls_is_unreachable(network):
    wifi = network(2)
    wifi.stranger(1, "refuses-calls")
    assert_verdict(wifi, 2, "unreachable", "announced at 192.168.77.1:47000")


def test_an_address_on_a_wifi_that_keeps_laptops_apart_is_unreachable(network):
    wifi = network(2)
    wifi.link(1, island=1)
    wifi.host(1)
    assert_verdict(wifi, 2, "unreachable", "hotspot", "--join", wifi.address(1))


def test_a_table_that_answers_only_by_address_means_that_multicast_is_filtered(network):
    wifi = network(2)
    wifi.link(1, multicast=0)
    wifi.host(1)
    assert_verdict(wifi, 2, "multicast-filtered", "192.168.77.1", "--join", wifi.address(1))


@pytest.mark.parametrize(("version", "words"), [(VERSION + 1, "Update this"), (0, "Update that")])
def test_a_version_mismatch_says_who_must_update(network, version, words):
    wifi = network(2)
    host = wifi.host(1, program=release(version))
    assert_verdict(wifi, 2, "version-mismatch", words)
    wifi.until(lambda: host.complaints)
    assert ("update that one" if version else "update this one") in host.complaints[0]


def test_an_interface_that_this_laptop_lacks_gets_one_line(network):
    wifi = network(1)
    doctor = wifi.run(1, "doctor", "--interface", wifi.address(9))
    assert (doctor.status, doctor.lines) == (1, [])
    (line,) = doctor.complaints
    assert "not an address of this laptop" in line


def add_a_vpn(wifi, laptop, name="tun0"):
    tunnel = (f"tuntap add {name} mode tun", f"address add 10.8.0.2/24 dev {name}")
    wifi.ip(laptop, *tunnel, f"link set {name} up")


@needs_firewall
@pytest.mark.parametrize(
    ("rules", "verdict", "words"),
    [
        ({"incoming": "drop"}, "unreachable", "firewall drops what comes in"),
        ({"incoming": "ct state established accept; drop"}, "multicast-filtered", "firewall drops"),
        ({"outgoing": "drop"}, "unreachable", "does not let the game send"),
        ({"outgoing": "reject"}, "unreachable", "does not let the game send"),
    ],
    ids=["deaf", "only replies", "drops sends", "rejects sends"],
)
def test_a_firewall_on_this_laptop_is_named_with_its_remedy(network, rules, verdict, words):
    wifi = network(2)
    wifi.firewall(2, **rules)
    alone = assert_verdict(wifi, 2, "no-tables", words)
    wifi.host(1)
    by_address = assert_verdict(wifi, 2, verdict, words, "--join", wifi.address(1))
    for advice in (alone, by_address):
        assert "sudo ufw allow 5353/udp" in advice and "same Wi-Fi" not in advice


@needs_firewall
def test_a_vpn_that_lets_nothing_else_out_is_named(network):
    wifi = network(1)
    add_a_vpn(wifi, 1)
    wifi.firewall(1, outgoing="oifname tun0 accept; drop")
    assert_verdict(wifi, 1, "no-tables", "VPN (tun0) seems to block")


def test_a_vpn_that_takes_the_local_network_is_named_whatever_it_is_called(network):
    wifi = network(2)
    add_a_vpn(wifi, 2, "corp0")
    wifi.ip(2, *(f"route add 192.168.77.{half}/25 dev corp0" for half in (0, 128)))
    assert "at 192.168.77.2" in assert_verdict(wifi, 2, "no-tables", "VPN (corp0) seems to block")
    wifi.host(1)
    assert_verdict(wifi, 2, "unreachable", "VPN (corp0) seems", "--join", wifi.address(1))


def test_an_empty_network_is_not_blamed_on_this_laptop(network):
    wifi = network(1)
    add_a_vpn(wifi, 1)
    advice = assert_verdict(wifi, 1, "no-tables", "same Wi-Fi")
    assert "seems to block" not in advice and "firewall" not in advice


def test_a_name_that_nobody_has_is_unknown(network):
    wifi = network(1)
    words = "The name nosuch.local is unknown"
    assert "firewall" not in assert_verdict(wifi, 1, "unreachable", words, "--join", "nosuch.local")
