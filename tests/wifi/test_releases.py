"""A real earlier release and this source never share a table, and both say who must update."""

import sys
from functools import partial

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.conftest import RELEASES
from tests.lan import GORILLA, address, needs_namespaces
from tests.wifi.terminals import App, Plain, pump

pytestmark = needs_namespaces
either_hosts = pytest.mark.parametrize("who_hosts", ["old host", "new host"])
HOST, JOINS_BY_ADDRESS, FINDS_THE_TABLE = 1, 2, 3  # laptops
PATIENCE = 60  # seconds


def host_and_caller(who_hosts, old_program):
    return (old_program, GORILLA) if who_hosts == "old host" else (GORILLA, old_program)


def advice(program, other_laptop):
    """What `program` must say about the laptop that runs the other release."""
    age, which = ("an older", "that") if program == GORILLA else ("a newer", "this")
    return f"The laptop at {address(other_laptop)} has {age} gorilla-tui: update {which} one."


def wait_for_complaint(wifi, bot, text):
    wifi.until(lambda: any(text in line for line in bot.complaints), PATIENCE)


@either_hosts
@pytest.mark.parametrize("version", RELEASES)
def test_a_bot_gets_no_seat_and_both_bots_say_who_must_update(network, release, version, who_hosts):
    wifi = network(3)
    hosts, calls = host_and_caller(who_hosts, release(version))
    host = wifi.host(HOST, program=hosts)
    joiner = wifi.bot(JOINS_BY_ADDRESS, "--join", address(HOST), program=calls).finish()
    assert (joiner.status, joiner.lines) == (1, [])
    finder = wifi.host(FINDS_THE_TABLE, program=calls)  # It opens a table of its own instead.
    for caller in (joiner, finder):
        wait_for_complaint(wifi, caller, advice(calls, HOST))
        wait_for_complaint(wifi, host, advice(hosts, caller.laptop))
    for bot in (host, finder):
        assert {(*line["seats"], *line["spectators"]) for line in bot.lines} == {(bot.name,)}


@either_hosts
@pytest.mark.parametrize(("version", "front_end"), [("1.0", App), ("1.1", Plain), ("1.2", App)])
def test_a_player_gets_no_seat_and_both_screens_say_who_must_update(
    network, release, version, front_end, who_hosts
):
    wifi = network(3)
    hosts, calls = host_and_caller(who_hosts, release(version))

    def start(laptop, name, program, *flags):
        if front_end is App:
            return App(wifi, laptop, name, *flags, program=program)
        return Plain(wifi, laptop, "--name", name, *flags, program=program)

    def assert_both_are_told(host, caller, callers_laptop):
        for terminal, text in (
            (caller, advice(calls, HOST)),
            (host, advice(hosts, callers_laptop)),
        ):
            pump([terminal], PATIENCE, partial(terminal.has_said, text))
            assert terminal.has_said(text), terminal.words[-2000:]
        assert not any(map(caller.has_said, ("Ana", "Den"))) and not host.has_said("Ben")

    with start(HOST, "Ana", hosts, "--table", "Den") as host:
        host.wait_for("Deal")
        with start(JOINS_BY_ADDRESS, "Ben", calls, "--join", address(HOST)) as joiner:
            assert_both_are_told(host, joiner, JOINS_BY_ADDRESS)
            assert joiner.process.wait(PATIENCE) == 1
        with start(FINDS_THE_TABLE, "Ben", calls) as finder:
            assert_both_are_told(host, finder, FINDS_THE_TABLE)


@pytest.mark.parametrize("version", RELEASES)
def test_an_old_list_and_an_old_doctor_report_the_mismatch(network, release, version):
    wifi, old = network(2), release(version)
    wifi.host(HOST)
    (report,) = wifi.run(2, "doctor", program=old).lines
    assert report["verdict"] == "version-mismatch" and "Update this laptop" in report["advice"]
    # `list` gives tables about a second to answer, which a busy machine can overrun.
    for _ in range(5):
        listing = wifi.run(2, "list", program=old)
        if listing.lines or listing.complaints:
            break
    assert listing.lines == []
    assert [advice(old, HOST) in line for line in listing.complaints] == [True]
