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
from net.wire.messages import RaftStatus, RequestVote, Vote
from net.wire.peer_io import PeerIO

PATIENCE = (0.5, 1.0)  # with a better candidate, before standing against it
CAMPAIGN = (0.3, 0.6)  # plus round trips
SLOW_DISK = 5.0  # a campaign is given this much longer while a vote may be waiting for a disk


def proven_status_of(connection: Connection, game: GameLog) -> RaftStatus | None:
    """What the far end says of itself, if it proves that it holds this game's table key."""
    status, key, challenge = connection.status, game.opened.key, connection.ours.challenge
    raft = status.raft
    if raft and proves(status.proof, key, challenge, *raft.statement(status.member)):
        return raft
    return None


class HostlessPeer(Struct, frozen=True):
    """Another laptop of this very game that has no host either."""

    id: str
    connection: Connection
    raft: RaftStatus

    def outranks(self, game: GameLog, weak: Container[str] = ()) -> bool:
        """The newer move list, then a link that is not weak, and then the lower id."""
        theirs = (self.raft.freshness, self.id not in weak, game.me)
        return theirs > (game.freshness, game.me not in weak, self.id)


def hostless_peers(game: GameLog, connections: Iterable[Connection]) -> list[HostlessPeer]:
    found = {
        id: HostlessPeer(id, connection, raft)
        for connection in connections
        if (raft := proven_status_of(connection, game)) and (id := connection.status.member)
        if raft.hostless and raft.game == game.setup.id and id != game.me
    }
    return list(found.values())


def votes_of(game: GameLog, peers: Iterable[HostlessPeer]) -> set[str]:
    """The voters for whom we and those laptops answer."""
    return game.voters.union(*(peer.raft.voters for peer in peers))


class Election:
    def __init__(
        self, io: PeerIO, game: GameLog, restored: bool, changed: Callable[[], None]
    ) -> None:
        self.unwritten = 0  # votes of ours that are waiting for the disk
        self._busy_until = self._written_by = -inf
        self._io, self._game, self._restored, self._changed = io, game, restored, changed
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

    def is_busy(self, peers: list[HostlessPeer]) -> bool:
        """A campaign, ours or one that we voted in, may yet succeed."""
        writing = self.unwritten or any(peer.connection.status.writing for peer in peers)
        if writing and self._io.now() < self._busy_until + SLOW_DISK:
            self._written_by = self._io.now() + CAMPAIGN[0]  # for the vote to come and count
        return self._io.now() < max(self._busy_until, self._written_by)

    def inherit(self, term: int, voters: Iterable[str]) -> None:
        """Stand at once, with the vote of a host that has quit."""
        if term > self._game.term and self._game.has_a_vote:
            self._stand(term, 0.0)
            self._votes |= dict.fromkeys(voters, False)

    def concede(self) -> None:
        self._term = None

    def consider(
        self, callers: list[HostlessPeer], peers: list[HostlessPeer], weak: Container[str]
    ) -> None:
        game, now, roster = self._game, self._io.now(), self._game.setup.roster
        voters = [peer for peer in callers if peer.raft.freshness <= game.freshness]
        if not (game.has_a_vote and game.setup.is_quorum(votes_of(game, voters))):
            self._deferring_until = None
        elif not self.is_busy(peers):
            if self._deferring_until is None:
                self._deferring_until = now + self._io.rng.uniform(*PATIENCE)
            best = not any(
                {*peer.raft.voters} & {*roster} and peer.outranks(game, weak) for peer in peers
            )
            if best or now >= self._deferring_until:
                term = max([game.term, *(peer.raft.term for peer in callers)]) + 1
                self._stand(term, max((peer.connection.round_trip for peer in voters), default=0.0))
        if self._term == game.term:
            for peer in voters:
                self._request_vote(peer.connection)

    def answer(self, connection: Connection, request: RequestVote) -> None:
        game, candidate, term = self._game, request.candidate, request.term
        statement = ("request", candidate, term, request.freshness)
        if not self._proves(connection, request.proof, *statement):
            return
        free = term > game.term or (term == game.term and game.vote in (None, candidate))
        if free and request.freshness >= game.freshness:
            voters = tuple(sorted(game.voters))
            answer = self._proof(connection, "vote", voters, candidate, term)
            vote = Vote(voters, term, self._restored, answer)
            self._vote(Voted(term, candidate), lambda: connection.send(vote))
            self._wait(connection.round_trip)
        elif term > game.term:
            game.keep(Voted(term, None))
        self._changed()

    def count(self, connection: Connection, vote: Vote) -> None:
        statement = ("vote", vote.voters, self._game.me, vote.term)
        if vote.term == self._term and self._proves(connection, vote.proof, *statement):
            self._votes |= dict.fromkeys(vote.voters, vote.restored)
            self._changed()

    def _stand(self, term: int, round_trip: float) -> None:
        def written() -> None:
            self._written = term

        self._vote(Voted(term, self._game.me), written)
        self._term, self._asked = term, []
        self._votes = dict.fromkeys(self._game.voters, self._restored)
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
        self._busy_until = self._io.now() + self._io.rng.uniform(*CAMPAIGN) + trips

    def _request_vote(self, connection: Connection) -> None:
        game = self._game
        if connection not in self._asked:
            self._asked.append(connection)
            answer = self._proof(connection, "request", game.me, game.term, game.freshness)
            connection.send(RequestVote(game.me, game.term, game.freshness, answer))

    def _proof(self, connection: Connection, *statement: object) -> bytes:
        return proof(self._game.opened.key, connection.challenge, self._game.setup.id, *statement)

    def _proves(self, connection: Connection, answer: bytes, *statement: object) -> bool:
        game = self._game
        return proves(answer, game.opened.key, connection.ours.challenge, game.setup.id, *statement)
