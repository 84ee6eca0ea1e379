"""Shows a game on one screen as the host sends it, and holds each gorilla back until its reveal."""

from collections.abc import Iterable
from math import isfinite

from msgspec.structs import replace

from engine.cards import DECK, Card
from engine.events import (
    AnyRace,
    Caught,
    Dealt,
    Event,
    Played,
    Raced,
    Reshuffled,
    Reversed,
    TwinsRaced,
)
from engine.game import Need
from engine.rules import SLAP_DEADLINE
from engine.view import View
from net.api.scene import GameEvents, ScheduledReveal, ShownRace
from net.context import Context
from net.model.audit import digest_of_events
from net.model.log import Finished
from net.model.table import Setup
from net.race.slap_key import SlapKeyState
from net.race.timing import MAX_CORRECTION, MAX_LEAD
from net.wire.frames import ProtocolError
from net.wire.messages import Bookmark, Reveal, Show, Slap
from net.wire.peer_io import Timers


class GamePlayback:
    """What one screen has been shown of a game, and the state of that screen's slap key.

    It lasts through changes of host, so that its `bookmark` can tell a new host where to go on
    from.
    """

    def __init__(self, context: Context) -> None:
        self.setup: Setup | None = None
        self.view: View | None = None
        self.bookmark: Bookmark | None = None
        self.bot_moves_at: float | None = None
        self.waited = 0
        self.bot_won: str | None = None
        self.scheduled_reveal: ScheduledReveal | None = None
        self.slap_key = SlapKeyState()
        self._context = context
        self._timers = Timers(context.io)
        # The messages that wait for a reveal, each with its setup and the host's clock offset.
        self._pending: list[tuple[Show, Setup, float]] = []
        self._gorilla: ShownRace | None = None
        self._events_digest = b""
        self._last_laid: tuple[Card, ...] = ()  # The last two cards that were shown being laid.

    @property
    def gorilla(self) -> ShownRace | None:
        return self._gorilla and replace(self._gorilla, slapped=self.slap_key.slapped)

    @property
    def _race(self) -> str | None:
        return self._gorilla.race if self._gorilla else None

    def receive(self, show: Show, setup: Setup, offset: float) -> None:
        """Show the message now, or at its reveal if that is still to come.

        `offset` is how many seconds the host's clock is ahead of ours. Raises `ProtocolError` if
        the message does not fit the game.
        """
        if not _is_valid(show, setup, self._context.id):
            raise ProtocolError
        self._pending.append((show, setup, offset))
        wait = show.reveal.at - offset - self._context.io.now() if show.reveal else 0.0
        if show.reveal and wait > 0:
            wait = min(wait, MAX_LEAD + MAX_CORRECTION)
            self._timers.ensure("reveal", wait, self._show_pending)
            self._schedule_on_phone(show.reveal, setup, wait, show.view)
        else:
            self._show_pending()

    def interrupt(self) -> None:
        """Drop the current race and the pending messages, since the host or the game has gone.

        If the game goes on, the next host sends those messages again.
        """
        self._timers.cancel("reveal")
        self._pending.clear()
        self.bot_moves_at = self.scheduled_reveal = None
        self.waited = 0
        self._set_gorilla(None)

    def painted(self, race: str, at: float) -> None:
        """Note that the screen drew the gorilla of this race at the time `at`."""
        if self.scheduled_reveal and race == self.scheduled_reveal.race:
            self._show_pending()  # The phone reached the reveal just before our own timer did.
        if race == self._race:
            self.slap_key.gorilla_painted(at)

    def press(self, at: float) -> Slap | None:
        """Handle a press of the slap key. Returns the slap to send, if the press counts as one."""
        if self._gorilla and not self._gorilla.slapper:
            return None
        painted = self.slap_key.press(at)
        return Slap(self._race, at, painted) if self._race and painted is not None else None

    def _schedule_on_phone(
        self, reveal: Reveal, setup: Setup, wait: float, view: View | None
    ) -> None:
        """Tell a phone of the reveal in advance, so that its page can draw the gorilla on time."""
        context = self._context
        if context.phone and not self.scheduled_reveal and reveal.race != self._race:
            slapper = setup.seat_of(context.id) in reveal.slappers
            at = context.io.now() + wait
            laid = self._last_laid
            for show, _setup, _offset in self._pending:
                laid = _last_two_laid(laid, show.events)
            twins = _twins(view, laid) if view else ()
            self.scheduled_reveal = ScheduledReveal(reveal.race, at, slapper, twins)
            context.redraw()

    def _show_pending(self) -> None:
        self._timers.cancel("reveal")
        self.scheduled_reveal = None
        pending, self._pending = self._pending, []
        for show, setup, offset in pending:
            self._show(show, setup, offset)
        self._context.redraw()

    def _show(self, show: Show, setup: Setup, offset: float) -> None:
        if self.setup is None or self.setup.commitment != setup.commitment:
            self.view = None
        self.setup, self.bookmark = setup, show.bookmark
        digest_so_far = self._events_digest if show.start else b""
        self._events_digest = digest_of_events(digest_so_far, show.events)
        self._last_laid = _last_two_laid(self._last_laid, show.events)
        game = self._context.game
        if game and show.seed and game.setup.id == setup.id:
            self._context.finish_game(game, Finished(show.seed, self._events_digest, show.bot_won))
        if show.events:
            self._context.tell(GameEvents(setup, show.events, show.live, show.bot_won))
        if show.view:
            reveal, self.view, self.bot_won = show.reveal, show.view, show.bot_won
            self.bot_moves_at = None if show.bot_moves_at is None else show.bot_moves_at - offset
            slapper = reveal is not None and show.view.seat in reveal.slappers
            self.waited = show.waited
            twins = _twins(show.view, self._last_laid)
            self._set_gorilla(ShownRace(reveal.race, slapper, twins=twins) if reveal else None)

    def _set_gorilla(self, gorilla: ShownRace | None) -> None:
        if (gorilla and gorilla.race) != self._race:
            before, self._gorilla = self.gorilla, gorilla
            self.slap_key.gorilla_gone()
            # A press just after a race is meant for that race, whether it is a slower player's
            # first or the winner's second. It must not jam the player's slap key.
            if before and before.slapper:
                self.slap_key.forgive_until(self._context.io.now() + SLAP_DEADLINE)


