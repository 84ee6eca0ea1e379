"""What a phone's player plays away from the laptop's table: the lessons, and games against bots."""

import time
from collections.abc import Callable
from functools import cache, partial
from math import inf
from typing import Protocol

from gorilla_tui.phones.interfaces import PhoneFiles
from gorilla_tui.phones.phone_state import (
    ChoseToPlayAlone,
    JoiningTable,
    Left,
    PhoneEvent,
    PhoneState,
    PlayingAlone,
    Practising,
    WaitingForTable,
)
from gorilla_tui.state.player import Player
from gorilla_tui.storage.saves import RECENT
from gorilla_tui.storage.stamp import is_within
from gorilla_tui.text.language import in_language
from net.api.intents import Intent, PlaySolo
from net.api.scene import Notification, Scene, Tell
from net.model.table import Phase
from net.peer.game_alone import GameAlone, OfflineIO
from net.wire.peer_io import Timers


class GamesOwner(Protocol):
    """What `OwnGames` needs of its `Phone`."""

    player: Player
    state: PhoneState
    awake: bool

    @property
    def language(self) -> str: ...

    def change_state(self, event: PhoneEvent) -> None: ...


class OwnGames:
    """Starts and stops one phone's own games, and remembers the way back to one from the table.

    `show` is given each scene of a game against bots.
    """

    def __init__(
        self,
        phone: GamesOwner,
        files: PhoneFiles,
        io: OfflineIO,
        show: Tell,
        changed: Callable[[], None],
    ) -> None:
        self._phone, self._player, self._show, self._changed = phone, phone.player, show, changed
        self._now, self._timers = io.now, Timers(io)
        store = files.alone(self._owns)
        self._game = GameAlone(io, store, self._follow_game, self._no_game_kept, self.look_again)
        # The start screen asks for this at every redraw, so the disk is read only after a change.
        self._saved_at = cache(self._game.saved_at)
        self._game_to_deal: PlaySolo | None = None  # This is dealt if no game against bots is kept.
        # While the phone is on its way from its own game to the table, this takes it back there.
        self.go_back: Callable[[], None] | None = None

    @property
    def has_game_running(self) -> bool:
        """Whether the phone is in a game against bots that has not reached its result."""
        return isinstance(self._phone.state, PlayingAlone) and not self.shows_result

    @property
    def has_a_game_open(self) -> bool:
        return self._game.has_a_game_open

    @property
    def shows_result(self) -> bool:
        """Whether the phone is at the result of a game against bots."""
        table = self._player.table.scene.table
        is_over = table is not None and table.phase is Phase.OVER
        return isinstance(self._phone.state, PlayingAlone) and is_over

    def has_recent_game(self) -> bool:
        """Whether Play alone would go on with a game that the player left recently."""
        saved_at = None if self._player.wants_other_rules else self._saved_at()
        return saved_at is not None and is_within(RECENT, saved_at, time.time())

    def look_again(self) -> None:
        """Make the start screen read the player's saved games again."""
        self._saved_at.cache_clear()
        self._changed()

    def play(self, wanted: PlaySolo | None) -> None:
        """Play that kind of game against bots, or with None, whichever game is unfinished."""
        self._phone.change_state(ChoseToPlayAlone(PlayingAlone()))
        self._game.play(self._player.profile, wanted)

    def go_on_or_deal(self, new_game: PlaySolo) -> None:
        self._game_to_deal = new_game
        self.play(None)

    def do(self, intent: Intent) -> None:
        self._game.do(intent)

    def remember_way_back(self) -> None:
        """Make `go_back` return to the player's present lesson or game, if that is unfinished."""
        if practice_round := self._player.practice_round:
            practise = partial(self._practise, practice_round.number)
            self.go_back = None if practice_round.finished else practise
        else:
            self.go_back = partial(self.play, None) if self.has_game_running else None

    def follow_state(self, state: PhoneState) -> None:
        """End whatever the phone's new state does not include."""
        if not isinstance(state, WaitingForTable | JoiningTable):
            self.go_back = None
        if not isinstance(state, PlayingAlone):
            self._game.stop()
            self._game_to_deal = None
        if not isinstance(state, Practising):
            self._player.end_practice()

    def follow_practice(self) -> None:
        """Match the state to whether a practice round is running, and run that round's timer."""
        phone, practice_round = self._phone, self._player.practice_round
        if bool(practice_round) != isinstance(phone.state, Practising):
            phone.change_state(ChoseToPlayAlone(Practising()) if practice_round else Left())
        if practice_round and phone.awake:
            if practice_round.due <= self._now():
                with in_language(phone.language):
                    practice_round.wake()
            if practice_round.due < inf:
                self._timers.set("practice", practice_round.due - self._now(), self.follow_practice)
            self._changed()

    def pause(self) -> None:
        """Stop a game against bots while the phone sleeps.

        A finished game is left running, so that its result is still there if the page is reloaded.
        """
        if not self.shows_result:
            self._game.stop()

    def resume(self) -> None:
        if isinstance(self._phone.state, PlayingAlone):
            self._game.play(self._player.profile, None)
        self.follow_practice()

    def close(self) -> None:
        self._game.stop()
        self._timers.stop()

    def _practise(self, lesson: int) -> None:
        self._player.start_practice(lesson)
        self.follow_practice()

    def _follow_game(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        if scene.solo:
            self._game_to_deal = None
        self._show(scene, notifications)

    def _no_game_kept(self) -> None:
        new_game, self._game_to_deal = self._game_to_deal, None
        if new_game:
            self._game.play(self._player.profile, new_game)
        else:
            self._phone.change_state(Left())

    def _owns(self, owner: str) -> bool:
        return self._player.profile.owns(owner)
