"""Whole games: real laptops and real browsers, on the pretend Wi-Fi."""

import signal

from tests.browsers.chromium import (
    FITS,
    HIDE,
    SMALL,
    TELEVISION,
    BrowserPhone,
    needs_chromium,
    play,
)
from tests.lan import needs_namespaces
from tests.wifi.games import assert_one_game, new_host

pytestmark = [needs_namespaces, needs_chromium]


def phone_at(wifi, laptop, browser, name, **options):
    phone = BrowserPhone(browser, reduced_motion="reduce", **options).visit(laptop.url).enter(name)
    wifi.until(lambda: name in laptop.table["seats"])
    return phone


def keeps(phone, hand, witness):
    """Whether it shows that hand, but for the moves of its seat, which may have been under way."""
    for _ in range(300):
        seat, shown = seat_of(phone, witness), phone.hand
        moves = [event for event in witness.events if event.get("seat", -1) == seat]
        laid = [event["card"] for event in moves if event["event"] == "play"]
        drawn = sum(len(event["cards"]) for event in moves if event["event"] == "draw")
        if {*hand} - {*laid} <= {*shown} and len(shown) == 6 + drawn - len(laid):
            return True
        phone.page.wait_for_timeout(100)
    return False


def seat_of(phone, witness):
    seats = witness.table["seats"]
    return seats.index(phone.name) if phone.name in seats else None


def test_a_laptop_that_only_watches_and_three_phones_are_a_whole_table(network, launch):
    wifi = network(2)
    laptop = wifi.bot(1, "--spectate", "--phones", "--start-at", 7, "--games", 2, "--pace", 60)
    browser = launch(wifi, 2)
    phones = [phone_at(wifi, laptop, browser, name, size=SMALL) for name in ("Léo", "Mia", "Tom")]
    television = BrowserPhone(browser, TELEVISION, touch=False).visit(laptop.url)
    television.button("Just watch").click()
    television.reach("lobby")
    phones[1].tap("Deal")
    play(phones, lambda _: laptop.saw("win"))
    winner = phones[laptop.events[-1]["seat"]]
    winner.see(f"You win, {winner.name}!")
    television.see(f"{winner.name} wins!")
    races = [event for event in laptop.events if event["event"] == "race"]
    assert all(len(race["arrival"]) == 2 for race in races)
    phones[2].tap("Play again")
    for phone in phones:
        phone.page.wait_for_function("() => document.querySelectorAll('.card').length === 6")
    assert not any(phone.errors for phone in (*phones, television))


def test_phones_come_back_to_their_seats_after_every_interruption(network, launch):
    wifi = network(4)
    host = wifi.host(1, "--phones", "--start-at", 4)
    guest = wifi.bot(2, "--phones", "--start-at", 4)
    wifi.until(lambda: len(guest.table["seats"]) == 2)
    leo, mia = phones = [
        phone_at(wifi, laptop, launch(wifi, number), name)
        for laptop, number, name in ((host, 3, "Léo"), (guest, 4, "Mia"))
    ]
    laptops, stopped = {1: host, 2: guest}, []

    def reload():
        leo.page.reload()

    def another_app():
        leo.page.evaluate(HIDE, True)
        mia.see("asleep")
        leo.page.evaluate(HIDE, False)

    def locked_screen():
        mia.devtools.send("Debugger.enable")
        mia.devtools.send("Debugger.pause")  # its timers stop, and it is told nothing
        leo.see("asleep")
        mia.devtools.send("Debugger.disable")

    def lost_wifi():
        wifi.link(3, island=1)
        mia.see("asleep")
        leo.see("Looking for the laptop")
        wifi.link(3, island=0)

    def restart(number, how):
        stopped.append(laptops[number])
        laptops[number].signal(how)
        laptops[number].finish()
        phones[number - 1].see("Looking for the laptop")
        if how == signal.SIGINT:
            new_host(wifi, [guest])
        laptops[number] = wifi.bot(number)  # with no flag: its game had phones
        assert laptops[number].url == stopped[-1].url

    def change_of_host():
        restart(1, signal.SIGINT)

    def crash_of_the_new_host():
        restart(2, signal.SIGKILL)

    for interrupt in (
        reload,
        another_app,
        locked_screen,
        lost_wifi,
        change_of_host,
        crash_of_the_new_host,
    ):
        play(phones, lambda _: any(p.page.locator(FITS).count() for p in phones))
        hands = [phone.hand for phone in phones]
        interrupt()
        for phone in phones:
            phone.page.locator("main.table").wait_for()
            for warning in ("#lost:not(:empty)", ".seat.away", ".interruption"):
                phone.page.locator(warning).first.wait_for(state="detached")
        for phone, hand in zip(phones, hands, strict=True):
            assert keeps(phone, hand, laptops[2]), interrupt.__name__
        shown = len(laptops[2].events)
        play(phones, lambda _, shown=shown: len(laptops[2].events) > shown)
    play(phones, lambda _: laptops[1].saw("win"))
    assert_one_game(wifi, list(laptops.values()), cut_short=stopped)
