"""Hosts a table: lets people in, and passes what they ask to the lobby, dealer or referee."""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf

from engine.moves import IllegalMove
from net.api.scene import Changed
from net.context import Context
from net.host import broadcast
from net.host.announcements import announce, announce_action, announce_by_name, announce_option
from net.host.broadcast import History
from net.host.dealer import FIRST_TERM, Dealer
from net.host.members import ConnectedGuest, Members
from net.host.referee import Referee
from net.host.removal import Removal
from net.host.replication import catch_up
from net.host.stalling import StalledTooOften, StallLimit
from net.host.stepping_away import hand_to_bot, step_away
from net.host.stopping import Stopping
from net.host.wait_for_players import WaitForPlayers
from net.matchmaking import apart
from net.model import actions, seating, votes
from net.model.actions import Action, Denial, GameAction, Message
from net.model.changes import TableChange
from net.model.log import GameLog, Voted
from net.model.member import Presence
from net.model.seating import Refused
from net.model.shares import id_of, proves, share_of
from net.model.table import Phase, Table
from net.wire.connection import Incoming
from net.wire.dialer import RemotePeer
from net.wire.frames import ProtocolError
from net.wire.messages import (
    AppendAck,
    CloseReason,
    GoOn,
    Handover,
    Join,
    MergeInto,
    PhoneStatus,
    ReactionShown,
    Refusal,
    Relocate,
    SeatProof,
    Slap,
    TableIs,
)
from net.wire.peer_io import Timers

REACTION_GAP = 2.0
ENDINGS_KEPT = 4
AWAKE = 0.5  # a guest that has been silent for longer may have closed its lid


