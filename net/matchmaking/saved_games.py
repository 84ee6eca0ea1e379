"""Keeps track of the games and tables that a laptop or a phone has saved, and can go back to."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from net.api.intents import SetProfile
from net.api.scene import Scene
from net.api.store import FinishedGame, SavedGame
from net.api.write_queue import WriteQueue
from net.matchmaking.merging import rank
from net.model.fields import Endpoint
from net.model.log import GameLog
from net.model.member import endpoints_of
from net.model.restoring import SavedTable
from net.model.table import REMEMBERED_GAME_ENDS, GameEnd, GameEnds, Table
from net.wire.dialer import RemotePeer
from net.wire.messages import PeerStatus

# At home, a laptop keeps calling the players of this many of its newest unfinished games.
GAMES_TO_CALL = 3
# At most this many of the game ends in our status are stops, so that there is room for wins.
STOPS_TO_REPORT = 4


class SavedGames:
    """An index in memory of one store's unfinished games, game ends and saved tables.

    `reload` reads it from the disk again. It also fills in the home screen's lists.
    """

    def __init__(self, store: WriteQueue, on_change: Callable[[], None]) -> None:
        # The ids of the tables that our player has left. We don't go back to those unasked.
        self.left: set[str] = set()
        self.game_ends: GameEnds = ()  # The ends of the latest games that we saw won or stopped.
        self.tables: tuple[SavedTable, ...] = ()  # The newest is first.
        self._store, self._on_change = store, on_change
        self._endings: list[FinishedGame] = []
        self._games: list[SavedGame] = []
        self.reload()

    @property
    def endpoints(self) -> list[Endpoint]:
        """Where the players of our newest unfinished games were last listening."""
        games = self._games[:GAMES_TO_CALL]
        return endpoints_of(member for saved in games for member in saved.log.table.people)

    def reload(self) -> None:
        if self._store.busy:  # A game that we have just left is still being written.
            self._store.when_written(self.reload)
            return
        self.tables = tuple(self._store.tables.all())
        stops = [end for saved in self.tables[::-1] for end in saved.table.game_ends if end.stopped]
        self._games = self._store.unfinished()
        # A crash may have come after a stop was saved with its table, but before the stopped game
        # was deleted.
        self.discard_stopped(stops)
        endings = self._endings = self._store.endings()[:REMEMBERED_GAME_ENDS]
        wins = [ending.win for ending in reversed(endings)]
        latest_stops = [*dict.fromkeys(stops)][-STOPS_TO_REPORT:]
        self.game_ends = (*wins, *latest_stops)[-REMEMBERED_GAME_ENDS:]
        self._on_change()

    def discard_stopped(self, stops: list[GameEnd]) -> None:
        """Delete every unfinished game that one of `stops` proves to have been stopped."""
        for saved in [saved for saved in self._games if saved.log.is_stopped_by(stops)]:
            self._games.remove(saved)
            if log := self._store.take(saved.game):
                log.close(discard=True)

    def has(self, commitment: bytes) -> bool:
        """Whether the game with this commitment is saved unfinished, and no session has it open."""
        return any(saved.log.setup.commitment == commitment for saved in self._games)

    def take(self, game: str) -> GameLog | None:
        """Open an unfinished game for writing. Returns None if it is gone, or is open elsewhere."""
        self._games = [saved for saved in self._games if saved.game != game]
        log = self._store.take(game)
        if log is None:
            self.reload()
        return log

    def take_game_at(self, there: PeerStatus, player: SetProfile | None) -> GameLog | None:
        """Open a game that this player left at the table that `there` describes.

        The game that is running there comes first. A game in which the laptop has no seat, and
        which it keeps for its phones, is opened for any player.
        """
        at_table = (saved for saved in self._games if saved.log.table.id == there.table)
        ours = [
            s
            for s in at_table
            if s.log.seat is None or (player and player.owns(s.log.opened.person))
        ]
        playing = there.raft.commitment if there.raft else None
        ours.sort(key=lambda saved: saved.log.setup.commitment != playing)
        return next(filter(None, (self.take(saved.game) for saved in ours)), None)

    def take_game_known_to(self, table: Table) -> GameLog | None:
        """Open a phone's game that is running at that table, or else one that has ended there."""
        self.reload()
        running = [saved for saved in self._games if saved.log.setup.commitment == table.commitment]
        ended = [saved for saved in self._games if saved.log.end_among(table.game_ends)]
        return next(filter(None, (self.take(saved.game) for saved in running + ended)), None)

    def discard(self, game: str) -> None:
        if log := self._store.take(game):
            log.close(discard=True)
        self.reload()

    def discard_table(self, table_id: str) -> None:
        self._store.tables.discard(table_id)
        self.reload()

    def hold_tables(self, there: PeerStatus, player: SetProfile | None) -> list[SavedTable]:
        """Reserve and return this player's saved copies of the table that `there` describes.

        With no player, anyone's copies count. A copy that another running app holds is left out.
        """
        ours = (saved for saved in self.tables if player is None or player.owns(saved.person))
        return [saved for saved in ours if there.is_of(saved.table) and self.hold(saved.me)]

    def hold(self, member: str) -> bool:
        """Reserve this member id. False means that another running copy of the app has it."""
        return self._store.tables.hold(member)

    def tokens_in(self, commitment: bytes) -> set[bytes]:
        """Our tokens that have a seat in the unfinished game with this commitment."""
        logs = (saved.log for saved in self._games)
        return {log.opened.token for log in logs if log.setup.commitment == commitment}

    def won_at(self, table: Table) -> GameLog | None:
        """The log of the game that this copy of a table shows as running, if we saw it won."""
        logs = (ending.log for ending in self._endings)
        return next((log for log in logs if log.setup.commitment == table.commitment), None)

    def shown_in(self, scene: Scene, remotes: list[RemotePeer]) -> Scene:
        """Return the scene with home's lists filled in: the live tables, and what is saved."""
        hosts = (remote for remote in remotes if remote.status.hosted)
        listings = (
            replace(summary, address=remote.connection.address, port=remote.endpoint[1])
            for remote in sorted(hosts, key=_listing_order)
            if (summary := remote.status.hosted)
        )
        games = tuple(saved.offered for saved in self._games)
        return replace(scene, listings=tuple(listings), unfinished=games, saved_tables=self.tables)


def _listing_order(host: RemotePeer) -> tuple[object, ...]:
    """A sort key for home's list. Enter joins the first table, so all laptops must agree on it."""
    summary = host.status.hosted
    assert summary
    closed = summary.locked or summary.people >= MAX_SEATS
    return closed, summary.name is not None, rank(summary, host.status.member)
