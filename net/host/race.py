"""The host's side of one running of a race: the common reveal, the wait, the verdict."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from msgspec.structs import replace

from engine.bots import BotSettings
from engine.moves import Race, TwinsRace
from engine.race import race_result, twins_result
from engine.rules import SLAP_DEADLINE
from net.host.members import Members
from net.model.fields import new_id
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
from net.wire.peer_io import PeerIO, Timers

LEAD_MARGIN = 0.03
WITH_NO_SLAPPERS = 1.0  # seconds for which the gorilla shows all the same


class RunningRace:
    """For a gorilla card: the slowest loses."""

    def __init__(
        self,
        io: PeerIO,
        members: Members,
        slappers: Sequence[int],
        bot_settings_at: Callable[[int], BotSettings],
        done: Callable[[Race | TwinsRace, bool], None],
    ) -> None:
        """`done` is given the result, and whether it was fair."""
        self._io, self._members, self._done = io, members, done
        self._head_starts = [member.head_start.ms for member in members.table.seats]
        self._timers = Timers(io)
        self._slaps: dict[int, Timing] = {}
        self._connections = {
            seat: a.connection for seat in slappers if (a := members.at_seat(seat))
        }
        people = (seat for seat in slappers if not members.table.seats[seat].bot)
        self._stand_ins = tuple(seat for seat in people if seat not in self._connections)
        self._slappers = [seat for seat in slappers if self._takes_part(seat)]
        seated = filter(None, map(members.at_seat, range(len(members.table.seats))))
        slowest_trip = max((guest.connection.round_trip for guest in seated), default=0)
        lead = min(max(slowest_trip + LEAD_MARGIN, MIN_LEAD), MAX_LEAD)
        self.reveal = Reveal(new_id(io.rng), io.now() + lead, tuple(self._connections))
        for seat in self._slappers:
            if connection := self._connections.get(seat):
                connection.start_timing_silence()
            else:
                seconds = max(bot_settings_at(seat).slapping_time(io.rng), FASTEST)
                self._timers.set(seat, lead + seconds, partial(self._note, seat, Timing(seconds)))
        wait = SLAP_DEADLINE + MAX_CORRECTION if self._slappers else WITH_NO_SLAPPERS
        self._timers.set("deadline", lead + wait, self._settle)

    def slap(self, seat: int, connection: Incoming, slap: Slap) -> None:
        if slap.race == self.reveal.race and self._connections.get(seat) is connection:
            timed = timing(slap, connection.heard, self.reveal.at, connection.report)
            self._note(seat, Timing(timed.seconds, doubtful=True) if self._silent(seat) else timed)

    def stop(self) -> None:
        self._timers.stop()

    @property
    def _seconds(self) -> dict[int, float]:
        return {seat: slap.seconds for seat, slap in self._slaps.items()}

    def _takes_part(self, seat: int) -> bool:
        return True

    def _silent(self, seat: int) -> bool:
        connection = self._connections.get(seat)
        if connection is None:
            return False
        gone = not (connection.open and self._members.at_seat(seat))
        return gone or connection.longest_silence > MAX_SILENCE

    def _is_doubtful(self, seat: int) -> bool:
        return slap.doubtful if (slap := self._slaps.get(seat)) else self._silent(seat)

    def _note(self, seat: int, timed: Timing) -> None:
        self._slaps.setdefault(seat, timed)
        if len(self._slaps) == len(self._slappers):
            self._settle()

    def _settle(self) -> None:
        self.stop()
        race = race_result(self._slappers, self._seconds, self._head_starts)
        self._done(replace(race, stand_ins=self._stand_ins), not self._is_doubtful(race.loser))


class RunningTwinsRace(RunningRace):
    """The quickest wins, so it can end before everyone has slapped."""

    def _takes_part(self, seat: int) -> bool:
        """A stand-in must not take the turn from those who are there."""
        return seat not in self._stand_ins

    @property
    def _best(self) -> float:
        """In seconds, after its head start."""
        times = twins_result(self._seconds, self._head_starts).times_ms
        return min((ms / 1000 for ms in times if ms is not None), default=inf)

    def _note(self, seat: int, timed: Timing) -> None:
        super()._note(seat, timed)
        missing = [seat for seat in self._slappers if seat not in self._slaps]
        if missing and self._best < inf:
            unbeatable_at = self.reveal.at + self._best + max(map(self._allowance, missing))
            self._timers.set("unbeatable", unbeatable_at - self._io.now(), self._settle)

    def _allowance(self, seat: int) -> float:
        """How long after the best time a slap could come from that seat, and still beat it.

        One more round trip lets a slap that needs too much correction arrive, and void the race.
        """
        connection = self._connections.get(seat)
        delay = MAX_CORRECTION + connection.round_trip if connection else 0.0
        return delay + self._head_starts[seat] / 1000

    def _settle(self) -> None:
        self.stop()
        race = twins_result(self._seconds, self._head_starts)
        others = (seat for seat in self._slappers if seat != race.winner)
        self._done(race, not any(map(self._could_have_won, others)))

    def _could_have_won(self, seat: int) -> bool:
        at_best = slap.at_best if (slap := self._slaps.get(seat)) else FASTEST
        return self._is_doubtful(seat) and at_best - self._head_starts[seat] / 1000 <= self._best
