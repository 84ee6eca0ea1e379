"""Safari's engine, in WebKitGTK's own small browser."""

import os
import shutil
import time
from glob import glob

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.webkitgtk.service import Service

from tests.browsers.chromium import A_PAUSE, FITS
from tests.browsers.display import display, needs
from tests.lan import needs_namespaces
from tests.wifi.games import assert_one_game
from tests.wifi.programs import PATIENCE

pytestmark = [needs_namespaces, needs("Xvfb", "WebKitWebDriver")]

POINTED_OUT = f"#race:not([hidden]):has(.advice.lit) .slap, .table .buttons .lit, {FITS}"
# The gorilla is in the HTML, but its style and its picture come later, with the rest of the page.
GORILLA_IS_READY = """const [gorilla, picture] = document.querySelectorAll("#gorilla, #roaring");
return [getComputedStyle(gorilla).position, picture.getBBox().width > 0]"""


def play_in_webkit(screen, laptop):
    """Returns how many times it clicked."""
    options, clicks = webdriver.WebKitGTKOptions(), 0
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    environment = {**os.environ, "DISPLAY": screen, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with webdriver.WebKitGTK(
        options, Service(shutil.which("WebKitWebDriver"), env=environment)
    ) as page:
        page.set_window_size(420, 740)
        page.get(laptop.url)
        page.implicitly_wait(60)
        page.find_element(By.ID, "name").send_keys("Léo", Keys.ENTER)
        page.implicitly_wait(0)
        end = time.monotonic() + 2 * PATIENCE
        while not laptop.saw("win") and time.monotonic() < end:
            time.sleep(0.1)
            try:
                for target in page.find_elements(By.CSS_SELECTOR, POINTED_OUT)[-1:]:
                    slaps = "slap" in target.get_attribute("class")
                    target.click()
                    time.sleep(A_PAUSE * slaps)
                    clicks += 1
            except WebDriverException:  # the screen changed under the mouse
                continue
        assert page.execute_script(GORILLA_IS_READY) == ["fixed", True]
    return clicks


def test_a_whole_game_is_played_in_webkit(network):
    wifi = network(3)
    host = wifi.host(1, "--phones", "--start-at", 3)
    guest = wifi.bot(2, "--join", wifi.address(1))
    with display() as screen:
        clicks = wifi.inside(3, lambda: play_in_webkit(screen, host))
    game, seat = assert_one_game(wifi, [host, guest]), host.table["seats"].index("Léo")
    turns = [e for e in game if e["event"] in ("play", "draw") and e["seat"] == seat]
    assert clicks and turns
