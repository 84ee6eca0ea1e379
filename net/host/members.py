"""The host's table, which nothing else changes: who is at it, who is connected, who has gone."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Event
from net.model import restoring, returning, seating
from net.model.actions import Option
from net.model.changes import TableChange
from net.model.faces import with_their_faces
from net.model.shares import id_of
from net.model.table import (
    CHILD_HEAD_START_MS,
    MAX_COUNT,
    Contact,
    Member,
    OtherTable,
    Phase,
    Presence,
    Setup,
    Table,
)
from net.wire.clock import quality
from net.wire.connection import Incoming
from net.wire.frames import Offence, frame
from net.wire.messages import Bookmark, Done, Farewell, Join, PhoneIs, TableIs
from net.wire.world import Alarms, World

REJOIN_GRACE = 2.0  # after a change of host, before someone counts as dropped
LONG_ABSENCE = 30.0  # after which one player may remove another


class Attendee(Struct, eq=False):
    id: str
    connection: Incoming
    bookmark: Bookmark | None
    edition: int
    game: str | None = None  # whose setup this connection has been sent


class Members:
    def __init__(self, world: World, table: Table, on_change: Callable[[], None]) -> None:
        self.attendees: dict[str, Attendee] = {}
        self.roster: tuple[str, ...] = ()  # of the running game
        for member in table.seats:
            table = seating.changed(table, member.id, accusers=())
        table = replace(table, seats=with_their_faces(table.seats))
        self._table, self._published = table, table
        self._dice, self._on_change = world.dice, on_change
        self._alarms = Alarms(world)
        self._alarms.set("grace", REJOIN_GRACE, self._give_up_on_expected)
        for member in table.people:
            if not member.awake:
                self._time_absence(member.id)

    @property
    def table(self) -> Table:
        return self._table

    @property
    def expected(self) -> list[Member]:
        """Those who were here under the last host, and have not yet found this one."""
        everyone = self.table.people + self.table.spectators
        return [m for m in everyone if m.presence is Presence.HERE and m.id not in self.attendees]

    @property
    def coming(self) -> list[str]:
        """Those who are connected or soon may be. A phone that has left may still bring a vote."""
        phones = [m for m in self.table.people if m.has_left and self._votes_for_a_laptop(m)]
        awaited = self.expected + (phones if "grace" in self._alarms else [])
        return [*self.attendees, *(member.id for member in awaited)]

    def at_seat(self, seat: int) -> Attendee | None:
        """If its player is there to play it."""
        member = self.table.seats[seat]
        return self.attendees.get(member.id) if member.attentive else None

    def admit(self, id: str, connection: Incoming, join: Join) -> Attendee:
        """Raises `Offence` to turn the caller away."""
        member = self.table.member(id)
        gone = member or next((m for m in self.table.departed if m.id == id), None)
        if gone and gone.removed_by:
            connection.send(Done(TableChange.REMOVED, gone.removed_by, gone.name))
        removed = member and member.presence is Presence.REMOVED
        if member and (member.bot or (removed and not (join.phone and id in self.roster))):
            raise Offence(Farewell.REMOVED)
        if member is None:
            self._check_lock(id, join, removed=bool(gone and gone.removed_by))
        if join.copy:
            self._change(restoring.caught_up(self.table, join.copy))
        if member is None:
            self._add(id, connection, join)
        if earlier := self.attendees.get(id):
            # A join can be overtaken by its own sender's next one, which must not send it home.
            itself = connection.process and connection.process == earlier.connection.process
            earlier.connection.close(Farewell.LOST if itself else Farewell.REPLACED)
        attendee = self.attendees[id] = Attendee(id, connection, join.bookmark, join.edition)
        self._change(
            seating.changed(self.table, id, process=connection.process, edition=join.edition)
        )
        self.attend(id, join.phone)
        self.relocate(attendee, join.contact)
        connection.on_report = lambda: self._rate(attendee)
        self._on_change()
        return attendee

    def attend(self, id: str, phone: PhoneIs | None) -> None:
        """Its peer is connected. A phone's player may be asleep all the same, or have left."""
        self._change(seating.changed(self.table, id, carrier=phone.carrier if phone else None))
        member = self.table.member(id)
        if member is None or member.presence is Presence.REMOVED:
            return
        if phone and phone.left and self._keeps_seat(id):
            self._vacate(member, Presence.QUIT)
            return
        asleep = bool(phone and phone.asleep)
        table = seating.changed(self.table, id, presence=Presence.HERE, asleep=asleep)
        if asleep:
            self._time_absence(id)
        else:
            self._alarms.cancel(id)
            table = seating.changed(table, id, stand_in=False, long_gone=False)
        self._change(returning.forgotten(table, id))

    def relocate(self, attendee: Attendee, contact: Contact) -> None:
        contact = _as_seen(attendee.connection, contact)
        self._change(seating.changed(self.table, attendee.id, contact=contact))

    def depart(self, id: str, presence: Presence) -> None:
        """A seat in a running game is kept; anyone else leaves the table."""
        self.attendees.pop(id, None)
        self._on_change()
        member = self.table.member(id)
        if member and member.presence is not Presence.REMOVED:
            # A phone's player who has quit has not dropped, whatever becomes of its peer.
            quit = member.has_left and presence is Presence.DROPPED
            self._vacate(member, Presence.QUIT if quit else presence)

    def see_off(self, id: str) -> None:
        """The others on this member's laptop, whose own goodbyes would come too late."""
        member = self.table.member(id)
        for other in self.table.people + self.table.spectators:
            if member and other.id != id and other.laptop == member.laptop:
                if attendee := self.attendees.get(other.id):
                    attendee.connection.close(Farewell.QUIT)
                self.depart(other.id, Presence.QUIT)

    def remember(self, member: Member) -> None:
        self._change(returning.remembered(self.table, member))

    def accuse(self, id: str, accusers: tuple[str, ...]) -> None:
        self._change(seating.changed(self.table, id, accusers=accusers))

    def remove(self, id: str, by: tuple[str, ...]) -> None:
        self._change(seating.changed(self.table, id, accusers=(), removed_by=by))
        member = self.table.member(id)
        if member and self._votes_for_a_laptop(member):
            self._vacate(member, Presence.REMOVED)
            return
        if attendee := self.attendees.get(id):
            attendee.connection.close(Farewell.REMOVED)
        self.depart(id, Presence.REMOVED)

    def wish(self, id: str, sit: bool) -> None:
        self._change(seating.with_wish(self.table, id, sit))

    def choose(self, option: Option) -> None:
        self._revise(seating.with_option(self.table, option, self._dice))

    def give_face(self, id: str, face: str) -> None:
        self._revise(seating.wishing_for(self.table, id, face))

    def stand_in_for(self, id: str) -> None:
        self._change(seating.changed(self.table, id, stand_in=True))

    def step_away(self, id: str, on: bool) -> None:
        self._change(seating.changed(self.table, id, stepped_away=on))

    def ask_to_stop(self, by: str | None) -> None:
        self._change(replace(self.table, stop_asked_by=by))

    def lock(self, on: bool) -> None:
        self._revise(replace(self.table, locked=on, tentative=False))

    def pause(self, by: str | None) -> None:
        self._change(replace(self.table, paused_by=by))

    def wait_for(self, ids: tuple[str, ...]) -> None:
        self._change(replace(self.table, waiting_for=ids))

    def point_to(self, other: OtherTable | None) -> None:
        self._change(replace(self.table, apart=other))

    def count_down_to(self, deal_at: float | None) -> None:
        self._change(replace(self.table, deal_at=deal_at))

    def start_game(self, setup: Setup) -> None:
        self._change(seating.in_play(self.table, setup))

    def finish_game(
        self, setup: Setup, events: Sequence[Event], seed: bytes, bot_won: str | None
    ) -> None:
        self.roster = ()
        self._change(seating.won(self.table, setup, events, seed, bot_won))

    def stop_game(self, setup: Setup, seed: bytes) -> None:
        self.roster = ()
        self._revise(seating.stopped(self.table, setup, seed))

    def reopen_lobby(self, undealt: tuple[str, ...]) -> None:
        self.roster = ()
        self._change(replace(seating.reopened(self.table, Phase.LOBBY), undealt=undealt))

    def publish(self, even_if_unchanged: bool = False) -> None:
        if even_if_unchanged or self.table != self._published:
            self._published = self.table
            data = frame(TableIs(self.table))
            for attendee in self.attendees.values():
                attendee.connection.send(data)

    def release(self, id: str) -> Incoming:
        """A connection that must outlast this host. Nothing more is heard from it."""
        self.publish()
        connection = self.attendees.pop(id).connection
        connection.on_message = lambda connection, message: None
        connection.on_closed = lambda connection, reason: None
        connection.on_report = lambda: None
        return connection

    def close(self, reason: Farewell) -> None:
        self._alarms.stop()
        for attendee in self.attendees.values():
            attendee.connection.close(reason)

    def _change(self, table: Table) -> None:
        if table != self._table:
            self._table = table
            self._on_change()

    def _revise(self, table: Table) -> None:
        if table != self._table:
            self._change(replace(table, revision=min(table.revision + 1, MAX_COUNT)))

    def _check_lock(self, id: str, join: Join, removed: bool) -> None:
        ids = [] if removed else [id, id_of(join.earlier_token)]
        known = any(returning.is_known(self.table, each) for each in ids)
        if self.table.keeps_newcomers_out and not known:
            raise Offence(Farewell.LOCKED)

    def _keeps_seat(self, id: str) -> bool:
        return self.table.phase is Phase.PLAYING and self.table.seat_of(id) is not None

    def _votes_for_a_laptop(self, member: Member) -> bool:
        return member.carrier is not None and member.id in self.roster

    def _vacate(self, member: Member, presence: Presence) -> None:
        id = member.id
        self.remember(replace(member, presence=presence))
        if self._keeps_seat(id):
            # Only someone who did not mean to go is waited for.
            stand_in = member.stand_in or presence is not Presence.DROPPED
            gone = {"presence": presence, "stand_in": stand_in, "asleep": False}
            self._change(seating.changed(self.table, id, **gone))
            self._time_absence(id)
        else:
            self._change(seating.without(self.table, id))

    def _add(self, id: str, connection: Incoming, join: Join) -> None:
        table = self.table
        member = Member(
            id=id,
            name=join.name,
            contact=_as_seen(connection, join.contact),
            child=join.child,
            head_start_ms=CHILD_HEAD_START_MS if join.child else 0,
            levelling=join.child,
            came_as_child=join.child,
            face=join.face,
            wished_face=join.face,
            process=connection.process,
        )
        if former := returning.former_self(table, member, join.earlier_ids):
            table = returning.forgotten(table, former.id)
            if former.name not in seating.taken_names(table):
                member = replace(member, name=former.name)
            member = returning.with_options_of(former, member)
        try:
            table = seating.admitted(table, member, join.spectate)
        except seating.Refused:
            # Room kept for the last host's guests may soon be free, so let the caller try again.
            raise Offence(Farewell.NOT_HOSTING if self.expected else Farewell.TABLE_FULL) from None
        (self._change if former else self._revise)(table)
        if join.score:
            self._change(seating.with_score(self.table, id, join.score))

    def _time_absence(self, id: str) -> None:
        def mark() -> None:
            self._change(seating.changed(self.table, id, long_gone=True))

        self._alarms.ensure(id, LONG_ABSENCE, mark)

    def _rate(self, attendee: Attendee) -> None:
        seat = self.table.seat_of(attendee.id)
        if seat is not None:
            before = self.table.seats[seat].link
            if (link := quality(attendee.connection.round_trip, before)) is not before:
                self._change(seating.changed(self.table, attendee.id, link=link))

    def _give_up_on_expected(self) -> None:
        for member in self.expected:
            self.depart(member.id, Presence.DROPPED)
        if any(map(self._votes_for_a_laptop, self.table.people)):
            self._on_change()  # `coming` may have shrunk


def _as_seen(connection: Incoming, contact: Contact) -> Contact:
    """With the address that it called from first."""
    seen = connection.address
    first = () if not seen or seen.startswith("127.") else (seen,)
    return Contact(first + contact.addresses, contact.port)
