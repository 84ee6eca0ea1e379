"""Our records as others read them, and theirs as we do."""

import getpass
import re
import shutil
import signal
import socket
import time

import pytest

from tests.lan import needs_firewall, needs_namespaces
from tests.wifi.programs import patched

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
    assert dig(instance, "TXT") == '"version=2" "table=Kitchen" "phase=lobby" "seats=1"'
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


def test_an_idle_laptop_asks_ever_less_often_and_lists_what_it_knows_until_a_key(network):
    wifi = network(4)
    wifi.host(1)
    ear, home = wifi.stranger(3, "listens"), wifi.screen(2)
    wifi.until(lambda: home.last["tables"])
    idle_since = time.monotonic()

    def questions(laptop, since):
        heard = [line for at, line in ear.timed_lines[1:] if at > since]
        return [question for question in heard if question["from"] == wifi.address(laptop)]

    time.sleep(50)
    late = questions(2, idle_since + 20)
    assert 1 <= len(late) <= 4 and len(questions(1, idle_since + 20)) <= 4
    assert [len(question["known"]) for question in late] == [1] * len(late)

    # Left alone, it would ask once in the next minute.
    pressed = time.monotonic()
    home.signal(signal.SIGUSR1)
    wifi.until(lambda: sum(q["port"] == 5353 for q in questions(2, pressed)) >= 3, patience=60)


def test_a_table_is_listed_by_a_laptop_that_asks_nothing_and_missed_its_first_announcements(
    network,
):
    wifi = network(2)
    wifi.link(1, island=1)
    mute = "from net.runtime.mdns import Mdns; Mdns._ask = lambda s, _: s._backoff.asked(1e12)"
    spectator = wifi.bot(2, "--spectate", program=patched(mute))
    wifi.host(1)
    time.sleep(1)
    wifi.link(1, island=0)
    wifi.until(lambda: spectator.table["host"] == "Ana")


def test_a_table_is_announced_once_port_5353_is_free_again(network):
    wifi = network(2)
    holder, host = wifi.stranger(1, "holds-the-port"), wifi.host(1)
    home = wifi.screen(2)
    wifi.until(lambda: host.complaints)
    holder.kill()
    wifi.until(lambda: home.last["tables"])
    assert len(host.complaints) == 1


@needs_firewall
def test_a_table_is_announced_once_its_laptop_is_allowed_to_send(network):
    wifi = network(2)
    wifi.firewall(1, outgoing="drop")
    mute = "import net.runtime.mdns as mdns; mdns.REPEATS = ()"
    host, home = wifi.host(1, program=patched(mute)), wifi.screen(2)
    wifi.firewall(2, outgoing="udp dport 5353 drop")
    wifi.until(lambda: host.complaints)
    wifi.firewall(1)
    wifi.until(lambda: home.last["tables"] == {host.name: wifi.address(1)})
    (line,) = host.complaints
    assert "firewall" in line and "Local Network" in line
