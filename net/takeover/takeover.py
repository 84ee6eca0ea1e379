"""A running game without a host: find one, elect one, or offer a way on without a quorum."""

from enum import Enum, auto

from net.api.scene import Waiting, WayOut
from net.context import Context
from net.model.actions import Message
from net.model.log import GameLog, SeedHeld
from net.model.member import LinkQuality
from net.model.seating import players_on
from net.model.shares import Share, rebuild, sealed
from net.takeover.election import Election, HostlessPeer, hostless_peers, proven_status_of, votes_of
from net.takeover.forks import fork, has_moved_on, host_for
from net.wire.connection import Connection
from net.wire.dialer import Dialer, RemotePeer
from net.wire.listener import Listener
from net.wire.messages import RequestVote, SeatProof, ShareForFork, Vote

QUIET = 1.0  # a takeover is given this long before the screen speaks of waiting
STUCK = 10.0  # or this long, if a quorum answers but cannot elect
SEED_WAIT = 2.5  # for a voter's share, before a winner gives up


class TakeoverOutcome(Enum):
    """How a takeover ends, unless by following another host."""

    LEAD = auto()
    LEAD_AFTER_A_RESTART = auto()  # lead, and wait for every player: all have come back from disk
    DEAL_FAILED = auto()
    MOVED_ON = auto()


