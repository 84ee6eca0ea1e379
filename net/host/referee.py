"""Runs a game on the host: checks and logs each move, and shows it once a quorum has saved it."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

from engine.game import Need
from engine.moves import Call, Catch, Draw, IllegalMove, Move, Play, Race, Reason, TwinsRace
from engine.replay import replay
from engine.rules import apply
from engine.view import view_of
from net.api.scene import IDLE
from net.host.broadcast import Broadcast, ShownGame
from net.host.catching import CatchTiming
from net.host.idle_timer import IdleTimer
from net.host.members import Members
from net.host.race import RunningRace, RunningTwinsRace
from net.host.replication import Replication
from net.host.stand_ins import StandIns
from net.model.actions import CallGorilla, CatchLapse, Denial, DrawCard, GameAction, PlayCard
from net.model.log import GameLog
from net.model.seating import Refused, bot_that_won
from net.race.timing import MAX_CORRECTION
from net.wire.connection import Incoming
from net.wire.messages import Slap
from net.wire.peer_io import PeerIO, Timers

# A race is void, and is run again, if a bad connection may have decided it. After this many void
# races for one card, the next result counts in any case.
MAX_VOID_RACES = 2
RERUN_WAIT = (2.0, 3.5)  # A void race is run again after a random number of seconds in this range.


class Referee:
    """Runs one game for as long as this laptop hosts it.

    It turns the actions of players and bots into moves, appends those to the log, starts races, and
    sends the screens the moves that a quorum has saved.
    """

    def __init__(
        self, io: PeerIO, members: Members, log: GameLog, on_change: Callable[[], None]
    ) -> None:
        """Raises `IllegalMove` if a move in the log breaks the rules."""
        assert log.seed
        self.history = ShownGame(log.setup, log.seed)
        self.replication = Replication(log, on_change)
        self._io, self._members, self._log, self._on_change = io, members, log, on_change
        self._timers = Timers(io)
        self._broadcast = Broadcast(io, members, self.history)
        self._stand_ins = StandIns(io, members, self._act_for_bot)
        self._idle_timer = IdleTimer(io, on_change)
        self._catch_timing = CatchTiming()
        self._race: RunningRace | None = None
        self._pause_after_race: str | None = None  # The id of a player who paused during a race.
        self._entries_shown = 0  # How many of the log's entries have been added to the history.
        # New moves are checked against this state of the game. It includes every move in the log,
        # so it is ahead of `history.game` while a move waits for a quorum.
        self._game = self.history.game
        for step in replay(self._game, log.moves):
            self._game = step.game
        # Straight after a deal, the other laptops are connected already.
        for seat, laptop in enumerate(log.setup.laptops):
            if guest := members.guests.get(laptop or ""):
                self.replication.add_follower(guest.id, guest.connection, [seat])
        self.replication.open_term()

    def act(self, seat: int, action: GameAction) -> None:
        """Do what the seat's own player asks. Raises `IllegalMove` or `Refused`."""
        self._act(seat, action)
        if isinstance(action, PlayCard | DrawCard):
            self._stand_ins.reset_missed_turns(seat)

    def _act(self, seat: int, action: GameAction) -> None:
        match action:
            case PlayCard() | DrawCard() if self._members.table.paused_by:
                raise Refused(Denial.PAUSED)
            case PlayCard() | DrawCard() if action.turns != self._game.turns:
                raise Refused(Denial.STALE)
            case PlayCard(card):
                self._make_move(Play(seat, card))
            case DrawCard():
                self._make_move(Draw(seat))
            case CallGorilla():
                self._make_move(Call(seat))
            case CatchLapse() if self._game.need is Need.SLAPS:
                pass  # A refusal would give the gorilla away before its reveal.
            case CatchLapse():
                lapsed = view_of(self._game, seat).lapsed
                target = self._catch_timing.target(seat, lapsed, self._io.now())
                if target is None:
                    raise IllegalMove(Reason.NOTHING_TO_CATCH)
                self._make_move(Catch(seat, target))

    def slap(self, seat: int, connection: Incoming, slap: Slap) -> None:
        if self._race:
            self._race.slap(seat, connection, slap)

    @property
    def paused(self) -> bool:
        """Whether the game is paused, or will be paused when the current race ends."""
        return bool(self._members.table.paused_by or self._pause_after_race)

    def is_waiting_for(self, seat: int) -> bool:
        return self._game.need is not Need.SLAPS and self._game.turn == seat

    def has_waited_long_for(self, seat: int) -> bool:
        return self.is_waiting_for(seat) and self._idle_timer.waited >= IDLE

    def pause(self, by: str | None) -> None:
        """Pause the game for the player with the id `by`, or end the pause if `by` is None.

        A race is run to its end first. Calls and catches go on during a pause, so that nobody can
        pause to escape a catch.
        """
        racing = by is not None and self._game.need is Need.SLAPS
        self._pause_after_race = by if racing else None
        if not racing:
            self._members.update(paused_by=by)

    def advance(self) -> None:
        """Show the moves that a quorum has now saved, and start the next race, bot or timer."""
        committed, history, table = self.replication.committed, self.history, self._members.table
        if not committed:
            return
        new_entries = self._log.entries[self._entries_shown : committed]
        history.extend([entry.move for entry in new_entries if entry.move])
        self._entries_shown = committed
        if history.game.need is not Need.SLAPS:
            history.reveal = None
        elif not self._race and self._game.turns == history.game.turns:
            self._schedule_race()
        game, running = history.game, not (table.paused_by or table.waiting_for)
        if history.over:
            history.bot_won = bot_that_won(table, game.turn)
        else:
            self._catch_timing.start_grace_periods(map(len, game.hands), self._shown_at)
            self._stand_ins.see(game, running)
        history.bot_moves_at = None if history.over else self._stand_ins.moves_at
        is_a_turn = running and game.need not in (Need.SLAPS, Need.NOTHING)
        self._idle_timer.see(game.turns if is_a_turn and self._members.at_seat(game.turn) else None)
        history.waited = self._idle_timer.waited
        for seat, member in enumerate(table.seats):
            if member.attendance.idle != (idle := self.has_waited_long_for(seat)):
                self._members.update_attendance(member.id, idle=idle)
        self._broadcast.update()

    def stop(self) -> None:
        parts = self._broadcast, self._stand_ins, self._idle_timer, self._race
        for part in (self._timers, *parts):
            if part:
                part.stop()

    def _make_move(self, move: Move) -> None:
        """Log the move. Nothing else changes until a quorum has saved it."""
        self._game, _ = apply(self._game, move)
        self.replication.append(move)
        # The host calls "Gorilla!" for a young child, so that the child is never caught.
        for seat in view_of(self._game, None).lapsed:
            if self._members.table.seats[seat].child and self._game.need is not Need.NOTHING:
                self._make_move(Call(seat))
                break

    def _act_for_bot(self, seat: int, action: GameAction) -> None:
        # A bot's action is refused if another player was quicker.
        with suppress(IllegalMove, Refused):
            self._act(seat, action)
            if not (member := self._members.table.seats[seat]).awake:
                self._members.update_attendance(member.id, missed_moves=True)

    def _shown_at(self, seat: int) -> float:
        """When the seat's screen shows the latest move, plus the time that its reply takes."""
        guest, reveal = self._members.at_seat(seat), self.history.reveal
        round_trip = min(guest.connection.round_trip, MAX_CORRECTION) if guest else 0.0
        return max(self._io.now(), reveal.at if reveal else 0.0) + round_trip

    def _void_races(self) -> int:
        """Count the empty entries since the card that started this race.

        Each void race leaves an empty entry in the log, and so does each change of host.
        """
        moves = (entry.move for entry in reversed(self._log.entries))
        since_the_card = takewhile(lambda move: not isinstance(move, Play | Draw), moves)
        return sum(move is None for move in since_the_card)

    def _schedule_race(self) -> None:
        if not self._void_races():
            self._start_race()
        elif self._members.table.waiting_for:
            self._timers.cancel("rerun")
        else:
            self._timers.ensure("rerun", self._io.rng.uniform(*RERUN_WAIT), self._start_race)

    def _start_race(self) -> None:
        view, bot_settings_at = view_of(self._game, None), self._stand_ins.bot_settings_at
        kind = RunningTwinsRace if view.twins else RunningRace
        self._race = kind(self._io, self._members, view.up_next, bot_settings_at, self._end_race)
        self.history.reveal = self._race.reveal
        self._on_change()

    def _end_race(self, race: Race | TwinsRace, fair: bool) -> None:
        self._race = None
        if fair or self._void_races() >= MAX_VOID_RACES:
            self._make_move(race)
            if self._pause_after_race:
                self.pause(self._pause_after_race)
        else:
            self.history.reveal = None
            self.replication.append(None)
            self._on_change()
