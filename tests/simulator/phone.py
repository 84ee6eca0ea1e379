"""A simulated phone: a screen for a peer that its laptop carries, and that dies with the laptop."""

from net.api.intents import Leave, Resume, SetAway, SetProfile, Sit
from net.bots.headless import HeadlessPlayer
from net.model.actions import Deal
from tests.simulator.machine import Disk, Process, Screen


class CarriedProcess(Process):
    """The share of its laptop's run of the app that one carried peer has."""

    def _run(self, autoplay):
        phone, carrier = self.owner, self.machine.process.carrier
        self.carried = carrier.carry(self, phone.disk, phone.port, self._told, self._write)
        self.carried.on_stopping = lambda: setattr(self, "listens", False)
        self.peer = self.carried.peer
        self.autoplayer = autoplay and _Thumb(self, autoplay)


class _Thumb:
    """Plays while the phone is awake, and leaves the deal to others."""

    def __init__(self, process, plan):
        self._process, self._plan, self._player = process, plan, None

    def see(self, scene, notifications):
        if self._process.owner.asleep:
            self._player = None
        else:
            self._player = self._player or self._new_player()
            self._player.see(scene, notifications)

    def _new_player(self):
        def do(intent):
            if player is self._player and not isinstance(intent, Deal):
                self._process.owner.do(intent)

        player = HeadlessPlayer(self._process, do, self._plan)
        return player


class SimulatedPhone(Screen):
    def __init__(self, laptop, name, autoplay=None):
        self.laptop, self.name, self.autoplay = laptop, name, autoplay
        self.port = 47489 - len(laptop.phones)
        self.disk, self.process, self.watchers = Disk(laptop.network), None, []
        self.asleep = self.gone = False
        laptop.phones.append(self)

    def do(self, intent):
        self.process.carried.do(intent)

    def start(self, *intents):
        self.process = CarriedProcess(self.laptop, self.autoplay, self)
        for intent in (SetProfile(self.name), SetAway(self.asleep), *intents):
            self.do(intent)
        return self

    def restart(self):
        """Even one that has left is resumed, since it may hold the vote."""
        saved = self.disk.unfinished()
        self.start(Resume(saved[0].game) if saved else Sit(), *[Leave()] * self.gone)

    def sleep(self):
        self._set(asleep=True, intent=SetAway(True))

    def wake(self):
        self._set(asleep=False, intent=SetAway(False))

    def leave(self):
        self._set(gone=True, intent=Leave())

    def come_back(self):
        self._set(gone=False, intent=Sit())

    def _set(self, intent, **state):
        vars(self).update(state)
        if process := self.process:

            def tell():
                self.do(intent)
                if process.autoplayer:
                    process.autoplayer.see(process.scene, ())

            process.soon(tell)
