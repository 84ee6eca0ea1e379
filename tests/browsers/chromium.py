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
        self.errors, self.name = [], None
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
            self.page.wait_for_timeout(420)  # or it would be half of a double tap
            self.button(name).tap(force=True)

    def touch(self, target, at=None, ahead=0):
        """A tap stamped with a time of our choosing, since the epoch. Returns that time."""
        box, at = target.bounding_box(), at or time.time() + ahead
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            self.devtools.send("Input.dispatchTouchEvent", event)
        return at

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

    def reach(self, stage):
        self.page.locator(f"main.{stage}").wait_for()

    @property
    def stage(self):
        return self.page.locator("main").get_attribute("class")

    @property
    def hand(self):
        return self.page.locator(".card").evaluate_all("all => all.map(c => c.ariaLabel)")

    def step(self):
        """Touch whatever the screen points out. Returns what that was, if anything."""
        found = self.page.evaluate(_POINTED_OUT, FITS)
        if found:
            self.page.touchscreen.tap(found["x"], found["y"])
        return found and found["label"]


_POINTED_OUT = """fits => {
  const racing = !document.getElementById("race").hidden;
  const slap = document.querySelector(".advice.lit") && document.querySelector(".slap");
  const move = document.querySelector(".table .buttons .lit") ?? document.querySelector(fits);
  const target = racing ? slap : move;
  if (!target) return null;
  const { x, y, width, height } = target.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, label: target.ariaLabel ?? target.textContent };
}"""


def play(phones, until, seconds=240):
    """Each touches what its screen points out, until the condition holds. Returns what they did."""
    touched, end = [], time.monotonic() + seconds
    while not until(touched):
        assert time.monotonic() < end, "the game is stuck"
        touched += filter(None, (phone.step() for phone in phones))
        phones[0].page.wait_for_timeout(80)
    return touched
