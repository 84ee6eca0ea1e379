"""Hosts a table. It lets guests in, and passes what they send to the state that it is in.

The states, and every transition between them:

    Lobby    -> Dealing    The countdown has ended.
    Dealing  -> Playing    Every laptop and phone has saved its shares.
    Dealing  -> Lobby      One of them has left, or has not answered in time.
    Playing  -> Lobby      The game was won, or a player lost their share before any card was shown.
    Playing  -> Stopping   A quorum confirms that the players or a full log have stopped the game.
    Stopping -> Lobby      The stop is on the host's disk.

A host that takes over a running game starts in `Playing`. Any other starts in `Lobby`.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from math import inf

from engine.moves import IllegalMove
from net.api.scene import Changed, Problem, ProblemKind
from net.context import Context
from net.host import admission, broadcast
from net.host.announcements import announce
from net.host.broadcast import ShownGame
from net.host.dealing import FIRST_TERM, Dealing
from net.host.lobby import Lobby
from net.host.members import ConnectedGuest, Members
from net.host.playing import Playing
from net.host.replication import catch_up
from net.host.requests import Requests
from net.host.stalling import StalledTooOften, StallLimit
from net.host.state import HostState
from net.matchmaking import apart
from net.model import actions, seating
from net.model.actions import Action, Denial, Message
from net.model.changes import TableChange
from net.model.log import GameLog
from net.model.member import Presence
from net.model.seating import Refused
from net.model.shares import id_of
from net.model.table import Phase, Table
from net.wire.connection import Incoming
from net.wire.dialer import RemotePeer
from net.wire.frames import ProtocolError
from net.wire.messages import (
    AppendAck,
    CloseReason,
    GoOn,
    Join,
    PhoneStatus,
    ReactionShown,
    Refusal,
    Relocate,
    Slap,
    TableChanged,
    TableIs,
)
from net.wire.peer_io import Timers

REACTION_GAP = 2.0  # The seconds that must pass between two reactions of one member.
TURNED_AWAY_GAP = 2.0  # The least seconds between two announcements that the lock refused someone.
FINISHED_GAMES_KEPT = 4  # A guest who missed the end of one of these is still shown it.


class Stopping(HostState):
    """A game has been stopped. Nobody is told until the stop is on the host's disk."""

    publishes_the_table = False

    def __init__(self, why: TableChange, by: tuple[str, ...]) -> None:
        self.why, self.by = why, by  # `by` holds the names of the players who agreed to stop.


