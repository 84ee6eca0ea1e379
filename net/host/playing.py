"""The host's state while a game runs: the referee, and the laptops that hold the game's log."""

from collections.abc import Callable

from net.host.announcements import announce
from net.host.members import ConnectedGuest, Members
from net.host.options import set_option
from net.host.referee import Referee
from net.host.removal import RemovalRequests
from net.host.stalling import Stall, StallLimit
from net.host.state import HostState
from net.host.wait_for_players import WaitForPlayers
from net.model import actions, seating
from net.model.actions import Action, Denial, GameAction
from net.model.changes import TableChange
from net.model.log import GameLog, Voted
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
        removal: RemovalRequests,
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
        self._io, self._members, self._removal, self._stalls = io, members, removal, stalls
        self._fork = fork

    @property
    def voters_here(self) -> set[str]:
        followers = self.referee.replication.followers.values()
        return self.log.voters.union(*(follower.voters for follower in followers))

    def act(self, guest: ConnectedGuest, action: Action) -> None:
        members, referee, id = self._members, self.referee, guest.id
        seat = members.table.seat_of(id)
        match action:
            case _ if seat is None:
                raise Refused(Denial.NOT_SEATED)
            case _ if isinstance(action, GameAction):
                referee.act(seat, action)
            case actions.HandToBot(member):
                self._hand_to_bot(member, by=id)
            case actions.StopGame() if not self._missing_voters():
                referee.stop_requests.ask(id)
            case actions.Remove(member):
                self._removal.ask(member, id)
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
                self._members.on_change()
            case Slap() if seat is not None:
                self.referee.slap(seat, guest.connection, message)
            case GoOn() if seat is not None and self._missing_voters():
                self._fork(guest.id)
            case GoOn() if seat is not None:
                self.wait_for_players.go_on(guest.id)

    def advance(self) -> None:
        """Say whom the game is waiting for, and let the referee show and start what it can."""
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
        """The voters who are neither here nor on tsuccessor way, if the rest are no quorum."""
        setup = self.log.setup
        coming = self.voters_here | {member.id for member in self._members.expected}
        return set() if setup.is_quorum(coming, self.log.voters) else {*setup.roster} - coming

    def _awaited(self) -> tuple[str, ...]:
        table = self._members.table
        if voters := self._missing_voters():
            return tuple(member.id for member in seating.players_on(table, self.log.setup, voters))
        if not any(member.awake for member in table.people):
            # Bots must not finish the game alone while anyone may still come back to it.
            return tuple(member.id for member in table.people if not member.has_left)
        return self.wait_for_players.awaited()

    def _hand_to_bot(self, id: str, by: str) -> None:
        members = self._members
        member, seat = members.table.member(id), members.table.seat_of(id)
        if member and member.attendance.stepped_away:
            return  # Another player asked for the same thing a moment sooner.
        is_idle = seat is not None and self.referee.has_waited_long_for(seat)
        if not (member and is_idle and member.may_be_handed_to_a_bot):
            raise Refused(Denial.NOT_NOW)
        members.update_attendance(id, stepped_away=True)
        announce(members, TableChange.HANDED_TO_BOT, [by], member)
