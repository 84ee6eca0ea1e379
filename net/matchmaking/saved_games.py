"""What the home screen lists: the tables on offer, and the games that we could go back to."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.rules import MAX_SEATS
from net.api.scene import Scene
from net.api.store import Ending, Saved
from net.api.write_queue import WriteQueue
from net.matchmaking.merging import rank
from net.model.fields import Endpoint
from net.model.log import GameLog
from net.model.restoring import SavedTable
from net.model.table import MAX_DEPARTED, REMEMBERED_GAME_ENDS, GameEnd, GameEnds, Table
from net.wire.dialer import RemotePeer
from net.wire.messages import PeerStatus

GAMES_CALLED = 3  # the newest unfinished games, whose players we keep calling
STOPS_TOLD = 4  # the latest stopped games. The rest of a notice is kept for those that were won


class SavedGames:
    def __init__(self, store: WriteQueue, on_change: Callable[[], None]) -> None:
        self.left: set[str] = set()  # tables that we walked away from
        self.game_ends: GameEnds = ()  # of the latest games that we saw to the end, oldest first
        self.ids: tuple[str, ...] = ()  # ours, in the games that are saved
        self.tables: tuple[SavedTable, ...] = ()  # newest first
        self._store, self._on_change = store, on_change
        self._endings: list[Ending] = []
        self._saved: list[Saved] = []
        self.reload()

    @property
    def endpoints(self) -> list[Endpoint]:
        people = (m for saved in self._saved[:GAMES_CALLED] for m in saved.log.table.people)
        return [
            e for member in people if member.device.contact for e in member.device.contact.endpoints
        ]

    def reload(self) -> None:
        if self._store.busy:  # a game that we have just left is still being written
            self._store.when_written(self.reload)
            return
        self.tables = tuple(self._store.tables.all())
        stops = [win for saved in self.tables[::-1] for win in saved.table.game_ends if win.stopped]
        self._saved = self._store.unfinished()
        self.discard_stopped(stops)  # A crash may have come between saving the proof and this.
        endings = self._endings = self._store.endings()[:REMEMBERED_GAME_ENDS]
        wins = [ending.win for ending in reversed(endings)] + [*dict.fromkeys(stops)][-STOPS_TOLD:]
        self.game_ends = tuple(wins[-REMEMBERED_GAME_ENDS:])
        ids = [*(saved.log.me for saved in self._saved), *(ending.log.me for ending in endings)]
        self.ids = tuple(dict.fromkeys(ids))[:MAX_DEPARTED]
        self._on_change()

    def discard_stopped(self, stops: list[GameEnd]) -> None:
        for saved in [saved for saved in self._saved if saved.log.is_stopped_by(stops)]:
            self._saved.remove(saved)
            if log := self._store.take(saved.game):
                log.close(discard=True)

    def has(self, commitment: bytes) -> bool:
        """Whether that game is saved unfinished, and no session has it open."""
        return any(saved.log.setup.commitment == commitment for saved in self._saved)

    def take(self, game: str) -> GameLog | None:
        self._saved = [saved for saved in self._saved if saved.game != game]
        log = self._store.take(game)
        if log is None:
            self.reload()
        return log

    def take_game_at(self, there: PeerStatus, player: str | None) -> GameLog | None:
        """Open the game that this player left at that table, preferring the one being played.

        A game that the laptop only watched for its phones is opened for any player.
        """
        at_table = (saved for saved in self._saved if saved.log.table.id == there.table)
        ours = [s for s in at_table if s.log.seat is None or s.log.opened.name == player]
        playing = there.raft.commitment if there.raft else None
        ours.sort(key=lambda saved: saved.log.setup.commitment != playing)
        return next(filter(None, (self.take(saved.game) for saved in ours)), None)

    def take_game_known_to(self, table: Table) -> GameLog | None:
        """For a phone: open the game that is running at that table, or else one that has ended."""
        self.reload()
        running = [saved for saved in self._saved if saved.log.setup.commitment == table.commitment]
        ended = [saved for saved in self._saved if saved.log.end_among(table.game_ends)]
        return next(filter(None, (self.take(saved.game) for saved in running + ended)), None)

    def discard(self, game: str) -> None:
        if log := self._store.take(game):
            log.close(discard=True)
        self.reload()

    def discard_table(self, table_id: str) -> None:
        self._store.tables.discard(table_id)
        self.reload()

    def hold_tables(self, there: PeerStatus, name: str | None) -> list[SavedTable]:
        """That player's copies of that table, or anyone's, unless another app is using them."""
        ours = (s for s in self.tables if name in (None, s.name) and there.is_of(s.table))
        return [saved for saved in ours if self._store.tables.hold(saved)]

    def seats_in(self, commitment: bytes) -> set[bytes]:
        """Our tokens in that unfinished game."""
        logs = (saved.log for saved in self._saved)
        return {log.opened.token for log in logs if log.setup.commitment == commitment}

    def won_at(self, table: Table) -> GameLog | None:
        """The game that this copy shows as running, if we have seen it won."""
        logs = (ending.log for ending in self._endings)
        return next((log for log in logs if log.setup.commitment == table.commitment), None)

    def shown_in(self, scene: Scene, remotes: list[RemotePeer]) -> Scene:
        hosts = (remote for remote in remotes if remote.status.hosted)
        listings = (
            replace(summary, address=remote.connection.address, port=remote.endpoint[1])
            for remote in sorted(hosts, key=_by_welcome)
            if (summary := remote.status.hosted)
        )
        games = tuple(saved.offered for saved in self._saved)
        return replace(scene, listings=tuple(listings), unfinished=games, saved_tables=self.tables)


def _by_welcome(host: RemotePeer) -> tuple[object, ...]:
    """Enter takes the first, so that must be where everyone else is going."""
    summary = host.status.hosted
    assert summary
    closed = summary.locked or summary.people >= MAX_SEATS
    return closed, summary.name is not None, rank(summary, host.status.member)
