"""A simulated laptop: a clock, a disk and a radio, with the real peer running on it."""

from functools import partial
from random import Random

from msgspec.structs import replace

from engine.events import Won
from net.api.intents import Resume, SetProfile, Sit
from net.api.scene import GameEvents, Scene
from net.api.store import FinishedGame, SavedGame
from net.bots.headless import HeadlessPlayer
from net.model.fields import Contact
from net.model.log import Finished, GameLog
from net.peer.peer import Peer
from net.peer.states import Hosting
from tests.simulator.network import Pipe, Radio, Timer


class DiskTables:
    def __init__(self, now):
        self.files, self._now = {}, now

    def all(self):
        return [*reversed(self.files.values())]

    def keep(self, saved):
        key = saved.table.id, saved.me
        self.files = {k: s for k, s in self.files.items() if k != key and not saved.replaces(s)}
        self.files[key] = replace(saved, saved_at=self._now())

    def hold(self, member):
        return True

    def release(self):
        pass

    def discard(self, table_id):
        self.files = {key: s for key, s in self.files.items() if s.table.id != table_id}


class Disk:
    """A store in memory. `files` maps each game to its records."""

    is_failing = False

    def __init__(self, machine):
        self.files, self._written, self._machine = {}, {}, machine
        self.locks = {}  # For each open game, the run of the app that has it open.
        self.tables = DiskTables(lambda: machine.network.time)
        self.on_delete = lambda log: None

    def create(self, opened):
        self.files[opened.setup.id] = []
        self.write(opened.setup.id, opened)
        return self.take(opened.setup.id)

    def unfinished(self):
        return [
            SavedGame(game, GameLog(records[0], records[1:]), self._written[game])
            for game, records in reversed(self.files.items())
            if not isinstance(records[-1], Finished)
        ]

    def take(self, game):
        records = self.files.get(game)
        if not records or isinstance(records[-1], Finished):
            return None
        if game in self.locks and self.locks[game] is self._machine.process:
            return None
        self.locks[game] = self._machine.process
        log = GameLog(records[0], records[1:])
        log.journal = _Journal(self, game)
        return log

    def endings(self):
        ended = (r for r in reversed(self.files.values()) if isinstance(r[-1], Finished))
        logs = (GameLog(records[0], records[1:]) for records in ended)
        return [FinishedGame(log.win, log) for log in logs if not log.opened.solo]

    def problems(self):
        return []

    def write(self, game, *records):
        self.files.get(game, []).extend(records)
        self._written[game] = self._machine.network.time

    def delete(self, game):
        opened, *records = self.files.pop(game)
        self.on_delete(GameLog(opened, records))


class _Journal:
    def __init__(self, disk, game):
        self.write, self.discard = partial(disk.write, game), partial(disk.delete, game)
        self.close = partial(disk.locks.pop, game, None)


class _OrderedSet(dict):
    """A plain set would iterate in an order that no seed repeats."""

    def add(self, item):
        self[item] = None

    def discard(self, item):
        self.pop(item, None)


class Process:
    """One run of the app: the peer's world."""

    def __init__(self, machine, autoplay):
        self.machine, self.network, self.owner = machine, machine.network, machine
        self.rng = Random(self.network.rng.random())
        self.alive, self.vanished = True, False
        self.pipes, self.writes = _OrderedSet(), []
        self.scene, self.notifications = Scene(), []
        self.summary, self._looking, self._found = None, False, {}
        self.peer = Peer(
            self, machine.disk, machine.contact, self._told, machine.attended, self._write
        )
        self.autoplayer = autoplay and HeadlessPlayer(self, machine.do, autoplay)
        self._browse()

    @property
    def context(self):
        return self.peer.session and self.peer.session.context

    def now(self):
        return self.machine.clock_at(self.network.time)

    def later(self, delay, then):
        due, timer = self.now() + delay, Timer(then)

        def ring():
            if timer.then is None or not self.alive:
                return
            if self.machine.asleep:
                self.machine.backlog.append(ring)
            elif (left := due - self.now()) > 1e-7:
                self.network.at(self.network.time + left / self.machine.rate, ring)
            else:
                timer.then()

        self.network.at(self.network.time + max(delay, 0) / self.machine.rate, ring)
        return timer

    def _write(self, job, then):
        """A write that is under way when the app dies is lost."""
        self.writes.append(write := (job, then))
        if self.machine.write_time:
            self.later(self.machine.write_time, partial(self.finish_writing, write))
        else:
            self.finish_writing(write)

    def finish_writing(self, write):
        self.writes.remove(write)
        for step in write:
            step()

    def soon(self, then):
        if self.machine.asleep:
            self.machine.backlog.append(lambda: self.soon(then))
        elif self.alive:
            then()

    def dial(self, endpoint):
        pipe = Pipe(self, endpoint[0])
        pipe.dial(endpoint[1])
        return pipe

    def discover(self, looking, summary):
        announces = summary and not self.summary
        self._looking, self.summary = looking, summary
        for machine in self.network.machines if announces else []:
            if machine.process:
                machine.process.later(0.02, machine.process.hear_records)

    def hear_records(self):
        network, ours = self.network, self.machine
        for other in network.machines if network.multicast else []:
            summary = other.process and other.process.summary
            if summary and other is not ours and network.carries(other, ours):
                at, name = (other.address, other.port), summary.name or ""
                if self._found.get(at) != name:
                    self._found = {at: name} | self._found | {at: name}
                    self.peer.found(self._found)

    def _browse(self):
        self.later(0.03, self.hear_records)
        self.later(1.0, self._browse)

    def _told(self, scene, notifications):
        self.scene = scene
        self.notifications += notifications
        for watcher in self.owner.watchers:
            watcher(self, scene, notifications)
        if self.autoplayer:
            self.autoplayer.see(scene, notifications)


