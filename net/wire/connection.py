"""One connection: hellos, heartbeats and limits. The caller pings; the listener answers."""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec.structs import replace

from net.model.actions import Message
from net.model.shares import proof
from net.wire.clock import HostClock
from net.wire.frames import Frames, Offence, frame
from net.wire.messages import Bye, Farewell, Hello, Notice, Ping, Pong
from net.wire.phone_link import PhoneLink
from net.wire.world import Alarms, InnerPipe, Pipe, World

HANDSHAKE = 2.0
SILENCE = 2.2  # long enough to sit out a stall, short enough for a takeover within 3.5 s
# Seconds between pings. A player's also keep the radio awake, which may doze after 100 ms.
# Between games, everyone pings as a passer-by does.
PLAYING, WATCHING, PASSING, STANDING_BY = 0.09, 0.25, 0.5, 1.0

_FAREWELLS = {farewell.value: farewell for farewell in Farewell}


class Connection:
    RATE: int  # messages a second that the far end may send, after a burst of twice as many
    WE_ARE_OLD: Farewell
    THEY_ARE_OLD: Farewell

    def __init__(self, world: World, pipe: Pipe, hello: Hello) -> None:
        self.on_message: Callable[[Any, Message], None] = lambda connection, message: None
        self.on_closed: Callable[[Any, Farewell], None] = lambda connection, reason: None
        self.ours = replace(hello, challenge=world.dice.randbytes(16))
        self.theirs: Hello | None = None
        self.notice = Notice()  # the far end's latest
        self.announced: Notice | None = None  # ours
        self.open = True
        self.heard = world.now()
        self.inner = isinstance(pipe, InnerPipe)
        self._world, self._pipe = world, pipe
        self._alarms = Alarms(world)
        self._frames = Frames()
        self._allowance = 2.0 * self.RATE
        pipe.reader = self
        self.send(self.ours)
        if not self.inner:
            self._alarms.set("silence", HANDSHAKE, lambda: self.drop(Farewell.NO_HELLO))

    @property
    def address(self) -> str:
        return self._pipe.address

    @property
    def challenge(self) -> bytes:
        """What our proofs must answer."""
        return self.theirs.challenge if self.theirs else b""

    @property
    def process(self) -> str | None:
        """Which run of the app is at the far end."""
        return self.theirs.process if self.theirs else None

    @property
    def round_trip(self) -> float:
        raise NotImplementedError

    def send(self, message: Message | bytes, replies: int = 0) -> None:
        """`replies` are asked for, so they do not count against the far end's rate."""
        if self.open:
            self._allowance += replies
            self._pipe.send(message if isinstance(message, bytes) else frame(message))

    def announce(self, notice: Notice, key: bytes) -> None:
        """Send our notice if it has changed, with its standing proved by the table key."""
        if notice != self.announced:
            self.announced = notice
            if notice.standing:
                statement = notice.standing.statement(notice.member)
                notice = replace(notice, proof=proof(key, self.challenge, *statement))
            self.send(notice)

    def close(self, reason: Farewell) -> None:
        self.send(Bye(reason))
        self._end()

    def drop(self, reason: Farewell) -> None:
        """Close, and tell our owner."""
        if self.open:
            self.close(reason)
            self.on_closed(self, reason)

    def lost(self, reason: Farewell = Farewell.LOST) -> None:
        if self.open:
            self._end()
            self.on_closed(self, reason)

    def received(self, data: bytes) -> None:
        if not self.open:
            return
        try:
            for message in self._frames.feed(data):
                self._count()
                self._dispatch(message)
                if not self.open:
                    return
        except Offence as offence:
            self.drop(offence.reason)

    def _dispatch(self, message: Message | None) -> None:
        match message:
            case Bye(reason):
                self.lost(_FAREWELLS.get(reason, Farewell.LOST))
            case Hello() if self.theirs is None:
                self._greet(message)
                self._handle(message)
            case _ if self.theirs is None or isinstance(message, Hello):
                raise Offence
            case Message():
                self.notice = message if isinstance(message, Notice) else self.notice
                self._handle(message)

    def _handle(self, message: Message) -> None:
        self.on_message(self, message)

    def _greet(self, hello: Hello) -> None:
        if hello.version < (self.ours.oldest or self.ours.version):
            raise Offence(self.THEY_ARE_OLD)
        if self.ours.version < (hello.oldest or hello.version):
            raise Offence(self.WE_ARE_OLD)
        self.theirs = hello
        if not self.inner:
            self._listen()

    def _listen(self) -> None:
        left = self.heard + SILENCE - self._world.now()
        if left > 0.001:
            self._alarms.set("silence", left, self._listen)
        else:
            self.drop(Farewell.SILENT)

    def _count(self) -> None:
        now = self._world.now()
        spare = max(0.0, 2.0 * self.RATE - self._allowance)
        self._allowance += min(spare, (now - self.heard) * self.RATE) - 1
        if not self.inner:
            self._note_silence(now - self.heard)
        self.heard = now
        if self._allowance < 0 and not self.inner:
            raise Offence(Farewell.TOO_FAST)

    def _note_silence(self, seconds: float) -> None:
        pass

    def _end(self) -> None:
        if self.open:
            self.open = False
            self._alarms.stop()
            self._pipe.close()


