"""What a peer needs of the storage for its saved games."""

from typing import Protocol

from msgspec import Struct

from net.api.scene import Troubled
from net.model.log import GameLog, Opened
from net.model.table import Win


class Saved(Struct, frozen=True):
    game: str
    log: GameLog
    saved_at: float


class Ending(Struct, frozen=True):
    """A game that this laptop saw won."""

    win: Win
    me: str  # our id at its table


class Store(Protocol):
    def create(self, opened: Opened) -> GameLog: ...

    def unfinished(self) -> list[Saved]:
        """To look at, newest first. Games that another copy of the app has open are left out."""

    def take(self, game: str) -> GameLog | None:
        """Open an unfinished game for writing, unless another copy of the app has."""

    def endings(self) -> list[Ending]:
        """Of the latest games that were not solo, newest first."""

    def troubles(self) -> list[Troubled]:
        """Those not yet reported."""


class NoStore:
    """For a laptop that only looks."""

    def create(self, opened: Opened) -> GameLog:
        return GameLog(opened)

    def unfinished(self) -> list[Saved]:
        return []

    def take(self, game: str) -> GameLog | None:
        return None

    def endings(self) -> list[Ending]:
        return []

    def troubles(self) -> list[Troubled]:
        return []
