"""Real browsers at a laptop's table: what they cost it while idle, and how soon they are seated."""

import json
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmarks.footprint import percent_of_a_core
from tests.benchmarks.phones import URL, meanwhile, seat
from tests.benchmarks.probes import PROBE, RELAY_PORT
from tests.benchmarks.verdicts import beside, verdict
from tests.browsers.chromium import BrowserPhone, browsers
from tests.lan import ROUGH
from tests.wifi.programs import Wifi
from tests.wifi.terminals import pump

VISITS = 15
# Waits for each selector in turn to be painted, with all its screen's pictures, and touches what it
# finds. At the last, it says how many milliseconds have passed since the link was opened.
STOPWATCH = """async (selectors) => {
  const frame = () => new Promise(requestAnimationFrame);
  const isDrawn = (use) => document.getElementById(use.getAttribute("href").slice(1));
  const found = (selector) =>
    [...document.querySelectorAll("main use")].every(isDrawn) && document.querySelector(selector);
  for (const selector of selectors) {
    do await frame(); while (!found(selector));
    // A task that is posted from an animation frame runs once that frame has been painted.
    await new Promise((painted) => setTimeout(painted));
    if (selector === selectors.at(-1)) console.info(performance.now());
    else found(selector).click();
  }
}"""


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
    """With nothing cached, and the processor slowed four times. The page's own clock is read."""
    with Wifi(4) as wifi, browsers() as launch, ExitStack() as stack:
        apps, browser = seat(wifi, stack, [1]), launch(wifi, 4)
        page = wifi.start(1, "page", *PROBE, "one_line_page")
        wifi.until(lambda: page.lines)

        def timed(url, steps, tidy_up=lambda phone: None):
            phone = BrowserPhone(browser)
            phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            phone.page.add_init_script(f"({STOPWATCH})({json.dumps(steps)})")
            with phone.page.expect_console_message(lambda said: said.type == "info") as message:
                phone.page.goto(url, wait_until="commit")
            phone.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            tidy_up(phone)
            phone.context.close()
            return float(message.value.text)

        def be_forgotten(phone):
            """Otherwise the next phone would be asked whether it is this tiger."""
            phone.tap("Older")
            phone.reach("lobby")
            phone.page.keyboard.press("q")
            phone.tap("Change player", "Forget", "Tiger", "Yes")
            phone.reach("welcome")

        def medians(*ours):
            def both():
                return timed(f"http://{wifi.address(1)}:{RELAY_PORT}", ["h1"]), timed(URL, *ours)

            return map(median, zip(*(meanwhile(apps, both) for _ in range(VISITS)), strict=True))

        wifi.link(4, **ROUGH[4] | {"jitter": 0.0})
        yield beside("a phone's first screen", *medians([".animal"]), "ms", times=1.5)
        wifi.link(4, **ROUGH[4])
        # A seat brings the question of age.
        to_a_seat = medians([".animal", "main.question"], be_forgotten)
        yield beside("from opening the link to a seat", *to_a_seat, "ms", times=2.2)