class Screen:
    """What a laptop or a phone has been shown since its `process` started."""

    @property
    def scene(self):
        return self.process.scene

    @property
    def events(self):
        return [event for item in self.notifications(GameEvents) for event in item.events]

    @property
    def wins(self):
        return sum(isinstance(item.events[-1], Won) for item in self.notifications(GameEvents))

    def notifications(self, kind):
        return [item for item in self.process.notifications if isinstance(item, kind)]


class Machine(Screen):
    def __init__(self, network, name, radio=None, autoplay=None, drift=0.0):
        self.network, self.name, self.autoplay = network, name, autoplay
        self.secret = b"laptop %d" % len(network.machines)
        self.radio = radio or Radio()
        self.address, self.port = f"10.0.0.{len(network.machines) + 1}", 47474
        self.rate, self.offset = 1 + drift, network.rng.uniform(100, 9000)
        self.disk, self.write_time = Disk(self), 0.0
        self.attended = not autoplay
        self.process = None
        self.powered, self.asleep, self.backlog = True, False, []
        self.watchers, self.phones = [], []
        self.first = Sit()  # where it goes after a restart, with no game to resume
        self.allows = lambda intent: True
        network.machines.append(self)

    @property
    def up(self):
        return self.powered and not self.asleep

    @property
    def contact(self):
        return Contact((self.address,), self.port)

    @property
    def hosts(self):
        session = self.process and self.process.peer.session
        return bool(session and isinstance(session.state, Hosting))

    def clock_at(self, time):
        return self.offset + time * self.rate

    def set_drift(self, drift):
        self.offset += self.network.time * (self.rate - 1 - drift)
        self.rate = 1 + drift

    @property
    def profile(self):
        return SetProfile(self.name, secret=self.secret)

    def do(self, intent):
        if self.allows(intent):
            self.process.peer.do(intent)

    def start(self, *intents):
        self.powered = True
        self.process = Process(self, self.autoplay)
        for intent in (self.profile, *intents):
            self.do(intent)
        return self

    def restart(self):
        """As `gorilla-tui bot` does."""
        saved = self.disk.unfinished()
        self.start(Resume(saved[0].game) if saved else self.first)
        for phone in self.phones:
            phone.restart()

    def quit(self):
        """It takes no time, so its disk is hurried."""
        self.process.peer.stop()
        while self.process.writes:
            self.process.finish_writing(self.process.writes[0])
        self.kill()

    def kill(self):
        """The system closes its sockets."""
        if process := self._end():
            for pipe in list(process.pipes):
                pipe.close()

    def lose_power(self):
        self.powered = False
        if process := self._end():
            process.vanished = True

    def _end(self):
        process = self.process
        for screen in (self, *self.phones):
            screen.process = None
        if process:
            process.alive = False
        return process

    def close_lid(self):
        self.asleep, self._slept_at = True, self.network.time

    def open_lid(self, clock_stops=True):
        self.asleep = False
        if clock_stops:
            self.offset -= (self.network.time - self._slept_at) * self.rate
        backlog, self.backlog = self.backlog, []
        for then in backlog:
            then()

    def move(self, address):
        self.address = address
        if self.process:
            process = self.process
            process.soon(lambda: process.peer.relocate(self.contact))
