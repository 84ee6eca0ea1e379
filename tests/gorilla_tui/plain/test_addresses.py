"""The addresses that the plain mode gives to phones and to other laptops."""

from gorilla_tui.state.phones import PhonesStatus
from net.api.scene import Scene
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.situations import StagedLaptop

ON_A_VPN = {"addresses": ("192.168.1.5", "10.8.0.1"), "port": 47474, "vpn_address": "10.8.0.1"}


def test_with_no_network_phones_are_given_no_address(tmp_path):
    laptop = StagedLaptop(tmp_path, Scene(), PhonesStatus("http://127.0.0.1:47480"))
    assert laptop.type("a") == ["Phones need this laptop to be on a Wi-Fi or a hotspot."]


def test_a_browser_is_given_the_address_on_the_vpn_too(tmp_path):
    laptop = StagedLaptop(tmp_path, Scene(**ON_A_VPN), PhonesStatus("http://192.168.1.5:47481"))
    assert laptop.type("a") == [
        "Phones can join at http://192.168.1.5:47481",
        "Over the VPN: http://10.8.0.1:47481",
    ]


def test_who_gives_another_laptop_both_addresses(tmp_path):
    said = StagedLaptop(tmp_path, Evening().scene(**ON_A_VPN)).type("who")
    assert said[-2:] == ["Address, if needed: 192.168.1.5", "Over the VPN: 10.8.0.1"]
