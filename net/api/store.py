"""What a peer needs of the storage for its saved games."""

from typing import Protocol

from msgspec import Struct

from net.api.scene import Problem, Unfinished
from net.model.log import GameLog, Opened
from net.model.restoring import SavedTable
from net.model.table import GameEnd


class Saved(Struct, frozen=True):
    game: str
    log: GameLog
    saved_at: float

    @property
    def offered(self) -> Unfinished:
        log, players = self.log, tuple(member.name for member in self.log.setup.seats)
        name, solo, watching = log.opened.name, log.opened.solo, log.seat is None
        return Unfinished(self.game, name, players, self.saved_at, solo, log.table, watching)


class Ending(Struct, frozen=True):
    """A game that this laptop saw won."""

    win: GameEnd
    log: GameLog


class Tables(Protocol):
    """One is saved for each table and token."""

    def all(self) -> list[SavedTable]:
        """Newest first."""

    def keep(self, saved: SavedTable) -> None:
        """Write it, and `hold` it."""

    def hold(self, saved: SavedTable) -> bool:
        """Reserve its token for this copy of the app, unless another has."""

    def release(self) -> None:
        """Every token that we hold."""

    def discard(self, table_id: str) -> None: ...


class Store(Protocol):
    @property
    def tables(self) -> Tables: ...

    def create(self, opened: Opened) -> GameLog: ...

    def unfinished(self) -> list[Saved]:
        """To look at, newest first. Games that another copy of the app has open are left out."""

    def take(self, game: str) -> GameLog | None:
        """Open an unfinished game for writing, unless another copy of the app has."""

    def endings(self) -> list[Ending]:
        """Of the latest games that were not solo, newest first."""

    def problems(self) -> list[Problem]:
        """Those not yet reported."""


class NoTables:
    def all(self) -> list[SavedTable]:
        return []

    def keep(self, saved: SavedTable) -> None:
        pass

    def hold(self, saved: SavedTable) -> bool:
        return False

    def release(self) -> None:
        pass

    def discard(self, table_id: str) -> None:
        pass


class NoStore:
    """For a laptop that only looks."""

    tables = NoTables()

    def create(self, opened: Opened) -> GameLog:
        return GameLog(opened)

    def unfinished(self) -> list[Saved]:
        return []

    def take(self, game: str) -> GameLog | None:
        return None

    def endings(self) -> list[Ending]:
        return []

    def problems(self) -> list[Problem]:
        return []
