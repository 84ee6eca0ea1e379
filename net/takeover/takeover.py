"""A running game without a host: find one, elect one, or offer a way on without a quorum."""

from enum import Enum, auto

from net.api.scene import Waiting, WayOut
from net.context import Context
from net.model.actions import Message
from net.model.log import GameLog, SeedHeld
from net.model.shares import rebuild, sealed
from net.model.table import LinkQuality
from net.model.votes import awaited, voter_for
from net.takeover.election import Election, Mate, mates, standing_of
from net.takeover.forks import fork, has_moved_on, host_for
from net.wire.connection import Connection
from net.wire.dialer import Dialer, Neighbour
from net.wire.listener import Listener
from net.wire.messages import Canvass, Claim, Pledge, Vote

QUIET = 1.0  # a takeover is given this long before the screen speaks of waiting
STUCK = 10.0  # or this long, if a quorum answers but cannot elect
SEED_WAIT = 2.5  # for a voter's share, before a winner gives up


class Outcome(Enum):
    """How a takeover ends, unless by following another host."""

    LEAD = auto()
    GATHER = auto()  # lead, and wait for every player: all have come back from disk
    DEAL_FAILED = auto()
    MOVED_ON = auto()


class Takeover:
    def __init__(
        self, context: Context, game: GameLog, dialer: Dialer, listener: Listener, restored: bool
    ) -> None:
        self.election = Election(context.world, game, restored, context.changed)
        self.would_go_on = False
        self._context, self._game, self._dialer, self._listener = context, game, dialer, listener
        self._since = context.world.now()
        self._was_asked = False  # to go on, by one whose move list is older
        self._won_at: float | None = None
        self._pledged: Connection | None = None

    @property
    def goes_on(self) -> bool:
        return self.would_go_on or self._was_asked

    @property
    def waiting(self) -> Waiting | None:
        game, company = self._game, self._company()
        could_elect = game.setup.is_quorum([game.me, *(mate.id for mate in company)])
        if self._waited < (STUCK if could_elect else QUIET) or self.election.won:
            return None
        here = {c.notice.member for c in self._connections() if standing_of(c, game)}
        others = {*game.setup.roster} - {game.me}
        here |= {game.me, *(mate.id for mate in company)}
        voters = others - here or others - {voter_for(game.setup, game.me)} or others
        missing = awaited(self._context.table or game.table, game.setup, voters, here)
        if game.seed:
            way_out = WayOut.GO_ON
        elif company:
            way_out = WayOut.AGREED if self.goes_on else WayOut.AGREE
        else:
            way_out = WayOut.NEW_DEAL
        return Waiting(tuple(member.name for member in missing), way_out)

    def consider(self, neighbours: list[Neighbour]) -> Neighbour | Outcome | None:
        game, election = self._game, self.election
        if game.opened.seed and not game.entries and not game.setup.forked_from:
            return Outcome.DEAL_FAILED  # we were dealing, and not every share was acknowledged
        waiting = self.waiting is not None
        if host := host_for(game, neighbours, self._waited if waiting else None):
            standing = host.notice.standing
            # Joining with a higher term unseats a host, so let a campaign finish first.
            behind = standing and standing.game == game.setup.id and standing.term < game.term
            if not behind or not (election.won or election.is_busy(self._company())):
                return host
        if not game.moves and (unaware := next(filter(self._was_not_dealt, neighbours), None)):
            played_since = {*unaware.notice.wins} - {*game.table.wins}
            return Outcome.MOVED_ON if played_since else Outcome.DEAL_FAILED
        if waiting and any(has_moved_on(game, neighbour) for neighbour in neighbours):
            return Outcome.MOVED_ON
        if not election.won:
            self._won_at = None
            seats = (self._context.table or game.table).seats
            weak = {member.id for member in seats if member.link is not LinkQuality.GOOD}
            election.consider(mates(game, self._listener.waiting), self._company(), weak)
        if election.won:
            return self._elected()
        return self._go_on() if self.goes_on and waiting else None

    def heard(self, connection: Connection, message: Message) -> None:
        match message:
            case Canvass() if not self.election.won:
                self.election.answer(connection, message)
            case Vote():
                self.election.count(connection, message)
            case Pledge(seat, share) if self.waiting:
                self._was_asked |= self._add_share(connection, seat, share)

    def take_share(self, connection: Connection, id: str, claim: Claim | None) -> None:
        """From the first to join a winner that lacks the seed."""
        seat = self._game.setup.seat_of(id)
        if self.election.won and claim and claim.share and seat is not None:
            self._add_share(connection, seat, claim.share)

    @property
    def _waited(self) -> float:
        return self._context.world.now() - self._since

    def _connections(self) -> list[Connection]:
        return [neighbour.connection for neighbour in self._dialer.neighbours]

    def _company(self) -> list[Mate]:
        return mates(self._game, [*self._listener.waiting, *self._connections()])

    def _elected(self) -> Outcome | None:
        game = self._game
        # The winner holds every move that was ever shown, so with none there were no hands.
        if not game.entries and not game.setup.forked_from:
            return Outcome.DEAL_FAILED
        if game.seed:
            return Outcome.GATHER if self.election.all_restored else Outcome.LEAD
        self._won_at = self._won_at or self._waited
        if self._waited - self._won_at > SEED_WAIT:
            self.election.concede()
        return None

    def _go_on(self) -> Outcome | None:
        """The newest move list goes on. Its laptop is sent a share, in case it lacks the seed."""
        game, company = self._game, self._company()
        if game.seed:
            # A phone leaves it to the one with its laptop's vote, who then keeps that vote.
            voter, ours = voter_for(game.setup, game.me), (game.freshness, False)
            above = [mate for mate in company if (mate.standing.freshness, mate.id == voter) > ours]
        else:
            above = [mate for mate in company if mate.standing.would_go_on and mate.outranks(game)]
        if above and self._pledged not in [mate.connection for mate in above]:
            connection = self._pledged = above[0].connection
            share = sealed(game.opened.share, game.opened.key, connection.challenge, game.seat)
            connection.send(Pledge(game.seat, share))
        if above or not game.seed:
            return None
        willing = [mate.id for mate in company if mate.standing.would_go_on]
        by = [game.me, *willing] if self.would_go_on else willing
        fork(self._context, game, [mate.id for mate in company], by)
        return Outcome.LEAD

    def _add_share(self, connection: Connection, seat: int, share: bytes) -> bool:
        game = self._game
        theirs = sealed(share, game.opened.key, connection.ours.challenge, seat)
        seed = rebuild({seat: theirs, game.seat: game.opened.share}, game.setup.commitment)
        if seed and not game.seed:
            game.keep(SeedHeld(seed))
        self._context.changed()
        return seed is not None

    def _was_not_dealt(self, neighbour: Neighbour) -> bool:
        """One of its players is at this table, and knows nothing of this game."""
        game, notice, table = self._game, neighbour.notice, self._game.opened.table
        dealer = table.member(table.host)
        if notice.host and dealer and notice.host == dealer.contact:
            return False  # its share may be on its way
        is_here = notice.member in game.setup.roster and notice.table == game.table.id
        is_seated = any(notice.member == member.id for member in game.setup.seats)
        has_restored_it = is_seated and not game.entries and notice.is_of(game.table)
        return (
            (is_here or has_restored_it)
            and not (notice.standing and notice.standing.commitment == game.setup.commitment)
            and not game.win_among(notice.wins)
        )
