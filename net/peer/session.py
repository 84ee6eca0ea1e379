"""A stay at one table, under however many hosts. It moves between the states of `states.py`."""

from collections.abc import Callable

from engine.moves import IllegalMove
from net.api.intents import Sit
from net.api.scene import Problem, ProblemKind, WayOut
from net.context import Context
from net.guest.guest import Guest
from net.guest.playback import Playback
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
from net.takeover.forks import fork, has_ended, livelier_host
from net.takeover.takeover import Takeover, TakeoverOutcome
from net.wire.connection import Connection, Incoming, Outgoing
from net.wire.dialer import Dialer, RemotePeer
from net.wire.frames import ProtocolError
from net.wire.listener import Listener
from net.wire.messages import CloseReason, GoOn, Hello, Join, MergeInto, PeerStatus

MERGE_WAIT = 3.0
WATCHER_PATIENCE = 3.0
ADRIFT = 10.0  # a watcher who hears nobody of its table for this long looks elsewhere
# How long a host is left alone, by how the attempt to join it ended.
SHUN = {CloseReason.LOCKED: 30.0, CloseReason.TABLE_FULL: 30.0, CloseReason.MALFORMED: 3.0}


class Session:
    def __init__(
        self,
        context: Context,
        dialer: Dialer,
        listener: Listener,
        phone_wants_a_seat: Callable[[], bool],
    ) -> None:
        self.context, self.playback = context, Playback(context)
        self.set_aside: bytes | None = None  # the commitment of a game left for a new deal
        self._state: State = Seeking()
        self._dialer, self._listener = dialer, listener
        self._phone_wants_a_seat = phone_wants_a_seat
        self._lost_at = self._heard_at = context.io.now()
        self._stalled_since: float | None = None
        self._candidates = merging.Candidates()
        self._shunned: dict[str | None, float] = {}
        self._on_arrival: list[Message] = []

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
        """A laptop hosts between games only if it has a seat, or a phone that has or wants one."""
        is_between_games = table.phase is not Phase.PLAYING
        return table.has_a_player_on(self.context.id) or (
            is_between_games and self._phone_wants_a_seat()
        )

    @property
    def adrift(self) -> bool:
        return isinstance(self._state, Seeking) and self._now - self._heard_at > ADRIFT

    @property
    def since_last_host(self) -> float:
        return self._now - self._lost_at

    @property
    def remotes(self) -> list[RemotePeer]:
        self._shunned = {id: until for id, until in self._shunned.items() if until > self._now}
        return [n for n in self._dialer.remotes if n.status.member not in self._shunned]

    @property
    def stalled(self) -> bool:
        """Our game cannot go on, and the screen says so."""
        if isinstance(self._state, Electing):
            return self._state.takeover.waiting is not None
        table = self.context.table
        if table and isinstance(self._state, Seeking):
            return table.phase is Phase.PLAYING and self.since_last_host > WATCHER_PATIENCE
        return self.admitted and bool(table and table.waiting_for)

    def open_table(self, name: str | None) -> None:
        context = self.context
        self._lead(Table(id=new_id(context.io.rng), name=name, host=context.id))

    def restore_table(self, table: Table) -> None:
        context = self.context
        self._lead(restoring.restored(table, new_id(context.io.rng), context.id))

    def resume(self, wait_for_everyone: bool) -> None:
        game = self.context.game
        assert game
        self.context.copy.table = seating.resumed(game.table, game.setup, game.me)
        self._elect(game, restored=wait_for_everyone)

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
        self._on_arrival += messages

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
        """A new deal must have been on the screen: company may have left since it was drawn."""
        state, context, table = self._state, self.context, self.context.table
        if not (isinstance(state, Electing) and (waiting := state.takeover.waiting) and table):
            self.send(GoOn())
        elif waiting.way_out is offered is WayOut.NEW_DEAL:
            context.give_up_game(keep_saved=bool(context.game and context.game.entries))
            self.send_once_admitted(Deal())
            self.set_aside = table.commitment
            self._lead(seating.alone_at(table, context.id, new_id(context.io.rng)))
        else:
            state.takeover.go_on_asked_by = by

    def leave(self, problem: Problem | None = None) -> None:
        if not isinstance(self._state, Ended):
            self._disconnect(CloseReason.QUIT)
            self.context.close(discard_game=bool(problem and problem.kind is ProblemKind.REMOVED))
            self._enter(Ended(problem))

    def heard(self, connection: Connection, message: Message) -> None:
        """From a laptop that is neither our host nor our guest."""
        if isinstance(message, Join) and isinstance(connection, Incoming):
            self._admit(connection, message)
        elif isinstance(self._state, Electing):
            self._state.takeover.heard(connection, message)
            self.context.changed()

    def consider(self) -> None:
        """Make the transition, if any, that the neighbours and the time now call for."""
        table, connected = self.context.table, isinstance(self._state, Connected)
        if isinstance(self._state, Connected):
            self._heard_at = self._now
        while self._on_arrival and self.admitted:
            self.send(self._on_arrival.pop(0))
        if table is None:
            return
        if isinstance(self._state, Hosting):
            self._state.host.hear_of(self._dialer.remotes)
        stalled = connected and bool(table.waiting_for)
        self._stalled_since = (self._stalled_since or self._now) if stalled else None
        if table.phase is Phase.PLAYING:
            self._candidates.forget()
        match self._state:
            case _ if self.stalled and self._game_has_ended():
                self._start_again(table)
            case Following() | Hosting() if self._stalled_since:
                waited = self._now - self._stalled_since
                if other := livelier_host(table, self.context.game, self.remotes, waited):
                    self._switch(other)
            case Hosting(host=host) if not self.context.game:
                self._merge(host)
            case Electing(takeover):
                self._take_over(takeover, table)
            case Seeking(merge):
                self._regroup(table, merge)

    @property
    def _now(self) -> float:
        return self.context.io.now()

    def _enter(self, state: State) -> None:
        states.check(type(self._state), type(state))
        self._state = state
        self.context.changed()

    def _disconnect(self, reason: CloseReason = CloseReason.NOT_HOSTING) -> None:
        """Close what this state holds, before the next is built."""
        if isinstance(self._state, Connected):
            self._state.guest.connection.close(reason)
        if isinstance(self._state, Hosting):
            self._state.host.close(reason)
            self.context.copy.table = self._state.host.members.table
        self.playback.interrupt()
        self._lost_at = self._now
        self.context.changed()

    def _guest_on(self, connection: Outgoing) -> Guest:
        guest = Guest(self.context, connection, self.playback, lambda why: self._lost(guest, why))
        return guest

    def _lead(self, table: Table, after_a_restart: bool = False) -> None:
        self._disconnect()
        self._host(table, after_a_restart)

    def _host(self, table: Table, after_a_restart: bool = False) -> None:
        me, predecessor = self.context.id, table.member(table.host)
        back = {"presence": Presence.HERE, "stand_in": False, "long_gone": False}
        table = seating.with_attendance(table, me, **back)
        try:
            host = Host(self.context, table, self._fork, after_a_restart)
        except IllegalMove:
            self.leave(Problem(ProblemKind.CORRUPT_SAVE, sent_home=True))
            return
        if predecessor and predecessor.id != me and not predecessor.is_connected:
            host.members.depart(predecessor.id, predecessor.presence)
        self._enter(Hosting(self._guest_on(self._listener.inner_connection()), host))

    def _lose_host(self, presence: Presence | None) -> None:
        """`presence` is that of the host's laptop, if it has gone and not only stopped hosting."""
        copy, game = self.context.copy, self.context.game
        if game:
            copy.table = seating.in_play(copy.table or game.table, game.setup)
        if copy.table and presence:
            copy.table = seating.without_its_host(copy.table, presence)

    def _elect(self, game: GameLog, restored: bool = False) -> Takeover:
        takeover = Takeover(self.context, game, self._dialer, self._listener, restored)
        self._enter(Electing(takeover))
        return takeover

    def _lost(self, guest: Guest, reason: CloseReason) -> None:
        state, context, status = self._state, self.context, guest.connection.status
        merging_in = isinstance(state, Following) and state.merge and not guest.admitted
        problem = guest.problem_for(reason)
        if problem and not (merging_in and reason in SHUN):
            self.leave(problem)
            return
        rejoin = status.table if reason is CloseReason.NO_SHARE and not context.game else None
        self._disconnect()
        if not guest.admitted or reason in SHUN:
            self._shunned[status.member] = self._now + SHUN.get(reason, 0.2)
        gone = guest.admitted and reason is not CloseReason.NOT_HOSTING
        presence = Presence.QUIT if reason is CloseReason.QUIT else Presence.DROPPED
        self._lose_host(presence if gone else None)
        if game := context.game:
            election = self._elect(game).election
            if guest.handover:
                election.inherit(guest.handover.term, guest.handover.voters)
        else:
            again = Sit(table_id=rejoin, spectate=context.spectate)
            self._enter(Rejoining(again) if rejoin else Seeking(guest.merge))

    def _admit(self, caller: Incoming, join: Join) -> None:
        """A join may bring the share that a winner lacks, or a term that unseats a host."""
        context, game, seat_proof = self.context, self.context.game, join.seat_proof
        state = self._state
        if isinstance(state, Electing) and state.takeover.election.won and context.table:
            state.takeover.take_share(caller, seat_proof)
            self._take_over(state.takeover, context.table)
        if isinstance(self._state, Hosting) and game and seat_proof:
            ahead = seat_proof.game == game.setup.id and seat_proof.term > game.term
            if ahead and not join.phone and proven_seats(game, caller, join):
                game.keep(Voted(seat_proof.term, None))
                self._disconnect()
                self._lose_host(None)
                self._elect(game)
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

    def _switch(self, host: RemotePeer) -> None:
        game, raft = self.context.game, host.status.raft
        if game and raft and raft.game == game.setup.id and raft.term > game.term:
            game.keep(Voted(raft.term, None))
        self.follow(host)

    def _merge(self, host: Host) -> None:
        table = host.members.table
        if table.phase is Phase.PLAYING or self.context.identity.solo:
            return
        if self.admitted and not self.may_host(table):
            self._disconnect()
            self._enter(Seeking())
        elif other := self._candidates.table_to_join(table, self._hosts(), self._now):
            merge = MergeInto(other.status.table or table.id, other.contact)
            host.members.send_to_all(merge)
            self.follow(other, merge)

    def _fork(self, by: str) -> None:
        """We host a game that lacks a quorum, and that player chooses to go on without one."""
        state = self._state.host.state if isinstance(self._state, Hosting) else None
        if isinstance(state, Playing):
            voters = state.voters_here
            self._disconnect()
            self._host(fork(self.context, state.log, voters, [by]))

    def _take_over(self, takeover: Takeover, table: Table) -> None:
        match takeover.consider(self.remotes):
            case RemotePeer() as host:
                self._switch(host)
            case TakeoverOutcome.LEAD | TakeoverOutcome.LEAD_AFTER_A_RESTART as outcome:
                self._lead(
                    self.context.table or table,
                    after_a_restart=outcome is TakeoverOutcome.LEAD_AFTER_A_RESTART,
                )
            case TakeoverOutcome.DEAL_FAILED:
                self._set_game_aside(table, ProblemKind.DEAL_FAILED)
            case TakeoverOutcome.MOVED_ON:
                self._set_game_aside(table, ProblemKind.GAME_ENDED)

    def _set_game_aside(self, table: Table, why: ProblemKind) -> None:
        # Anyone could claim that the table has moved on, so that alone deletes nothing.
        context, game = self.context, self.context.game
        context.give_up_game(keep_saved=why is ProblemKind.GAME_ENDED and bool(game and game.moves))
        context.tell(Problem(why))
        context.see(seating.reopened(table, Phase.LOBBY))
        self._enter(Seeking())

    def _regroup(self, table: Table, merge: MergeInto | None) -> None:
        context, waited = self.context, self.since_last_host
        if merge and waited > MERGE_WAIT:
            merge = None
            self._enter(Seeking())
        wanted = {table.id, merge.table if merge else table.id}
        if any(n.status.table in wanted and n.status.may_go_on for n in self._dialer.remotes):
            self._heard_at = self._now
        if host := merging.best([n for n in self._hosts() if n.status.table in wanted]):
            self.follow(host)
        elif merge:
            return
        elif self.may_host(table) and merging.should_host(table, context.id, self._dialer, waited):
            self._lead(table)
        elif self.adrift and not context.spectate:
            self.open_table(table.name)
            if isinstance(self._state, Hosting):
                for member in table.people:
                    if member.id != context.id:
                        members = self._state.host.members
                        members.change(returning.remembered(members.table, member.dropped()))

    def _hosts(self) -> list[RemotePeer]:
        """But for those who still lack a seed, or have yet to learn of the win that we saw."""
        ours = self.context.log and self.context.log.setup.commitment
        hosts = ((n, n.status.raft) for n in self.remotes if n.status.hosted)
        return [
            n for n, game in hosts if not (game and (game.needs_share or game.commitment == ours))
        ]
