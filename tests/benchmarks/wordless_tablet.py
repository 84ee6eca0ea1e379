"""The page at a tablet's size, with every letter and digit blanked and no sound.

It reads `X Y` to touch that spot, or `wait`, one a line, and prints the name of a picture of what
is then shown. The line `parent` has the laptop's player open a table, and they deal once the tablet
has a seat. Time is simulated, and runs only until there is something to do, or to see. It needs
root and Chromium.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from gorilla_tui.phones.page_requests import PageRequest, SawGorilla, SlapGorilla
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.web.views import content_for, race_for
from net.api.intents import Sit
from net.bots.headless import AutoplaySettings
from tests.benchmarks.needs import BROWSER, require_wifi
from tests.browsers.chromium import TABLET, BrowserPhone, browsers
from tests.browsers.cut_off import cut_off
from tests.gorilla_tui.web.staged import StagedServer
from tests.lan import Lan
from tests.simulator.household import Browser, Household
from tests.simulator.network import Network

REACTION, A_WAIT, LONGEST = 0.7, 5.0, 20.0  # seconds
PARENT = AutoplaySettings(start_at=2)

BLANK = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const blank = (text) => text.replace(/[\\p{L}\\p{N}]/gu, "\\u2002");
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.parentElement.closest("#pictures")) node.nodeValue = blank(node.nodeValue);
  }
  for (const each of document.querySelectorAll("[data-text]")) each.dataset.text = "";
  document.querySelector(".logo")?.remove();
}"""


class Tablet:
    def __init__(self, page, seed):
        self._page, self._network = page, Network(seed)
        self._laptop = Household(self._network, "Dad", None, True, autoplay=PARENT).restart()
        self._laptop.allows = lambda intent: True
        self._browser = Browser(self._laptop)
        self._seen = None  # the last race
        self._network.run(1)
        self._tell = cut_off(page)

    @property
    def content(self):
        return content_for(self._laptop.registry, self._browser.phone, self._render_time)

    def touch(self, x, y):
        self._page.touchscreen.tap(x, y)
        self._page.wait_for_timeout(450)  # or the next would be half of a double tap
        for request in msgspec.convert(
            self._page.evaluate("requests.splice(0)"), list[PageRequest]
        ):
            if isinstance(request, SlapGorilla):
                self._network.run(REACTION)
                request = SlapGorilla(self._render_time.now)
            if not isinstance(request, SawGorilla):
                self._browser.request(request)
        self.wait(0.5)

    def wait(self, seconds):
        self._network.run(seconds, self._must_slap)
        self._network.run(LONGEST, lambda: self._must_slap() or self._is_waited_for())

    def open_parents_table(self):
        self._laptop.player.do(Sit())
        self._network.run(A_WAIT)

    def photograph(self, file):
        self._tell("content", self.content)
        self._tell("race", race_for(self._browser.phone.table, self._render_time))
        self._tell("content", self.content)
        self._page.wait_for_timeout(100)
        self._page.evaluate(BLANK)
        self._page.screenshot(path=file)

    @property
    def _render_time(self):
        return RenderTime(self._laptop.process.now())

    def _must_slap(self):
        gorilla = self._browser.phone.table.gorilla
        if gorilla and gorilla.race != self._seen:
            self._seen = gorilla.race
            self._browser.request(SawGorilla(gorilla.race, self._render_time.now))
        return bool(gorilla and gorilla.slapper and not gorilla.slapped)

    def _is_waited_for(self):
        player = self._browser.phone.player
        view = player.table.scene.view
        if player.table.gorilla:
            return False
        if player.practice_round or view is None or view.my_turn:
            return True
        return self.content.screen_kind == "result" or bool(
            self.content.board and self.content.board.finish
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the pictures, and a log of the touches")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    require_wifi(BROWSER)
    arguments.folder.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as home,
        Lan(1) as lan,
        StagedServer(Path(home), lan.address(1)) as server,
        browsers() as launch,
        (arguments.folder / "log").open("w", buffering=1) as log,
    ):
        lan.inside(1, server.invite)
        page = BrowserPhone(launch(lan, 1), TABLET, reduced_motion="reduce").page
        page.goto(server.phones_status.url)
        tablet = Tablet(page, arguments.seed)
        for step in range(10**4):
            tablet.photograph(picture := arguments.folder / f"{step}.png")
            content = tablet.content
            said = content.lesson or content.line
            print(step, content.screen_kind, said.text if said else "", end=" -> ", file=log)
            print(picture, flush=True)
            if not (words := sys.stdin.readline().split()):
                return
            print(*words, file=log)
            match words:
                case ["wait"]:
                    tablet.wait(A_WAIT)
                case ["parent"]:
                    tablet.open_parents_table()
                case [x, y]:
                    tablet.touch(float(x), float(y))


if __name__ == "__main__":
    main()