class Outgoing(Connection):
    """A connection that we made. It keeps the far end's clock."""

    RATE = 5000
    WE_ARE_OLD, THEY_ARE_OLD = Farewell.CALLER_MUST_UPDATE, Farewell.LISTENER_MUST_UPDATE

    def __init__(self, world: World, pipe: Pipe, hello: Hello) -> None:
        super().__init__(world, pipe, hello)
        self.clock = HostClock()
        self.phone: PhoneLink | None = None  # whose hop our pings include
        self._interval = PASSING

    @property
    def round_trip(self) -> float:
        return self.clock.round_trip

    def ping_every(self, interval: float) -> None:
        interval = PASSING if self.inner and not self.phone else interval
        if interval != self._interval:
            self._interval = interval
            if self.theirs:
                self._ping()

    def _ping(self) -> None:
        now, clock = self._world.now(), self.clock
        offset = 0.0 if self.inner else clock.offset if clock.known else None
        silence = 0.0 if self.inner else now - self.heard
        ping = Ping(now, offset, clock.doubt, clock.round_trip, silence)
        self.send(self.phone.added_to(ping) if self.phone else ping)
        # On the far end's beat, so that it wakes once for all of its callers.
        beat = (floor((now + clock.offset) / self._interval + 0.1) + 1) * self._interval
        self._alarms.set("ping", beat - clock.offset - now, self._ping)

    def _handle(self, message: Message) -> None:
        match message:
            case Pong(sent, time):
                if not self.inner:
                    self.clock.add(sent, time, self.heard)
                return
            case Hello():
                self._ping()
        self.on_message(self, message)


class Incoming(Connection):
    """A connection that someone made to us. It keeps their latest report on its quality."""

    RATE = 100
    WE_ARE_OLD, THEY_ARE_OLD = Farewell.LISTENER_MUST_UPDATE, Farewell.CALLER_MUST_UPDATE

    def __init__(self, world: World, pipe: Pipe, hello: Hello) -> None:
        super().__init__(world, pipe, hello)
        self.report = Ping(0.0)
        self.on_report: Callable[[], None] = lambda: None
        self._longest_silence = 0.0

    @property
    def round_trip(self) -> float:
        return self.report.round_trip

    def start_timing_silence(self) -> None:
        self._longest_silence = 0.0

    @property
    def longest_silence(self) -> float:
        """Either way, since `start_timing_silence`."""
        return max(self._longest_silence, 0.0 if self.inner else self._world.now() - self.heard)

    def _note_silence(self, seconds: float) -> None:
        self._longest_silence = max(self._longest_silence, seconds)

    def _handle(self, message: Message) -> None:
        if isinstance(message, Ping):
            self.send(Pong(message.sent, self.heard))
            self.report = message
            self._note_silence(message.silence)
            self.on_report()
        else:
            self.on_message(self, message)
