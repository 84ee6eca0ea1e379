"""Raft's election, among the laptops of a game that has lost its host.

Each laptop's `RaftStatus` serves as a pre-vote: nobody raises the term until a quorum says that it
has no host. A candidate asks for votes only over connections that the voters opened. So a laptop
behind a firewall, which no guest could reach, never wins.
"""

from collections.abc import Callable, Container, Iterable
from math import inf

from msgspec import Struct

from net.model.log import GameLog, Voted
from net.model.shares import proof, proves
from net.wire.connection import Connection
from net.wire.messages import RaftStatus, RequestVote, Vote
from net.wire.peer_io import PeerIO

# A laptop that knows of a better candidate waits for a random number of seconds in this range,
# before it becomes a candidate itself.
WAIT_FOR_BETTER_CANDIDATE = (0.5, 0.9)
# An election is given a random number of seconds in this range, plus two round trips.
ELECTION_TIMEOUT = (0.3, 0.6)
# An election is given up to this many seconds more while a vote is being written to a disk.
SLOW_DISK_WAIT = 5.0


def proven_status_of(connection: Connection, game: GameLog) -> RaftStatus | None:
    """The other laptop's Raft status, if its proof shows that it holds this game's table key."""
    status, key, challenge = connection.status, game.opened.key, connection.ours.challenge
    raft = status.raft
    if raft and proves(status.proof, key, challenge, *raft.statement(status.member)):
        return raft
    return None


class HostlessPeer(Struct, frozen=True):
    """Another laptop that is in the same game as we are, and has also lost the host."""

    id: str
    connection: Connection
    raft: RaftStatus

    def outranks(self, game: GameLog, weak: Container[str] = ()) -> bool:
        """Whether this laptop would be a better host than we would.

        The newer log wins, then a laptop that is not in `weak`, then the lower id. `weak` holds the
        ids of the members whose connection is slow.
        """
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
    """The ids of the voters whose votes are cast by this laptop or by one of `peers`."""
    return game.voters.union(*(peer.raft.voters for peer in peers))


class Election:
    """One laptop's part in electing a host. It may be a candidate, and it votes for others."""

    def __init__(
        self, io: PeerIO, game: GameLog, restored: bool, changed: Callable[[], None]
    ) -> None:
        """`restored` means that this laptop resumed the game from disk, and has had no host yet."""
        self.unsaved_votes = 0  # How many of our votes are still being written to disk.
        self._timeout_at = self._extended_timeout_at = -inf
        self._io, self._game, self._restored, self._changed = io, game, restored, changed
        self._candidate_term: int | None = None  # The term in which we are a candidate, if any.
        # For each voter who has voted for us, whether its laptop was `restored`.
        self._votes: dict[str, bool] = {}
        # The last term in which our vote for ourselves was saved.
        self._saved_term: int | None = None
        self._asked: list[Connection] = []
        self._deferring_until: float | None = None

    @property
    def won(self) -> bool:
        is_candidate = self._candidate_term == self._saved_term == self._game.term
        return is_candidate and self._game.setup.is_quorum(self._votes)

    @property
    def all_restored(self) -> bool:
        """Whether every laptop that voted for us has just resumed the game from disk."""
        return all(self._votes.values())

    def is_under_way(self, peers: list[HostlessPeer]) -> bool:
        """Whether the latest election in which we ran or voted has not timed out yet."""
        writing = self.unsaved_votes or any(peer.connection.status.writing for peer in peers)
        if writing and self._io.now() < self._timeout_at + SLOW_DISK_WAIT:
            # Once the vote is saved, it still needs time to reach its candidate.
            self._extended_timeout_at = self._io.now() + ELECTION_TIMEOUT[0]
        return self._io.now() < max(self._timeout_at, self._extended_timeout_at)

    def accept_handover(self, term: int, voters: Iterable[str]) -> None:
        """Become a candidate at once, with the votes that a host gave us as it quit."""
        if term > self._game.term and self._game.has_a_vote:
            self._become_candidate(term, 0.0)
            self._votes |= dict.fromkeys(voters, False)

    def concede(self) -> None:
        self._candidate_term = None

    def consider(
        self, callers: list[HostlessPeer], peers: list[HostlessPeer], weak: Container[str]
    ) -> None:
        """Become a candidate if we could win and should not wait, and send our requests for votes.

        `peers` are all the laptops of the game that have no host, and `callers` are those of them
        that have opened a connection to us. `weak` is as in `HostlessPeer.outranks`.
        """
        game, now, roster = self._game, self._io.now(), self._game.setup.roster
        voters = [peer for peer in callers if peer.raft.freshness <= game.freshness]
        if not (game.has_a_vote and game.setup.is_quorum(votes_of(game, voters))):
            self._deferring_until = None
        elif not self.is_under_way(peers):
            if self._deferring_until is None:
                self._deferring_until = now + self._io.rng.uniform(*WAIT_FOR_BETTER_CANDIDATE)
            rivals = (peer for peer in peers if {*peer.raft.voters} & {*roster})
            is_best = not any(peer.outranks(game, weak) for peer in rivals)
            if is_best or now >= self._deferring_until:
                term = max([game.term, *(peer.raft.term for peer in callers)]) + 1
                round_trip = max((peer.connection.round_trip for peer in voters), default=0.0)
                self._become_candidate(term, round_trip)
        if self._candidate_term == game.term:
            for peer in voters:
                self._request_vote(peer.connection)

    def answer(self, connection: Connection, request: RequestVote) -> None:
        """Vote for the candidate, unless we voted for another in that term or our log is newer."""
        game, candidate, term = self._game, request.candidate, request.term
        statement = ("request", candidate, term, request.freshness)
        if not self._proves(connection, request.proof, *statement):
            return
        may_vote = term > game.term or (term == game.term and game.vote in (None, candidate))
        if may_vote and request.freshness >= game.freshness:
            voters = tuple(sorted(game.voters))
            vote_proof = self._proof(connection, "vote", voters, candidate, term)
            vote = Vote(voters, term, self._restored, vote_proof)
            self._save_vote(Voted(term, candidate), lambda: connection.send(vote))
            self._restart_timeout(connection.round_trip)
        elif term > game.term:
            game.keep(Voted(term, None))
        self._changed()

    def count(self, connection: Connection, vote: Vote) -> None:
        statement = ("vote", vote.voters, self._game.me, vote.term)
        if vote.term == self._candidate_term and self._proves(connection, vote.proof, *statement):
            self._votes |= dict.fromkeys(vote.voters, vote.restored)
            self._changed()

    def _become_candidate(self, term: int, round_trip: float) -> None:
        def written() -> None:
            self._saved_term = term

        self._save_vote(Voted(term, self._game.me), written)
        self._candidate_term, self._asked = term, []
        self._votes = dict.fromkeys(self._game.voters, self._restored)
        self._restart_timeout(round_trip)

    def _save_vote(self, record: Voted, then: Callable[[], None]) -> None:
        def written() -> None:
            self.unsaved_votes -= 1
            then()
            self._changed()

        self.unsaved_votes += 1
        self._game.keep(record)
        self._game.when_written(written)

    def _restart_timeout(self, round_trip: float) -> None:
        self._deferring_until = None
        round_trips = 2 * min(round_trip, 2.0)
        self._timeout_at = self._io.now() + self._io.rng.uniform(*ELECTION_TIMEOUT) + round_trips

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
