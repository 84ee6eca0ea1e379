"""Chromium on a laptop of the pretend Wi-Fi, as a phone or a television."""

import os
import re
import shlex
import shutil
import time
from contextlib import contextmanager
from functools import cached_property

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: chromium on the PATH")

SMALL, USUAL, TABLET, TELEVISION = (320, 568), (390, 760), (820, 1180), (1920, 1080)
PATIENCE = 60_000  # ms
A_PAUSE = 0.5  # seconds after a slap, or the page would take a touch for drumming
# Stops the page's clock, so that a busy machine changes nothing. `pass(ms)` then moves it on.
STILL = """() => {
  let time = performance.now();
  performance.now = () => time;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => time, configurable: true });
  window.pass = (ms) => { time += ms; };
}"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
ANSWERS = ".answers button, .interruption button, #invitation button"
FITS = '.hand.turn .card:not([aria-disabled="true"]), .pile.lit'


@contextmanager
def browsers():
    """`launch(lan, laptop)` starts one there. It is driven through a pipe, and not the network."""
    with sync_playwright() as playwright:
        launched = []

        def launch(lan, laptop, display=None):
            script = lan.folder / f"chromium{laptop}"
            script.write_text(f'#!/bin/sh\nexec {shlex.join(lan.command(laptop, CHROMIUM))} "$@"\n')
            script.chmod(0o755)
            flags = ["--disable-gpu", "--no-proxy-server"]
            window = (
                {"headless": False, "env": {**os.environ, "DISPLAY": display}} if display else {}
            )
            launched.append(
                playwright.chromium.launch(executable_path=script, args=flags, **window)
            )
            return launched[-1]

        try:
            yield launch
        finally:
            for browser in launched:
                browser.close()


class BrowserPhone:
    """It is used as a person would: by what is on the screen, and by touch."""

    def __init__(self, browser, size=USUAL, touch=True, **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            viewport=viewport, has_touch=touch, is_mobile=touch, **{"locale": "en-GB", **options}
        )
        self.context.set_default_timeout(PATIENCE)
        self.errors, self.name, self._slapped_at = [], None, 0.0
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.page = self.context.new_page()

    def visit(self, url):
        self.page.goto(url)
        return self

    def enter(self, name):
        self.name = name
        self.page.get_by_role("textbox").fill(name)
        self.page.get_by_role("textbox").press("Enter")
        return self

    def button(self, name):
        within = self.page.locator("dialog[open]")
        within = within if within.count() else self.page
        return within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def tap(self, *names):
        for name in names:
            self.button(name).wait_for()
            # A quicker tap would be half of a double tap, or would answer an unread question.
            is_answer = self.button(name).evaluate("(e, answers) => e.matches(answers)", ANSWERS)
            self.page.wait_for_timeout(820 if is_answer else 420)
            self.button(name).tap(force=True)

    def touch(self, target, slip=(0, 0), resting=()):
        """A tap that may slip so far, while other fingers rest at those points."""
        box, others = target.bounding_box(), [{"x": x, "y": y, "id": 1} for x, y in resting]
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.fingers("touchStart", *others, {"x": x, "y": y, "id": 0})
        for step in range(1, 5) if any(slip) else ():
            point = {"x": x + slip[0] * step / 4, "y": y + slip[1] * step / 4, "id": 0}
            self.fingers("touchMove", *others, point)
        self.fingers("touchEnd", *[{"x": x + slip[0], "y": y + slip[1], "id": 0}] * bool(others))

    def fingers(self, kind, *points):
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def see(self, text):
        self.page.locator("main, dialog, #race, #lost").get_by_text(text).first.wait_for()

    def reach(self, screen_kind):
        self.page.locator(f"main.{screen_kind}").wait_for()

    @property
    def screen_kind(self):
        return self.page.locator("main").get_attribute("class")

    @property
    def hand(self):
        return self.page.locator(".card").evaluate_all("all => all.map(c => c.ariaLabel)")

    def step(self):
        """Touch whatever the screen points out. Returns what that was, if anything."""
        if time.monotonic() - self._slapped_at < A_PAUSE:
            return None
        found = self.page.evaluate(_POINTED_OUT, FITS)
        if found:
            self.page.touchscreen.tap(found["x"], found["y"])
            self._slapped_at = time.monotonic() if found["racing"] else self._slapped_at
        return found and found["label"]


_POINTED_OUT = """fits => {
  const racing = !document.getElementById("race").hidden;
  const slap = document.querySelector(".advice.lit") && document.querySelector(".slap");
  const move = document.querySelector(".table .buttons .lit") ?? document.querySelector(fits);
  const target = racing ? slap : move;
  if (!target) return null;
  const { x, y, width, height } = target.getBoundingClientRect();
  const label = target.ariaLabel ?? target.textContent;
  return { x: x + width / 2, y: y + height / 2, label, racing };
}"""


def play(phones, until, seconds=240):
    """Each touches what its screen points out, until the condition holds. Returns what they did."""
    touched, end = [], time.monotonic() + seconds
    while not until(touched):
        assert time.monotonic() < end, "the game is stuck"
        touched += filter(None, (phone.step() for phone in phones))
        phones[0].page.wait_for_timeout(80)
    return touched
