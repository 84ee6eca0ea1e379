"""The deal: a countdown, then a share for every seated laptop, and only then the cards."""

from collections.abc import Callable, Iterable

from engine.shuffle import SEED_BYTES
from net.api.scene import Trouble, Troubled
from net.context import Context
from net.host.members import Members
from net.model import seating
from net.model.log import Appended, GameLog, LogEntry, Voted
from net.model.shares import commitment_to, share_of, table_key
from net.model.table import Setup, new_id
from net.model.votes import roster_of
from net.wire.messages import Enrol
from net.wire.world import Alarms

MAX_COUNTDOWN = 10.0
SHARE_WAIT = 10.0  # for a slow disk: a laptop that has gone is missed far sooner
FIRST_TERM = 1


class Dealer:
    def __init__(
        self, context: Context, members: Members, dealt: Callable[[GameLog], None]
    ) -> None:
        self._context, self._members, self._dealt = context, members, dealt
        self._alarms = Alarms(context.world)
        self._log: GameLog | None = None
        self._awaited: set[str] = set()

    @property
    def busy(self) -> bool:
        """Shares are on their way."""
        return self._log is not None

    def count_down(self, seconds: float) -> None:
        if self._members.table.deal_at is None:
            seconds = min(max(seconds, 0.0), MAX_COUNTDOWN)
            self._members.count_down_to(self._context.world.now() + seconds)
            self._alarms.set("deal", seconds, self._deal)

    def cancel(self) -> None:
        self._alarms.cancel("deal")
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
        self._alarms.stop()

    def _deal(self) -> None:
        context, members, dice = self._context, self._members, self._context.world.dice
        if any(member in members.table.seats for member in members.expected):
            self._alarms.set("deal", 0.05, self._deal)
            return
        members.publish()
        seed, table = dice.randbytes(SEED_BYTES), members.table
        setup = Setup(
            id=new_id(dice),
            commitment=commitment_to(seed),
            seats=seating.lined_up(table, dice),
            first=table.opener,
            roster=roster_of(table.people, context.id),
            scores=table.scores,
            match=table.match.ongoing(),
            rules=table.rules_to_deal,
        )
        key = table_key(seed)
        for seat, member in enumerate(setup.seats):
            share = share_of(seed, seat)
            if member.id == context.id:
                self._log = context.enrol(table, setup, share, key, seed)
                self._log.keep(Voted(FIRST_TERM, context.id))
            elif attendee := members.attendees.get(member.id):
                attendee.connection.send(Enrol(setup, FIRST_TERM, share, key), replies=1)
        members.start_game(setup)
        self._awaited = {member.id for member in table.people}
        self._alarms.set("deal", SHARE_WAIT, self._time_out)
        if self._log:
            self._begin_if_ready(self._log)

    def _begin_if_ready(self, log: GameLog) -> None:
        """A dealer that restarts with no entry must be sure it sent none, so it writes first."""

        def begin() -> None:
            if self._log is log:
                self._alarms.cancel("deal")
                self._log = None
                self._dealt(log)

        if self._awaited == {log.me}:
            log.keep(Appended(0, (LogEntry(FIRST_TERM, None),)))
            log.when_written(begin)

    def _time_out(self) -> None:
        self.give_up(sorted(self._awaited - {self._context.id}) or self._awaited)

    def give_up(self, ids: Iterable[str]) -> None:
        names = self._members.table.names_of(ids)
        self._alarms.cancel("deal")
        self._log = None
        self._context.give_up_game()
        self._context.tell(Troubled(Trouble.DEAL_FAILED, by=names))
        self._members.reopen_lobby(names)
        self._members.publish(even_if_unchanged=True)
