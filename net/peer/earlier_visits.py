"""Earlier stays at a table: the token by which it knows us, and our copy of it."""

from contextlib import suppress

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.host.broadcast import History
from net.matchmaking.saved_games import SavedGames
from net.model.restoring import SavedTable
from net.wire.messages import PeerStatus


class EarlierVisits:
    def __init__(self, saved_games: SavedGames, is_phone: bool) -> None:
        self._saved_games, self._is_phone = saved_games, is_phone
        self._useless = b""

    def at(self, there: PeerStatus, name: str) -> list[SavedTable]:
        """Newest first. A phone is known to a table whatever name it gives; a laptop is shared."""
        found = self._saved_games.hold_tables(there, None if self._is_phone else name)
        return [*map(self.with_its_win, found)]

    def with_its_win(self, saved: SavedTable) -> SavedTable:
        """A crash may have come between saving a game's end and saving the table after it."""
        with suppress(IllegalMove):
            if log := self._saved_games.won_at(saved.table):
                return replace(saved, table=History.of(log).counted_in(saved.table))
        return saved

    def token_for(
        self, there: PeerStatus, name: str, spectate: bool, visits: list[SavedTable]
    ) -> bytes | None:
        """One that holds cards in the running game can only be used to take them up."""
        seated = self._saved_games.seats_in(there.raft.commitment) if there.raft else set()
        own = (s for s in visits if s.name == name and s.token not in {*seated, self._useless})
        best = min(own, key=lambda saved: saved.watching != spectate, default=None)
        return best.token if best else None

    def give_up(self, token: bytes) -> None:
        """Its seat needs a share that we lack."""
        self._useless = token
