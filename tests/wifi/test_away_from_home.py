"""A car with no Wi-Fi, and a relative who joins from afar over a VPN."""

import signal
from urllib.request import ProxyHandler, build_opener

from tests.lan import needs_namespaces
from tests.wifi.games import new_host, once_playing, takes_a_turn

pytestmark = needs_namespaces


def urls(bot):
    return [line["url"] for line in bot.lines if line["event"] == "phones"]


def page_loads(wifi, device, url):
    def load():
        with build_opener(ProxyHandler({})).open(url, timeout=30) as page:
            return b"Gorilla" in page.read()

    return wifi.inside(device, load)


def test_the_code_follows_a_laptop_from_home_to_no_network_and_to_a_bare_hotspot(network):
    wifi = network(3)
    ana = wifi.host(1, "--phones")
    assert ana.url == f"http://{wifi.address(1)}:47480"
    for device in (1, 2, 3):
        wifi.readdress(device, None)
    wifi.until(lambda: urls(ana)[-1] == "http://127.0.0.1:47480")
    for device in (1, 2, 3):  # The hotspot has no internet, so it gives no default route.
        wifi.ip(device, f"address add 10.42.0.{device}/24 dev wlan0")
    wifi.ip(1, "link add docker0 up type bridge", "address add 172.17.0.1/16 dev docker0")
    ben = wifi.bot(2, "--start-at", 7)
    wifi.until(lambda: len(ben.table["seats"]) == 2 and urls(ana)[-1] == "http://10.42.0.1:47480")
    assert page_loads(wifi, 3, urls(ana)[-1])


def test_a_relative_plays_over_a_vpn_and_outlasts_the_host(network):
    wifi = network(3)
    wifi.link(3, island=1)
    wifi.readdress(3, "192.168.1.3")
    wifi.vpn(1, 2, 3)
    ana = wifi.host(1, "--phones", "--start-at", 3)
    relative = wifi.bot(3, "--join", wifi.vpn_address(1))
    wifi.until(lambda: relative.table["host"])
    assert "usual over a VPN" in wifi.run(3, "doctor", "--join", wifi.vpn_address(1)).last["advice"]
    assert page_loads(wifi, 3, f"http://{wifi.vpn_address(1)}:47480")
    _, guests = once_playing(wifi, [ana, wifi.bot(2), relative])
    assert urls(ana) == [f"http://{wifi.address(1)}:47480"]
    ana.signal(signal.SIGINT)
    new_host(wifi, guests)
    takes_a_turn(wifi, relative.name, guests)
