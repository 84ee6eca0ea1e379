"""`Laptop.carry`, on loopback and without discovery."""

import socket
from contextlib import ExitStack

import pytest

from net.api.intents import SetAway, Sit
from net.bots.headless import Autoplay
from net.model.actions import Deal
from net.model.member import Presence
from net.runtime import tcp
from tests.net.runtime.seats import PhoneSeat


def test_a_watching_laptop_deals_once_its_phones_are_enough(sit):
    tv = sit("TV", Sit(name="den", spectate=True), Autoplay(pace=0), arrives=False)
    phones = [PhoneSeat(tv, name) for name in ("Mia", "Leo", "Ivy")]
    for seat in (tv, *phones):
        seat.until(lambda seat=seat: seat.scene.view)
    table = tv.scene.table
    assert (table.name, tv.scene.setup.roster) == ("den", (phones[0].scene.me,))
    assert [member.device.phone_of for member in table.seats] == [tv.scene.me] * 3
    phones[1].carried.do(SetAway(True))
    tv.until(lambda: tv.scene.table.seats[1].presence == "asleep")


def test_a_laptop_that_stops_takes_its_phones_and_the_other_plays_on(sit):
    ana = sit("Ana", Sit())
    mia, _ = PhoneSeat(ana, "Mia"), PhoneSeat(ana, "Leo")
    ben = sit("Ben", Sit(address=ana.address))
    mia.carried.do(Deal(0))
    ben.until(lambda: ben.scene.view)
    ana.laptop.stop()
    ben.until(lambda: ben.scene.table.host == ben.scene.me and not ben.scene.reconnecting)
    assert [member.presence for member in ben.scene.table.seats[:3]] == [Presence.QUIT] * 3
    assert ben.scene.waiting is None


def test_a_released_phone_leaves_the_table_and_closes_its_port(sit):
    ana = sit("Ana", Sit())
    mia = PhoneSeat(ana, "Mia")
    mia.carried.release()
    mia.until(lambda: mia.scene.table is None)
    ana.until(lambda: len(ana.scene.table.seats) == 1)
    PhoneSeat(ana, "Leo")  # by which time the loop has turned
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(mia.address)


def test_carried_peers_leave_the_web_port_and_the_usual_one_free():
    with ExitStack() as stack:
        sockets = [stack.enter_context(tcp.carried_socket("127.0.0.1", False)) for _ in range(16)]
        ports = {each.getsockname()[1] for each in sockets}
    assert len(ports) == 16 and not ports & {tcp.WEB_PORT, tcp.DEFAULT_PORT}
