"""Runs a phone's game against bots, on a private peer that no other laptop can reach."""

from collections.abc import Callable
from functools import partial
from random import Random

from net.api.intents import Intent, PlaySolo, Resume, SetProfile
from net.api.scene import Notification, Scene, Tell
from net.api.store import SavedGame, Store
from net.api.write_queue import Background
from net.model.fields import Contact, Endpoint
from net.model.summary import TableSummary
from net.peer.peer import Peer
from net.wire.peer_io import Clock, InnerPipe, Pipe, Timer


class OfflineIO:
    """A `PeerIO` that has a clock and a random generator, but reaches no network."""

    def __init__(self, clock: Clock, rng: Random, background: Background) -> None:
        self._clock, self.rng, self.background = clock, rng, background

    def now(self) -> float:
        return self._clock.now()

    def later(self, delay: float, then: Callable[[], object]) -> Timer:
        return self._clock.later(delay, then)

    def dial(self, endpoint: Endpoint) -> Pipe:
        return InnerPipe(self)  # Nothing reads the far end, so the call is never answered.

    def discover(self, looking: bool, summary: TableSummary | None) -> None:
        pass


class GameAlone:
    """One phone's game against bots.

    A peer runs the game from `play` until `stop`. At other times, the game exists only on the disk.
    `on_saved` is called once a stopped game has been written.
    """

    def __init__(
        self,
        io: OfflineIO,
        store: Store,
        tell: Tell,
        on_no_game: Callable[[], None],
        on_saved: Callable[[], None],
    ) -> None:
        self._on_saved = on_saved
        self._io, self._store, self._tell, self._on_no_game = io, store, tell, on_no_game
        self._peer: Peer | None = None
        self._writing = False  # The last peer has stopped, but is still writing the saved game.
        self._queued_play: Callable[[], None] | None = None

    @property
    def has_a_game_open(self) -> bool:
        """Whether a saved game is in use here, so that no other screen can resume it."""
        return self._peer is not None or self._writing

    def play(self, profile: SetProfile, wanted: PlaySolo | None) -> None:
        """Resume an unfinished game of the kind that is `wanted`, or else deal a new one.

        If `wanted` is None, resume any unfinished game, or call `on_no_game` if there is none.
        """
        if self._writing:
            self._queued_play = partial(self.play, profile, wanted)
        elif self._peer:
            if wanted:
                self._peer.do(wanted)
        elif first := self._unfinished(wanted) or wanted:
            self._start(profile, first)
        else:
            self._on_no_game()

    def saved_at(self) -> float | None:
        """When the newest unfinished game was saved, if there is one. This reads the disk."""
        games = () if self.has_a_game_open else self._store.unfinished()
        return next((each.saved_at for each in games), None)

    def do(self, intent: Intent) -> None:
        if self._peer:
            self._peer.do(intent)

    def stop(self) -> None:
        peer, self._peer, self._queued_play = self._peer, None, None
        if peer:
            self._writing = True
            peer.stop(self._written)

    def _unfinished(self, wanted: PlaySolo | None) -> Resume | None:
        games = (each for each in self._store.unfinished() if wanted in (None, _intent_for(each)))
        return next((Resume(each.game) for each in games), None)

    def _start(self, profile: SetProfile, first: PlaySolo | Resume) -> None:
        def tell(scene: Scene, notifications: tuple[Notification, ...]) -> None:
            if self._peer is peer:
                self._tell(scene, notifications)

        peer = Peer(self._io, self._store, Contact((), 0), tell, background=self._io.background)
        self._peer = peer
        peer.do(profile)
        peer.do(first)

    def _written(self) -> None:
        self._writing, queued_play, self._queued_play = False, self._queued_play, None
        if queued_play:
            queued_play()
        self._on_saved()


def _intent_for(saved: SavedGame) -> PlaySolo:
    """The intent that would deal a game with the same level and rules as this saved game."""
    return PlaySolo(saved.log.setup.level, saved.log.setup.rules)
