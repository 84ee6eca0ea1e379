"""Raft's election, among the seated laptops of a game that has lost its host.

Notices serve as a pre-vote: nobody raises the term until a majority says that it has no host.
A candidate canvasses only those who have called it, so a laptop behind a firewall never wins.
"""

from collections.abc import Callable, Container, Iterable
from math import inf

from msgspec import Struct

from net.model.log import GameLog, Voted
from net.model.shares import proof, proves
from net.wire.connection import Connection
from net.wire.messages import Canvass, Standing, Vote
from net.wire.world import World

PATIENCE = (0.5, 1.0)  # with a better candidate, before standing against it
CAMPAIGN = (0.3, 0.6)  # plus round trips
SLOW_DISK = 5.0  # a campaign is given this much longer while a vote may be waiting for a disk


def standing_of(connection: Connection, game: GameLog) -> Standing | None:
    """What the far end says of itself, if it proves that it holds this game's table key."""
    notice, key, challenge = connection.notice, game.opened.key, connection.ours.challenge
    standing = notice.standing
    if standing and proves(notice.proof, key, challenge, *standing.statement(notice.member)):
        return standing
    return None


class Mate(Struct, frozen=True):
    """Another laptop of this very game that has no host either."""

    id: str
    connection: Connection
    standing: Standing

    def outranks(self, game: GameLog, weak: Container[str] = ()) -> bool:
        """The newer move list, then a link that is not weak, and then the lower id."""
        theirs = (self.standing.freshness, self.id not in weak, game.me)
        return theirs > (game.freshness, game.me not in weak, self.id)


def mates(game: GameLog, connections: Iterable[Connection]) -> list[Mate]:
    found = {
        id: Mate(id, connection, standing)
        for connection in connections
        if (standing := standing_of(connection, game)) and (id := connection.notice.member)
        if standing.hostless and standing.game == game.setup.id and id != game.me
    }
    return list(found.values())


class Election:
    def __init__(
        self, world: World, game: GameLog, restored: bool, changed: Callable[[], None]
    ) -> None:
        self.unwritten = 0  # votes of ours that are waiting for the disk
        self._busy_until = self._written_by = -inf
        self._world, self._game, self._restored, self._changed = world, game, restored, changed
        self._term: int | None = None  # that we are standing for
        self._votes: dict[str, bool] = {}  # each voter, and whether it came back from disk
        self._written: int | None = None  # the last term for which our own vote is on the disk
        self._asked: list[Connection] = []
        self._deferring_until: float | None = None

    @property
    def won(self) -> bool:
        return self._term == self._written == self._game.term and self._game.setup.is_quorum(
            self._votes
        )

    @property
    def all_restored(self) -> bool:
        return all(self._votes.values())

    def is_busy(self, company: list[Mate]) -> bool:
        """A campaign, ours or one that we voted in, may yet succeed."""
        writing = self.unwritten or any(mate.connection.notice.writing for mate in company)
        if writing and self._world.now() < self._busy_until + SLOW_DISK:
            self._written_by = self._world.now() + CAMPAIGN[0]  # for the vote to come and count
        return self._world.now() < max(self._busy_until, self._written_by)

    def inherit(self, term: int, predecessor: str) -> None:
        """Stand at once, with the vote of a host that has quit."""
        if term > self._game.term and self._game.me in self._game.setup.roster:
            self._stand(term, 0.0)
            self._votes[predecessor] = False

    def concede(self) -> None:
        self._term = None

    def consider(self, callers: list[Mate], company: list[Mate], weak: Container[str]) -> None:
        game, now, roster = self._game, self._world.now(), self._game.setup.roster
        voters = [mate for mate in callers if mate.standing.freshness <= game.freshness]
        if not (game.me in roster and game.setup.is_quorum([game.me, *(m.id for m in voters)])):
            self._deferring_until = None
        elif not self.is_busy(company):
            if self._deferring_until is None:
                self._deferring_until = now + self._world.dice.uniform(*PATIENCE)
            best = not any(mate.id in roster and mate.outranks(game, weak) for mate in company)
            if best or now >= self._deferring_until:
                term = max([game.term, *(mate.standing.term for mate in callers)]) + 1
                self._stand(term, max((mate.connection.round_trip for mate in voters), default=0.0))
        if self._term == game.term:
            for mate in voters:
                self._canvass(mate.connection)

    def answer(self, connection: Connection, canvass: Canvass) -> None:
        game, candidate, term = self._game, canvass.candidate, canvass.term
        statement = ("canvass", candidate, term, canvass.freshness)
        if not self._proves(connection, canvass.proof, *statement):
            return
        free = term > game.term or (term == game.term and game.vote in (None, candidate))
        if free and canvass.freshness >= game.freshness:
            answer = self._proof(connection, "vote", game.me, candidate, term)
            vote = Vote(game.me, term, self._restored, answer)
            self._vote(Voted(term, candidate), lambda: connection.send(vote))
            self._wait(connection.round_trip)
        elif term > game.term:
            game.keep(Voted(term, None))
        self._changed()

    def count(self, connection: Connection, vote: Vote) -> None:
        statement = ("vote", vote.voter, self._game.me, vote.term)
        if vote.term == self._term and self._proves(connection, vote.proof, *statement):
            self._votes[vote.voter] = vote.restored
            self._changed()

    def _stand(self, term: int, round_trip: float) -> None:
        def written() -> None:
            self._written = term

        self._vote(Voted(term, self._game.me), written)
        self._term, self._votes, self._asked = term, {self._game.me: self._restored}, []
        self._wait(round_trip)

    def _vote(self, record: Voted, then: Callable[[], None]) -> None:
        def written() -> None:
            self.unwritten -= 1
            then()
            self._changed()

        self.unwritten += 1
        self._game.keep(record)
        self._game.when_written(written)

    def _wait(self, round_trip: float) -> None:
        self._deferring_until = None
        trips = 2 * min(round_trip, 2.0)
        self._busy_until = self._world.now() + self._world.dice.uniform(*CAMPAIGN) + trips

    def _canvass(self, connection: Connection) -> None:
        game = self._game
        if connection not in self._asked:
            self._asked.append(connection)
            answer = self._proof(connection, "canvass", game.me, game.term, game.freshness)
            connection.send(Canvass(game.me, game.term, game.freshness, answer))

    def _proof(self, connection: Connection, *statement: object) -> bytes:
        return proof(self._game.opened.key, connection.challenge, self._game.setup.id, *statement)

    def _proves(self, connection: Connection, answer: bytes, *statement: object) -> bool:
        game = self._game
        return proves(answer, game.opened.key, connection.ours.challenge, game.setup.id, *statement)
