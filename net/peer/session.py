"""A stay at one table, under however many hosts: as a guest, as the host, or between the two."""

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.api.scene import Trouble, Troubled, WayOut
from net.context import Context
from net.guest.guest import Guest
from net.guest.playback import Playback
from net.host.host import Host, holds_share
from net.matchmaking import merging
from net.model import seating
from net.model.actions import Deal, Message
from net.model.log import Voted
from net.model.shares import id_of
from net.model.table import Phase, Presence, Table, new_id
from net.takeover.forks import fork, host_for
from net.takeover.takeover import Outcome, Takeover
from net.wire.connection import Connection, Incoming, Outgoing
from net.wire.dialer import Dialer, Neighbour
from net.wire.frames import Offence
from net.wire.listener import Listener
from net.wire.messages import Farewell, Follow, GoOn, Join

MERGE_WAIT = 3.0
ADRIFT = 10.0  # a watcher who hears nobody of its table for this long looks elsewhere
# How long a host is left alone, by how the attempt to join it ended.
SHUN = {Farewell.LOCKED: 30.0, Farewell.TABLE_FULL: 30.0, Farewell.MALFORMED: 3.0}
SENT_HOME = {
    Farewell.REMOVED: Trouble.REMOVED,
    Farewell.REPLACED: Trouble.REPLACED,
    Farewell.LOCKED: Trouble.LOCKED,
    Farewell.TABLE_FULL: Trouble.TABLE_FULL,
}


