"""One laptop's time at one table, under however many hosts. `states.py` lists its states."""

from collections.abc import Callable
from math import inf

from engine.moves import IllegalMove
from net.api.intents import Sit
from net.api.scene import Problem, ProblemKind, WayOut
from net.context import Context
from net.guest.guest import Guest
from net.guest.playback import GamePlayback
from net.host.admission import proven_seats
from net.host.host import Host
from net.host.playing import Playing
from net.matchmaking import merging
from net.model import restoring, returning, seating
from net.model.actions import Deal, Message
from net.model.fields import new_id
from net.model.log import GameLog, Voted
from net.model.member import Presence
from net.model.table import Phase, Table
from net.peer import states
from net.peer.states import (
    Connected,
    Electing,
    Ended,
    Following,
    Hosting,
    Rejoining,
    Seeking,
    State,
)
from net.takeover.forks import fork, has_ended, host_that_went_on
from net.takeover.takeover import Takeover, TakeoverOutcome
from net.wire.connection import Connection, Incoming, Outgoing
from net.wire.dialer import Dialer, RemotePeer
from net.wire.frames import ProtocolError
from net.wire.listener import Listener
from net.wire.messages import CloseReason, GoOn, Hello, Join, MergeInto, PeerStatus, RaftStatus

MERGE_WAIT = 3.0  # Seconds to wait for the table into which ours is merging to answer.
# After this many seconds with no host, a spectator's screen says that the game is held up.
SPECTATOR_WAIT = 3.0
# A laptop that has had no host, and has heard from nobody who could host its table, for this many
# seconds looks for another table.
TABLE_GONE_AFTER = 10.0
# Seconds before we try to join a host again, by the reason for which its connection closed.
RETRY_WAIT = {CloseReason.LOCKED: 30.0, CloseReason.TABLE_FULL: 30.0, CloseReason.MALFORMED: 3.0}


