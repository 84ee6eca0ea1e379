"""Real browsers at a laptop's table: what they cost it while idle, and how soon they are seated."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmarks.footprint import percent_of_a_core
from tests.benchmarks.phones import URL, meanwhile, seat
from tests.benchmarks.probes import PROBE, RELAY_PORT
from tests.benchmarks.verdicts import MS, beside, verdict
from tests.browsers.chromium import BrowserPhone, browsers
from tests.lan import ROUGH
from tests.wifi.programs import Wifi
from tests.wifi.terminals import pump


def idle_phones():
    with Wifi(2) as wifi, browsers() as launch, ExitStack() as stack:
        (app,) = apps = seat(wifi, stack, [1])
        browser = launch(wifi, 2)

        def arrive(name):
            BrowserPhone(browser, reduced_motion="reduce").visit(URL).enter(name).reach("lobby")

        for number in range(6):
            meanwhile(apps, partial(arrive, f"P{number}"))
        pump(apps, 8)
        share = percent_of_a_core(app)
    what = "processor, a lobby with six idle phones"
    yield verdict(f"{what:57}{share:8.2f} % of a core  (at most 4 %)", share <= 4)


def seating():
    """With nothing cached, on the worst link, with the processor slowed four times."""
    with Wifi(4) as wifi, browsers() as launch, ExitStack() as stack:
        wifi.link(4, **ROUGH[4])
        apps, browser = seat(wifi, stack, [1]), launch(wifi, 4)
        page = wifi.start(1, "page", *PROBE, "one_line_page")
        wifi.until(lambda: page.lines)

        def timed(url, arrive, tidy_up=lambda phone: None):
            phone = BrowserPhone(browser)
            phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            started = time.monotonic()
            phone.page.goto(url, wait_until="commit")
            arrive(phone)
            seconds = time.monotonic() - started
            tidy_up(phone)
            phone.context.close()
            return seconds

        def read(phone):
            phone.page.wait_for_function("() => document.querySelector('h1')")

        def sit(phone):
            """An animal is touched as soon as it shows. A seat brings the question of age."""
            phone.page.wait_for_function("() => document.querySelector('.animal')")
            phone.page.evaluate("document.querySelector('.animal').click()")
            phone.page.wait_for_function("() => document.querySelector('main.question')")

        def be_forgotten(phone):
            """Otherwise the next phone would be asked whether it is this tiger."""
            phone.tap("Older")
            phone.reach("lobby")
            phone.page.keyboard.press("q")
            phone.tap("Change player", "Forget", "Tiger", "Yes")
            phone.reach("welcome")

        def both():
            floor = timed(f"http://{wifi.address(1)}:{RELAY_PORT}", read)
            return floor, timed(URL, sit, be_forgotten)

        floor, ours = zip(*(meanwhile(apps, both) for _ in range(15)), strict=True)
    what = "from opening the link to a seat"
    yield beside(what, median(floor) * MS, median(ours) * MS, "ms", most=2000)
