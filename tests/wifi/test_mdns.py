"""Our records as others read them, and theirs as we do."""

import getpass
import re
import shutil
import socket

import pytest

from tests.lan import needs_namespaces

pytestmark = needs_namespaces


@pytest.mark.skipif(not shutil.which("dig"), reason="needs dig, from bind9-dnsutils")
def test_dig_resolves_a_table_and_learns_no_login_or_machine_name(network):
    wifi = network(2)
    wifi.host(1, "--table", "Kitchen")
    wifi.listed(2, 1)

    def dig(name, kind):
        words = ("dig", "-r", "+short", "+tries=5", "-p", 5353, f"@{wifi.address(1)}", name, kind)
        (answer,) = wifi.start(2, "dig", *words).finish().lines
        return answer

    instance = dig("_gorilla._tcp.local", "PTR")
    random_id = re.fullmatch(r"([0-9a-f]{16})\._gorilla\._tcp\.local\.", instance)[1]
    server = f"gorilla-{random_id}.local."
    assert dig(instance, "SRV") == f"0 0 47474 {server}"
    assert dig(instance, "TXT") == '"version=1" "table=Kitchen" "phase=lobby" "seats=1"'
    assert dig(server, "A") == "192.168.77.1"
    words = ("dig", "-r", "+noall", "+answer", "+additional", "-p", 5353, f"@{wifi.address(1)}")
    everything = wifi.start(2, "dig", *words, "_gorilla._tcp.local", "PTR").finish().lines
    published = set(re.findall(r"[\w-]+", " ".join(everything)))
    assert random_id in published
    assert not published & {getpass.getuser(), socket.gethostname().partition(".")[0]}


@pytest.mark.parametrize("act", ["babbles", "crowds"])
def test_a_strangers_records_neither_stop_the_browser_nor_hide_a_table(network, act):
    wifi = network(4)
    host, home = wifi.host(1), wifi.screen(2)
    wifi.until(lambda: home.last["tables"])
    assert wifi.stranger(3, act).finish().status == 0
    wifi.host(4, "--table", "Attic")
    wifi.until(lambda: home.last["tables"] == {"Ana": "192.168.77.1", "Dan": "192.168.77.4"})
    assert len(wifi.listed(3, 2)) == 2
    assert not host.complaints + home.complaints


def test_a_table_is_found_by_a_laptop_whose_port_5353_is_taken(network):
    wifi = network(2)
    wifi.host(1)
    wifi.stranger(2, "holds-the-port")
    assert [table["host"] for table in wifi.listed(2, 1)] == ["Ana"]
