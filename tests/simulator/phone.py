"""A simulated phone: a screen that plays through its laptop, and that dies with the laptop."""

from net.api.intents import Leave, SetAsleep, SetProfile, Sit
from net.api.scene import Scene
from net.bots.headless import HeadlessPlayer
from net.model.actions import Deal
from tests.simulator.machine import Disk, Screen


class PhoneProcess:
    """What one phone is told during one run of its laptop's app."""

    def __init__(self, owner, laptop):
        self.owner, self.machine, self._run = owner, laptop, laptop.process
        self.now, self.later, self.soon = self._run.now, self._run.later, self._run.soon
        self.rng, self.scene, self.notifications = self._run.rng, Scene(), []

    @property
    def guest(self):
        return self._run.peer.phones.get(self.owner.disk)

    @property
    def context(self):
        return self.guest and self.guest.context

    def join(self):
        self._run.peer.add_phone(self.owner.disk, self._told)

    def do(self, intent):
        self._run.peer.do_for_phone(self.owner.disk, intent)

    def _told(self, scene, notifications):
        self.scene = scene
        self.notifications += notifications
        for watcher in self.owner.watchers:
            watcher(self, scene, notifications)


class SimulatedPhone(Screen):
    """It stands in for `PhoneRegistry` too: a `Sit` brings it to the table again."""

    def __init__(self, laptop, name, autoplay=None):
        self.laptop, self.name, self.autoplay = laptop, name, autoplay
        self.disk, self.process, self.watchers = Disk(laptop), None, [self._play]
        self.asleep = self.gone = False
        self._player = None
        self.secret = laptop.secret + b" phone %d" % len(laptop.phones)
        laptop.phones.append(self)

    def do(self, intent):
        process = self.process
        if isinstance(intent, Sit) and (process.guest is None or process.guest.has_left):
            process.join()
            process.do(SetProfile(self.name, secret=self.secret))
            process.do(SetAsleep(self.asleep))
        process.do(intent)

    def start(self, *intents):
        self.process, self._player = PhoneProcess(self, self.laptop), None
        for intent in intents:
            self.do(intent)
        return self

    def restart(self):
        self.start(*([] if self.gone else [Sit()]))

    def sleep(self):
        self._set(asleep=True, intent=SetAsleep(True))

    def wake(self):
        self._set(asleep=False, intent=SetAsleep(False))

    def leave(self):
        self._set(gone=True, intent=Leave())

    def come_back(self):
        self._set(gone=False, intent=Sit())

    def _set(self, intent, **state):
        def tell():
            self.do(intent)
            self._play(process, process.scene, ())

        vars(self).update(state)
        if process := self.process:
            process.soon(tell)

    def _play(self, process, scene, notifications):
        """With `autoplay`, it plays while it is awake, and leaves the deal to others."""

        def do(intent):
            if player is self._player and not isinstance(intent, Deal):
                self.do(intent)

        if self.asleep or not self.autoplay:
            self._player = None
            return
        player = self._player = self._player or HeadlessPlayer(process, do, self.autoplay)
        player.see(scene, notifications)
