"""Someone at the real app, with no terminal: reads its screen, presses keys and clicks."""

import asyncio
import os
from contextlib import asynccontextmanager
from functools import wraps
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from gorilla_tui.app import GorillaApp
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import speak

PATIENCE = 60  # seconds


class Clock:
    """Stands still until it is moved."""

    def __init__(self):
        self.time = 1000.0

    def __call__(self):
        return self.time


def make_app(home, do, *, settings=None, no_colour=False, **options):
    stored = SettingsFile(home / "settings.toml")
    if settings is None or settings:
        stored.change(**{"name": "Ana", "look": "full", "theme": "dark", **(settings or {})})
    stored = SettingsFile(stored.path)
    with patch.dict(os.environ, NO_COLOR="1"):
        if not no_colour:
            del os.environ["NO_COLOR"]
        return GorillaApp(
            do=do,
            settings=stored,
            saves=Saves(home / "games"),
            record=RecordFile(home / "record.json"),
            **options,
        )


class Sitter:
    def __init__(self, app, sent=()):
        self.app, self.sent = app, sent

    @property
    def rows(self):
        """As Textual would send them to a terminal."""
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(row.text for row in self.rows)

    @property
    def screen(self):
        return type(self.app.director.showing[-1]).__name__

    def sent_of(self, kind):
        return [intent for intent in self.sent if isinstance(intent, kind)]

    async def settle(self):
        for pump in (self.app, self.app.screen) if self.app.screen_stack else ():
            done = asyncio.Event()
            if pump.call_later(done.set):
                while not done.is_set() and self.app.is_running and self.app.return_code is None:
                    await asyncio.sleep(0)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                assert self.app.return_code is None, self.app.parting
                await asyncio.sleep(0.005)

    async def see(self, text):
        await self.until(lambda: text in self.text)

    async def tell(self, scene, *news):
        self.app.tell(scene, news)
        await self.settle()

    async def wait(self, seconds):
        """Move the still clock on."""
        self.app.clock.time += seconds
        self.app.call_later(self.app.director.repaint)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self._send(events.Key(key, " " if key == "space" else None))

    async def click_at(self, x, y):
        await self._send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))

    async def click(self, text):
        """Click the lowest place where `text` is written."""
        y, row = next((y, r.text) for y, r in reversed([*enumerate(self.rows)]) if text in r.text)
        await self.click_at(row.index(text) + len(text) // 2, y)

    async def resize(self, width, height):
        size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await self.until(lambda: self.app.director.stage.canvas.region.size == size)

    async def _send(self, event):
        event.time = self.app.clock()
        self.app.post_message(event)
        await self.settle()


@asynccontextmanager
async def sit_at(app, size=(80, 24), sent=()):
    speak(app.player.settings.values.language or "en")
    try:
        async with app.run_test(size=size):
            sitter = Sitter(app, sent)
            await sitter.until(lambda: app.director.stage.canvas or app.return_code is not None)
            yield sitter
    finally:
        speak("en")


def staged(home, size=(80, 24), **options):
    """The app with no laptop behind it: the test tells it scenes, and `sent` has its intents."""
    sent = []
    return sit_at(make_app(home, sent.append, clock=Clock(), **options), size, sent)


def plays(test):
    """Lets pytest run an `async def` test."""

    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
