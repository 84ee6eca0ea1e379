"""The interface through which a peer saves games and tables. See `gorilla_tui/storage`."""

from typing import Protocol

from msgspec import Struct

from net.api.scene import Problem, UnfinishedGame
from net.model.log import GameLog, Opened
from net.model.restoring import SavedTable
from net.model.table import GameEnd


class SavedGame(Struct, frozen=True):
    """An unfinished game as it was read from a store. Its log cannot be written to."""

    game: str  # The name to pass to `Store.take`.
    log: GameLog
    saved_at: float  # In seconds since the epoch.

    @property
    def offered(self) -> UnfinishedGame:
        """What the home screen shows of this game."""
        log, players = self.log, tuple(member.name for member in self.log.setup.seats)
        name, solo, watching = log.opened.name, log.opened.solo, log.seat is None
        person = log.opened.person
        return UnfinishedGame(
            self.game, name, players, self.saved_at, solo, log.table, watching, person
        )


class FinishedGame(Struct, frozen=True):
    """A saved game that this laptop saw won: the proof of the win, and the game's log."""

    win: GameEnd
    log: GameLog


class TableStore(Protocol):
    """The part of a store that saves tables. It keeps one copy for each table and token."""

    def all(self) -> list[SavedTable]:
        """Every saved table, newest first."""

    def keep(self, saved: SavedTable) -> None:
        """Save the table, and reserve its member id as `hold` does."""

    def hold(self, member: str) -> bool:
        """Reserve this member id for this copy of the app. False means that another has it."""

    def release(self) -> None:
        """Give up every member id that this copy of the app has reserved."""

    def discard(self, table_id: str) -> None:
        """Delete every saved copy of the table with this id."""


class Store(Protocol):
    """Where a peer keeps its games and tables, so that they outlast a restart."""

    @property
    def tables(self) -> TableStore: ...

    @property
    def is_failing(self) -> bool:
        """Whether something is only in memory, because the disk has refused it."""

    def create(self, opened: Opened) -> GameLog:
        """Start saving a new game, and return its log."""

    def unfinished(self) -> list[SavedGame]:
        """The unfinished games, newest first, except any that a copy of the app has open."""

    def take(self, game: str) -> GameLog | None:
        """Open an unfinished game for writing. None means that it is gone, damaged or in use."""

    def endings(self) -> list[FinishedGame]:
        """The latest games that were won, newest first, without the solo games."""

    def problems(self) -> list[Problem]:
        """The problems with files that have come up since the last call."""


class NoTables:
    """The `TableStore` of a `NoStore`, which saves no table."""

    def all(self) -> list[SavedTable]:
        return []

    def keep(self, saved: SavedTable) -> None:
        pass

    def hold(self, member: str) -> bool:
        return True

    def release(self) -> None:
        pass

    def discard(self, table_id: str) -> None:
        pass


class NoStore:
    """A `Store` that saves nothing, for a laptop that only lists the tables on the network."""

    tables, is_failing = NoTables(), False

    def create(self, opened: Opened) -> GameLog:
        return GameLog(opened)

    def unfinished(self) -> list[SavedGame]:
        return []

    def take(self, game: str) -> GameLog | None:
        return None

    def endings(self) -> list[FinishedGame]:
        return []

    def problems(self) -> list[Problem]:
        return []
