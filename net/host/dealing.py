"""The host's state while the shares of a new game are on their way. No card is shown yet."""

from collections.abc import Callable, Iterable

from engine.shuffle import SEED_BYTES
from net.context import Context
from net.host.members import ConnectedGuest, Members
from net.host.state import HostState
from net.model import seating
from net.model.fields import new_id
from net.model.log import Appended, GameLog, LogEntry, Voted
from net.model.shares import Share, commitment_to, share_of, table_key
from net.model.table import Setup, Table
from net.wire.messages import AppendAck, AssignShares, GoOn, Slap
from net.wire.peer_io import Timers

# Seconds to wait for a slow disk. A laptop that has gone is noticed far sooner, by its silence.
SHARE_WAIT = 10.0
FIRST_TERM = 1


class Dealing(HostState):
    """The host waits until every player's laptop and phone has saved its shares."""

    publishes_the_table = False

    def __init__(
        self,
        context: Context,
        members: Members,
        dealt: Callable[[GameLog], None],
        failed: Callable[[Iterable[str]], None],
    ) -> None:
        """Once `start` has been called, either `dealt` or `failed` is called once.

        `failed` is given the ids of those who did not answer.
        """
        self._context, self._members, self._dealt, self._failed = context, members, dealt, failed
        self._timers = Timers(context.io)
        self._seed = context.io.rng.randbytes(SEED_BYTES)
        self._setup = self._new_setup(members.table)
        # The member ids of every laptop and phone that must save a share of this game.
        self.receivers = {*self._setup.roster, *(member.id for member in members.table.people)}
        self._awaited = self.receivers - {context.id}

    def start(self) -> None:
        context, members = self._context, self._members
        setup, seed = self._setup, self._seed
        members.publish()
        context.copy.table = members.table
        self._log = context.begin_game(setup, self._shares_for(context.id), table_key(seed), seed)
        self._log.keep(Voted(FIRST_TERM, context.id))
        for id, guest in members.guests.items():
            if id in self._awaited:
                key = table_key(seed) if id in setup.roster else b""
                message = AssignShares(setup, FIRST_TERM, self._shares_for(id), key)
                guest.connection.send(message, replies=1)
        members.change(seating.in_play(members.table, setup))
        self._timers.set("wait", SHARE_WAIT, self._time_out)
        self._finish_if_ready()

    def hear(self, guest: ConnectedGuest, message: AppendAck | Slap | GoOn) -> None:
        is_ack = isinstance(message, AppendAck) and message.game == self._setup.id
        if is_ack and guest.id in self._awaited:
            self._awaited.remove(guest.id)
            self._finish_if_ready()

    def close(self) -> None:
        self._timers.stop()

    def _new_setup(self, table: Table) -> Setup:
        rng = self._context.io.rng
        table = seating.cleared_for_a_new_match(table)
        seats = seating.seats_for_deal(table, rng)
        return Setup(
            id=new_id(rng),
            commitment=commitment_to(self._seed),
            seats=seats,
            first=table.opener,
            laptops=tuple(None if member.bot else member.laptop for member in seats),
            roster=tuple(dict.fromkeys(member.laptop for member in table.people)),
            scores=table.scores,
            earlier_games=table.earlier_games,
            match=table.match.ongoing(),
            rules=table.options.rules,
            level=table.level,
        )

    def _shares_for(self, id: str) -> tuple[Share, ...]:
        """A phone gets the share of its seat. A laptop gets its own seat's and its phones'."""
        return tuple(
            Share(seat, share_of(self._seed, seat))
            for seat, member in enumerate(self._setup.seats)
            if id in (member.id, member.laptop)
        )

    def _finish_if_ready(self) -> None:
        """The log's first entry goes to our own disk before it is sent to anyone.

        So a host that restarts and finds no entry can be sure that no card was ever shown.
        """
        if not self._awaited:
            self._log.keep(Appended(0, (LogEntry(FIRST_TERM, None),)))
            # The timer does nothing if the deal has been given up during the write.
            self._log.when_written(
                lambda: self._timers.set("wait", 0, lambda: self._dealt(self._log))
            )

    def _time_out(self) -> None:
        self._failed(sorted(self._awaited) or [self._context.id])
