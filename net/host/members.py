"""The host's table, which nothing else changes: who is at it, who is connected, who has gone."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.events import Event
from net.model import restoring, returning, seating
from net.model.actions import Message, SeatAction, SetOption
from net.model.changes import TableChange
from net.model.fields import MAX_COUNT, Contact
from net.model.member import CHILD_HEAD_START, Device, HeadStart, Member, Presence
from net.model.shares import id_of
from net.model.table import OtherTable, Phase, Setup, Table
from net.wire.clock import quality
from net.wire.connection import Incoming
from net.wire.frames import ProtocolError, frame
from net.wire.messages import Bookmark, CloseReason, Join, PhoneStatus, TableChanged, TableIs
from net.wire.peer_io import PeerIO, Timers

REJOIN_GRACE = 2.0  # after a change of host, before someone counts as dropped
LONG_ABSENCE = 30.0  # after which one player may remove another


class ConnectedGuest(Struct, eq=False):
    id: str
    connection: Incoming
    bookmark: Bookmark | None
    game: str | None = None  # whose setup this connection has been sent


class Members:
    def __init__(self, io: PeerIO, table: Table, on_change: Callable[[], None]) -> None:
        self.guests: dict[str, ConnectedGuest] = {}
        self.roster: tuple[str, ...] = ()  # of the running game
        for member in table.seats:
            table = seating.with_attendance(table, member.id, removal_asked_by=())
        self._table, self._published = table, table
        self._rng, self._on_change = io.rng, on_change
        self._timers = Timers(io)
        self._timers.set("grace", REJOIN_GRACE, self._give_up_on_expected)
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
        return [m for m in everyone if m.is_connected and m.id not in self.guests]

    @property
    def coming(self) -> list[str]:
        """Those who are connected or soon may be. A phone that has left may still bring a vote."""
        phones = [m for m in self.table.people if m.has_left and self._votes_for_a_laptop(m)]
        awaited = self.expected + (phones if "grace" in self._timers else [])
        return [*self.guests, *(member.id for member in awaited)]

    def at_seat(self, seat: int) -> ConnectedGuest | None:
        """If its player is there to play it."""
        member = self.table.seats[seat]
        return self.guests.get(member.id) if member.attentive else None

    def admit(self, id: str, connection: Incoming, join: Join) -> ConnectedGuest:
        """Raises `ProtocolError` to turn the caller away."""
        if connection.may_only_watch and not join.spectate:
            raise ProtocolError(CloseReason.CALLER_MUST_UPDATE)
        member = self.table.member(id)
        gone = member or next((m for m in self.table.departed if m.id == id), None)
        if gone and gone.attendance.removed_by:
            connection.send(
                TableChanged(TableChange.REMOVED, gone.attendance.removed_by, gone.name)
            )
        removed = member and member.presence is Presence.REMOVED
        if member and (member.bot or (removed and not (join.phone and id in self.roster))):
            raise ProtocolError(CloseReason.REMOVED)
        if member is None:
            self._check_lock(id, join, removed=bool(gone and gone.attendance.removed_by))
        was_here = any(returning.is_known(self.table, i) for i in (id, id_of(join.earlier_token)))
        if was_here and join.options and join.options.revision > self.table.options.revision:
            self._change(seating.with_options(self.table, join.options))
        if join.copy:
            self._change(restoring.caught_up(self.table, join.copy))
        if member is None:
            self._add(id, connection, join)
        if earlier := self.guests.get(id):
            # A join can be overtaken by its own sender's next one, which must not send it home.
            itself = connection.process and connection.process == earlier.connection.process
            earlier.connection.close(CloseReason.LOST if itself else CloseReason.REPLACED)
        guest = self.guests[id] = ConnectedGuest(id, connection, join.bookmark)
        self._change(seating.with_device(self.table, id, process=connection.process))
        self.attend(id, join.phone)
        self.relocate(guest, join.contact)
        connection.on_report = lambda: self._rate(guest)
        self._on_change()
        return guest

    def attend(self, id: str, phone: PhoneStatus | None) -> None:
        """Its peer is connected. A phone's player may be asleep all the same, or have left."""
        self._change(seating.with_device(self.table, id, phone_of=phone.carrier if phone else None))
        member = self.table.member(id)
        if member is None or member.presence is Presence.REMOVED:
            return
        if phone and phone.left and self._keeps_seat(id):
            self._vacate(member, Presence.QUIT)
            return
        asleep = bool(phone and phone.asleep)
        table = seating.with_attendance(
            self.table, id, presence=Presence.ASLEEP if asleep else Presence.HERE
        )
        if asleep:
            self._time_absence(id)
        else:
            self._timers.cancel(id)
            table = seating.with_attendance(table, id, stand_in=False, long_gone=False)
        self._change(returning.forgotten(table, id))

    def relocate(self, guest: ConnectedGuest, contact: Contact) -> None:
        contact = _as_seen(guest.connection, contact)
        self._change(seating.with_device(self.table, guest.id, contact=contact))

    def depart(self, id: str, presence: Presence) -> None:
        """A seat in a running game is kept; anyone else leaves the table."""
        self.guests.pop(id, None)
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
                if guest := self.guests.get(other.id):
                    guest.connection.close(CloseReason.QUIT)
                self.depart(other.id, Presence.QUIT)

    def remember(self, member: Member) -> None:
        self._change(returning.remembered(self.table, member))

    def accuse(self, id: str, accusers: tuple[str, ...]) -> None:
        self._change(seating.with_attendance(self.table, id, removal_asked_by=accusers))

    def remove(self, id: str, by: tuple[str, ...]) -> None:
        self._change(seating.with_attendance(self.table, id, removal_asked_by=(), removed_by=by))
        member = self.table.member(id)
        if member and self._votes_for_a_laptop(member):
            self._vacate(member, Presence.REMOVED)
            return
        if guest := self.guests.get(id):
            guest.connection.close(CloseReason.REMOVED)
        self.depart(id, Presence.REMOVED)

    def wish(self, id: str, sit: bool) -> None:
        self._change(seating.with_wish(self.table, id, sit))

    def change_seat(self, action: SeatAction) -> None:
        self._revise(seating.with_seat_action(self.table, action, self._rng))

    def set_option(self, choice: SetOption) -> None:
        self._revise(seating.with_option(self.table, choice))

    def give_face(self, id: str, face: str) -> None:
        self._revise(seating.wishing_for(self.table, id, face))

    def stand_in_for(self, id: str) -> None:
        self._change(seating.with_attendance(self.table, id, stand_in=True))

    def step_away(self, id: str, on: bool) -> None:
        self._change(seating.with_attendance(self.table, id, stepped_away=on))

    def ask_to_stop(self, by: str | None) -> None:
        self._change(replace(self.table, stop_asked_by=by))

    def pause(self, by: str | None) -> None:
        self._change(replace(self.table, paused_by=by))

    def wait_for(self, ids: tuple[str, ...]) -> None:
        self._change(replace(self.table, waiting_for=ids))

    def point_to(self, other: OtherTable | None) -> None:
        self._change(replace(self.table, other_table=other))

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
        self._change(replace(seating.reopened(self.table, Phase.LOBBY), deal_failed_by=undealt))

    def publish(self, even_if_unchanged: bool = False) -> None:
        if even_if_unchanged or self.table != self._published:
            self._published = self.table
            self.send_to_all(TableIs(self.table))

    def send_to_all(self, message: Message) -> None:
        data = frame(message)
        for guest in self.guests.values():
            guest.connection.send(data)

    def release(self, id: str) -> Incoming:
        """A connection that must outlast this host. Nothing more is heard from it."""
        self.publish()
        connection = self.guests.pop(id).connection
        connection.on_message = lambda connection, message: None
        connection.on_closed = lambda connection, reason: None
        connection.on_report = lambda: None
        return connection

    def close(self, reason: CloseReason) -> None:
        self._timers.stop()
        for guest in self.guests.values():
            guest.connection.close(reason)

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
            raise ProtocolError(CloseReason.LOCKED)

    def _keeps_seat(self, id: str) -> bool:
        return self.table.phase is Phase.PLAYING and self.table.seat_of(id) is not None

    def _votes_for_a_laptop(self, member: Member) -> bool:
        return member.device.phone_of is not None and member.id in self.roster

    def _vacate(self, member: Member, presence: Presence) -> None:
        id = member.id
        self.remember(member.with_attendance(presence=presence))
        if self._keeps_seat(id):
            # Only someone who did not mean to go is waited for.
            stand_in = member.attendance.stand_in or presence is not Presence.DROPPED
            self._change(
                seating.with_attendance(self.table, id, presence=presence, stand_in=stand_in)
            )
            self._time_absence(id)
        else:
            self._change(seating.without(self.table, id))

    def _add(self, id: str, connection: Incoming, join: Join) -> None:
        table = self.table
        member = Member(
            id=id,
            name=join.name,
            child=join.child,
            head_start=CHILD_HEAD_START if join.child else HeadStart(),
            came_as_child=join.child,
            face=join.face,
            wished_face=join.face,
            device=Device(contact=_as_seen(connection, join.contact), process=connection.process),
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
            raise ProtocolError(
                CloseReason.NOT_HOSTING if self.expected else CloseReason.TABLE_FULL
            ) from None
        (self._change if former else self._revise)(table)
        if join.score:
            self._change(seating.with_score(self.table, id, join.score))

    def _time_absence(self, id: str) -> None:
        def mark() -> None:
            self._change(seating.with_attendance(self.table, id, long_gone=True))

        self._timers.ensure(id, LONG_ABSENCE, mark)

    def _rate(self, guest: ConnectedGuest) -> None:
        seat = self.table.seat_of(guest.id)
        if seat is not None:
            before = self.table.seats[seat].device.link
            if (link := quality(guest.connection.round_trip, before)) is not before:
                self._change(seating.with_device(self.table, guest.id, link=link))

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
