"""Raft's election, among the seated laptops of a game that has lost its host.

Notices serve as a pre-vote: nobody raises the term until a majority says that it has no host.
"""

from collections.abc import Callable, Iterable

from net.actions import Message
from net.ledger import Ledger, Voted
from net.link import Caller, Line
from net.lookout import Lookout, Neighbour
from net.messages import Canvass, Standing, Vote
from net.shares import proof, proves
from net.world import World

PATIENCE = (0.5, 1.0)  # with a better candidate, before standing against it
CAMPAIGN = (0.3, 0.6)  # plus round trips


def standings(game: Ledger, neighbours: Iterable[Neighbour]) -> list[tuple[Neighbour, Standing]]:
    """Those who prove that they hold this game's table key."""
    return [
        (neighbour, standing)
        for neighbour in neighbours
        if (standing := (notice := neighbour.notice).standing)
        and proves(
            notice.proof,
            game.opened.key,
            neighbour.line.ours.challenge,
            *standing.statement(notice.member),
        )
    ]


class Election:
    def __init__(
        self,
        world: World,
        game: Ledger,
        lookout: Lookout,
        restored: bool,
        changed: Callable[[], None],
    ) -> None:
        self.busy_until = 0.0  # a campaign, ours or one that we voted in, may yet succeed
        self._world, self._game, self._lookout, self._changed = world, game, lookout, changed
        self._restored = restored
        self._term: int | None = None  # that we are standing for
        self._votes: dict[str, bool] = {}  # each voter, and whether it came back from disk
        self._asked: list[Line] = []
        self._deferring_until: float | None = None

    @property
    def won(self) -> bool:
        return self._term == self._game.term and self._game.setup.is_quorum(self._votes)

    @property
    def all_restored(self) -> bool:
        return all(self._votes.values())

    def hostless(self) -> dict[str, tuple[Neighbour, Standing]]:
        """The others in this very game who have no host either."""
        return {
            neighbour.notice.member: (neighbour, standing)
            for neighbour, standing in standings(self._game, self._lookout.neighbours)
            if standing.hostless and standing.game == self._game.setup.id
            if neighbour.notice.member
        }

    def inherit(self, term: int, predecessor: str) -> None:
        """Stand at once, with the vote of a host that has quit."""
        if term > self._game.term and self._game.me in self._game.setup.roster:
            self._stand(term, 0.0)
            self._votes[predecessor] = False

    def concede(self) -> None:
        self._term = None

    def consider(self) -> None:
        game, now, dice = self._game, self._world.now(), self._world.dice
        others = {id: pair for id, pair in self.hostless().items() if id in game.setup.roster}
        voters = [id for id, (_, s) in others.items() if s.freshness <= game.freshness]
        if not (game.me in game.setup.roster and game.setup.is_quorum([game.me, *voters])):
            self._deferring_until = None
        elif now >= self.busy_until:
            if self._deferring_until is None:
                self._deferring_until = now + dice.uniform(*PATIENCE)
            best = all(outranks(game, id, standing) for id, (_, standing) in others.items())
            if best or now >= self._deferring_until:
                term = max([game.term, *(standing.term for _, standing in others.values())]) + 1
                trips = (neighbour.line.clock.round_trip for neighbour, _ in others.values())
                self._stand(term, max(trips, default=0.0))
        if self._term == game.term:
            for neighbour, _ in others.values():
                self._canvass(neighbour.line)

    def answer(self, caller: Caller, canvass: Canvass) -> None:
        game, candidate, term = self._game, canvass.candidate, canvass.term
        statement = ("canvass", game.setup.id, candidate, term, canvass.freshness)
        if not proves(canvass.proof, game.opened.key, caller.ours.challenge, *statement):
            return
        free = term > game.term or (term == game.term and game.vote in (None, candidate))
        if free and canvass.freshness >= game.freshness:
            game.keep(Voted(term, candidate))
            self._wait(caller.report.round_trip)
            answer = self._proof(caller.challenge, "vote", game.me, candidate, term)
            caller.send(Vote(game.me, term, self._restored, answer))
        elif term > game.term:
            game.keep(Voted(term, None))
        self._changed()

    def count(self, line: Line, vote: Message) -> None:
        game = self._game
        if isinstance(vote, Vote) and vote.term == self._term:
            statement = ("vote", game.setup.id, vote.voter, game.me, vote.term)
            if proves(vote.proof, game.opened.key, line.ours.challenge, *statement):
                self._votes[vote.voter] = vote.restored
                self._changed()

    def _stand(self, term: int, round_trip: float) -> None:
        self._game.keep(Voted(term, self._game.me))
        self._term, self._votes, self._asked = term, {self._game.me: self._restored}, []
        self._wait(round_trip)

    def _wait(self, round_trip: float) -> None:
        self._deferring_until = None
        self.busy_until = self._world.now() + self._world.dice.uniform(*CAMPAIGN) + 2 * round_trip

    def _canvass(self, line: Line) -> None:
        game = self._game
        if line not in self._asked:
            self._asked.append(line)
            answer = self._proof(line.challenge, "canvass", game.me, game.term, game.freshness)
            line.send(Canvass(game.me, game.term, game.freshness, answer))

    def _proof(self, challenge: bytes, kind: str, *statement: object) -> bytes:
        return proof(self._game.opened.key, challenge, kind, self._game.setup.id, *statement)


def outranks(game: Ledger, id: str, standing: Standing) -> bool:
    """The newer move list, and then the lower id."""
    return (game.freshness, id) > (standing.freshness, game.me)
