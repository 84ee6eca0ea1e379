"""Away from any table: the tables on offer, and the games that we could go back to."""

from msgspec.structs import replace

from net.ledger import Ledger
from net.lookout import Neighbour
from net.scene import Listing, Scene, Unfinished
from net.shelf import Shelf
from net.table import Endpoint

GAMES_CALLED = 3  # the newest unfinished games, whose players we keep calling


class Home:
    def __init__(self, shelf: Shelf) -> None:
        self.left: set[str] = set()  # tables that we walked away from
        self._shelf = shelf
        self._saved = shelf.unfinished()

    @property
    def endpoints(self) -> list[Endpoint]:
        people = (m for saved in self._saved[:GAMES_CALLED] for m in saved.ledger.table.people)
        return [e for member in people if member.contact for e in member.contact.endpoints]

    def look_at_shelf(self) -> None:
        self._saved = self._shelf.unfinished()

    def take(self, game: str) -> Ledger | None:
        ledger = self._shelf.take(game)
        if ledger is None:
            self.look_at_shelf()
        return ledger

    def take_game_at(self, table: str | None, name: str) -> Ledger | None:
        """The game that this player left unfinished at that table."""
        ours = (
            s for s in self._saved if (s.ledger.table.id, s.ledger.opened.name) == (table, name)
        )
        return next(filter(None, (self.take(saved.game) for saved in ours)), None)

    def discard(self, game: str) -> None:
        if ledger := self._shelf.take(game):
            ledger.close(discard=True)
        self.look_at_shelf()

    def shown_in(self, scene: Scene, neighbours: list[Neighbour]) -> Scene:
        listings = (
            Listing(
                id=neighbour.notice.table,
                name=poster.name,
                host=poster.host,
                address=neighbour.line.address,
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
                saved.ledger.opened.name,
                tuple(member.name for member in saved.ledger.setup.seats),
                saved.saved_at,
                saved.ledger.opened.solo,
            )
            for saved in self._saved
        )
        return replace(scene, listings=tuple(listings), unfinished=tuple(unfinished))
