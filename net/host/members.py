"""The host's table, and the connection of each guest who is at it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from net.model import returning, seating
from net.model.actions import Message
from net.model.changes import TableChange
from net.model.fields import MAX_COUNT, Contact
from net.model.member import Member, Presence
from net.model.table import Phase, Table
from net.wire.clock import quality
from net.wire.connection import Incoming
from net.wire.frames import frame
from net.wire.messages import Bookmark, CloseReason, Join, TableChanged, TableIs
from net.wire.peer_io import PeerIO, Timers

REJOIN_GRACE = 2.0  # Seconds that the last host's guests get to join us, before they count as gone.
LONG_ABSENCE = 30.0  # After someone has been absent for this long, one player may remove them.


class ConnectedGuest(Struct, eq=False):
    """A member's connection to the host, and how much of the game their screen has been sent."""

    id: str
    connection: Incoming
    bookmark: Bookmark | None
    game: str | None = None  # The id of the game whose setup was sent over this connection.


class Members:
    """Holds the one true copy of the table. Every change of the table goes through `change`."""

    def __init__(self, io: PeerIO, table: Table, on_change: Callable[[], None]) -> None:
        self.guests: dict[str, ConnectedGuest] = {}
        self.on_change = on_change
        # A guest whose copy of the table has a higher revision than this knows of later changes.
        self._inherited_revision, self._joined = table.revision, set[str]()
        self._table = self._published = seating.with_first_player(table)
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
        """Those who were connected to the last host, and have not yet joined this one."""
        everyone = self.table.people + self.table.spectators
        return [m for m in everyone if m.is_connected and m.id not in self.guests]

    def at_seat(self, seat: int) -> ConnectedGuest | None:
        """The guest in that seat, if they are there to play their own cards."""
        member = self.table.seats[seat]
        return self.guests.get(member.id) if member.attentive else None

    def is_a_connected_laptop(self, id: str, besides: str) -> bool:
        member = self.table.member(id)
        return bool(member and not member.is_phone and id in self.guests and id != besides)

    # Changing the table.

    def change(self, table: Table) -> None:
        if table != self._table:
            self._table = seating.with_first_player(table)
            self.on_change()

    def revise(self, table: Table) -> None:
        """Make a change that counts when two saved copies of the table are compared."""
        if table != self._table:
            self.change(replace(table, revision=min(table.revision + 1, MAX_COUNT)))

    def update(self, **fields: Any) -> None:
        self.change(replace(self.table, **fields))

    def update_attendance(self, id: str, **fields: Any) -> None:
        self.change(seating.with_attendance(self.table, id, **fields))

    def set_stepped_away(self, id: str, on: bool) -> None:
        self.revise(seating.with_attendance(self.table, id, stepped_away=on))

    # Guests who come and go.

    def connect(self, id: str, connection: Incoming, join: Join) -> ConnectedGuest:
        """Make this the connection of a member whom `admission.py` has let in."""
        if earlier := self.guests.get(id):
            # An app that reconnects quickly replaces its own connection, and must not be sent home.
            is_same_app = connection.process and connection.process == earlier.connection.process
            earlier.connection.close(CloseReason.LOST if is_same_app else CloseReason.REPLACED)
        if id not in self._joined and join.revision > self._inherited_revision:
            self.set_stepped_away(id, join.stepped_away and self.table.seat_of(id) is not None)
        self._joined = {*self._joined, id} & {member.id for member in self.table.seats}
        guest = self.guests[id] = ConnectedGuest(id, connection, join.bookmark)
        laptop = join.phone.laptop if join.phone else None
        self.change(seating.with_device(self.table, id, phone_of=laptop))
        self.mark_present(id, asleep=bool(join.phone and join.phone.asleep))
        self.relocate(guest, join.contact)
        connection.on_report = lambda: self._grade_link(guest)
        self.on_change()
        return guest

    def mark_present(self, id: str, asleep: bool) -> None:
        if asleep:
            self.update_attendance(id, presence=Presence.ASLEEP)
            self._time_absence(id)
        else:
            self.update_attendance(id, presence=Presence.HERE, stand_in=False, long_gone=False)
            self._timers.cancel(id)
        self.change(returning.forgotten(self.table, id))

    def relocate(self, guest: ConnectedGuest, contact: Contact) -> None:
        """Note a laptop's new address, for its own member and for its phones."""
        contact = as_seen(guest.connection, contact)
        for member in self.table.people + self.table.spectators:
            if guest.id in (member.id, member.laptop):
                self.change(seating.with_device(self.table, member.id, contact=contact))

    def depart(self, id: str, presence: Presence) -> None:
        """A member has gone, and if they are a laptop, its phones go too.

        A seat in a running game is kept for its player. Anyone else is taken off the table.
        """
        self.guests.pop(id, None)
        self.on_change()
        for phone in self.table.people + self.table.spectators:
            if phone.device.phone_of == id != phone.id:
                if guest := self.guests.pop(phone.id, None):
                    guest.connection.close(CloseReason.LOST)
                its_own = Presence.QUIT if presence is Presence.REMOVED else presence
                self._vacate(phone, phone.presence if phone.has_left else its_own)
        member = self.table.member(id)
        if member and member.presence is not Presence.REMOVED:
            self._vacate(member, presence)

    def remove(self, id: str, by: tuple[str, ...]) -> None:
        self.update_attendance(id, removed_by=by)
        if guest := self.guests.get(id):
            guest.connection.close(CloseReason.REMOVED)
        self.depart(id, Presence.REMOVED)

    def release(self, id: str) -> Incoming:
        """Take a guest's connection away from this host, so that `close` leaves it open."""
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

    # Telling the guests.

    def publish(self, even_if_unchanged: bool = False) -> None:
        if even_if_unchanged or self.table != self._published:
            self._published = self.table
            self.send_to_all(TableIs(self.table))

    def tell_of_missed_moves(self, id: str) -> None:
        member = self.table.member(id)
        if member and member.awake and member.attendance.missed_moves:
            self.update_attendance(id, missed_moves=False)
            self.guests[id].connection.send(TableChanged(TableChange.BOT_MOVED, (), member.name))

    def send_to_all(self, message: Message) -> None:
        data = frame(message)
        for guest in self.guests.values():
            guest.connection.send(data)

    def _vacate(self, member: Member, presence: Presence) -> None:
        id = member.id
        self.change(returning.remembered(self.table, member.with_attendance(presence=presence)))
        if self.table.phase is Phase.PLAYING and self.table.seat_of(id) is not None:
            # A bot stands in at once, unless the player dropped out and may be back in a moment.
            stand_in = member.attendance.stand_in or presence is not Presence.DROPPED
            self.update_attendance(id, presence=presence, stand_in=stand_in)
            self._time_absence(id)
        else:
            table = seating.without(self.table, id)
            if member.bot:  # The remaining bots are no longer those of a level.
                table = replace(table, level=None)
            self.change(
                table if table.phase is Phase.PLAYING else seating.with_promised_seats(table)
            )

    def _time_absence(self, id: str) -> None:
        self._timers.ensure(id, LONG_ABSENCE, lambda: self.update_attendance(id, long_gone=True))

    def _grade_link(self, guest: ConnectedGuest) -> None:
        seat = self.table.seat_of(guest.id)
        if seat is not None:
            before = self.table.seats[seat].device.link
            if (link := quality(guest.connection.round_trip, before)) is not before:
                self.change(seating.with_device(self.table, guest.id, link=link))

    def _give_up_on_expected(self) -> None:
        for member in self.expected:
            self.depart(member.id, Presence.DROPPED)


def as_seen(connection: Incoming, contact: Contact) -> Contact:
    """The contact, with the address that the guest called from put first, since that one works."""
    seen = connection.address
    first = () if not seen or seen.startswith("127.") else (seen,)
    return Contact(first + contact.addresses, contact.port)
