"""One connection between two peers, with its handshake, heartbeats and rate limit.

The side that dialled is the caller, and sends pings. The other side is the listener, and answers
them.
"""

from collections.abc import Callable
from math import floor
from typing import Any

from msgspec.structs import replace

from net.model.actions import Message
from net.model.shares import proof
from net.wire.clock import HostClock
from net.wire.frames import FrameDecoder, ProtocolError, frame
from net.wire.messages import WATCHING_VERSION, Bye, CloseReason, Hello, PeerStatus, Ping, Pong
from net.wire.peer_io import InnerPipe, PeerIO, Pipe, Timers
from net.wire.phone_link import PhoneLink

HELLO_TIMEOUT = 2.0  # A connection is dropped if no `Hello` arrives within this many seconds.
# A connection is dropped after this many seconds with no message. That outlasts a short stall of
# the Wi-Fi, and still lets a new host take over within 3.5 s.
SILENCE = 2.2

# These are the seconds between pings:
# - PLAYING is for a player during a game. It keeps the Wi-Fi radio from dozing after 100 ms.
# - WATCHING is for a spectator during a game.
# - PASSING is for every guest between games, and for a caller that has not joined.
# - STANDING_BY is for a connection that is only kept ready for an election.
PLAYING, WATCHING, IDLE_PING_INTERVAL, STANDBY_PING_INTERVAL = 0.09, 0.25, 0.5, 1.0

_CLOSE_REASONS = {reason.value: reason for reason in CloseReason}


class Connection:
    """Sends and receives messages over a pipe, and drops a far end that is silent or misbehaves.

    Its owner sets `on_message` and `on_closed`. `Outgoing` and `Incoming` are the two sides.
    """

    RATE: int  # The far end may send this many messages a second, after a burst of twice as many.
    WE_ARE_OLD: CloseReason  # The reason that means that this side must update the app.
    THEY_ARE_OLD: CloseReason  # The reason that means that the far end must update the app.

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        self.on_message: Callable[[Any, Message], None] = lambda connection, message: None
        self.on_closed: Callable[[Any, CloseReason], None] = lambda connection, reason: None
        self.ours = replace(hello, challenge=io.rng.randbytes(16))
        self.theirs: Hello | None = None  # The far end's `Hello`, once it has been accepted.
        self.status = PeerStatus()  # The latest status that the far end has sent.
        self.announced: PeerStatus | None = None  # The latest status that this side has sent.
        self.open = True
        self.heard = io.now()  # When the last message arrived.
        self.inner = isinstance(pipe, InnerPipe)  # Both ends are in this process.
        self._io, self._pipe = io, pipe
        self._timers = Timers(io)
        self._frames = FrameDecoder()
        self._allowance = 2.0 * self.RATE  # How many more messages the far end may send now.
        self._longest_silence = 0.0
        pipe.reader = self
        self.send(self.ours)
        if not self.inner:
            self._timers.set("silence", HELLO_TIMEOUT, lambda: self.drop(CloseReason.NO_HELLO))

    @property
    def address(self) -> str:
        return self._pipe.address

    @property
    def challenge(self) -> bytes:
        """The far end's random challenge, which the proofs that this side sends must answer."""
        return self.theirs.challenge if self.theirs else b""

    @property
    def process(self) -> str | None:
        """The random id of the run of the app that is at the far end."""
        return self.theirs.process if self.theirs else None

    @property
    def round_trip(self) -> float:
        raise NotImplementedError

    def send(self, message: Message | bytes, replies: int = 0) -> None:
        """Send a message, or bytes that are already framed.

        `replies` is how many answers the message asks for. They do not count against the far end's
        rate limit.
        """
        if self.open:
            self._allowance += replies
            self._pipe.send(message if isinstance(message, bytes) else frame(message))

    def announce(self, status: PeerStatus, key: bytes) -> None:
        """Send this peer's status if it has changed. The table `key` signs its Raft status."""
        if status != self.announced:
            self.announced = status
            if status.raft:
                statement = status.raft.statement(status.member)
                status = replace(status, proof=proof(key, self.challenge, *statement))
            self.send(status)

    def close(self, reason: CloseReason) -> None:
        """Say goodbye and close the connection, without calling `on_closed`."""
        self.send(Bye(reason))
        self._end()

    def drop(self, reason: CloseReason) -> None:
        """Say goodbye, close the connection, and call `on_closed`."""
        if self.open:
            self.close(reason)
            self.on_closed(self, reason)

    def lost(self, reason: CloseReason = CloseReason.LOST) -> None:
        """Note that the far end has gone, and call `on_closed`."""
        if self.open:
            self._end()
            self.on_closed(self, reason)

    def received(self, data: bytes) -> None:
        if not self.open:
            return
        try:
            for message in self._frames.feed(data):
                self._count_message()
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
                self._accept_hello(message)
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

    def _accept_hello(self, hello: Hello) -> None:
        if not self._accepts(hello):
            is_older = hello.version < self.ours.version
            raise ProtocolError(self.THEY_ARE_OLD if is_older else self.WE_ARE_OLD)
        self.theirs = hello
        if not self.inner:
            self._check_for_silence()

    def _check_for_silence(self) -> None:
        left = self.heard + SILENCE - self._io.now()
        if left > 0.001:
            self._timers.set("silence", left, self._check_for_silence)
        else:
            self.drop(CloseReason.SILENT)

    def _count_message(self) -> None:
        """Take one message from the far end's allowance, which refills at `RATE` a second."""
        now = self._io.now()
        spare = max(0.0, 2.0 * self.RATE - self._allowance)
        self._allowance += min(spare, (now - self.heard) * self.RATE) - 1
        if not self.inner:
            self._longest_silence = max(self._longest_silence, now - self.heard)
        self.heard = now
        if self._allowance < 0 and not self.inner:
            raise ProtocolError(CloseReason.TOO_FAST)

    def _end(self) -> None:
        if self.open:
            self.open = False
            self._timers.stop()
            self._pipe.close()


