"""A real laptop on loopback, without discovery, and what it has told so far."""

import threading

from engine.events import Won
from net.api.intents import SetProfile, Sit
from net.api.scene import GameEvents, Scene
from net.api.store import NoStore
from net.bots.headless import HeadlessPlayer
from net.runtime.laptop import Laptop


class _Screen:
    def __init__(self):
        self.scene, self.notifications, self._changed = Scene(), [], threading.Condition()

    @property
    def address(self):
        return "127.0.0.1", self.scene.port

    @property
    def won(self):
        """The first win that it was told of, if any."""
        last_events = (
            item.events[-1] for item in self.notifications if isinstance(item, GameEvents)
        )
        return next((event for event in last_events if isinstance(event, Won)), None)

    def until(self, condition):
        with self._changed:
            assert self._changed.wait_for(condition, 60)

    def _tell(self, scene, notifications):
        with self._changed:
            self.scene = scene
            self.notifications += notifications
            self._changed.notify_all()


class Seat(_Screen):
    def __init__(self, name, intent, autoplay=None, arrives=True):
        super().__init__()
        self.laptop = Laptop(
            store=NoStore(),
            tell=self._tell,
            port=0,
            interface="127.0.0.1",
            discovery=False,
            autoplay=autoplay,
        )
        self.laptop.do(SetProfile(name))
        self.laptop.do(intent)
        self.laptop.start()
        self.until(lambda: self.scene.table or not arrives)


class PhoneSeat(_Screen):
    def __init__(self, seat, name, autoplay=None):
        super().__init__()
        io, self._player = seat.laptop._io, None
        self.do = seat.laptop.add_phone(NoStore(), self._tell)
        self._player = autoplay and HeadlessPlayer(io, self.do, autoplay)
        self.do(SetProfile(name))
        self.do(Sit())
        self.until(lambda: self.scene.table and not self.scene.reconnecting)

    def _tell(self, scene, notifications):
        super()._tell(scene, notifications)
        if self._player:
            self._player.see(scene, notifications)
