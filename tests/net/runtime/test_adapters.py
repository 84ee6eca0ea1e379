"""What other systems list, on a stand-in for the system."""

import ifaddr
import pytest

from net.model.fields import LOOPBACK
from net.runtime import adapters as module
from net.runtime.adapters import Adapter, AdapterKind, adapters, addresses, has_ipv6
from net.runtime.probes import can_bind

WIFI = Adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.5")


@pytest.fixture
def system(monkeypatch):
    def lists(*found, unplugged=(), way_out=None):
        listed = [ifaddr.Adapter("?", a.name, [ifaddr.IP(a.address, a.prefix, "")]) for a in found]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(module, "can_bind", lambda address: address not in unplugged)
        monkeypatch.setattr(module, "source_for", lambda _: way_out)

    return lists


def told(**options):
    return addresses(adapters(), None, **options)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("wlp3s0", AdapterKind.REAL),
        ("en0", AdapterKind.REAL),
        ("bridge0", AdapterKind.REAL),
        (WIFI.name, AdapterKind.REAL),
        ("br-0a1b2c", AdapterKind.VIRTUAL),
        ("bridge100", AdapterKind.VIRTUAL),
        ("utun4", AdapterKind.VIRTUAL),
        ("Hyper-V Virtual Ethernet Adapter", AdapterKind.VIRTUAL),
        ("TAP-Windows Adapter V9", AdapterKind.VIRTUAL),
    ],
)
def test_with_no_other_evidence_an_adapter_is_known_by_its_name(name, kind):
    assert Adapter(name, "10.0.0.2").kind is kind


def test_only_an_address_of_this_laptop_can_be_bound():
    assert can_bind(LOOPBACK) and not can_bind("203.0.113.9")


def test_an_unplugged_adapters_old_address_is_left_out(system):
    system(WIFI, unplugged=[WIFI.address])
    assert told() == (LOOPBACK,)


def test_hyper_vs_external_switch_comes_before_its_own_network_and_an_idle_adapter(system):
    inner = Adapter("Hyper-V Virtual Ethernet Adapter", "172.20.0.1", 20)
    external = Adapter("Hyper-V Virtual Ethernet Adapter #2", WIFI.address)
    idle = Adapter("Bluetooth Device", "169.254.7.7", 16)
    system(inner, idle, external, way_out=WIFI.address)
    assert told() == (WIFI.address, idle.address, inner.address)


def test_an_adapter_with_no_neighbours_is_a_vpn_whatever_its_name(system):
    system(Adapter("Acme Secure Access", "10.8.0.2", 32), WIFI, way_out="10.8.0.2")
    assert [(a.name, a.is_vpn) for a in adapters()] == [
        (WIFI.name, False),
        ("Acme Secure Access", True),
    ]


def test_an_address_on_which_a_laptop_was_heard_comes_first(system):
    system(Adapter("Acme Secure Access", "10.8.0.2"), WIFI)
    assert told(proven={WIFI.address}) == (WIFI.address, "10.8.0.2")


def test_a_relative_on_the_vpn_does_not_change_the_address_that_phones_are_given(system):
    docker, idle = Adapter("docker0", "172.17.0.1"), Adapter("tun0", "10.9.0.1")
    system(docker, idle, vpn := Adapter("tun1", "10.8.0.1"), WIFI)
    assert told(proven={vpn.address})[:2] == (WIFI.address, vpn.address)
    assert module.vpn_address(adapters(), {vpn.address}) == vpn.address


def test_a_container_is_not_taken_for_a_vpn(system):
    system(Adapter("docker0", "172.17.0.1"), WIFI)
    assert module.vpn_address(adapters()) == ""


def test_a_macs_address_on_an_ipv6_hotspot_is_told_to_nobody(system):
    system(Adapter("en0", "192.0.0.2", 32))
    assert told() == (LOOPBACK,)


@pytest.mark.parametrize(
    ("name", "address", "given"),
    [("en0", "2001:db8::5", True), ("en0", "fe80::5", False), ("utun4", "fd7a::5", False)],
)
def test_only_an_ipv6_address_from_a_network_counts(system, name, address, given):
    system(Adapter(name, (address, 0, 0), 64))
    assert has_ipv6() is given


def test_the_last_list_stands_while_listing_fails(monkeypatch):
    def fail():
        raise OSError("The parameter is incorrect")

    monkeypatch.setattr(ifaddr, "get_adapters", fail)
    assert adapters(LOOPBACK, otherwise=[WIFI]) == [WIFI]
    assert not has_ipv6()
