"""The deal: a countdown, then a share for every seated laptop, and only then the cards."""

from collections.abc import Callable, Iterable

from engine.shuffle import SEED_BYTES
from net.api.scene import Problem, ProblemKind
from net.context import Context
from net.host.members import Members
from net.model import seating
from net.model.fields import new_id
from net.model.log import Appended, GameLog, LogEntry, Voted
from net.model.shares import commitment_to, share_of, table_key
from net.model.table import Setup
from net.model.votes import roster_of
from net.wire.messages import AssignShares
from net.wire.peer_io import Timers

MAX_COUNTDOWN = 10.0
SHARE_WAIT = 10.0  # for a slow disk: a laptop that has gone is missed far sooner
FIRST_TERM = 1


class Dealer:
    def __init__(
        self, context: Context, members: Members, dealt: Callable[[GameLog], None]
    ) -> None:
        self._context, self._members, self._dealt = context, members, dealt
        self._timers = Timers(context.io)
        self._log: GameLog | None = None
        self._awaited: set[str] = set()

    @property
    def busy(self) -> bool:
        """Shares are on their way."""
        return self._log is not None

    def count_down(self, seconds: float) -> None:
        if self._members.table.deal_at is None:
            seconds = min(max(seconds, 0.0), MAX_COUNTDOWN)
            self._members.count_down_to(self._context.io.now() + seconds)
            self._timers.set("deal", seconds, self._deal)

    def cancel(self) -> None:
        self._timers.cancel("deal")
        self._members.count_down_to(None)

    def acknowledge(self, id: str, game: str) -> None:
        log = self._log
        if log and game == log.setup.id and id in self._awaited and id != self._context.id:
            self._awaited.discard(id)
            self._begin_if_ready(log)

    def lose(self, id: str) -> None:
        """That member's connection has ended."""
        if self._log and self._log.setup.seat_of(id) is not None:
            self.give_up([id])

    def stop(self) -> None:
        self.lose(self._context.id)
        self._timers.stop()

    def _deal(self) -> None:
        context, members, rng = self._context, self._members, self._context.io.rng
        if any(member in members.table.seats for member in members.expected):
            self._timers.set("deal", 0.05, self._deal)
            return
        members.publish()
        seed, table = rng.randbytes(SEED_BYTES), members.table
        setup = Setup(
            id=new_id(rng),
            commitment=commitment_to(seed),
            seats=seating.lined_up(table, rng),
            first=table.opener,
            roster=roster_of(table.people, context.id),
            scores=table.scores,
            match=table.match.ongoing(),
            rules=table.options.rules,
        )
        key = table_key(seed)
        for seat, member in enumerate(setup.seats):
            share = share_of(seed, seat)
            if member.id == context.id:
                self._log = context.begin_game(table, setup, share, key, seed)
                self._log.keep(Voted(FIRST_TERM, context.id))
            elif guest := members.guests.get(member.id):
                guest.connection.send(AssignShares(setup, FIRST_TERM, share, key), replies=1)
        members.start_game(setup)
        self._awaited = {member.id for member in table.people}
        self._timers.set("deal", SHARE_WAIT, self._time_out)
        if self._log:
            self._begin_if_ready(self._log)

    def _begin_if_ready(self, log: GameLog) -> None:
        """A dealer that restarts with no entry must be sure it sent none, so it writes first."""

        def begin() -> None:
            if self._log is log:
                self._timers.cancel("deal")
                self._log = None
                self._dealt(log)

        if self._awaited == {log.me}:
            log.keep(Appended(0, (LogEntry(FIRST_TERM, None),)))
            log.when_written(begin)

    def _time_out(self) -> None:
        self.give_up(sorted(self._awaited - {self._context.id}) or self._awaited)

    def give_up(self, ids: Iterable[str]) -> None:
        names = self._members.table.names_of(ids)
        self._timers.cancel("deal")
        self._log = None
        self._context.give_up_game()
        self._context.tell(Problem(ProblemKind.DEAL_FAILED, by=names))
        self._members.reopen_lobby(names)
        self._members.publish(even_if_unchanged=True)
