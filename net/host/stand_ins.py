"""Who plays a seat when its person does not: built-in bots, stand-ins and the turn timer."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.bots import BOT_SETTINGS, BotSettings
from engine.game import Game, Need
from engine.view import view_of
from net.bots.seat_bot import SeatBot, actions_for
from net.host.announcements import announce
from net.host.members import Members
from net.model.actions import GameAction
from net.model.changes import TableChange
from net.wire.peer_io import PeerIO, Timers

ABSENCE_WAIT = 15.0
AFTER_A_PAUSE = 5.0  # to find one's place again, however little time was left
MISSED_TURNS = 2  # in a row, after which a bot keeps the seat until its player is back


class _Allowance(NamedTuple):
    """The time that one turn is given."""

    turns: int
    present: bool
    seconds: float


class StandIns:
    def __init__(
        self, io: PeerIO, members: Members, act: Callable[[int, GameAction], None]
    ) -> None:
        self.moves_at: float | None = None  # when a bot takes the turn that is being waited for
        self._io, self._members, self._act = io, members, act
        self._timers = Timers(io)
        self._bots: dict[int, SeatBot] = {}
        self._awaited: _Allowance | None = None
        self._left = 0.0
        self._missed: Counter[int] = Counter()  # by seat

    def bot_settings_at(self, seat: int) -> BotSettings:
        table = self._members.table
        return BOT_SETTINGS[table.seats[seat].bot or table.bot_level]

    def see(self, game: Game, running: bool) -> None:
        for seat, member in enumerate(self._members.table.seats):
            if member.bot or member.has_stand_in:
                if seat not in self._bots:
                    send = partial(self._act, seat)
                    self._bots[seat] = SeatBot(self._io, self.bot_settings_at(seat), send)
                self._bots[seat].see(view_of(game, seat), running)
            elif bot := self._bots.pop(seat, None):
                bot.stop()
        self._game = game
        waits = game.need is not Need.SLAPS and game.turn not in self._bots
        self._await(running, self._allowance(game) if waits else None)

    def forgive(self, seat: int) -> None:
        """Its player has taken a turn."""
        del self._missed[seat]

    def stop(self) -> None:
        self._timers.stop()
        for bot in self._bots.values():
            bot.stop()

    def _allowance(self, game: Game) -> _Allowance | None:
        timer, present = (
            self._members.table.options.turn_timer,
            bool(self._members.at_seat(game.turn)),
        )
        seconds = timer if present else min(timer or ABSENCE_WAIT, ABSENCE_WAIT)
        return _Allowance(game.turns, present, seconds) if seconds else None

    def _await(self, running: bool, allowance: _Allowance | None) -> None:
        """A pause stops the clock and does not wind it back, or pausing would dodge the timer."""
        now = self._io.now()
        if allowance != self._awaited:
            self._awaited, self._left = allowance, allowance.seconds if allowance else 0.0
        elif running == (self.moves_at is not None):
            return
        elif self.moves_at is not None:
            self._left = max(self.moves_at - now, min(self._left, AFTER_A_PAUSE))
        self.moves_at = None
        self._timers.cancel("turn")
        if allowance and running:
            self.moves_at = now + self._left
            self._timers.set("turn", self._left, self._take_turn)

    def _take_turn(self) -> None:
        seat, members = self._game.turn, self._members
        member = members.table.seats[seat]
        if not members.at_seat(seat):
            members.update_attendance(member.id, stand_in=True)
        elif member.may_be_handed_to_a_bot:
            self._missed[seat] += 1
            if self._missed[seat] == MISSED_TURNS:
                self.forgive(seat)
                members.update_attendance(member.id, stepped_away=True)
                announce(members, TableChange.MISSED_TURNS, [member.id])
        view = view_of(self._game, seat)
        for action in actions_for(view, self.bot_settings_at(seat), self._io.rng, forgets=False):
            self._act(seat, action)