class Outgoing(Connection):
    """A connection that this peer dialled. It sends pings, and estimates the far end's clock."""

    RATE = 5000
    WE_ARE_OLD, THEY_ARE_OLD = CloseReason.CALLER_MUST_UPDATE, CloseReason.LISTENER_MUST_UPDATE

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        super().__init__(io, pipe, hello)
        self.clock = HostClock()
        # On a phone's connection, the pings include the delay between the phone and this laptop.
        self.phone: PhoneLink | None = None
        self._interval = IDLE_PING_INTERVAL

    @property
    def round_trip(self) -> float:
        return self.clock.round_trip

    def ping_every(self, interval: float) -> None:
        interval = IDLE_PING_INTERVAL if self.inner and not self.phone else interval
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
        # Pings are sent at multiples of the interval on the far end's clock, so that the far end
        # wakes once for all of its callers.
        next_ping_at = (floor((now + clock.offset) / self._interval + 0.1) + 1) * self._interval
        self._timers.set("ping", next_ping_at - clock.offset - now, self._ping)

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
    """A connection that another peer dialled. It answers pings, and keeps the last as `report`."""

    RATE = 100
    WE_ARE_OLD, THEY_ARE_OLD = CloseReason.LISTENER_MUST_UPDATE, CloseReason.CALLER_MUST_UPDATE

    def __init__(self, io: PeerIO, pipe: Pipe, hello: Hello) -> None:
        super().__init__(io, pipe, hello)
        self.report = Ping(0.0)
        self.on_report: Callable[[], None] = lambda: None

    @property
    def round_trip(self) -> float:
        return self.report.round_trip

    @property
    def may_only_watch(self) -> bool:
        """Whether the caller is another program, which speaks only the messages for spectators."""
        return self.theirs is not None and self.theirs.version != self.ours.version

    def _accepts(self, hello: Hello) -> bool:
        is_a_spectator = hello.version == WATCHING_VERSION and not hello.port
        return is_a_spectator or super()._accepts(hello)

    def start_timing_silence(self) -> None:
        self._longest_silence = 0.0

    @property
    def longest_silence(self) -> float:
        """The most seconds that either side went unheard, since `start_timing_silence`."""
        return max(self._longest_silence, 0.0 if self.inner else self._io.now() - self.heard)

    def _handle(self, message: Message) -> None:
        if isinstance(message, Ping):
            self.send(Pong(message.sent, self.heard))
            self.report = message
            self._longest_silence = max(self._longest_silence, message.silence)
            self.on_report()
        else:
            self.on_message(self, message)
