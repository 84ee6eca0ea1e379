"""What the home screen lists: the tables on offer, and the games that we could go back to."""

from msgspec.structs import replace

from net.api.scene import Listing, Scene, Unfinished
from net.api.store import Store
from net.model.log import GameLog
from net.model.table import Endpoint
from net.wire.dialer import Neighbour
from net.wire.messages import Notice

GAMES_CALLED = 3  # the newest unfinished games, whose players we keep calling


class Listings:
    def __init__(self, store: Store) -> None:
        self.left: set[str] = set()  # tables that we walked away from
        self._store = store
        self._saved = store.unfinished()

    @property
    def endpoints(self) -> list[Endpoint]:
        people = (m for saved in self._saved[:GAMES_CALLED] for m in saved.log.table.people)
        return [e for member in people if member.contact for e in member.contact.endpoints]

    def reload(self) -> None:
        self._saved = self._store.unfinished()

    def take(self, game: str) -> GameLog | None:
        log = self._store.take(game)
        if log is None:
            self.reload()
        return log

    def take_game_at(self, there: Notice, name: str) -> GameLog | None:
        """The game that this player left unfinished at that table: the one being played, if any."""
        ours = [
            s for s in self._saved if (s.log.table.id, s.log.opened.name) == (there.table, name)
        ]
        playing = there.standing.commitment if there.standing else None
        ours.sort(key=lambda saved: saved.log.setup.commitment != playing)
        return next(filter(None, (self.take(saved.game) for saved in ours)), None)

    def discard(self, game: str) -> None:
        if log := self._store.take(game):
            log.close(discard=True)
        self.reload()

    def shown_in(self, scene: Scene, neighbours: list[Neighbour]) -> Scene:
        listings = (
            Listing(
                id=neighbour.notice.table,
                name=poster.name,
                host=poster.host,
                address=neighbour.connection.address,
                port=neighbour.endpoint[1],
                phase=poster.phase,
                seats=poster.seats,
                locked=poster.locked,
            )
            for neighbour in neighbours
            if (poster := neighbour.notice.poster) and neighbour.notice.table
        )
        unfinished = (
            Unfinished(
                saved.game,
                saved.log.opened.name,
                tuple(member.name for member in saved.log.setup.seats),
                saved.saved_at,
                saved.log.opened.solo,
            )
            for saved in self._saved
        )
        return replace(scene, listings=tuple(listings), unfinished=tuple(unfinished))
