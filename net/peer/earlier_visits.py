"""Finds what a laptop or a phone saved when it was last at a table: its token and the table."""

from contextlib import suppress

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.host.broadcast import ShownGame
from net.matchmaking.saved_games import SavedGames
from net.model.restoring import SavedTable
from net.wire.messages import PeerStatus


class EarlierVisits:
    """Looks up a player's saved copies of a table, and picks the token with which they return.

    With the same token the player has the same member id, so the table knows them again.
    """

    def __init__(self, saved_games: SavedGames) -> None:
        self._saved_games = saved_games
        self._given_up_token = b""

    def at(self, there: PeerStatus, name: str | None) -> list[SavedTable]:
        """This player's saved copies of the table that `there` describes, the newest first.

        With no name, any player's copies count.
        """
        return [
            self.with_finished_game(saved) for saved in self._saved_games.hold_tables(there, name)
        ]

    def with_finished_game(self, saved: SavedTable) -> SavedTable:
        """Return the saved table with its running game counted, if we saw that game won.

        A crash may have come after the game's end was saved, but before the table was saved again.
        """
        with suppress(IllegalMove):
            if log := self._saved_games.won_at(saved.table):
                return replace(saved, table=ShownGame.of(log).counted_in(saved.table))
        return saved

    def token_for(
        self, running_game: bytes | None, name: str, spectate: bool, visits: list[SavedTable]
    ) -> bytes | None:
        """Pick this player's token from `visits`, or return None if they need a new one.

        A token that has a seat in the running game is left out. The host admits it only together
        with that seat's share, which means by resuming the saved game.
        """
        seated = self._saved_games.tokens_in(running_game) if running_game else set()
        unusable = {*seated, self._given_up_token}
        own = (saved for saved in visits if saved.name == name and saved.token not in unusable)
        best = min(own, key=lambda saved: saved.watching != spectate, default=None)
        return best.token if best else None

    def give_up(self, token: bytes) -> None:
        """Stop using this token, since it has a seat in a game whose share we have lost."""
        self._given_up_token = token
