"""Earlier stays at a table: the token by which it knows us, and our copy of it."""

from contextlib import suppress

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.host.broadcast import History
from net.matchmaking.saved_games import SavedGames
from net.model.restoring import SavedTable
from net.wire.messages import PeerStatus


class EarlierVisits:
    def __init__(self, saved_games: SavedGames) -> None:
        self._saved_games = saved_games
        self._useless = b""

    def at(self, there: PeerStatus, name: str | None) -> list[SavedTable]:
        """That player's saved copies of that table, newest first. With no name, anyone's."""
        found = self._saved_games.hold_tables(there, name)
        return [*map(self.with_its_win, found)]

    def with_its_win(self, saved: SavedTable) -> SavedTable:
        """A crash may have come between saving a game's end and saving the table after it."""
        with suppress(IllegalMove):
            if log := self._saved_games.won_at(saved.table):
                return replace(saved, table=History.of(log).counted_in(saved.table))
        return saved

    def token_for(
        self, running_game: bytes | None, name: str, spectate: bool, visits: list[SavedTable]
    ) -> bytes | None:
        """One that holds cards in the running game can only be used to take them up."""
        seated = self._saved_games.seats_in(running_game) if running_game else set()
        own = (s for s in visits if s.name == name and s.token not in {*seated, self._useless})
        best = min(own, key=lambda saved: saved.watching != spectate, default=None)
        return best.token if best else None

    def give_up(self, token: bytes) -> None:
        """Its seat needs a share that we lack."""
        self._useless = token
