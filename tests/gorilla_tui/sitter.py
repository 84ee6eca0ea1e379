"""Someone at the real app, with no terminal: reads its screen, presses keys and clicks."""

import asyncio
import os
from contextlib import asynccontextmanager
from functools import wraps
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.people_in_settings import take_in_edits
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import _, set_language
from gorilla_tui.tui.app import GorillaApp
from gorilla_tui.tui.terminal import rows_of
from gorilla_tui.tui.widgets.choice_list import ChoiceList
from net.api.intents import SetProfile

PATIENCE = 60  # seconds
QUIET = 12  # turns of the event loop; a message takes fewer from one queue to the next


class Clock:
    """Stands still until it is moved."""

    def __init__(self):
        self.time = 1000.0

    def __call__(self):
        return self.time


def people_of(settings):
    """The list of people beside those settings, as a launch reads it."""
    people = open_people(settings.path.parent)
    take_in_edits(people, settings)
    return people


def without_secrets(intents):
    """Those intents, but a profile keeps only its name, child's mark and animal."""
    return [
        SetProfile(each.name, each.child, each.face) if isinstance(each, SetProfile) else each
        for each in intents
    ]


def make_app(home, do, *, settings=None, no_colour=False, **options):
    stored = SettingsFile(home / "settings.toml")
    if settings is None or settings:
        stored.change(**{"name": "Ana", "look": "full", "theme": "dark", **(settings or {})})
    stored = SettingsFile(stored.path)
    with patch.dict(os.environ, NO_COLOR="1"):
        if not no_colour:
            del os.environ["NO_COLOR"]
        state = AppState(
            do=do,
            settings=stored,
            saves=Saves(home / "games"),
            people=people_of(stored),
            **options,
        )
        return GorillaApp(state)


class Sitter:
    """A pretend person who sits at the app."""

    def __init__(self, app, sent=()):
        self.app, self.state, self.sent = app, app.state, sent

    @property
    def rows(self):
        """As Textual would send them to a terminal."""
        with self.app._context():
            return rows_of(self.app.screen)

    @property
    def text(self):
        return "\n".join(row.text for row in self.rows)

    @property
    def screen(self):
        return type(self.app.screen).__name__.removesuffix("Screen")

    def style_at(self, x, y):
        return next(iter(self.rows[y].crop(x, x + 1))).style.clear_meta_and_links()

    def sent_of(self, kind):
        return [intent for intent in self.sent if isinstance(intent, kind)]

    async def settle(self):
        """Until every message has been handled, and the screen laid out and painted."""
        app, quiet = self.app, 0
        async with asyncio.timeout(PATIENCE):
            while quiet < QUIET and app.is_running and app.return_code is None:
                await asyncio.sleep(0)
                quiet = 0 if self._busy() else quiet + 1

    def _busy(self):
        app = self.app
        if any(node.message_queue_size or node._next_callbacks for node in (app, *app._registry)):
            return True
        for screen in app.screen_stack:
            if screen is app.screen and screen.alarm.at <= self.state.clock():
                return True
            if screen.is_current and (screen._layout_required or screen._dirty_widgets):
                with screen._context():
                    screen._on_timer_update()  # at once, and not at the next sixtieth of a second
                return True
        return False

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                assert self.app.return_code is None, self.state.failure
                await asyncio.sleep(0.005)

    async def see(self, text):
        await self.until(lambda: text in self.text)

    async def tell(self, scene, *notifications):
        self.app.tell(scene, notifications)
        await self.settle()

    async def invited(self, phones_status):
        self.app.tell_of_phones(phones_status)
        await self.settle()

    async def wait(self, seconds):
        """Move the still clock on."""
        self.state.clock.time += seconds
        self.app.call_later(self.app.update)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.burst(key)

    async def choose(self, *labels):
        """Each in turn from the list on show, by the arrows and Enter."""
        for label in labels:
            choices = self.app.screen.query_one(ChoiceList)
            index = [choice.label for choice in choices.choices].index(_(label))
            await self.press(*["down"] * ((index - choices.highlighted) % len(choices.choices)))
            await self.press("enter")

    async def burst(self, *keys):
        """All at once, as after a stall."""
        await self.send(*(events.Key(key, " " if key == "space" else None) for key in keys))

    async def click_at(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            await self.mouse(kind, x, y)

    async def mouse(self, kind, x, y):
        await self.send(kind(None, x, y, 0, 0, 1, False, False, False))

    async def click(self, text):
        """Click the lowest place where `text` is written."""
        await self.click_at(*self.find(text))

    def find(self, text):
        y, row = next((y, r.text) for y, r in reversed([*enumerate(self.rows)]) if text in r.text)
        return row.index(text) + len(text) // 2, y

    async def resize(self, width, height):
        size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await self.until(lambda: self.app.screen.outer_size == size)
        await self.settle()

    async def send(self, *burst):
        for event in burst:
            event.time = self.state.clock()
            self.app.post_message(event)
        await self.settle()


@asynccontextmanager
async def sit_at(app, size=(80, 24), sent=()):
    app.state.set_language(app.state.settings.values.language or "en")
    try:
        async with app.run_test(size=size, notifications=True):
            sitter = Sitter(app, sent)
            await sitter.settle()
            yield sitter
    finally:
        set_language("en")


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
