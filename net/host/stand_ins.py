"""Plays the turns that no person plays: those of bots and absent players, and any that time out."""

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
from net.model.levels import bots_at
from net.wire.peer_io import PeerIO, Timers

ABSENCE_WAIT = 15.0  # Seconds that an absent player's turn waits, before a stand-in takes over.
# After a pause, a turn has at least this many seconds left, unless it had fewer when its timer last
# started. The player needs time to look at the cards again.
MIN_SECONDS_AFTER_PAUSE = 5.0
# After a player has run out of time this often in a row, a stand-in plays until they are back.
MAX_MISSED_TURNS = 2


class _TurnLimit(NamedTuple):
    """How long one turn may last. When any of these fields changes, the turn timer starts again."""

    turns: int  # The number of the turn.
    present: bool  # Whether the turn's player is there.
    seconds: float


class StandIns:
    """Runs a bot for each seat that no person is playing, and runs the turn timer.

    When the timer ends, a bot plays that one turn, and may take over the seat.
    """

    def __init__(
        self, io: PeerIO, members: Members, act: Callable[[int, GameAction], None]
    ) -> None:
        # When the turn timer ends, or None if it is not running.
        self.moves_at: float | None = None
        self._io, self._members, self._act = io, members, act
        self._timers = Timers(io)
        self._bots: dict[int, SeatBot] = {}
        self._limit: _TurnLimit | None = None
        self._seconds_left = 0.0
        self._missed_turns: Counter[int] = Counter()  # By seat, the turns in a row that timed out.

    def bot_settings_at(self, seat: int) -> BotSettings:
        table = self._members.table
        member = table.seats[seat]
        if member.bot and table.level:
            companion, rival = bots_at(table.level)
            return (rival if member is table.seats[-1] else companion).settings
        return BOT_SETTINGS[member.bot or table.bot_level]

    def see(self, game: Game, running: bool) -> None:
        """Bring the bots and the turn timer up to date.

        `running` is False while play is held up.
        """
        for seat, member in enumerate(self._members.table.seats):
            if member.bot or member.has_stand_in:
                if seat not in self._bots:
                    send = partial(self._act, seat)
                    self._bots[seat] = SeatBot(self._io, self.bot_settings_at(seat), send)
                self._bots[seat].see(view_of(game, seat), running)
            elif bot := self._bots.pop(seat, None):
                bot.stop()
        self._game = game
        is_a_persons_turn = game.need is not Need.SLAPS and game.turn not in self._bots
        self._run_turn_timer(running, self._limit_for(game) if is_a_persons_turn else None)

    def reset_missed_turns(self, seat: int) -> None:
        del self._missed_turns[seat]

    def stop(self) -> None:
        self._timers.stop()
        for bot in self._bots.values():
            bot.stop()

    def _limit_for(self, game: Game) -> _TurnLimit | None:
        timer = self._members.table.options.turn_timer
        present = bool(self._members.at_seat(game.turn))
        seconds = timer if present else min(timer or ABSENCE_WAIT, ABSENCE_WAIT)
        return _TurnLimit(game.turns, present, seconds) if seconds else None

    def _run_turn_timer(self, running: bool, limit: _TurnLimit | None) -> None:
        """Start, stop or resume the turn timer.

        After a pause the timer goes on from where it stopped. If it started again, a player could
        pause to gain time.
        """
        now = self._io.now()
        if limit != self._limit:
            self._limit, self._seconds_left = limit, limit.seconds if limit else 0.0
        elif running == (self.moves_at is not None):
            return
        elif self.moves_at is not None:
            self._seconds_left = max(
                self.moves_at - now, min(self._seconds_left, MIN_SECONDS_AFTER_PAUSE)
            )
        self.moves_at = None
        self._timers.cancel("turn")
        if limit and running:
            self.moves_at = now + self._seconds_left
            self._timers.set("turn", self._seconds_left, self._take_turn)

    def _take_turn(self) -> None:
        seat, members = self._game.turn, self._members
        member = members.table.seats[seat]
        if not members.at_seat(seat):
            members.update_attendance(member.id, stand_in=True)
        elif not member.child:
            self._missed_turns[seat] += 1
            if self._missed_turns[seat] == MAX_MISSED_TURNS:
                self.reset_missed_turns(seat)
                members.set_stepped_away(member.id, True)
                announce(members, TableChange.MISSED_TURNS, [member.id])
        view = view_of(self._game, seat)
        for action in actions_for(view, self.bot_settings_at(seat), self._io.rng, forgets=False):
            self._act(seat, action)
