"""The store through which a phone plays alone, in the laptop's own folder of saved games."""

from collections.abc import Callable

from gorilla_tui.storage.saves import Saves
from net.api.scene import Problem
from net.api.store import FinishedGame, NoTables, SavedGame
from net.model.log import GameLog, Opened


class GamesAlone:
    """A `Store` of one person's games against bots, which they can resume on any screen.

    `owns` says whether a saved game's owner is that person.
    """

    tables = NoTables()

    def __init__(self, saves: Saves, owns: Callable[[str], bool]) -> None:
        # A child's many short games must not push the family's replays out of the folder.
        self._saves, self._owns = Saves(saves.folder, keeps_finished=False, laptop=saves), owns

    @property
    def is_failing(self) -> bool:
        return self._saves.is_failing

    def create(self, opened: Opened) -> GameLog:
        return self._saves.create(opened)

    def unfinished(self) -> list[SavedGame]:
        games = ((saved, saved.log.opened) for saved in self._saves.unfinished())
        return [saved for saved, opened in games if opened.solo and self._owns(opened.person)]

    def take(self, game: str) -> GameLog | None:
        return self._saves.take(game)

    def endings(self) -> list[FinishedGame]:
        return []

    def problems(self) -> list[Problem]:
        return self._saves.problems()
