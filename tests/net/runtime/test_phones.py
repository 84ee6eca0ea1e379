"""`Laptop.add_phone`, on loopback and without discovery."""

from net.api.intents import Leave, SetAsleep, Sit
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal
from net.model.member import Presence
from tests.net.runtime.seats import PhoneSeat


def test_a_watching_laptop_deals_once_its_phones_are_enough(sit):
    tv = sit("TV", Sit(name="den", spectate=True), AutoplaySettings(pace=0), arrives=False)
    phones = [PhoneSeat(tv, name) for name in ("Mia", "Leo", "Ivy")]
    for seat in (tv, *phones):
        seat.until(lambda seat=seat: seat.scene.view)
    table = tv.scene.table
    assert (table.name, tv.scene.setup.roster) == ("den", (tv.scene.me,))
    assert [member.device.phone_of for member in table.seats] == [tv.scene.me] * 3
    phones[1].do(SetAsleep(True))
    tv.until(lambda: tv.scene.table.seats[1].presence == "asleep")


def test_a_laptop_that_stops_takes_its_phones_and_the_other_plays_on(sit):
    ana = sit("Ana", Sit())
    mia, _ = PhoneSeat(ana, "Mia"), PhoneSeat(ana, "Leo")
    ben = sit("Ben", Sit(address=ana.address))
    mia.do(Deal(0))
    ben.until(lambda: ben.scene.view)
    ana.laptop.stop()
    ben.until(lambda: ben.scene.table.host == ben.scene.me and not ben.scene.reconnecting)
    assert [member.presence for member in ben.scene.table.seats[:3]] == [Presence.QUIT] * 3
    assert ben.scene.waiting is None


def test_a_phone_that_leaves_is_taken_off_the_table(sit):
    ana = sit("Ana", Sit())
    mia = PhoneSeat(ana, "Mia")
    mia.do(Leave())
    mia.until(lambda: mia.scene.table is None)
    ana.until(lambda: len(ana.scene.table.seats) == 1)