class Host:
    def __init__(self, context: Context, table: Table, gather: bool = False) -> None:
        """With `gather`, a game waits for all of its players, not only for a quorum.

        Raises `IllegalMove` if the context's log is not a game.
        """
        self.on_go_on: Callable[[str], None] = lambda by: None
        self._context = context
        self._timers = Timers(context.io)
        self._referee: Referee | None = None
        self._endings: deque[tuple[History, GameLog]] = deque(maxlen=ENDINGS_KEPT)
        self._reacted: dict[str, float] = {}
        self._unsaved_stop: Stopping | None = None
        table = seating.hosted_by(table, context.id)
        log = context.log
        if log and log.ending:
            history = History.of(log)
            self._endings.append((history, log))
            if table.commitment == log.setup.commitment:
                table = history.counted_in(table)
        elif log:
            table = seating.in_play(table, log.setup)
        if not context.game and not (self._endings and table.phase is Phase.OVER):
            table = seating.reopened(table, Phase.LOBBY)
        self.members = Members(context.io, table, self._poke)
        self._wait_for_players = WaitForPlayers(context.io, self.members, gather)
        self._stalls = StallLimit(context.io, self.members)
        self._removal = Removal(context.io, self.members)
        self._dealer = Dealer(context, self.members, self._start_game)
        if context.game:
            self._start_game(context.game)

    @property
    def stalled(self) -> bool:
        """Too few of the roster are here for a quorum."""
        game, coming = self._context.game, self.members.coming
        return bool(self._referee and game and not game.setup.is_quorum(coming, self._context.id))

    def admit(self, connection: Incoming, join: Join) -> None:
        """Raises `ProtocolError` to turn the caller away."""
        id, game = id_of(join.token), self._context.game if self._referee else None
        self._dealer.lose(id)
        seated = game is not None and game.setup.seat_of(id) is not None
        if game and seated and not holds_share(game, id, connection, join.seat_proof):
            if not (join.seat_proof is None and self._take_deal_back(game, id)):
                raise ProtocolError(CloseReason.NO_SHARE)
            game, seated = None, False
        try:
            guest = self.members.admit(id, connection, join)
        except ProtocolError as error:
            if error.reason is CloseReason.LOCKED and "turned away" not in self._timers:
                self._timers.set("turned away", REACTION_GAP, lambda: None)
                announce_by_name(self.members, TableChange.TURNED_AWAY, join.name)
            raise
        connection.on_message = partial(self._heard, guest)
        connection.on_closed = partial(self._lost, guest)
        if game and seated:
            self._wait_for_players.welcome(id, game.setup)
        if game and seated and self._referee and join.seat_proof and id != self._context.id:
            catch_up(game, connection, join.seat_proof)
            self._referee.replication.attach(id, connection)
        elif not seated:
            self._tell_endings(guest, join.seat_proof)
        connection.send(TableIs(self.members.table))

    def _take_deal_back(self, game: GameLog, id: str) -> bool:
        """That player lost us before any hand was shown, and has given up their share."""
        referee = self._referee
        if referee is None or referee.replication.committed or game.term != FIRST_TERM:
            return False
        referee.stop()
        self._referee = None
        self._dealer.give_up([id])
        return True

    def _go_on(self, by: str) -> None:
        if self.stalled:
            self.on_go_on(by)
        else:
            self._wait_for_players.go_on(by)

    def hear_of(self, remotes: list[RemotePeer]) -> None:
        """What the laptops that are not our guests say."""
        members, game = self.members, self._context.game
        ours = self._context.game_id
        members.point_to(apart.where_our_players_are(members.table, ours, remotes))
        if self._referee and game and any(game.is_stopped_by(n.status.game_ends) for n in remotes):
            self._referee.stopping.follow_an_earlier_host()
            self._poke()

    def merge_into(self, other: MergeInto) -> None:
        for guest in self.members.guests.values():
            guest.connection.send(other)

    def hand_over(self) -> None:
        """Give the seed and our vote to a guest, unless the others can elect a host without them.

        An election finds a laptop that the rest can reach, which an heir may not be.
        """
        game, guests, now = self._context.game, self.members.guests, self._context.io.now()
        if game or not self._context.phone:  # between games, a phone may leave by itself
            self.members.see_off(self._context.id)
        if not (game and game.seed and self._referee):
            return
        seated = [id for id in guests if id != game.me and game.setup.seat_of(id) is not None]
        awake = [id for id in seated if now - guests[id].connection.heard < AWAKE]
        if seated and not game.setup.is_quorum(awake):
            heir = min(seated, key=lambda id: (id not in awake, id not in game.setup.roster, id))
            game.keep(Voted(game.term + 1, heir))
            handover, connection = Handover(game.term, game.seed), self.members.release(heir)

            def send() -> None:
                connection.send(handover)
                connection.close(CloseReason.QUIT)

            game.when_written(send)

    def close(self, reason: CloseReason) -> None:
        self._dealer.stop()
        self._removal.stop()
        self._wait_for_players.stop()
        self._timers.stop()
        if self._referee:
            self._referee.stop()
        if self._unsaved_stop:  # Only this laptop has given the game up, so only it is told.
            self._context.tell(Changed(TableChange.STOPPED, self._unsaved_stop.by))
        else:
            self.members.publish()
        self.members.close(reason)

    def _start_game(self, log: GameLog) -> None:
        assert log.seed
        self._stalls.start_afresh()
        self.members.roster = log.setup.roster
        self._referee = Referee(self._context.io, self.members, log, log.seed, self._poke)
        self._poke()

    def _poke(self) -> None:
        self._timers.ensure("advance", 0, self._advance)

    def _advance(self) -> None:
        members, referee, game = self.members, self._referee, self._context.game
        if referee and game:
            members.wait_for(self._missing(game))
            members.publish()
            referee.advance()
            if (history := referee.history).over:
                referee.stop()
                self._wait_for_players.stop()
                self._referee = None
                self._endings.append((history, game))
                members.finish_game(game.setup, history.events, history.game.seed, history.bot_won)
            elif referee.stopping.is_due:
                self._stop_game(referee)
        if not (self._dealer.busy or self._unsaved_stop):
            members.publish()
        self._context.changed()

    def _stop_game(self, referee: Referee) -> None:
        """Nobody is told before it is on our disk."""

        def saved() -> None:
            self._unsaved_stop = None
            self.members.publish()
            announce_by_name(self.members, TableChange.STOPPED, *referee.stopping.by)

        referee.stop()
        self._wait_for_players.stop()
        self._referee, self._unsaved_stop = None, referee.stopping
        self.members.stop_game(referee.history.setup, referee.history.game.seed)
        self._context.drop_stopped_game(self.members.table)
        self._context.store.when_written(saved)

    def _missing(self, game: GameLog) -> tuple[str, ...]:
        table = self.members.table
        if self.stalled:
            voters, here = {*game.setup.roster} - {*self.members.coming}, self.members.guests
            return tuple(member.id for member in votes.awaited(table, game.setup, voters, here))
        if not any(member.awake for member in table.people):  # bots must not finish it alone
            return tuple(member.id for member in table.people if member.presence is Presence.ASLEEP)
        return self._wait_for_players.awaited()

    def _tell_endings(self, guest: ConnectedGuest, seat_proof: SeatProof | None) -> None:
        """Finish the game that this screen was showing, if it was won in the meantime."""
        for history, log in self._endings:
            latest = self.members.table.phase is Phase.OVER and history is self._endings[-1][0]
            start = history.steps_shown(guest.bookmark)
            if seat_proof and seat_proof.commitment == history.setup.commitment:
                catch_up(log, guest.connection, seat_proof)
            elif latest and not start:
                guest.bookmark = history.end  # a newcomer gets the result, and no history
            elif not (latest or 0 < start < history.end.steps):
                continue
            broadcast.tell(history, [guest])

    def _lost(self, guest: ConnectedGuest, connection: Incoming, reason: CloseReason) -> None:
        presence = Presence.QUIT if reason is CloseReason.QUIT else Presence.DROPPED
        self.members.depart(guest.id, presence)
        self._dealer.lose(guest.id)

    def _heard(self, guest: ConnectedGuest, connection: Incoming, message: Message) -> None:
        seat = self.members.table.seat_of(guest.id)
        referee, game = self._referee, self._context.game
        match message:
            case AppendAck(id, length):
                self._dealer.acknowledge(guest.id, id)
                if referee and game and id == game.setup.id:
                    referee.replication.acknowledge(guest.id, length)
                    self._poke()
            case Slap() if referee and seat is not None:
                referee.slap(seat, connection, message)
            case Relocate(contact):
                self.members.relocate(guest, contact)
            case PhoneStatus():
                self.members.attend(guest.id, message)
            case GoOn() if seat is not None:
                self._go_on(guest.id)
            case _ if isinstance(message, Action):
                try:
                    self._act(guest, seat, message)
                except StalledTooOften as refusal:
                    connection.send(Refusal(refusal.reason, refusal.kind, refusal.wait))
                except (IllegalMove, Refused) as refusal:
                    connection.send(Refusal(refusal.reason))

    def _act(self, guest: ConnectedGuest, seat: int | None, action: Action) -> None:
        members, referee, id = self.members, self._referee, guest.id
        match action:
            case actions.React(reaction):
                self._react(id, reaction)
            case actions.WantSeat(on) if not guest.connection.may_only_watch:
                members.wish(id, on)
            case actions.SetFace(face):
                members.give_face(id, face)
            case _ if seat is None:
                raise Refused(Denial.NOT_SEATED)
            case _ if referee and isinstance(action, GameAction):
                referee.act(seat, action)
            case actions.StepAway(on):
                step_away(members, id, on)
            case actions.HandToBot(member) if referee:
                hand_to_bot(members, referee, member, id)
            case actions.StopGame() if referee and not self.stalled:
                referee.stopping.ask(id)
            case actions.Remove(member) if not self._dealer.busy:
                self._removal.ask(member, id)
            case actions.SetPaused(on) if referee:
                if on != referee.paused:
                    if on:
                        self._stalls.count(guest, TableChange.PAUSED)
                    referee.pause(id if on else None)
                    announce(members, TableChange.PAUSED if on else TableChange.RESUMED, [id])
            case _:
                before = members.table
                self._set(guest, seat, action)
                announce_action(members, id, action, before)

    def _set(self, guest: ConnectedGuest, seat: int, action: Action) -> None:
        """The table's options, and its countdown."""
        members, referee = self.members, self._referee
        match action:
            case _ if self._dealer.busy:
                raise Refused(Denial.NOT_NOW)
            case actions.SetOption(name, value):
                before = members.table
                # Any change starts a running timer again.
                restarts = name == "turn_timer" and before.options.turn_timer not in (0, value)
                if restarts and referee and referee.is_waiting_for(seat):
                    self._stalls.count(guest, TableChange.TIMER)
                members.set_option(action)
                if members.table != before:
                    announce_option(members, guest.id, name)
            case _ if members.table.phase is Phase.PLAYING:
                raise Refused(Denial.NOT_NOW)
            case actions.Deal(countdown):
                self._dealer.count_down(countdown)
            case actions.CancelDeal():
                if members.table.deal_at is not None:
                    self._stalls.count(guest, TableChange.CANCELLED)
                    self._dealer.cancel()
            case _ if isinstance(action, actions.SeatAction):
                members.change_seat(action)
            case _:
                raise Refused(Denial.NOT_NOW)

    def _react(self, id: str, reaction: actions.Reaction) -> None:
        now = self._context.io.now()
        if now - self._reacted.get(id, -inf) < REACTION_GAP:
            raise Refused(Denial.TOO_OFTEN)
        self._reacted = {m: at for m, at in self._reacted.items() if now - at < REACTION_GAP}
        self._reacted[id] = now
        self.members.send_to_all(ReactionShown(id, reaction))


def holds_share(game: GameLog, id: str, connection: Incoming, seat_proof: SeatProof | None) -> bool:
    seat = game.setup.seat_of(id)
    if seat_proof is None or seat is None or game.seed is None:
        return False
    share = share_of(game.seed, seat)
    return proves(seat_proof.proof, share, connection.ours.challenge, "claim", seat_proof.term)
