"""Time, links and TCP, all from one seed."""

import heapq
from collections import deque
from dataclasses import dataclass
from itertools import count
from random import Random

RETRANSMIT = 0.2  # Linux's least retransmission timeout


@dataclass
class Radio:
    """One laptop's link to the access point, in seconds."""

    up: float = 0.0005
    down: float = 0.0005
    jitter: float = 0.0  # the mean of an exponential
    loss: float = 0.0
    stalled_until: float = 0.0
    sends: bool = True
    hears: bool = True
    island: int = 0
    firewall: bool = False


def rough():
    """A host and three guests, from the best link to the worst."""
    links = [(0, 0, 0), (2, 2, 2), (10, 10, 10), (20, 60, 25)]
    return [Radio(*(ms / 1000 for ms in link)) for link in links]


class Timer:
    __slots__ = ("then",)

    def __init__(self, then):
        self.then = then

    def cancel(self):
        self.then = None


class Network:
    def __init__(self, seed=0):
        self.rng = Random(seed)
        self.time = 0.0
        self.machines = []
        self.multicast = True
        self.on_send = None  # called with each sender, receiver and bytes
        self._queue = []
        self._order = count()

    def at(self, time, then):
        timer = Timer(then)
        heapq.heappush(self._queue, (max(time, self.time), next(self._order), timer))
        return timer

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true in that time. It is looked at when nothing else is due."""
        end, queue = self.time + seconds, self._queue
        while queue and queue[0][0] <= end:
            if queue[0][0] > self.time and until():
                return True
            self.time, _, timer = heapq.heappop(queue)
            if timer.then:
                timer.then()
        self.time = end
        return bool(until())

    def machine_at(self, address):
        return next((machine for machine in self.machines if machine.address == address), None)

    def carries(self, source, target):
        a, b = source.radio, target.radio
        return a.sends and b.hears and a.island == b.island and source.up and target.up

    def arrival(self, source, target):
        a, b, rng = source.radio, target.radio, self.rng
        sent, timeout = max(self.time, a.stalled_until, b.stalled_until), RETRANSMIT
        while (a.loss and rng.random() < a.loss) or (b.loss and rng.random() < b.loss):
            sent += timeout + a.up + a.down + b.up + b.down
            timeout *= 2
        jitter = sum(radio.jitter * rng.expovariate(1) for radio in (a, b) if radio.jitter)
        return sent + a.up + b.down + jitter


class Pipe:
    """One end of a TCP connection: late, but in order, and patient while the path is cut."""

    def __init__(self, process, address):
        self.process, self.address, self.source = process, address, process.machine.address
        self.reader = None
        self.far = None
        self._network = process.machine.network
        self._unsent = deque()
        self._closed = False
        process.pipes.add(self)

    def dial(self, port):
        network, machine = self._network, self.process.machine
        target = network.machine_at(self.address)
        if self._closed or not self.process.alive:
            return
        if not (target and network.carries(machine, target) and network.carries(target, machine)):
            network.at(network.time + 1, lambda: self.dial(port))
            return
        there = network.arrival(machine, target)
        back = network.arrival(target, machine) - network.time
        network.at(there + back, lambda: self._connect(target, port))

    def _connect(self, target, port):
        listener = target.process if port == target.port else None
        if self._closed or not self.process.alive:
            return
        if listener is None or target.radio.firewall:
            self.process.soon(self._lose)
            return
        self.far = Pipe(listener, self.source)
        self.far.far = self
        listener.soon(lambda: listener.peer.accept(self.far))
        unsent, self._unsent = self._unsent, deque()
        for _, data in unsent:
            self._post(data)

    def send(self, data):
        if not self._closed:
            self._post(data)

    def close(self):
        if not self._closed:
            self._closed, self.reader = True, None
            self.process.pipes.discard(self)
            self._post(None)

    def _post(self, data):
        if self.far is None:
            self._unsent.append((0, data))
            return
        network, source, target = self._network, self.process.machine, self.far.process.machine
        if network.on_send and data:
            network.on_send(source, target, data)
        self._unsent.append((network.arrival(source, target), data))
        if len(self._unsent) == 1:
            network.at(self._unsent[0][0], self._deliver)

    def _deliver(self):
        network, far = self._network, self.far
        source, target = self.process.machine, far.process.machine
        if self.process.vanished or source.address != self.source or target.address != self.address:
            return
        if not network.carries(source, target):
            # A closed socket does not retransmit for ever.
            if not self._closed or network.time < self._unsent[0][0] + 8:
                network.at(network.time + RETRANSMIT, self._deliver)
            return
        _, data = self._unsent.popleft()
        if self._unsent:
            network.at(self._unsent[0][0], self._deliver)
        if far.process.vanished:
            self.process.soon(self._lose)  # the machine is back, and resets the connection
        else:
            far.process.soon(far._lose if data is None else lambda: far._receive(data))

    def _receive(self, data):
        if self.reader:
            self.reader.received(data)

    def _lose(self):
        if self.reader:
            self.reader.lost()
