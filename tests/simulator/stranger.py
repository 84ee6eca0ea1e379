"""A caller that sends whatever a test gives it."""

from net.model.actions import Message
from net.wire.frames import FrameDecoder, frame
from net.wire.messages import VERSION, Bye, Hello, Join
from tests.simulator.machine import Machine

HELLO = Hello(version=VERSION)


class Stranger:
    def __init__(self, party, target, hello=HELLO, machine=None):
        self.machine = machine or Machine(party.network, "Eve").start()
        self.messages, self.open = [], True
        self._party, self._frames = party, FrameDecoder()
        self._pipe = self.machine.process.dial((target.address, target.port))
        self._pipe.reader = self
        self.send(*filter(None, [hello]))

    @property
    def farewell(self):
        return next((bye.reason for bye in self.got(Bye)), None)

    def got(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]

    def send(self, *messages):
        for message in messages:
            self._pipe.send(frame(message) if isinstance(message, Message) else message)
        self._party.wait(0.01)

    def join(self, name="Eve", spectate=False):
        token = self._party.network.rng.randbytes(16)
        self.send(Join(token=token, name=name, contact=self.machine.contact, spectate=spectate))
        return self

    def received(self, data):
        self.messages += self._frames.feed(data)

    def lost(self):
        self.open = False
