"""Plays the cards of one seat: sees that seat's view, and sends the actions that a person would."""

from collections.abc import Callable, Iterator
from random import Random

from engine.bots import BotSettings
from engine.game import Need
from engine.moves import Call, Draw, Play
from engine.rules import CATCH_GRACE
from engine.view import View
from net.model.actions import CallGorilla, CatchLapse, DrawCard, GameAction, PlayCard
from net.wire.peer_io import PeerIO, Timers


class SeatBot:
    """A bot that moves on its turn after a pause, and catches players who forget to call."""

    def __init__(
        self,
        io: PeerIO,
        bot_settings: BotSettings,
        send: Callable[[GameAction], None],
        pace: float | None = None,
    ) -> None:
        """With a `pace`, each move takes exactly that many seconds. Otherwise the time varies."""
        self._rng, self._settings, self._send, self._pace = io.rng, bot_settings, send, pace
        self._timers = Timers(io)
        self._view: View | None = None
        self._moved_in: tuple[int, int] | None = None
        self._lapses: set[int] = set()  # The seats that have forgotten to call.

    def see(self, view: View, may_move: bool) -> None:
        self._view = view
        # Being caught while a move is on its way adds cards to the hand, and may make that move
        # illegal. So the bot moves again if its hand has changed size during the same turn.
        situation = (view.turns, len(view.hand))
        if not (view.my_turn and may_move):
            self.think_again()
        elif self._moved_in != situation:
            self._moved_in = situation
            delay = self._settings.thinking_time(self._rng) if self._pace is None else self._pace
            self._timers.set("move", delay, self._move)
        lapses = set() if view.need in (Need.SLAPS, Need.NOTHING) else set(view.lapsed)
        for seat in sorted(self._lapses - lapses):
            self._timers.cancel(seat)
        for seat in sorted(lapses - self._lapses):
            if self._rng.random() < self._settings.notices:
                delay = CATCH_GRACE + self._rng.uniform(0.6, 2.0)
                self._timers.set(seat, delay, lambda: self._send(CatchLapse()))
        self._lapses = lapses

    def think_again(self) -> None:
        """Cancel any planned move, so that the next view is treated as a new turn."""
        self._moved_in = None
        self._timers.cancel("move")

    def stop(self) -> None:
        self._timers.stop()

    def _move(self) -> None:
        if self._view:
            forgets = self._rng.random() < self._settings.forgets
            for action in actions_for(self._view, self._settings, self._rng, forgets):
                self._send(action)


def actions_for(
    view: View, bot_settings: BotSettings, rng: Random, forgets: bool
) -> Iterator[GameAction]:
    """The actions that make up a bot's turn, as a person's screen would send them."""
    for move in bot_settings.turn(view, rng, forgets):
        match move:
            case Call():
                yield CallGorilla()
            case Play(card=card):
                yield PlayCard(card, view.turns)
            case Draw():
                yield DrawCard(view.turns)