def _last_two_laid(before: tuple[Card, ...], events: Iterable[Event]) -> tuple[Card, ...]:
    return (*before, *(event.card for event in events if isinstance(event, Played)))[-2:]


def _twins(view: View, last_laid: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the covered card and the top card during a race for twins, and otherwise no cards."""
    if not (view.top and view.twins):
        return ()
    # A view has only the top card. If a faulty host has left out the events, that is shown twice.
    return (last_laid[0] if last_laid else view.top), view.top


def _is_valid(show: Show, setup: Setup, me: str) -> bool:
    """Whether every seat number and count in the message is possible in this game.

    A faulty host must not be able to crash the screen that draws them.
    """
    seats, card_counts, view = range(len(setup.seats)), range(2 * len(DECK) + 1), show.view
    if not all(_is_valid_event(event, seats) for event in show.events):
        return False
    return view is None or (
        view.seat == setup.seat_of(me)
        and len(view.counts) == len(seats)
        and all(count in card_counts for count in (*view.counts, view.pile))
        and all(seat in seats for seat in (view.turn, *view.called))
        and len(view.hand) == (0 if view.seat is None else view.counts[view.seat])
        and view.direction in (1, -1)
        and view.turns >= 0
        and (view.top is None) == (view.need is Need.OPENING)
        and (show.reveal is None or view.need is Need.SLAPS)
    )


def _is_valid_event(event: Event, seats: range) -> bool:
    match event:
        case Reshuffled() | Reversed():
            return True
        case Dealt(first, hands):
            return first in seats and len(hands) == len(seats)
        case Caught(seat, target):
            return seat in seats and target in seats
        case Raced(loser):
            return loser in seats and _has_valid_times(event, seats)
        case TwinsRaced(winner, _, arrival):
            return (winner in arrival if arrival else winner is None) and _has_valid_times(
                event, seats
            )
    return event.seat in seats


def _has_valid_times(race: AnyRace, seats: range) -> bool:
    finite = all(ms is None or (isfinite(ms) and abs(ms) < 1e5) for ms in race.times_ms)
    timed = [seat for seat, time in enumerate(race.times_ms) if time is not None]
    return finite and len(race.times_ms) == len(seats) and sorted(race.arrival) == timed