class Session:
    def __init__(self, context: Context, dialer: Dialer, listener: Listener) -> None:
        self.context, self.playback = context, Playback(context)
        self.guest: Guest | None = None
        self.host: Host | None = None
        self.takeover: Takeover | None = None
        self.moving: Follow | None = None  # to the table that ours is merging into
        self.ended: Trouble | None = None
        self.rejoin: str | None = None  # a table that we must come to afresh, as a newcomer
        self.lost_at = self._heard_at = context.world.now()
        self._dialer, self._listener = dialer, listener
        self._stalled_since: float | None = None
        self._shunned: dict[str | None, float] = {}
        self._on_arrival: Message | None = None

    @property
    def adrift(self) -> bool:
        return not (self.guest or self.context.game) and self._now - self._heard_at > ADRIFT

    @property
    def neighbours(self) -> list[Neighbour]:
        self._shunned = {id: until for id, until in self._shunned.items() if until > self._now}
        return [n for n in self._dialer.neighbours if n.notice.member not in self._shunned]

    def open_table(self, name: str | None, then: Message | None = None) -> None:
        context, self._on_arrival = self.context, then
        self._lead(Table(id=new_id(context.world.dice), name=name, host=context.id))

    def resume(self, gather: bool) -> None:
        context, game = self.context, self.context.game
        assert game
        seats = [m if m.bot or m.id == context.id else m.away() for m in game.table.seats]
        for seat, member in enumerate(seats):  # a new sitting waits for everyone again
            out = member.presence is Presence.REMOVED or member.id not in game.setup.roster
            seats[seat] = replace(member, stand_in=out and not member.bot)
        context.table = replace(game.table, seats=tuple(seats), spectators=(), paused_by=None)
        self.takeover = Takeover(context, game, self._dialer, self._listener, restored=gather)

    def follow(self, host: Neighbour) -> None:
        self._step_down()
        self._sit(self._dialer.take(host))

    def send(self, message: Message) -> None:
        if self.guest and self.guest.admitted:
            self.guest.connection.send(message)

    def go_on(self, offered: WayOut | None) -> None:
        """A new deal must have been on the screen: company may have left since it was drawn."""
        waiting, table = self.takeover and self.takeover.waiting, self.context.table
        if not (self.takeover and waiting and table):
            self.send(GoOn())
        elif waiting.way_out is offered is WayOut.NEW_DEAL:
            self.context.give_up_game(
                keep_saved=bool(self.context.game and self.context.game.entries)
            )
            self._on_arrival = Deal()
            alone = tuple(m for m in table.seats if m.bot or m.id == self.context.id)
            self._lead(
                replace(table, id=new_id(self.context.world.dice), seats=alone, spectators=())
            )
        else:
            self.takeover.would_go_on = True

    def leave(self) -> None:
        if self.host:
            self.host.hand_over()
        self._step_down(Farewell.QUIT)
        if self.context.log:
            self.context.log.close(discard=self.ended is Trouble.REMOVED)

    def heard(self, connection: Connection, message: Message) -> None:
        """From a laptop that is neither our host nor our guest."""
        if isinstance(message, Join) and isinstance(connection, Incoming):
            self._admit(connection, message)
        elif self.takeover:
            self.takeover.heard(connection, message)
            self.context.changed()

    def consider(self) -> None:
        table, game = self.context.table, self.context.game
        if self.guest:
            self._heard_at = self._now
            if self._on_arrival and self.guest.admitted:
                self.send(self._on_arrival)
                self._on_arrival = None
        if table is None or self.ended or self.rejoin:
            return
        stalled = self.guest is not None and bool(table.waiting_for)
        self._stalled_since = (self._stalled_since or self._now) if stalled else None
        if self.takeover:
            self._take_over(self.takeover, table)
        elif self._stalled_since:
            if host := self._livelier_host(table, self._now - self._stalled_since):
                self._switch(host)
        elif self.host and not game:
            self._merge(self.host)
        elif not self.guest:
            self._regroup(table)

    @property
    def _now(self) -> float:
        return self.context.world.now()

    def _livelier_host(self, table: Table, waited: float) -> Neighbour | None:
        """Our host is waiting for others, who may have gone on under another."""
        others = [n for n in self.neighbours if n.notice.member != table.host]
        if game := self.context.game:
            host = host_for(game, others, waited)
            there = host.notice.standing if host else None
            return (
                None if there and there.game == game.setup.id and there.term < game.term else host
            )
        # A watcher has no key to check a term with, so it goes where there is play.
        hosts = [n for n in others if n.notice.table == table.id]
        return merging.best([n for n in hosts if merging.is_lively(n, table)])

    def _switch(self, host: Neighbour) -> None:
        game, standing = self.context.game, host.notice.standing
        if game and standing and standing.game == game.setup.id and standing.term > game.term:
            game.keep(Voted(standing.term, None))
        self.follow(host)

    def _take_over(self, takeover: Takeover, table: Table) -> None:
        match takeover.consider(self.neighbours):
            case Neighbour() as host:
                self._switch(host)
            case Outcome.LEAD | Outcome.GATHER as outcome:
                self._lead(self.context.table or table, gather=outcome is Outcome.GATHER)
            case Outcome.DEAL_FAILED:
                self._set_game_aside(table, Trouble.DEAL_FAILED)
            case Outcome.MOVED_ON:
                self._set_game_aside(table, Trouble.GAME_ENDED)

    def _set_game_aside(self, table: Table, why: Trouble) -> None:
        # Anyone could claim that the table has moved on, so that alone deletes nothing.
        game = self.context.game
        self.context.give_up_game(
            keep_saved=why is Trouble.GAME_ENDED and bool(game and game.moves)
        )
        self.context.tell(Troubled(why))
        self.context.see(seating.reopened(table, Phase.LOBBY))
        self.takeover = None

    def _merge(self, host: Host) -> None:
        table = host.members.table
        if table.phase is Phase.PLAYING or self.context.solo:
            return
        if table.member(self.context.id) in table.spectators:
            self._step_down()
        elif other := merging.table_to_join(table, self._hosts(), self._now):
            contact = other.contact
            self.moving = Follow(other.notice.table or table.id, contact)
            host.merge_into(self.moving.table, contact)
            self.follow(other)

    def _regroup(self, table: Table) -> None:
        """No host, and no game at stake."""
        context, waited = self.context, self._now - self.lost_at
        if waited > MERGE_WAIT:
            self.moving = None
        wanted = {table.id, self.moving.table if self.moving else table.id}
        if any(n.notice.table in wanted for n in self._dialer.neighbours):
            self._heard_at = self._now
        seated = table.seat_of(context.id) is not None
        if host := merging.best([n for n in self._hosts() if n.notice.table in wanted]):
            self.follow(host)
        elif self.moving:
            return
        elif seated and merging.should_host(table, context.id, self._dialer, waited):
            self._lead(table)
        elif self.adrift and not context.spectate:
            self.open_table(table.name)
            for member in table.people:
                assert self.host
                self.host.members.remember(member.away())

    def _hosts(self) -> list[Neighbour]:
        """But for those who have yet to learn that the game which we saw won is over."""
        ours = self.context.log and self.context.log.setup.commitment
        hosts = (n for n in self.neighbours if n.notice.poster)
        return [n for n in hosts if not n.notice.standing or n.notice.standing.commitment != ours]

    def _lead(self, table: Table, gather: bool = False) -> None:
        context, predecessor = self.context, table.member(table.host)
        self._step_down()
        table = seating.changed(table, context.id, presence=Presence.HERE, stand_in=False)
        try:
            self.host = host = Host(context, table, gather)
        except IllegalMove:
            self.ended = Trouble.CORRUPT_SAVE
            return
        if (
            predecessor
            and predecessor.id != context.id
            and predecessor.presence is not Presence.HERE
        ):
            host.members.remember(predecessor)
            host.members.depart(predecessor.id, predecessor.presence)
        host.on_go_on = lambda: self._fork(host)
        self._sit(self._listener.inner_connection())

    def _fork(self, host: Host) -> None:
        if game := self.context.game:
            self.context.table = host.members.table
            self._step_down()
            fork(self.context, game, list(host.members.attendees))
            self._lead(self.context.table)

    def _admit(self, caller: Incoming, join: Join) -> None:
        id, game, claim = id_of(join.token), self.context.game, join.claim
        if self.takeover and self.context.table and self.takeover.election.won:
            self.takeover.take_share(caller, id, claim)
            self._take_over(self.takeover, self.context.table)
        ahead = game and claim and claim.game == game.setup.id and claim.term > game.term
        if self.host and game and claim and ahead and holds_share(game, id, caller, claim):
            game.keep(Voted(claim.term, None))
            self._step_down()
            self._seek()
        if self.host is None or (self.context.solo and not caller.inner):
            raise Offence(Farewell.NOT_HOSTING)
        self.host.admit(caller, join)

    def _sit(self, connection: Outgoing) -> None:
        self.takeover = None
        self.guest = guest = Guest(
            self.context, connection, self.playback, lambda why: self._lost(guest, why)
        )
        self.context.changed()

    def _step_down(self, reason: Farewell = Farewell.NOT_HOSTING) -> None:
        """Be neither host nor guest."""
        host, guest, self.host, self.guest = self.host, self.guest, None, None
        if guest:
            guest.connection.close(reason)
        if host:
            host.close(reason)
            self.context.table = host.members.table
        self.playback.interrupt()
        self.lost_at = self._now
        self.context.changed()

    def _seek(self) -> None:
        if game := self.context.game:
            self.context.table = seating.in_play(self.context.table or game.table, game.setup)
            self.takeover = Takeover(
                self.context, game, self._dialer, self._listener, restored=False
            )

    def _lost(self, guest: Guest, reason: Farewell) -> None:
        context, merging_in = self.context, self.moving is not None and not guest.admitted
        self.guest = None
        if reason in SENT_HOME and not (merging_in and reason in SHUN):
            self.ended = SENT_HOME[reason]
            context.changed()
            return
        if reason is Farewell.NO_SHARE and not context.game:
            self.rejoin = guest.connection.notice.table
        self._step_down()
        if not guest.admitted or reason in SHUN:
            self._shunned[guest.connection.notice.member] = self._now + SHUN.get(reason, 0.2)
        self.moving = guest.follow
        self._seek()
        table = context.table
        if table and guest.admitted and reason is not Farewell.NOT_HOSTING:
            presence = Presence.QUIT if reason is Farewell.QUIT else Presence.DROPPED
            context.table = seating.changed(table, table.host, presence=presence)
        if table and self.takeover and guest.handover:
            self.takeover.election.inherit(guest.handover.term, table.host)