class Host:
    """The one laptop at a table that changes the table and runs the engine."""

    def __init__(
        self, context: Context, table: Table, fork: Callable[[str], None], after_a_restart: bool
    ) -> None:
        """Raises `IllegalMove` if the context's log holds a move that breaks the rules.

        `fork` is given the id of a player who chooses to go on without a quorum. `after_a_restart`
        means that every laptop which elected us has just resumed the game from its disk. The game
        then waits for all of its players, and not only for a quorum.
        """
        self._context, self._fork, self._timers = context, fork, Timers(context.io)
        self._finished: deque[tuple[ShownGame, GameLog]] = deque(maxlen=FINISHED_GAMES_KEPT)
        self._reacted_at: dict[str, float] = {}
        self.members = Members(context.io, self._taken_over(table), self._changed)
        self._stalls = StallLimit(context.io, self.members)
        self._requests = Requests(context.io, self.members)
        self.state: HostState = HostState()
        self._known_to_peer: tuple[HostState, Table] | None = None
        if context.game:
            self._play(context.game, after_a_restart)
        else:
            self._open_lobby()

    def admit(self, connection: Incoming, join: Join) -> None:
        """Let a caller in as a guest. Raises `ProtocolError` to turn them away."""
        if isinstance(self.state, Stopping):
            # The table would tell the caller of a stop that a crash could still undo. They retry.
            raise ProtocolError(CloseReason.NOT_HOSTING)
        id = id_of(join.token)
        self._fail_deal_without(id)
        seats = self._proven_seats(id, connection, join)
        try:
            guest = admission.admit(self.members, id, connection, join, holds_shares=bool(seats))
        except ProtocolError as error:
            if error.reason is CloseReason.LOCKED and "turned away" not in self._timers:
                self._timers.set("turned away", TURNED_AWAY_GAP, lambda: None)
                self.members.send_to_all(TableChanged(TableChange.TURNED_AWAY, (join.name,)))
            raise
        connection.on_message = partial(self._heard, guest)
        connection.on_closed = partial(self._lost, guest)
        if isinstance(state := self.state, Playing) and seats:
            if id != self._context.id:
                catch_up(state.log, connection, join)
            if not join.phone:
                state.referee.replication.add_follower(id, connection, seats)
                state.wait_for_players.laptop_is_back(id, seats)
        else:
            self._show_missed_endings(guest, join)
        connection.send(TableIs(self.members.table))
        self.members.tell_of_missed_moves(id)

    def hear_of(self, remotes: list[RemotePeer]) -> None:
        """Take in what the laptops that are not our guests say of themselves."""
        members, state = self.members, self.state
        other = apart.where_our_players_are(members.table, self._context.game_id, remotes)
        members.update(other_table=other)
        ends = (remote.status.game_ends for remote in remotes)
        if isinstance(state, Playing) and any(map(state.log.is_stopped_by, ends)):
            state.follow_an_earlier_stop()
            self._changed()

    def close(self, reason: CloseReason) -> None:
        self._fail_deal_without(self._context.id)
        if isinstance(self.state, Playing) and reason is CloseReason.QUIT:
            self.state.hand_over()
        self.state.close()
        self._requests.stop()
        self._timers.stop()
        if isinstance(self.state, Stopping):
            # Only this laptop has given the game up, so only its screen is told.
            self._context.tell(Changed(self.state.why, self.state.by))
        else:
            self.members.publish()
        self.members.close(reason)

    def _taken_over(self, table: Table) -> Table:
        """Our copy of the table, brought up to date with our log."""
        log, table = self._context.log, seating.hosted_by(table, self._context.id)
        if log and not log.ending:
            return seating.in_play(table, log.setup)
        if log:
            history = ShownGame.of(log)
            self._finished.append((history, log))
            if table.commitment == log.setup.commitment:
                table = history.counted_in(table)
        # A result can stay on the screens only if we have its game to show.
        return table if log and table.phase is Phase.OVER else seating.reopened(table, Phase.LOBBY)

    # The transitions.

    def _enter(self, state: HostState) -> None:
        self.state.close()
        self.state = state
        self._changed()

    def _open_lobby(self) -> None:
        self._enter(Lobby(self._context.io, self.members, self._requests, self._stalls, self._deal))

    def _deal(self) -> None:
        self._enter(dealing := Dealing(self._context, self.members, self._play, self._fail_deal))
        dealing.start()

    def _play(self, log: GameLog, after_a_restart: bool = False) -> None:
        self._stalls.start_afresh()
        io, members = self._context.io, self.members
        self._enter(
            Playing(io, members, self._requests, self._stalls, log, after_a_restart, self._fork)
        )

    def _fail_deal_without(self, id: str) -> None:
        """That member's connection has ended, so a deal that needs their share cannot finish."""
        if isinstance(self.state, Dealing) and id in self.state.receivers:
            self._fail_deal([id])

    def _fail_deal(self, missing: Iterable[str]) -> None:
        members = self.members
        names = members.table.names_of(missing)[: len(members.table.seats)]
        self._open_lobby()
        self._context.give_up_game()
        self._context.tell(Problem(ProblemKind.DEAL_FAILED, by=names))
        members.change(seating.reopened(members.table, Phase.LOBBY))
        members.update(deal_failed_by=names)
        members.publish(even_if_unchanged=True)

    def _finish_game(self, game: Playing) -> None:
        self._finished.append((game.referee.history, game.log))
        self.members.change(game.referee.history.counted_in(self.members.table))
        self._open_lobby()

    def _stop_game(self, game: Playing) -> None:
        def saved() -> None:
            self._open_lobby()
            members.publish()
            members.send_to_all(TableChanged(stopping.why, stopping.by))

        members, history = self.members, game.referee.history
        why = TableChange.TOO_LONG if game.is_too_long else TableChange.STOPPED
        self._enter(
            stopping := Stopping(why, members.table.names_of(self._requests.stop_agreed_by))
        )
        members.revise(seating.stopped(members.table, history.setup, history.game.seed))
        self._context.drop_stopped_game(members.table)
        self._context.store.when_written(saved)

    def _changed(self) -> None:
        self._timers.ensure("advance", 0, self._advance)

    def _advance(self) -> None:
        """This runs once after any number of changes."""
        self._requests.review()
        if isinstance(game := self.state, Playing):
            game.advance()
            if game.referee.history.over:
                self._finish_game(game)
            elif game.must_stop_now:
                self._stop_game(game)
        if self.state.publishes_the_table:
            self.members.publish()
        # Most moves change neither of these, and so give the peer nothing to decide.
        if (latest := (self.state, self.members.table)) != self._known_to_peer:
            self._known_to_peer = latest
            self._context.changed()

    # Guests, in any state.

    def _proven_seats(self, id: str, connection: Incoming, join: Join) -> tuple[int, ...]:
        """The seats of the running game whose shares the caller holds.

        Raises `ProtocolError` if the caller's id has a seat in the game, but not its share.
        """
        if not isinstance(game := self.state, Playing):
            return ()
        seats = admission.proven_seats(game.log, connection, join)
        if game.log.setup.seat_of(id) in (None, *seats):
            return seats
        no_card_was_shown = game.log.term == FIRST_TERM and not game.referee.replication.committed
        if join.seat_proof is None and no_card_was_shown:
            self._fail_deal([id])  # They lost us during the deal, and have deleted their share.
            return ()
        raise ProtocolError(CloseReason.NO_SHARE)

    def _show_missed_endings(self, guest: ConnectedGuest, join: Join) -> None:
        """Finish the game that this guest was playing or watching, if it was won meanwhile."""
        for history, log in self._finished:
            is_latest = self.members.table.phase is Phase.OVER and history is self._finished[-1][0]
            shown = history.steps_shown(guest.bookmark)
            if join.seat_proof and join.seat_proof.commitment == history.setup.commitment:
                catch_up(log, guest.connection, join)
            elif is_latest and not shown:
                guest.bookmark = history.end  # A newcomer is shown the result, but no moves.
            elif not (is_latest or 0 < shown < history.end.steps):
                continue
            broadcast.tell(history, [guest])

    def _lost(self, guest: ConnectedGuest, connection: Incoming, reason: CloseReason) -> None:
        presence = Presence.QUIT if reason is CloseReason.QUIT else Presence.DROPPED
        self.members.depart(guest.id, presence)
        self._fail_deal_without(guest.id)

    def _heard(self, guest: ConnectedGuest, connection: Incoming, message: Message) -> None:
        if isinstance(message, Slap | Action):
            self._requests.note_activity(guest.id)
        match message:
            case Relocate(contact):
                self.members.relocate(guest, contact)
            case PhoneStatus(asleep=asleep):
                self.members.mark_present(guest.id, asleep)
                self.members.tell_of_missed_moves(guest.id)
            case AppendAck() | Slap() | GoOn():
                self.state.hear(guest, message)
            case _ if isinstance(message, Action):
                try:
                    self._act(guest, message)
                except StalledTooOften as refusal:
                    connection.send(Refusal(refusal.reason, refusal.wait))
                except (IllegalMove, Refused) as refusal:
                    connection.send(Refusal(refusal.reason))

    def _act(self, guest: ConnectedGuest, action: Action) -> None:
        members, table, id = self.members, self.members.table, guest.id
        match action:
            case actions.React(reaction):
                self._react(id, reaction)
            case actions.WantSeat(on) if not guest.connection.may_only_watch:
                members.change(seating.with_seat_wanted(table, id, on))
            case actions.SetFace(face):
                members.revise(seating.with_wished_face(table, id, face))
            case actions.Deal() | actions.SetOption() if id == table.host:
                self.state.act(guest, action)  # A laptop with no seat deals for its phones.
            case actions.StopGame() if (me := table.member(id)) and me.wants_seat:
                self.state.act(guest, action)
            case _ if table.seat_of(id) is None:
                raise Refused(Denial.NOT_SEATED)
            case actions.Decline(remove):
                self._requests.decline(id, remove)
            case actions.StepAway(on):
                members.set_stepped_away(id, on)
                if members.table != table:
                    kind = TableChange.STEPPED_AWAY if on else TableChange.CAME_BACK
                    announce(members, kind, [id])
            case _:
                self.state.act(guest, action)

    def _react(self, id: str, reaction: actions.Reaction) -> None:
        now = self._context.io.now()
        if now - self._reacted_at.get(id, -inf) < REACTION_GAP:
            raise Refused(Denial.TOO_OFTEN)
        self._reacted_at = {m: at for m, at in self._reacted_at.items() if now - at < REACTION_GAP}
        self._reacted_at[id] = now
        self.members.send_to_all(ReactionShown(id, reaction))
