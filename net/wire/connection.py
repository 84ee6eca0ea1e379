"""One connection: hellos, heartbeats and limits. The caller pings; the listener answers."""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec.structs import replace

from net.model.actions import Message
from net.model.shares import proof
from net.wire.clock import HostClock
from net.wire.frames import Frames, ProtocolError, frame
from net.wire.messages import WATCHING_VERSION, Bye, CloseReason, Hello, PeerStatus, Ping, Pong
from net.wire.peer_io import InnerPipe, PeerIO, Pipe, Timers
from net.wire.phone_link import PhoneLink

HANDSHAKE = 2.0
SILENCE = 2.2  # long enough to sit out a stall, short enough for a takeover within 3.5 s
# Seconds between pings. A player's also keep the radio awake, which may doze after 100 ms.
# Between games, everyone pings as a passer-by does.
PLAYING, WATCHING, PASSING, STANDING_BY = 0.09, 0.25, 0.5, 1.0

_CLOSE_REASONS = {reason.value: reason for reason in CloseReason}


class Connection:
    RATE: int  # messages a second that the far end may send, after a burst of twice as many
    WE_ARE_OLD: CloseReason
    THEY_ARE_OLD: CloseReason

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        self.on_message: Callable[[Any, Message], None] = lambda connection, message: None
        self.on_closed: Callable[[Any, CloseReason], None] = lambda connection, reason: None
        self.ours = replace(hello, challenge=io.rng.randbytes(16))
        self.theirs: Hello | None = None
        self.status = PeerStatus()  # the far end's latest
        self.announced: PeerStatus | None = None  # ours
        self.open = True
        self.heard = io.now()
        self.inner = isinstance(pipe, InnerPipe)
        self._io, self._pipe = io, pipe
        self._timers = Timers(io)
        self._frames = Frames()
        self._allowance = 2.0 * self.RATE
        pipe.reader = self
        self.send(self.ours)
        if not self.inner:
            self._timers.set("silence", HANDSHAKE, lambda: self.drop(CloseReason.NO_HELLO))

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

    def announce(self, status: PeerStatus, key: bytes) -> None:
        """Send our notice if it has changed, with its standing proved by the table key."""
        if status != self.announced:
            self.announced = status
            if status.raft:
                statement = status.raft.statement(status.member)
                status = replace(status, proof=proof(key, self.challenge, *statement))
            self.send(status)

    def close(self, reason: CloseReason) -> None:
        self.send(Bye(reason))
        self._end()

    def drop(self, reason: CloseReason) -> None:
        """Close, and tell our owner."""
        if self.open:
            self.close(reason)
            self.on_closed(self, reason)

    def lost(self, reason: CloseReason = CloseReason.LOST) -> None:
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
        except ProtocolError as error:
            self.drop(error.reason)

    def _dispatch(self, message: Message | None) -> None:
        match message:
            case Bye(reason):
                self.lost(_CLOSE_REASONS.get(reason, CloseReason.LOST))
            case Hello() if self.theirs is None:
                self._greet(message)
                self._handle(message)
            case _ if self.theirs is None or isinstance(message, Hello):
                raise ProtocolError
            case Message():
                self.status = message if isinstance(message, PeerStatus) else self.status
                self._handle(message)

    def _handle(self, message: Message) -> None:
        self.on_message(self, message)

    def _accepts(self, hello: Hello) -> bool:
        return hello.version == self.ours.version

    def _greet(self, hello: Hello) -> None:
        if not self._accepts(hello):
            is_older = hello.version < self.ours.version
            raise ProtocolError(self.THEY_ARE_OLD if is_older else self.WE_ARE_OLD)
        self.theirs = hello
        if not self.inner:
            self._listen()

    def _listen(self) -> None:
        left = self.heard + SILENCE - self._io.now()
        if left > 0.001:
            self._timers.set("silence", left, self._listen)
        else:
            self.drop(CloseReason.SILENT)

    def _count(self) -> None:
        now = self._io.now()
        spare = max(0.0, 2.0 * self.RATE - self._allowance)
        self._allowance += min(spare, (now - self.heard) * self.RATE) - 1
        if not self.inner:
            self._note_silence(now - self.heard)
        self.heard = now
        if self._allowance < 0 and not self.inner:
            raise ProtocolError(CloseReason.TOO_FAST)

    def _note_silence(self, seconds: float) -> None:
        pass

    def _end(self) -> None:
        if self.open:
            self.open = False
            self._timers.stop()
            self._pipe.close()


class Outgoing(Connection):
    """A connection that we made. It keeps the far end's clock."""

    RATE = 5000
    WE_ARE_OLD, THEY_ARE_OLD = CloseReason.CALLER_MUST_UPDATE, CloseReason.LISTENER_MUST_UPDATE

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        super().__init__(io, pipe, hello)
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
        now, clock = self._io.now(), self.clock
        offset = 0.0 if self.inner else clock.offset if clock.known else None
        silence = 0.0 if self.inner else now - self.heard
        ping = Ping(now, offset, clock.doubt, clock.round_trip, silence)
        self.send(self.phone.added_to(ping) if self.phone else ping)
        # On the far end's beat, so that it wakes once for all of its callers.
        beat = (floor((now + clock.offset) / self._interval + 0.1) + 1) * self._interval
        self._timers.set("ping", beat - clock.offset - now, self._ping)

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
    WE_ARE_OLD, THEY_ARE_OLD = CloseReason.LISTENER_MUST_UPDATE, CloseReason.CALLER_MUST_UPDATE

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        super().__init__(io, pipe, hello)
        self.report = Ping(0.0)
        self.on_report: Callable[[], None] = lambda: None
        self._longest_silence = 0.0

    @property
    def round_trip(self) -> float:
        return self.report.round_trip

    @property
    def may_only_watch(self) -> bool:
        """The caller is another program, which speaks only the manual's messages for watching."""
        return self.theirs is not None and self.theirs.version != self.ours.version

    def _accepts(self, hello: Hello) -> bool:
        is_a_watcher = hello.version == WATCHING_VERSION and not hello.port
        return is_a_watcher or super()._accepts(hello)

    def start_timing_silence(self) -> None:
        self._longest_silence = 0.0

    @property
    def longest_silence(self) -> float:
        """Either way, since `start_timing_silence`."""
        return max(self._longest_silence, 0.0 if self.inner else self._io.now() - self.heard)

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
