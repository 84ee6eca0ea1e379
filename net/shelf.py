"""What a peer needs of the place where its games are saved."""

from typing import Protocol

from msgspec import Struct

from net.ledger import Ledger, Opened
from net.scene import Troubled


class Saved(Struct, frozen=True):
    game: str
    ledger: Ledger
    saved_at: float


class Shelf(Protocol):
    """Where ledgers are kept."""

    def create(self, opened: Opened) -> Ledger: ...

    def unfinished(self) -> list[Saved]:
        """To look at, newest first. Games that another copy of the app has open are left out."""

    def take(self, game: str) -> Ledger | None:
        """Open an unfinished game for writing, unless another copy of the app has."""

    def troubles(self) -> list[Troubled]:
        """Those not yet reported."""


class NoShelf:
    """For a laptop that only looks."""

    def create(self, opened: Opened) -> Ledger:
        return Ledger(opened)

    def unfinished(self) -> list[Saved]:
        return []

    def take(self, game: str) -> Ledger | None:
        return None

    def troubles(self) -> list[Troubled]:
        return []
