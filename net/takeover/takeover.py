"""Gets a running game going again after it has lost its host."""

from enum import Enum, auto

from net.api.scene import Waiting, WayOut
from net.context import Context
from net.model.actions import Message
from net.model.log import GameLog, SeedHeld
from net.model.member import LinkQuality
from net.model.seating import players_on
from net.model.shares import Share, rebuild, sealed
from net.takeover.election import Election, HostlessPeer, hostless_peers, proven_status_of, votes_of
from net.takeover.forks import fork, has_moved_on, has_older_term, host_for
from net.wire.connection import Connection
from net.wire.dialer import Dialer, RemotePeer
from net.wire.listener import Listener
from net.wire.messages import RequestVote, SeatProof, ShareForFork, Vote

# After this many seconds with no host, the screen says for whom the game is waiting.
SHOW_WAITING_AFTER = 1.0
# If a quorum answers, an election should succeed, so the screen holds back for this many seconds.
SHOW_WAITING_WITH_QUORUM_AFTER = 10.0
# An election's winner that lacks the seed gives up if no share arrives in this many seconds.
SEED_WAIT = 2.5
# If no second player has chosen to go on within this many seconds, a new game is offered instead.
AGREEMENT_WAIT = 30.0


class TakeoverOutcome(Enum):
    """The ways in which a takeover can end, other than by joining another laptop as its guest."""

    HOST = auto()  # We won the election or forked the game, so we host it.
    # We host, and wait for all the players, since every voter has just resumed the game from disk.
    HOST_AFTER_RESTART = auto()
    DEAL_FAILED = auto()  # The deal never finished, so no card was shown.
    MOVED_ON = auto()  # The table has gone on to other games without us.


