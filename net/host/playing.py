"""The host's state while a game runs: the referee, and the laptops that hold the game's log."""

from collections.abc import Callable

from net.host.announcements import announce
from net.host.members import ConnectedGuest, Members
from net.host.options import set_option
from net.host.referee import Referee
from net.host.requests import Requests
from net.host.stalling import Stall, StallLimit
from net.host.state import HostState
from net.host.wait_for_players import WaitForPlayers
from net.model import actions, seating
from net.model.actions import Action, Denial, GameAction
from net.model.changes import TableChange
from net.model.log import MAX_MOVES, GameLog, Voted
from net.model.seating import Refused
from net.wire.messages import AppendAck, CloseReason, GoOn, Handover, Slap
from net.wire.peer_io import PeerIO

RECENTLY_HEARD = 0.5  # Seconds. A laptop that has been silent for longer may have closed its lid.


class Playing(HostState):
    """A game is running, or is waiting for players who have dropped out."""

    def __init__(
        self,
        io: PeerIO,
        members: Members,
        requests: Requests,
        stalls: StallLimit,
        log: GameLog,
        after_a_restart: bool,
        fork: Callable[[str], None],
    ) -> None:
        """`fork` is given the id of a player who chooses to go on without a quorum.

        Raises `IllegalMove` if the log holds a move that breaks the rules.
        """
        self.log, self.referee = log, Referee(io, members, log, members.on_change)
        self.wait_for_players = WaitForPlayers(io, members, after_a_restart)
        self._io, self._members, self._requests, self._stalls = io, members, requests, stalls
        self._fork = fork
        # Once the game is to stop, it does so when a quorum has saved this many entries.
        self._stops_at: int | None = None
        requests.stop_agreed_by = []

    @property
    def is_too_long(self) -> bool:
        return len(self.log.entries) >= MAX_MOVES

    @property
    def must_stop_now(self) -> bool:
        return self._stops_at is not None and self.referee.replication.committed >= self._stops_at

    def follow_an_earlier_stop(self) -> None:
        """Stop at once: an earlier host stopped this game, but was cut off before it told us."""
        self._stops_at = 0

    @property
    def voters_here(self) -> set[str]:
        followers = self.referee.replication.followers.values()
        return self.log.voters.union(*(follower.voters for follower in followers))

    def act(self, guest: ConnectedGuest, action: Action) -> None:
        members, referee, id = self._members, self.referee, guest.id
        seat = members.table.seat_of(id)
        match action:
            case actions.StopGame() if not self._missing_voters():
                self._requests.ask(id, None)
            case _ if seat is None:
                raise Refused(Denial.NOT_SEATED)
            case _ if isinstance(action, GameAction):
                referee.act(seat, action)
            case actions.HandToBot(member):
                self._hand_to_bot(member, by=id)
            case actions.Remove(member):
                self._requests.ask(id, member)
            case actions.SetPaused(on):
                if on != referee.paused:
                    if on:
                        self._stalls.count(guest, Stall.PAUSE)
                    referee.pause(id if on else None)
                    announce(members, TableChange.PAUSED if on else TableChange.RESUMED, [id])
            case actions.SetOption(name, value):
                # Changing a running turn timer restarts it, which would let a player stall.
                changes_timer = members.table.options.turn_timer not in (0, value)
                if name == "turn_timer" and changes_timer and referee.is_waiting_for(seat):
                    self._stalls.count(guest, Stall.RESTART_TIMER)
                set_option(members, id, action)
            case _:
                raise Refused(Denial.NOT_NOW)

    def hear(self, guest: ConnectedGuest, message: AppendAck | Slap | GoOn) -> None:
        seat = self._members.table.seat_of(guest.id)
        match message:
            case AppendAck(game, length) if game == self.log.setup.id:
                self.referee.replication.acknowledge(guest.id, length)
            case Slap() if seat is not None:
                self.referee.slap(seat, guest.connection, message)
            case GoOn() if seat is not None and self._missing_voters():
                self._fork(guest.id)
            case GoOn() if seat is not None:
                self.wait_for_players.go_on(guest.id)

    def advance(self) -> None:
        """Say whom the game is waiting for, and let the referee show and start what it can."""
        if self._stops_at is None and (self._requests.stop_agreed_by or self.is_too_long):
            # A stop publishes the seed, which reveals every hand. A quorum that saves one more
            # entry proves that the game is not going on under another host.
            self._stops_at = self.referee.replication.append(None)
        self._members.update(waiting_for=self._awaited())
        self._members.publish()
        self.referee.advance()

    def hand_over(self) -> None:
        """On quitting, give the seed and our vote to one laptop, if the others lack a quorum.

        If they have a quorum they elect a host themselves, since an election finds a laptop that
        all of them can reach.
        """
        log, now, followers = self.log, self._io.now(), self.referee.replication.followers
        awake = {
            id for id, each in followers.items() if now - each.connection.heard < RECENTLY_HEARD
        }
        if not followers or log.setup.is_quorum(v for id in awake for v in followers[id].voters):
            return

        def rank(id: str) -> tuple[bool, bool, str]:
            return id not in awake, followers[id].voters.isdisjoint(log.setup.roster), id

        def send() -> None:
            connection.send(handover)
            connection.close(CloseReason.QUIT)

        assert log.seed
        log.keep(Voted(log.term + 1, successor := min(followers, key=rank)))
        handover = Handover(log.term, log.seed, tuple(sorted(log.voters)))
        connection = self._members.release(successor)
        log.when_written(send)

    def close(self) -> None:
        self.referee.stop()
        self.wait_for_players.stop()

    def _missing_voters(self) -> set[str]:
        """The voters who are neither here nor on their way, if the rest are no quorum."""
        setup = self.log.setup
        coming = self.voters_here | {member.id for member in self._members.expected}
        return set() if setup.is_quorum(coming, self.log.voters) else {*setup.roster} - coming

    def _awaited(self) -> tuple[str, ...]:
        table = self._members.table
        if voters := self._missing_voters():
            return tuple(member.id for member in seating.players_on(table, self.log.setup, voters))
        if not any(member.awake for member in table.people):
            # Bots must not finish the game alone, since whoever left was promised their cards.
            return tuple(m.id for m in [m for m in table.people if not m.has_left] or table.people)
        return self.wait_for_players.awaited()

    def _hand_to_bot(self, id: str, by: str) -> None:
        members = self._members
        member, seat = members.table.member(id), members.table.seat_of(id)
        if member and member.attendance.stepped_away:
            return  # Another player asked for the same thing a moment sooner.
        is_idle = seat is not None and self.referee.has_waited_long_for(seat)
        if not (member and is_idle and member.may_be_handed_to_a_bot):
            raise Refused(Denial.NOT_NOW)
        members.set_stepped_away(id, True)
        announce(members, TableChange.HANDED_TO_BOT, [by], member)
