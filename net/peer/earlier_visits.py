"""The one way back to a seat: picks the token with which a laptop or a phone joins a table."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.api.intents import SetProfile
from net.host.broadcast import ShownGame
from net.matchmaking.saved_games import SavedGames
from net.model.identity import MAX_OTHER_TOKENS, SECRET_BYTES, tokens_at
from net.model.restoring import SavedTable
from net.model.shares import id_of
from net.wire.messages import PeerStatus


class Tokens(NamedTuple):
    """The token with which a player joins a table, and their other tokens at that table."""

    own: bytes
    others: tuple[bytes, ...] = ()


class EarlierVisits:
    """Looks up a player's saved copies of a table, and picks the token with which they return.

    With the same token the player has the same member id, so the table knows them again.
    """

    def __init__(self, saved_games: SavedGames, rng: Random) -> None:
        self._saved_games, self._rng = saved_games, rng
        self._given_up: set[bytes] = set()

    def at(self, there: PeerStatus, player: SetProfile | None) -> list[SavedTable]:
        """This player's saved copies of the table that `there` describes, the newest first.

        With no player, anyone's copies count.
        """
        visits = self._saved_games.hold_tables(there, player)
        return [self.with_finished_game(saved) for saved in visits]

    def with_finished_game(self, saved: SavedTable) -> SavedTable:
        """Return the saved table with its running game counted, if we saw that game won.

        A crash may have come after the game's end was saved, but before the table was saved again.
        """
        with suppress(IllegalMove):
            if log := self._saved_games.won_at(saved.table):
                return replace(saved, table=ShownGame.of(log).counted_in(saved.table))
        return saved

    def tokens_for(
        self,
        player: SetProfile,
        origin: str,
        visits: Sequence[SavedTable] = (),
        running_game: bytes | None = None,
        in_use: str = "",
    ) -> Tokens:
        """Pick the first usable token: one of `visits`, or else one that the player's secret gives.

        A stored token comes first, since a table that has merged knows its players by the tokens
        of their first tables. A token that has a seat in our saved copy of `running_game` is left
        out, since only resuming that game brings the seat's share. So is the token of the member id
        `in_use`.
        """
        seated = self._saved_games.tokens_in(running_game) if running_game else set()
        secret = player.secret or self._rng.randbytes(SECRET_BYTES)
        others = [next(tokens_at(origin, other)) for other in player.other_secrets]

        def is_free(token: bytes) -> bool:
            id = id_of(token)
            return token not in seated and id != in_use and self._saved_games.hold(id)

        candidates = chain((saved.token for saved in visits), tokens_at(origin, secret))
        while (token := next(candidates)) in self._given_up or not is_free(token):
            if token in self._given_up and token not in others:
                others.append(token)
        return Tokens(token, tuple(other for other in others if other != token)[-MAX_OTHER_TOKENS:])

    def give_up(self, token: bytes) -> None:
        """Stop using this token, since it has a seat in a game whose share we have lost."""
        self._given_up.add(token)
