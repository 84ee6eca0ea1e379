"""A phone's game against bots. Its peer has no port, so nothing can move it to a table."""

from collections.abc import Callable
from functools import partial
from random import Random

from net.api.intents import Intent, PlaySolo, Resume, SetProfile
from net.api.scene import Notification, Scene, Tell
from net.api.store import Saved, Store
from net.api.write_queue import Background
from net.model.fields import Contact, Endpoint
from net.model.summary import TableSummary
from net.peer.peer import Peer
from net.wire.peer_io import Clock, InnerPipe, Pipe, Timer


class OfflineIO:
    """A `PeerIO` with no network."""

    def __init__(self, clock: Clock, rng: Random, background: Background) -> None:
        self._clock, self.rng, self.background = clock, rng, background

    def now(self) -> float:
        return self._clock.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._clock.later(delay, then)

    def dial(self, endpoint: Endpoint) -> Pipe:
        return InnerPipe(self)  # Nobody reads its far end.

    def discover(self, looking: bool, summary: TableSummary | None) -> None:
        pass


class GameAlone:
    """It has a peer only from `play` to `stop`. In between, the game waits on the disk."""

    def __init__(
        self, io: OfflineIO, store: Store, tell: Tell, found_none: Callable[[], None]
    ) -> None:
        self._io, self._store, self._tell, self._found_none = io, store, tell, found_none
        self._peer: Peer | None = None
        self._writing = False  # The last peer still has the saved game open.
        self._next: Callable[[], None] | None = None

    def play(self, profile: SetProfile, wanted: PlaySolo | None) -> None:
        """Go on with an unfinished game against those bots, or else deal. None means any game."""
        if self._writing:
            self._next = partial(self.play, profile, wanted)
        elif self._peer:
            if wanted:
                self._peer.do(wanted)
        elif first := self._unfinished(wanted) or wanted:
            self._start(profile, first)
        else:
            self._found_none()

    def do(self, intent: Intent) -> None:
        if self._peer:
            self._peer.do(intent)

    def stop(self) -> None:
        peer, self._peer, self._next = self._peer, None, None
        if peer:
            self._writing = True
            peer.stop(self._written)

    def _unfinished(self, wanted: PlaySolo | None) -> Resume | None:
        games = (each for each in self._store.unfinished() if wanted in (None, _asked_for(each)))
        return next((Resume(each.game) for each in games), None)

    def _start(self, profile: SetProfile, first: PlaySolo | Resume) -> None:
        def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            if self._peer is peer:
                self._tell(scene, notifications)

        io = self._io
        peer = Peer(io, self._store, Contact((), 0), tell, background=io.background)
        self._peer = peer
        peer.do(profile)
        peer.do(first)

    def _written(self) -> None:
        self._writing, following, self._next = False, self._next, None
        if following:
            following()


def _asked_for(saved: Saved) -> PlaySolo:
    setup = saved.log.setup
    return PlaySolo(
        tuple(m.bot for m in setup.seats if m.bot and not m.makes_up_three), setup.rules
    )
