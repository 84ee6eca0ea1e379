"""Chromium in a window, driven from outside: by its pixels, and by a pretend mouse."""

import time
from contextlib import ExitStack

from Xlib import X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from tests.browsers.chromium import FITS, USUAL, BrowserPhone
from tests.browsers.display import display

RAYS = {bytes.fromhex("ffd700"), bytes.fromhex("ff5f1f")}
ASKED = bytes.fromhex("ffcf33")  # the band beneath a gorilla, for those who must slap it
HEIGHT = 600
POLL = 0.001  # seconds


class Window(ExitStack):
    def __init__(self, launch, wifi, laptop, url, name):
        super().__init__()
        screen = self.enter_context(display())
        browser = launch(wifi, laptop, screen)
        self.callback(browser.close)
        self.phone = BrowserPhone(browser, (USUAL[0], HEIGHT), touch=False).visit(url).enter(name)
        self._eye, self._hand = Display(screen), Display(screen)
        self._left, self._top = self._find_the_page()

    def _find_the_page(self):
        """By where it says the mouse is."""
        self.phone.page.evaluate(
            "() => { onpointermove = e => { window.at = [e.screenX - e.x, e.screenY - e.y] } }"
        )
        while not (corner := self.phone.page.evaluate("window.at")):
            for y in (300, 301):
                fake_input(self._hand, X.MotionNotify, x=100, y=y)
                self._hand.sync()
        return map(round, corner)

    def shows_the_gorilla(self):
        return self._colour(3, 30) in RAYS

    def _colour(self, x, y):
        root = self._eye.screen().root
        return root.get_image(self._left + x, self._top + y, 1, 1, X.ZPixmap, 0xFFFFFF).data[2::-1]

    def click(self, x, y):
        """Returns when."""
        fake_input(self._hand, X.MotionNotify, x=self._left + round(x), y=self._top + round(y))
        fake_input(self._hand, X.ButtonPress, 1)
        fake_input(self._hand, X.ButtonRelease, 1)
        clicked = time.monotonic()
        self._hand.flush()
        return clicked

    def pointed_out(self):
        """Where the call, a card that fits or the pile is, if the screen points one out."""
        target = self.phone.page.locator(f".table .buttons .lit, {FITS}")
        boxes = target.evaluate_all("all => all.map(each => each.getBoundingClientRect())")
        return boxes and (boxes[-1]["x"] + 20, boxes[-1]["y"] + 20)

    def race(self, reaction, on_slap, stop):
        """For a thread of its own: slap each gorilla so long after its pixels appear."""
        while not stop.is_set():
            if self.shows_the_gorilla():
                seen = time.monotonic()
                time.sleep(reaction() - 0.05)
                # Not its own: that race may be over by now, and the click would jam its hand.
                if self._colour(3, HEIGHT - 100) == ASKED:
                    time.sleep(0.05)
                    on_slap(seen, self.click(200, 200))
                while self.shows_the_gorilla() and not stop.wait(0.02):
                    pass
            time.sleep(POLL)