class Takeover:
    def __init__(
        self, context: Context, game: GameLog, dialer: Dialer, listener: Listener, restored: bool
    ) -> None:
        self.election = Election(context.io, game, restored, context.changed)
        self.go_on_asked_by: str | None = None  # Our own player, or one of our phones.
        self._context, self._game, self._dialer, self._listener = context, game, dialer, listener
        self._since = context.io.now()
        self._was_asked = False  # to go on, by one whose move list is older
        self._won_at: float | None = None
        self._share_sent_to: Connection | None = None

    @property
    def goes_on(self) -> bool:
        return self.go_on_asked_by is not None or self._was_asked

    @property
    def waiting(self) -> Waiting | None:
        game, peers = self._game, self._hostless_peers()
        could_elect = game.setup.is_quorum(votes_of(game, peers))
        if self._waited < (STUCK if could_elect else QUIET) or self.election.won:
            return None
        statuses = filter(None, (proven_status_of(each, game) for each in self._connections()))
        here = votes_of(game, peers).union(*(raft.voters for raft in statuses))
        others = {*game.setup.roster} - game.voters
        missing = players_on(self._context.table or game.table, game.setup, others - here or others)
        if game.seed or len(game.shares) > 1:
            way_out = WayOut.GO_ON
        elif peers:
            way_out = WayOut.AGREED if self.goes_on else WayOut.AGREE
        else:
            way_out = WayOut.NEW_DEAL
        return Waiting(tuple(member.name for member in missing), way_out)

    def consider(self, remotes: list[RemotePeer]) -> RemotePeer | TakeoverOutcome | None:
        game, election = self._game, self.election
        if game.opened.seed and not game.entries and not game.setup.forked_from:
            return (
                TakeoverOutcome.DEAL_FAILED
            )  # we were dealing, and not every share was acknowledged
        waiting = self.waiting is not None
        if host := host_for(game, remotes, self._waited if waiting else None):
            raft = host.status.raft
            # Joining with a higher term unseats a host, so let a campaign finish first.
            behind = raft and raft.game == game.setup.id and raft.term < game.term
            if not behind or not (election.won or election.is_busy(self._hostless_peers())):
                return host
        if not game.moves and (unaware := next(filter(self._was_not_dealt, remotes), None)):
            played_since = {*unaware.status.game_ends} - {*game.table.game_ends}
            return TakeoverOutcome.MOVED_ON if played_since else TakeoverOutcome.DEAL_FAILED
        if waiting and any(has_moved_on(game, remote) for remote in remotes):
            return TakeoverOutcome.MOVED_ON
        if not election.won:
            self._won_at = None
            seats = (self._context.table or game.table).seats
            weak = {member.id for member in seats if member.device.link is not LinkQuality.GOOD}
            election.consider(
                hostless_peers(game, self._listener.waiting), self._hostless_peers(), weak
            )
        if election.won:
            return self._elected()
        return self._go_on() if self.goes_on and waiting else None

    def heard(self, connection: Connection, message: Message) -> None:
        match message:
            case RequestVote() if not self.election.won:
                self.election.answer(connection, message)
            case Vote():
                self.election.count(connection, message)
            case ShareForFork(share) if self.waiting:
                self._was_asked |= self._add_share(connection, share)

    def take_share(self, connection: Connection, seat_proof: SeatProof | None) -> None:
        """From the first to join a winner that lacks the seed."""
        if self.election.won and seat_proof and seat_proof.share:
            self._add_share(connection, seat_proof.share)

    @property
    def _waited(self) -> float:
        return self._context.io.now() - self._since

    def _connections(self) -> list[Connection]:
        return [remote.connection for remote in self._dialer.remotes]

    def _hostless_peers(self) -> list[HostlessPeer]:
        return hostless_peers(self._game, [*self._listener.waiting, *self._connections()])

    def _elected(self) -> TakeoverOutcome | None:
        game = self._game
        # The winner holds every move that was ever shown, so with none there were no hands.
        if not game.entries and not game.setup.forked_from:
            return TakeoverOutcome.DEAL_FAILED
        if self._find_seed():
            return (
                TakeoverOutcome.LEAD_AFTER_A_RESTART
                if self.election.all_restored
                else TakeoverOutcome.LEAD
            )
        self._won_at = self._won_at or self._waited
        if self._waited - self._won_at > SEED_WAIT:
            self.election.concede()
        return None

    def _go_on(self) -> TakeoverOutcome | None:
        """The newest move list goes on. Its laptop is sent a share, in case it lacks the seed."""
        game, peers = self._game, self._hostless_peers()
        if self._find_seed():
            above = [peer for peer in peers if peer.raft.freshness > game.freshness]
        else:
            above = [peer for peer in peers if peer.raft.would_go_on and peer.outranks(game)]
        if above and self._share_sent_to not in [peer.connection for peer in above]:
            connection = self._share_sent_to = above[0].connection
            share = sealed(game.opened.shares[0], game.opened.key, connection.challenge)
            connection.send(ShareForFork(share))
        if above or not game.seed:
            return None
        askers = [self.go_on_asked_by, *(peer.raft.go_on_asked_by for peer in peers)]
        fork(self._context, game, votes_of(game, peers), filter(None, askers))
        return TakeoverOutcome.LEAD

    def _add_share(self, connection: Connection, sealed_share: Share) -> bool:
        """Returns whether it is a true share of this game, and so gives us the seed."""
        game = self._game
        theirs = sealed(sealed_share, game.opened.key, connection.ours.challenge)
        seed = rebuild({theirs.seat: theirs.secret} | game.shares, game.setup.commitment)
        if seed and not game.seed:
            game.keep(SeedHeld(seed))
        self._context.changed()
        return seed is not None

    def _find_seed(self) -> bool:
        """A laptop that holds two shares works the seed out, but only once it needs to host."""
        game = self._game
        if not game.seed and (seed := rebuild(game.shares, game.setup.commitment)):
            game.keep(SeedHeld(seed))
        return game.seed is not None

    def _was_not_dealt(self, remote: RemotePeer) -> bool:
        """One of its players is at this table, and knows nothing of this game."""
        game, status, table = self._game, remote.status, self._game.opened.table
        dealer = table.member(table.host)
        if status.host and dealer and status.host == dealer.device.contact:
            return False  # its share may be on its way
        is_here = status.member in game.setup.roster and status.table == game.table.id
        is_seated = status.member is not None and status.member in game.setup.laptops
        has_restored_it = is_seated and not game.entries and status.is_of(game.table)
        return (
            (is_here or has_restored_it)
            and not (status.raft and status.raft.commitment == game.setup.commitment)
            and not game.end_among(status.game_ends)
        )
