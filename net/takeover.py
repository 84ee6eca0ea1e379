"""A running game without a host: find one, elect one, or offer a way on without a quorum."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from net.actions import Message
from net.election import Election, outranks, standings
from net.ledger import Forked, Ledger, SeedHeld, Voted
from net.link import Caller, Line
from net.lookout import Lookout, Neighbour
from net.messages import Canvass, Claim, Pledge
from net.place import Place
from net.scene import Waiting, WayOut
from net.shares import rebuild, sealed
from net.table import Presence
from net.world import new_id

QUIET = 1.0  # a takeover is given this long before the screen speaks of waiting
SHARE_WAIT = 2.5


class Lead(Struct):
    """This laptop is to host."""

    gather: bool = False


class DealFailed(Struct):
    pass


def better_host(game: Ledger, neighbours: list[Neighbour], waiting: bool) -> Neighbour | None:
    """The host of this game with the highest term, or one under whom it ended or forked."""
    hosts = [(n, s) for n, s in standings(game, neighbours) if s.hosting]
    hosts.sort(key=lambda pair: pair[1].term, reverse=True)
    ours = [n for n, s in hosts if s.game == game.setup.id]
    # Live games never merge: only a laptop that cannot go on joins a fork.
    forks = [n for n, s in hosts if waiting and game.setup.id in s.forked_from]
    ended = [n for n in neighbours if n.notice.poster and game.is_ended_by(n.notice.recent_seeds)]
    return next(iter(ended + ours + forks), None)


def fork(place: Place, game: Ledger, company: list[str]) -> None:
    """Go on under a new id, with a roster of those who are here. Bots stand in for the rest."""
    roster = tuple(m.id for m in game.setup.seats if m.id in (game.me, *company))
    lineage = (*game.setup.forked_from, game.setup.id)
    setup = replace(game.setup, id=new_id(place.world.dice), roster=roster, forked_from=lineage)
    game.keep(Forked(setup, game.term + 1, tuple(game.entries)))
    game.keep(Voted(game.term, game.me))
    table = place.table or game.table
    seats = (
        replace(m, presence=Presence.HERE)
        if m.bot or m.id in roster
        else replace(m.away(), stand_in=True)
        for m in table.seats
    )
    place.table = replace(table, seats=tuple(seats))


class Takeover:
    def __init__(self, place: Place, game: Ledger, lookout: Lookout, restored: bool) -> None:
        self.election = Election(place.world, game, lookout, restored, place.changed)
        self.would_go_on = False
        self._place, self._game, self._lookout = place, game, lookout
        self._now: Callable[[], float] = place.world.now
        self._since = self._now()
        self._won_at: float | None = None
        self._pledged: Line | None = None

    @property
    def waiting(self) -> Waiting | None:
        game, others = self._game, self.election.hostless()
        if self._now() - self._since < QUIET or game.setup.is_quorum([game.me, *others]):
            return None
        here = {game.me, *(n.notice.member for n, _ in standings(game, self._lookout.neighbours))}
        roster = [m for m in game.setup.seats if m.id in game.setup.roster and m.id != game.me]
        missing = [m for m in roster if m.id not in here] or roster
        if game.seed:
            way_out = WayOut.GO_ON
        elif others:
            way_out = WayOut.AGREED if self.would_go_on else WayOut.AGREE
        else:
            way_out = WayOut.NEW_DEAL
        return Waiting(tuple(member.name for member in missing), way_out)

    def consider(self, neighbours: list[Neighbour]) -> Neighbour | Lead | DealFailed | None:
        game, election, now = self._game, self.election, self._now()
        if game.opened.seed and not game.entries and not game.setup.forked_from:
            return DealFailed()  # we were dealing, and not every share had been acknowledged
        waiting = self.waiting is not None
        if host := better_host(game, neighbours, waiting):
            standing = host.notice.standing
            # Joining with a higher term unseats a host, so let a campaign finish first.
            behind = standing and standing.game == game.setup.id and standing.term < game.term
            if not behind or not (election.won or now < election.busy_until):
                return host
        if not game.moves and any(self._was_not_dealt(neighbour) for neighbour in neighbours):
            return DealFailed()
        if not election.won:
            self._won_at = None
            election.consider()
        if election.won:
            return self._elected(now)
        if self.would_go_on and waiting:
            return self._go_on()
        return None

    def heard(self, caller: Caller, message: Message) -> None:
        match message:
            case Canvass() if not self.election.won:
                self.election.answer(caller, message)
            case Pledge(seat, share) if self.would_go_on:
                self._add_share(caller, seat, share)

    def take_share(self, caller: Caller, id: str, claim: Claim | None) -> None:
        """From the first to join a winner that lacks the seed."""
        seat = self._game.setup.seat_of(id)
        if self.election.won and claim and claim.share and seat is not None:
            self._add_share(caller, seat, claim.share)

    def _elected(self, now: float) -> Lead | DealFailed | None:
        game = self._game
        # The winner holds every move that was ever shown, so with none there were no hands.
        if not game.entries and not game.setup.forked_from:
            return DealFailed()
        if game.seed:
            return Lead(gather=self.election.all_restored)
        self._won_at = self._won_at or now
        if now - self._won_at > SHARE_WAIT:
            self.election.concede()
        return None

    def _go_on(self) -> Lead | None:
        game, others = self._game, self.election.hostless()
        if game.seed:
            fork(self._place, game, list(others))
            return Lead()
        above = [n for id, (n, s) in others.items() if s.would_go_on and not outranks(game, id, s)]
        if above and self._pledged not in [neighbour.line for neighbour in above]:
            line = self._pledged = above[0].line
            share = sealed(game.opened.share, game.opened.key, line.challenge, game.seat)
            line.send(Pledge(game.seat, share))
        return None

    def _add_share(self, caller: Caller, seat: int, share: bytes) -> None:
        game = self._game
        theirs = sealed(share, game.opened.key, caller.ours.challenge, seat)
        seed = rebuild({seat: theirs, game.seat: game.opened.share}, game.setup.commitment)
        if seed and not game.seed:
            game.keep(SeedHeld(seed))
            self._place.changed()

    def _was_not_dealt(self, neighbour: Neighbour) -> bool:
        """One of the roster is at this table, and knows nothing of this game."""
        game, notice = self._game, neighbour.notice
        return (
            notice.member in game.setup.roster
            and notice.table == game.table.id
            and not (notice.standing and notice.standing.commitment == game.setup.commitment)
            and not game.is_ended_by(notice.recent_seeds)
        )
