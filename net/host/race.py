"""Runs a race on the host: sets when the gorilla is revealed, collects slaps, judges the result."""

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
    SlapTiming,
    timing,
)
from net.wire.connection import Incoming
from net.wire.messages import Reveal, Slap
from net.wire.peer_io import PeerIO, Timers

REVEAL_MARGIN = 0.03  # Seconds that a reveal is set ahead, beyond the slowest player's round trip.
EMPTY_RACE_SECONDS = 1.0  # How long the gorilla is shown if no seat takes part in the race.


class RunningRace:
    """A race for a gorilla card while the host waits for its slaps. The slowest slap loses."""

    def __init__(
        self,
        io: PeerIO,
        members: Members,
        slappers: Sequence[int],
        bot_settings_at: Callable[[int], BotSettings],
        done: Callable[[Race | TwinsRace, bool], None],
    ) -> None:
        """`done` is given the result, and False if a bad connection may have decided the race."""
        self._io, self._members, self._done = io, members, done
        self._head_starts = [member.head_start.ms for member in members.table.seats]
        self._timers = Timers(io)
        self._slaps: dict[int, SlapTiming] = {}
        # The connections of the racers who slap for themselves. Bots slap for the other seats.
        self._connections = {
            seat: guest.connection for seat in slappers if (guest := members.at_seat(seat))
        }
        people = (seat for seat in slappers if not members.table.seats[seat].bot)
        self._stand_ins = tuple(seat for seat in people if seat not in self._connections)
        self._slappers = [seat for seat in slappers if self._takes_part(seat)]
        seated = filter(None, map(members.at_seat, range(len(members.table.seats))))
        slowest_round_trip = max((guest.connection.round_trip for guest in seated), default=0)
        lead = min(max(slowest_round_trip + REVEAL_MARGIN, MIN_LEAD), MAX_LEAD)
        self.reveal = Reveal(new_id(io.rng), io.now() + lead, tuple(self._connections))
        for seat in self._slappers:
            if connection := self._connections.get(seat):
                connection.start_timing_silence()
            else:
                seconds = max(bot_settings_at(seat).slapping_time(io.rng), FASTEST)
                self._timers.set(
                    seat, lead + seconds, partial(self._record, seat, SlapTiming(seconds))
                )
        wait = SLAP_DEADLINE + MAX_CORRECTION if self._slappers else EMPTY_RACE_SECONDS
        self._timers.set("deadline", lead + wait, self._finish)

    def slap(self, seat: int, connection: Incoming, slap: Slap) -> None:
        if slap.race == self.reveal.race and self._connections.get(seat) is connection:
            measured = timing(slap, connection.heard, self.reveal.at, connection.report)
            if self._was_cut_off(seat):
                measured = SlapTiming(measured.seconds, doubtful=True)
            self._record(seat, measured)

    def stop(self) -> None:
        self._timers.stop()

    @property
    def _slap_times(self) -> dict[int, float]:
        return {seat: slap.seconds for seat, slap in self._slaps.items()}

    def _takes_part(self, seat: int) -> bool:
        return True

    def _was_cut_off(self, seat: int) -> bool:
        """Whether the seat's player has gone, or their connection fell silent during the race."""
        connection = self._connections.get(seat)
        if connection is None:
            return False
        gone = not (connection.open and self._members.at_seat(seat))
        return gone or connection.longest_silence > MAX_SILENCE

    def _is_doubtful(self, seat: int) -> bool:
        """Whether the seat's slap may be late or missing because of its connection."""
        return slap.doubtful if (slap := self._slaps.get(seat)) else self._was_cut_off(seat)

    def _record(self, seat: int, slap_timing: SlapTiming) -> None:
        self._slaps.setdefault(seat, slap_timing)
        if len(self._slaps) == len(self._slappers):
            self._finish()

    def _finish(self) -> None:
        self.stop()
        race = race_result(self._slappers, self._slap_times, self._head_starts)
        self._done(replace(race, stand_ins=self._stand_ins), not self._is_doubtful(race.loser))


class RunningTwinsRace(RunningRace):
    """A race for twins. The quickest slap wins, so the race can end before everyone has slapped."""

    def _takes_part(self, seat: int) -> bool:
        """Stand-ins do not slap, so that a bot cannot win the turn for an absent player."""
        return seat not in self._stand_ins

    @property
    def _best_time(self) -> float:
        """The quickest slap so far, in seconds, with its player's head start taken off."""
        times = twins_result(self._slap_times, self._head_starts).times_ms
        return min((ms / 1000 for ms in times if ms is not None), default=inf)

    def _record(self, seat: int, slap_timing: SlapTiming) -> None:
        super()._record(seat, slap_timing)
        missing = [seat for seat in self._slappers if seat not in self._slaps]
        if missing and self._best_time < inf:
            delay = max(map(self._longest_delay, missing))
            unbeatable_at = self.reveal.at + self._best_time + delay
            self._timers.set("unbeatable", unbeatable_at - self._io.now(), self._finish)

    def _longest_delay(self, seat: int) -> float:
        """How many seconds after the best time that seat's slap could still arrive and win.

        The round trip is added so that a slap which was delayed by more than `MAX_CORRECTION` can
        still arrive, and make the race void.
        """
        connection = self._connections.get(seat)
        delay = MAX_CORRECTION + connection.round_trip if connection else 0.0
        return delay + self._head_starts[seat] / 1000

    def _finish(self) -> None:
        self.stop()
        race = twins_result(self._slap_times, self._head_starts)
        others = (seat for seat in self._slappers if seat != race.winner)
        self._done(race, not any(map(self._could_have_won, others)))

    def _could_have_won(self, seat: int) -> bool:
        at_best = slap.at_best if (slap := self._slaps.get(seat)) else FASTEST
        with_head_start = at_best - self._head_starts[seat] / 1000
        return self._is_doubtful(seat) and with_head_start <= self._best_time