class Session:
    """Keeps one laptop at one table: it follows a host, hosts, or looks for a new host.

    `consider` makes the transitions that time and the other laptops call for.
    """

    def __init__(
        self,
        context: Context,
        dialer: Dialer,
        listener: Listener,
        phone_wants_a_seat: Callable[[], bool],
    ) -> None:
        self.context, self.playback = context, GamePlayback(context)
        # The commitment of an unfinished game that our player left in order to deal a new one.
        self.set_aside: bytes | None = None
        self._state: State = Seeking()
        self._dialer, self._listener = dialer, listener
        self._phone_wants_a_seat = phone_wants_a_seat
        # When we last had a host, and when we last heard from a laptop that could keep our table
        # going.
        self._lost_at = self._heard_at = context.io.now()
        self._stalled_since: float | None = None
        self._merge_chooser = merging.MergeChooser()
        # By a host's id, when we may try to join it again.
        self._retry_at: dict[str | None, float] = {}
        self._outbox: list[Message] = []  # These are sent as soon as a host admits us.

    @property
    def state(self) -> State:
        return self._state

    @property
    def admitted(self) -> bool:
        return self.admitted_guest is not None

    @property
    def admitted_guest(self) -> Guest | None:
        """Our connection to a host, once that host has let us in."""
        state = self._state
        return state.guest if isinstance(state, Connected) and state.guest.admitted else None

    def may_host(self, table: Table) -> bool:
        """Whether this laptop has a seat, or a phone that has one or, between games, wants one."""
        is_between_games = table.phase is not Phase.PLAYING
        return table.has_a_player_on(self.context.id) or (
            is_between_games and self._phone_wants_a_seat()
        )

    @property
    def table_is_gone(self) -> bool:
        """Whether our table seems to be gone: no laptop that could host it has answered lately."""
        return isinstance(self._state, Seeking) and self._now - self._heard_at > TABLE_GONE_AFTER

    @property
    def remotes(self) -> list[RemotePeer]:
        """The other laptops that answer, except hosts that have just refused us."""
        self._retry_at = {id: at for id, at in self._retry_at.items() if at > self._now}
        return [each for each in self._dialer.remotes if each.status.member not in self._retry_at]

    @property
    def stalled(self) -> bool:
        """Whether the game is waiting for missing players or for a host, and the screen says so."""
        if isinstance(self._state, Electing):
            return self._state.takeover.waiting is not None
        table = self.context.table
        if table and isinstance(self._state, Seeking):
            return table.phase is Phase.PLAYING and self._now - self._lost_at > SPECTATOR_WAIT
        return self.admitted and bool(table and table.waiting_for)

    def open_table(self, name: str | None, id: str | None = None, level: int | None = None) -> None:
        id = id or new_id(self.context.io.rng)
        self._start_hosting(Table(id=id, name=name, host=self.context.id, level=level))

    def restore_table(self, table: Table) -> None:
        self._start_hosting(restoring.restored(table, new_id(self.context.io.rng), self.context.id))

    def resume(self, wait_for_everyone: bool) -> None:
        game = self.context.game
        assert game
        self.context.copy.table = seating.resumed(game.table, game.setup, game.me)
        self._start_takeover(game, restored=wait_for_everyone)

    def follow(self, host: RemotePeer, merge: MergeInto | None = None) -> None:
        if merge is None and isinstance(self._state, Seeking | Following):
            merge = self._state.merge
        self._disconnect()
        endpoint = host.connection.address, host.endpoint[1]
        self._enter(Following(self._guest_on(self._dialer.take(host)), endpoint, merge))

    def send(self, message: Message) -> None:
        if isinstance(self._state, Connected):
            self._state.guest.send(message)

    def send_once_admitted(self, *messages: Message) -> None:
        self._outbox += messages

    def connect_a_phone(self, hello: Hello) -> Outgoing:
        """Open another connection to the host that has admitted us."""
        io, state, table = self.context.io, self._state, self.context.table
        assert table
        if isinstance(state, Following):
            connection = Outgoing(io, io.dial(state.endpoint), hello)
        else:
            connection = self._listener.inner_connection(hello)
        # A phone joins without waiting for the host's status, since we know which table it is.
        connection.status = PeerStatus(table=table.id, origin=table.origin)
        return connection

    def go_on(self, offered: WayOut | None, by: str) -> None:
        """Go on without the missing players, as the member with the id `by` has chosen.

        `offered` is the choice that their screen showed. A new game is dealt only if they saw that
        choice, since the choice changes when another laptop leaves.
        """
        state, table = self._state, self.context.table
        if isinstance(state, Connected) and table and offered is WayOut.NEW_DEAL:
            if table.is_deserted:
                self._disconnect(CloseReason.QUIT)
                self._start_another_game(table)
        elif not (isinstance(state, Electing) and (waiting := state.takeover.waiting) and table):
            self.send(GoOn())
        elif waiting.way_out is offered is WayOut.NEW_DEAL:
            self.send_once_admitted(Deal())
            self._start_another_game(table)
        else:
            state.takeover.go_on(by)

    def _start_another_game(self, table: Table) -> None:
        """Host a new table in place of this one. Its unfinished game stays saved."""
        context = self.context
        context.give_up_game(keep_saved=bool(context.game and context.game.entries))
        self.set_aside = table.commitment
        self._start_hosting(seating.alone_at(table, context.id, new_id(context.io.rng)))

    def leave(self, problem: Problem | None = None) -> None:
        if not isinstance(self._state, Ended):
            self._disconnect(CloseReason.QUIT)
            self.context.close(discard_game=bool(problem and problem.kind is ProblemKind.REMOVED))
            self._enter(Ended(problem))

    def heard(self, connection: Connection, message: Message) -> None:
        """Handle a message from a laptop that is neither our host nor our guest."""
        if isinstance(message, Join) and isinstance(connection, Incoming):
            self._admit(connection, message)
        elif isinstance(self._state, Electing):
            self._state.takeover.heard(connection, message)
            self.context.changed()

    def consider(self) -> None:
        """Make any transition that the other laptops and the time now call for."""
        table, connected = self.context.table, isinstance(self._state, Connected)
        while self._outbox and self.admitted:
            self.send(self._outbox.pop(0))
        if table is None:
            return
        if isinstance(self._state, Hosting):
            self._state.host.hear_of(self._dialer.remotes)
        stalled = connected and bool(table.waiting_for)
        self._stalled_since = (self._stalled_since or self._now) if stalled else None
        if table.phase is Phase.PLAYING:
            self._merge_chooser.forget()
        match self._state:
            case _ if self.stalled and self._game_has_ended():
                self._start_again(table)
            case Following() | Hosting() if self._stalled_since:
                waited = self._now - self._stalled_since
                if other := host_that_went_on(table, self.context.game, self.remotes, waited):
                    self._switch_to(other)
            case Hosting(host=host) if not self.context.game:
                self._consider_merging(host)
            case Electing(takeover):
                self._advance_takeover(takeover, table)
            case Seeking(merge):
                self._seek_host(table, merge)

    @property
    def _now(self) -> float:
        return self.context.io.now()

    def _enter(self, state: State) -> None:
        states.check(type(self._state), type(state))
        self._state = state
        self.context.changed()

    def _disconnect(self, reason: CloseReason = CloseReason.NOT_HOSTING) -> None:
        """Close the current state's connection to a host, and its `Host` if it has one."""
        if isinstance(self._state, Connected):
            self._state.guest.connection.close(reason)
            self._heard_at = self._now
        if isinstance(self._state, Hosting):
            self._state.host.close(reason)
            self.context.copy.table = self._state.host.members.table
        self.playback.interrupt()
        self._lost_at = self._now
        self.context.changed()

    def _guest_on(self, connection: Outgoing) -> Guest:
        guest = Guest(self.context, connection, self.playback, lambda why: self._lost(guest, why))
        return guest

    def _start_hosting(self, table: Table, after_a_restart: bool = False) -> None:
        self._disconnect()
        self._host(table, after_a_restart)

    def _host(self, table: Table, after_a_restart: bool = False) -> None:
        me, predecessor = self.context.id, table.member(table.host)
        present = {"presence": Presence.HERE, "stand_in": False, "long_gone": False}
        table = seating.with_attendance(table, me, **present)
        try:
            host = Host(self.context, table, self._fork, after_a_restart)
        except IllegalMove:
            self.leave(Problem(ProblemKind.CORRUPT_SAVE, sent_home=True))
            return
        if predecessor and predecessor.id != me and not predecessor.is_connected:
            host.members.depart(predecessor.id, predecessor.presence)
        self._enter(Hosting(self._guest_on(self._listener.inner_connection()), host))

    def _note_host_lost(self, presence: Presence | None) -> None:
        """Update our copy of the table after losing the host.

        `presence` says how the host's laptop has gone. It is None if the laptop only stopped
        hosting.
        """
        copy, game = self.context.copy, self.context.game
        if game:
            copy.table = seating.in_play(copy.table or game.table, game.setup)
        if copy.table and presence:
            copy.table = seating.without_its_host(copy.table, presence)

    def _start_takeover(self, game: GameLog, restored: bool = False) -> Takeover:
        takeover = Takeover(self.context, game, self._dialer, self._listener, restored)
        self._enter(Electing(takeover))
        return takeover

    def _lost(self, guest: Guest, reason: CloseReason) -> None:
        state, context, status = self._state, self.context, guest.connection.status
        merging_in = isinstance(state, Following) and state.merge and not guest.admitted
        problem = guest.problem_for(reason)
        # If the table into which we are merging is locked or full, we go back to our own table.
        if problem and not (merging_in and reason in RETRY_WAIT):
            self.leave(problem)
            return
        # The host keeps a seat for our token, but we have lost its share, so we need a new token.
        rejoin_at = status.table if reason is CloseReason.NO_SHARE and not context.game else None
        self._disconnect()
        if not guest.admitted or reason in RETRY_WAIT:
            self._retry_at[status.member] = self._now + RETRY_WAIT.get(reason, 0.2)
        gone = guest.admitted and reason is not CloseReason.NOT_HOSTING
        presence = Presence.QUIT if reason is CloseReason.QUIT else Presence.DROPPED
        self._note_host_lost(presence if gone else None)
        if game := context.game:
            election = self._start_takeover(game).election
            if guest.handover:
                election.accept_handover(guest.handover.term, guest.handover.voters)
        else:
            sit = Sit(table_id=rejoin_at, spectate=context.spectate)
            self._enter(Rejoining(sit) if rejoin_at else Seeking(guest.merge))

    def _admit(self, caller: Incoming, join: Join) -> None:
        """Pass a caller's `Join` to our host. Raises `ProtocolError` if we do not host.

        The `Join` may first make us the host, by bringing the share that an election's winner
        lacks. It may also make us step down, by proving a higher term.
        """
        context, game, seat_proof = self.context, self.context.game, join.seat_proof
        state = self._state
        if isinstance(state, Electing) and state.takeover.election.won and context.table:
            state.takeover.take_share(caller, seat_proof)
            self._advance_takeover(state.takeover, context.table)
        if isinstance(self._state, Hosting) and game and seat_proof:
            has_higher_term = seat_proof.game == game.setup.id and seat_proof.term > game.term
            if has_higher_term and not join.phone and proven_seats(game, caller, join):
                game.keep(Voted(seat_proof.term, None))
                self._disconnect()
                self._note_host_lost(None)
                self._start_takeover(game)
        if not isinstance(self._state, Hosting) or (context.identity.solo and not caller.inner):
            raise ProtocolError(CloseReason.NOT_HOSTING)
        self._state.host.admit(caller, join)

    def _game_has_ended(self) -> bool:
        game = self.context.game
        waited = self._now - (self._stalled_since or self._lost_at)
        return game is not None and has_ended(game, self._dialer.remotes, waited)

    def _start_again(self, table: Table) -> None:
        self._disconnect()
        self.context.give_up_game()
        self.context.tell(Problem(ProblemKind.GAME_ENDED))
        self._enter(Rejoining(Sit(name=table.name)))

    def _switch_to(self, host: RemotePeer) -> None:
        game, raft = self.context.game, host.status.raft
        if game and raft and raft.game == game.setup.id and raft.term > game.term:
            game.keep(Voted(raft.term, None))
        self.follow(host)

    def _consider_merging(self, host: Host) -> None:
        table = host.members.table
        if table.phase is Phase.PLAYING or self.context.identity.solo:
            return
        if self.admitted and not self.may_host(table):
            self._disconnect()
            self._enter(Seeking())
            if (
                not table.people
            ):  # No other laptop can host the table, so none is worth waiting for.
                self._heard_at = -inf
        elif other := self._merge_chooser.table_to_join(table, self._joinable_hosts(), self._now):
            merge = MergeInto(other.status.table or table.id, other.contact)
            host.members.send_to_all(merge)
            self.follow(other, merge)

    def _fork(self, by: str) -> None:
        """Fork the game that we host, since it lacks a quorum and player `by` chose to go on."""
        state = self._state.host.state if isinstance(self._state, Hosting) else None
        if isinstance(state, Playing):
            voters = state.voters_here
            self._disconnect()
            self._host(fork(self.context, state.log, voters, [by]))

    def _advance_takeover(self, takeover: Takeover, table: Table) -> None:
        match takeover.consider(self.remotes):
            case RemotePeer() as host:
                self._switch_to(host)
            case TakeoverOutcome.HOST | TakeoverOutcome.HOST_AFTER_RESTART as outcome:
                after_a_restart = outcome is TakeoverOutcome.HOST_AFTER_RESTART
                self._start_hosting(self.context.table or table, after_a_restart)
            case TakeoverOutcome.DEAL_FAILED:
                self._set_game_aside(table, ProblemKind.DEAL_FAILED)
            case TakeoverOutcome.MOVED_ON:
                self._set_game_aside(table, ProblemKind.GAME_ENDED)

    def _set_game_aside(self, table: Table, why: ProblemKind) -> None:
        """Leave the game for the lobby.

        Nothing proves that a table has moved on, so a game in which moves were made stays saved.
        """
        context, game = self.context, self.context.game
        context.give_up_game(keep_saved=why is ProblemKind.GAME_ENDED and bool(game and game.moves))
        context.tell(Problem(why))
        context.see(seating.reopened(table, Phase.LOBBY))
        self._enter(Seeking())

    def _seek_host(self, table: Table, merge: MergeInto | None) -> None:
        """With no host and no game: join our table's host, or host it, or open a new table."""
        context, waited = self.context, self._now - self._lost_at
        if merge and waited > MERGE_WAIT:
            merge = None
            self._enter(Seeking())
        wanted = {table.id, merge.table if merge else table.id}
        statuses = (remote.status for remote in self._dialer.remotes)
        if any(status.table in wanted and status.may_go_on for status in statuses):
            self._heard_at = self._now
        if host := merging.best(h for h in self._joinable_hosts() if h.status.table in wanted):
            self.follow(host)
        elif merge:
            return
        elif self.may_host(table) and merging.should_host(table, context.id, self._dialer, waited):
            self._start_hosting(table)
        elif self.table_is_gone and not context.spectate:
            self.open_table(table.name)
            if isinstance(self._state, Hosting):
                # The new table remembers the old one's players, so that it keeps calling them.
                members = self._state.host.members
                for member in table.people:
                    if member.id != context.id:
                        members.change(returning.remembered(members.table, member.dropped()))

    def _joinable_hosts(self) -> list[RemotePeer]:
        """The hosts that answer, except any that lacks its seed or still plays our last game."""
        ours = self.context.log and self.context.log.setup.commitment

        def is_joinable(raft: RaftStatus | None) -> bool:
            return raft is None or not (raft.needs_share or raft.commitment == ours)

        return [h for h in self.remotes if h.status.hosted and is_joinable(h.status.raft)]
