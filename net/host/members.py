"""The host's table, which nothing else changes: who is at it, who is connected, who has gone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from engine.events import Event
from net.model import seating
from net.model.actions import Denial
from net.model.table import (
    CHILD_HEAD_START_MS,
    MAX_REGULARS,
    Contact,
    Member,
    Phase,
    Presence,
    Setup,
    Table,
)
from net.wire.clock import quality
from net.wire.connection import Incoming
from net.wire.frames import Offence, frame
from net.wire.messages import Bookmark, Farewell, Join, TableIs
from net.wire.world import Alarms, World

REJOIN_GRACE = 2.0  # after a change of host, before someone counts as dropped
SECONDING_TIME = 30.0  # for a second player to agree to a removal


@dataclass(eq=False)
class Attendee:
    id: str
    connection: Incoming
    bookmark: Bookmark | None
    game: str | None = None  # whose setup this connection has been sent


class Members:
    def __init__(self, world: World, table: Table, on_change: Callable[[], None]) -> None:
        self.attendees: dict[str, Attendee] = {}
        self.regulars: dict[str, Member] = {}  # those who left under this host, with their options
        for member in table.seats:
            table = seating.changed(table, member.id, accusers=())
        self._table, self._published = table, table
        self._dice, self._on_change = world.dice, on_change
        self._alarms = Alarms(world)
        self._alarms.set("grace", REJOIN_GRACE, self._give_up_on_expected)

    @property
    def table(self) -> Table:
        return self._table

    @property
    def expected(self) -> list[Member]:
        """Those who were here under the last host, and have not yet found this one."""
        everyone = self.table.people + self.table.spectators
        return [m for m in everyone if m.presence is Presence.HERE and m.id not in self.attendees]

    def at_seat(self, seat: int) -> Attendee | None:
        return self.attendees.get(self.table.seats[seat].id)

    def admit(self, id: str, connection: Incoming, join: Join) -> Attendee:
        """Raises `Offence` to turn the caller away."""
        member = self.table.member(id)
        if member and (member.bot or member.presence is Presence.REMOVED):
            raise Offence(Farewell.REMOVED)
        if member is None:
            self._add(id, join)
        if earlier := self.attendees.get(id):
            # A join can be overtaken by its own sender's next one, which must not send it home.
            itself = connection.process and connection.process == earlier.connection.process
            earlier.connection.close(Farewell.LOST if itself else Farewell.REPLACED)
        attendee = self.attendees[id] = Attendee(id, connection, join.bookmark)
        self._change(seating.changed(self.table, id, presence=Presence.HERE, stand_in=False))
        self.relocate(attendee, join.contact)
        connection.on_report = lambda: self._rate(attendee)
        self._on_change()
        return attendee

    def relocate(self, attendee: Attendee, contact: Contact) -> None:
        seen = attendee.connection.address
        first = () if not seen or seen.startswith("127.") else (seen,)
        contact = Contact(first + contact.addresses, contact.port)
        self._change(seating.changed(self.table, attendee.id, contact=contact))

    def depart(self, id: str, presence: Presence) -> None:
        """A seat in a running game is kept; anyone else leaves the table."""
        self.attendees.pop(id, None)
        self._on_change()
        member = self.table.member(id)
        if member is None or member.presence is Presence.REMOVED:
            return
        self.remember(replace(member, presence=presence, accusers=()))
        if self.table.phase is Phase.PLAYING and self.table.seat_of(id) is not None:
            stand_in = member.stand_in or presence is Presence.REMOVED
            self._change(seating.changed(self.table, id, presence=presence, stand_in=stand_in))
        else:
            self._change(seating.without(self.table, id))

    def remember(self, member: Member) -> None:
        welcome = () if member.presence is Presence.REMOVED else (member.id,)
        ids = (*(id for id in self.table.regulars if id != member.id), *welcome)[-MAX_REGULARS:]
        self._change(replace(self.table, regulars=ids))
        known = {**self.regulars, member.id: member}
        self.regulars = {id: known[id] for id in ids if id in known}

    def remove(self, id: str, asker: str) -> None:
        member, table = self.table.member(id), self.table
        if member is None or id == asker or (member.bot and table.phase is Phase.PLAYING):
            raise seating.Refused(Denial.NOT_NOW)
        if member in table.people and member.presence is Presence.HERE:
            others = (a for a in member.accusers if a != asker and a in self.attendees)
            accusers = (*others, asker)
            if len(accusers) < 2:
                self._change(seating.changed(table, id, accusers=accusers))
                self._alarms.set(id, SECONDING_TIME, lambda: self._acquit(id))
                return
        if attendee := self.attendees.get(id):
            attendee.connection.close(Farewell.REMOVED)
        self.depart(id, Presence.REMOVED)

    def wish(self, id: str, sit: bool) -> None:
        self._change(seating.with_wish(self.table, id, sit))

    def choose(self, option: seating.Option) -> None:
        self._change(seating.with_option(self.table, option, self._dice))

    def stand_in_for(self, id: str) -> None:
        self._change(seating.changed(self.table, id, stand_in=True))

    def lock(self, on: bool) -> None:
        self._change(replace(self.table, locked=on))

    def pause(self, by: str | None) -> None:
        self._change(replace(self.table, paused_by=by))

    def wait_for(self, ids: tuple[str, ...]) -> None:
        self._change(replace(self.table, waiting_for=ids))

    def count_down_to(self, deal_at: float | None) -> None:
        self._change(replace(self.table, deal_at=deal_at))

    def start_game(self, setup: Setup) -> None:
        self._change(seating.in_play(self.table, setup))

    def finish_game(self, setup: Setup, events: Iterable[Event], seed: bytes) -> None:
        self._change(seating.won(self.table, setup, events, seed))

    def reopen_lobby(self) -> None:
        self._change(seating.reopened(self.table, Phase.LOBBY))

    def publish(self, even_if_unchanged: bool = False) -> None:
        if even_if_unchanged or self.table != self._published:
            self._published = self.table
            data = frame(TableIs(self.table))
            for attendee in self.attendees.values():
                attendee.connection.send(data)

    def close(self, reason: Farewell) -> None:
        self._alarms.stop()
        for attendee in self.attendees.values():
            attendee.connection.close(reason)

    def _change(self, table: Table) -> None:
        if table != self._table:
            self._table = table
            self._on_change()

    def _add(self, id: str, join: Join) -> None:
        regular = self.regulars.get(id)
        if self.table.locked and id not in self.table.regulars:
            raise Offence(Farewell.LOCKED)
        usual = CHILD_HEAD_START_MS if join.child else 0
        member = Member(
            id=id,
            name=join.name,
            child=join.child,
            head_start_ms=regular.head_start_ms if regular else usual,
        )
        try:
            self._change(seating.admitted(self.table, member, join.spectate))
        except seating.Refused:
            # Room kept for the last host's guests may soon be free, so let the caller try again.
            raise Offence(Farewell.NOT_HOSTING if self.expected else Farewell.TABLE_FULL) from None
        self.regulars.pop(id, None)

    def _acquit(self, id: str) -> None:
        self._change(seating.changed(self.table, id, accusers=()))

    def _rate(self, attendee: Attendee) -> None:
        seat = self.table.seat_of(attendee.id)
        if seat is not None:
            before = self.table.seats[seat].link
            if (link := quality(attendee.connection.round_trip, before)) is not before:
                self._change(seating.changed(self.table, attendee.id, link=link))

    def _give_up_on_expected(self) -> None:
        for member in self.expected:
            self.depart(member.id, Presence.DROPPED)