class Takeover:
    """One laptop's attempt to find a host for a running game that has none.

    The laptop joins any host that answers, and otherwise takes part in an election. If there is no
    quorum, its players may choose to fork the game.
    """

    def __init__(
        self, context: Context, game: GameLog, dialer: Dialer, listener: Listener, restored: bool
    ) -> None:
        self.election = Election(context.io, game, restored, context.changed)
        # The member id of this laptop's player, or of one of its phones, who has chosen to go on
        # without the missing players.
        self.go_on_asked_by: str | None = None
        self._context, self._game, self._dialer, self._listener = context, game, dialer, listener
        self._since = context.io.now()
        self._was_asked_to_go_on = False  # Another laptop has sent us a share so that we can fork.
        self._won_at: float | None = None  # The value of `_waited` when we won the election.
        self._asked_at: float | None = None  # The value of `_waited` when we chose to go on.
        self._share_sent_to: Connection | None = None

    def go_on(self, by: str) -> None:
        self.go_on_asked_by = by
        if self._asked_at is None:
            self._asked_at = self._waited

    @property
    def would_go_on(self) -> bool:
        return self.go_on_asked_by is not None or self._was_asked_to_go_on

    @property
    def waiting(self) -> Waiting | None:
        """For whom the game waits and what the player can do, or None if it is too soon to say."""
        game, peers = self._game, self._hostless_peers()
        could_elect = game.setup.is_quorum(votes_of(game, peers))
        delay = SHOW_WAITING_WITH_QUORUM_AFTER if could_elect else SHOW_WAITING_AFTER
        if self._waited < delay or self.election.won:
            return None
        statuses = filter(None, (proven_status_of(each, game) for each in self._connections()))
        here = votes_of(game, peers).union(*(raft.voters for raft in statuses))
        others = {*game.setup.roster} - game.voters
        missing = players_on(self._context.table or game.table, game.setup, others - here or others)
        if game.seed or len(game.shares) > 1:
            way_out = WayOut.GO_ON
        elif peers and not self._has_waited_for_agreement:
            way_out = WayOut.AGREED if self.would_go_on else WayOut.AGREE
        else:
            way_out = WayOut.NEW_DEAL
        return Waiting(tuple(member.name for member in missing), way_out)

    def consider(self, remotes: list[RemotePeer]) -> RemotePeer | TakeoverOutcome | None:
        """Return a host to join, or another outcome, or None if the takeover must go on."""
        game, election = self._game, self.election
        if game.opened.seed and not game.entries and not game.setup.forked_from:
            # We were the dealer, and not every laptop and phone acknowledged its shares.
            return TakeoverOutcome.DEAL_FAILED
        waiting = self.waiting is not None
        if host := host_for(game, remotes, self._waited if waiting else None):
            # A host steps down when a guest joins with a higher term, so we join such a host only
            # after our own election has failed.
            is_older = has_older_term(host, game)
            if not (is_older and (election.won or election.is_under_way(self._hostless_peers()))):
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
            callers = hostless_peers(game, self._listener.waiting)
            election.consider(callers, self._hostless_peers(), weak)
        if election.won:
            return self._outcome_of_winning()
        return self._try_to_fork() if self.would_go_on and waiting else None

    def heard(self, connection: Connection, message: Message) -> None:
        match message:
            case RequestVote() if not self.election.won:
                self.election.answer(connection, message)
            case Vote():
                self.election.count(connection, message)
            case ShareForFork(share) if self.waiting:
                self._was_asked_to_go_on |= self._add_share(connection, share)

    def take_share(self, connection: Connection, seat_proof: SeatProof | None) -> None:
        """If we have won the election, rebuild the seed with a joining guest's share."""
        if self.election.won and seat_proof and seat_proof.share:
            self._add_share(connection, seat_proof.share)

    @property
    def _has_waited_for_agreement(self) -> bool:
        """Whether the other laptop's player has had long enough to choose to go on too."""
        return self._asked_at is not None and self._waited - self._asked_at > AGREEMENT_WAIT

    @property
    def _waited(self) -> float:
        return self._context.io.now() - self._since

    def _connections(self) -> list[Connection]:
        return [remote.connection for remote in self._dialer.remotes]

    def _hostless_peers(self) -> list[HostlessPeer]:
        return hostless_peers(self._game, [*self._listener.waiting, *self._connections()])

    def _outcome_of_winning(self) -> TakeoverOutcome | None:
        game = self._game
        # An election's winner has every entry that was ever shown. If it has no entry at all, no
        # hand was shown.
        if not game.entries and not game.setup.forked_from:
            return TakeoverOutcome.DEAL_FAILED
        if self._find_seed():
            restarted = self.election.all_restored
            return TakeoverOutcome.HOST_AFTER_RESTART if restarted else TakeoverOutcome.HOST
        self._won_at = self._won_at or self._waited
        if self._waited - self._won_at > SEED_WAIT:
            self.election.concede()
        return None

    def _try_to_fork(self) -> TakeoverOutcome | None:
        """Fork the game, unless we lack the seed or another laptop should host the fork.

        The laptop with the newest log should host. We send that laptop a share, which asks it to
        fork and lets it rebuild the seed.
        """
        game, peers = self._game, self._hostless_peers()
        if self._find_seed():
            better_hosts = [peer for peer in peers if peer.raft.freshness > game.freshness]
        else:
            better_hosts = [peer for peer in peers if peer.raft.would_go_on and peer.outranks(game)]
        if better_hosts and self._share_sent_to not in [peer.connection for peer in better_hosts]:
            connection = self._share_sent_to = better_hosts[0].connection
            share = sealed(game.opened.shares[0], game.opened.key, connection.challenge)
            connection.send(ShareForFork(share))
        if better_hosts or not game.seed:
            return None
        askers = [self.go_on_asked_by, *(peer.raft.go_on_asked_by for peer in peers)]
        fork(self._context, game, votes_of(game, peers), filter(None, askers))
        return TakeoverOutcome.HOST

    def _add_share(self, connection: Connection, sealed_share: Share) -> bool:
        """Rebuild and save the seed with another laptop's share.

        Returns whether the share was true.
        """
        game = self._game
        share = sealed(sealed_share, game.opened.key, connection.ours.challenge)
        seed = rebuild({share.seat: share.secret} | game.shares, game.setup.commitment)
        if seed and not game.seed:
            game.keep(SeedHeld(seed))
        self._context.changed()
        return seed is not None

    def _find_seed(self) -> bool:
        """Return whether we have the seed, after rebuilding it if we hold two shares.

        The seed reveals every hand, so a laptop rebuilds it only when it is about to host.
        """
        game = self._game
        if not game.seed and (seed := rebuild(game.shares, game.setup.commitment)):
            game.keep(SeedHeld(seed))
        return game.seed is not None

    def _was_not_dealt(self, remote: RemotePeer) -> bool:
        """Whether that laptop was dealt in and is at the table, but knows nothing of this game."""
        game, status, table = self._game, remote.status, self._game.opened.table
        dealer = table.member(table.host)
        if status.host and dealer and status.host == dealer.device.contact:
            return False  # It is still the dealer's guest, so its share may be on the way.
        is_here = status.member in game.setup.roster and status.table == game.table.id
        is_seated = status.member is not None and status.member in game.setup.laptops
        has_restored_it = is_seated and not game.entries and status.is_of(game.table)
        return (
            (is_here or has_restored_it)
            and not (status.raft and status.raft.commitment == game.setup.commitment)
            and not game.end_among(status.game_ends)
        )
