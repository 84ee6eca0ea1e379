"""The host's side of one running of a race: the common reveal, the wait, the verdict."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.bots import Temper
from engine.moves import Race
from engine.rules import SLAP_DEADLINE
from net.host.members import Room
from net.model.table import new_id
from net.race.timing import (
    FASTEST,
    MAX_CORRECTION,
    MAX_LEAD,
    MAX_SILENCE,
    MIN_LEAD,
    Timing,
    result,
    timing,
)
from net.wire.connection import Incoming
from net.wire.messages import Reveal, Slap
from net.wire.world import Alarms, World

LEAD_MARGIN = 0.03


class Heat:
    def __init__(
        self,
        world: World,
        room: Room,
        slappers: Sequence[int],
        temper_at: Callable[[int], Temper],
        done: Callable[[Race, bool], None],
    ) -> None:
        """`done` is given the result, and whether it was fair to the loser."""
        self._world, self._slappers, self._done = world, slappers, done
        self._head_starts = [member.head_start_ms for member in room.table.seats]
        self._alarms = Alarms(world)
        self._slaps: dict[int, Timing] = {}
        self._links = {seat: a.link for seat in slappers if (a := room.at_seat(seat))}
        people = (seat for seat in slappers if not room.table.seats[seat].bot)
        self._stand_ins = tuple(seat for seat in people if seat not in self._links)
        seated = filter(None, map(room.at_seat, range(len(room.table.seats))))
        slowest_link = max((attendee.link.round_trip for attendee in seated), default=0)
        lead = min(max(slowest_link + LEAD_MARGIN, MIN_LEAD), MAX_LEAD)
        self.reveal = Reveal(new_id(world.dice), world.now() + lead, tuple(self._links))
        for seat in slappers:
            if link := self._links.get(seat):
                link.start_timing_silence()
            else:
                seconds = max(temper_at(seat).slapping_time(world.dice), FASTEST)
                self._alarms.set(seat, lead + seconds, partial(self._note, seat, Timing(seconds)))
        self._alarms.set("deadline", lead + SLAP_DEADLINE + MAX_CORRECTION, self._settle)

    def slap(self, seat: int, link: Incoming, slap: Slap) -> None:
        if slap.race == self.reveal.race and self._links.get(seat) is link:
            timed = timing(slap, link.heard, self.reveal.at, link.report)
            self._note(seat, replace(timed, doubtful=timed.doubtful or self._silent(seat)))

    def stop(self) -> None:
        self._alarms.stop()

    def _silent(self, seat: int) -> bool:
        link = self._links.get(seat)
        return link is not None and (not link.open or link.longest_silence > MAX_SILENCE)

    def _note(self, seat: int, timed: Timing) -> None:
        self._slaps.setdefault(seat, timed)
        if len(self._slaps) == len(self._slappers):
            self._settle()

    def _settle(self) -> None:
        self.stop()
        race = result(self._slappers, self._slaps, self._head_starts)
        race = replace(race, stand_ins=self._stand_ins)
        slap = self._slaps.get(race.loser)
        self._done(race, not (slap.doubtful if slap else self._silent(race.loser)))
