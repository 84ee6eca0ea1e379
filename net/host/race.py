"""The host's side of one running of a race: the common reveal, the wait, the verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.bots import Temper
from engine.moves import Race
from engine.race import race_result
from engine.rules import SLAP_DEADLINE
from net.host.members import Members
from net.model.table import new_id
from net.race.timing import (
    FASTEST,
    MAX_CORRECTION,
    MAX_LEAD,
    MAX_SILENCE,
    MIN_LEAD,
    Timing,
    timing,
)
from net.wire.connection import Incoming
from net.wire.messages import Reveal, Slap
from net.wire.world import Alarms, World

LEAD_MARGIN = 0.03


class RunningRace:
    def __init__(
        self,
        world: World,
        members: Members,
        slappers: Sequence[int],
        temper_at: Callable[[int], Temper],
        done: Callable[[Race, bool], None],
    ) -> None:
        """`done` is given the result, and whether it was fair to the loser."""
        self._world, self._slappers, self._done = world, slappers, done
        self._members = members
        self._head_starts = [member.head_start_ms for member in members.table.seats]
        self._alarms = Alarms(world)
        self._slaps: dict[int, Timing] = {}
        self._connections = {
            seat: a.connection for seat in slappers if (a := members.at_seat(seat))
        }
        people = (seat for seat in slappers if not members.table.seats[seat].bot)
        self._stand_ins = tuple(seat for seat in people if seat not in self._connections)
        seated = filter(None, map(members.at_seat, range(len(members.table.seats))))
        slowest_trip = max((attendee.connection.round_trip for attendee in seated), default=0)
        lead = min(max(slowest_trip + LEAD_MARGIN, MIN_LEAD), MAX_LEAD)
        self.reveal = Reveal(new_id(world.dice), world.now() + lead, tuple(self._connections))
        for seat in slappers:
            if connection := self._connections.get(seat):
                connection.start_timing_silence()
            else:
                seconds = max(temper_at(seat).slapping_time(world.dice), FASTEST)
                self._alarms.set(seat, lead + seconds, partial(self._note, seat, Timing(seconds)))
        self._alarms.set("deadline", lead + SLAP_DEADLINE + MAX_CORRECTION, self._settle)

    def slap(self, seat: int, connection: Incoming, slap: Slap) -> None:
        if slap.race == self.reveal.race and self._connections.get(seat) is connection:
            timed = timing(slap, connection.heard, self.reveal.at, connection.report)
            self._note(seat, replace(timed, doubtful=timed.doubtful or self._silent(seat)))

    def stop(self) -> None:
        self._alarms.stop()

    def _silent(self, seat: int) -> bool:
        connection = self._connections.get(seat)
        if connection is None:
            return False
        gone = not (connection.open and self._members.at_seat(seat))
        return gone or connection.longest_silence > MAX_SILENCE

    def _note(self, seat: int, timed: Timing) -> None:
        self._slaps.setdefault(seat, timed)
        if len(self._slaps) == len(self._slappers):
            self._settle()

    def _settle(self) -> None:
        self.stop()
        seconds = {seat: slap.seconds for seat, slap in self._slaps.items()}
        race = race_result(self._slappers, seconds, self._head_starts)
        race = replace(race, stand_ins=self._stand_ins)
        slap = self._slaps.get(race.loser)
        self._done(race, not (slap.doubtful if slap else self._silent(race.loser)))
