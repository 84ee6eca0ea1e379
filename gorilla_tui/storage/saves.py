"""The folder of saved games. It has one file for each game and seat, locked while it is in use."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from gorilla_tui.storage import savefile
from gorilla_tui.storage.disk import lock_file, try_lock, unlock, with_retries
from gorilla_tui.storage.file_names import FINISHED, UNFINISHED, game_files, new_game_name
from gorilla_tui.storage.game_file import GameFile, GameFolder
from gorilla_tui.storage.savefile import NeverWritten, NewerSave, SaveError
from gorilla_tui.storage.stamp import Stamp, is_within, stamp_after
from gorilla_tui.storage.tables import SavedTables
from gorilla_tui.storage.trouble import FailedWrites, FileProblems
from net.api.scene import Problem, ProblemKind
from net.api.store import FinishedGame, SavedGame
from net.model.log import GameLog, Opened
from net.model.table import REMEMBERED_GAME_ENDS

if TYPE_CHECKING:
    from filelock import BaseFileLock

KEPT = {FINISHED: 100, UNFINISHED: 10}  # How many games of each kind are kept.
TURN_WAIT = 2.0  # Seconds to wait while another copy of the app has the whole folder locked.
# For this many seconds after a game was saved, a laptop resumes it instead of opening a new table.
RECENT = 48 * 3600


class Saves:
    """The `Store` on disk: a folder of saved games, with a subfolder of saved tables.

    Whatever the disk refuses is kept in memory, where it can be listed and opened as usual.
    """

    def __init__(
        self, folder: Path | None = None, keeps_finished: bool = True, laptop: "Saves | None" = None
    ) -> None:
        """A phone's store is given its `laptop`'s, which then reports the problems of both."""
        self.folder = folder or user_data_path("gorilla-tui", appauthor=False) / "games"
        self.failed_writes: FailedWrites = laptop.failed_writes if laptop else FailedWrites()
        self.file_problems: FileProblems = laptop.file_problems if laptop else FileProblems()
        self._unsaved: dict[Path, GameFile] = laptop._unsaved if laptop else {}
        self._is_a_phones = laptop is not None
        if laptop is None:
            self.file_problems.watch(self.failed_writes)
        self.tables = SavedTables(self.folder / "tables", self.file_problems, self.failed_writes)
        self._for_games = GameFolder(
            self.failed_writes, self._new_stamp, keeps_finished, self._unsaved
        )
        # A finished game never changes, so these are read only once.
        self._endings: dict[Path, FinishedGame | None] = {}
        self._finished_stamps: dict[Path, Stamp] = {}

    @property
    def is_failing(self) -> bool:
        return bool(self.failed_writes.causes)

    def finished(self) -> list[Path]:
        """The files of the finished games, newest first."""
        return _newest_first(self._stamps_of_finished())

    def create(self, opened: Opened) -> GameLog:
        log = GameLog(opened)
        path = self.folder / new_game_name(opened.setup.id, log.seat)
        log.journal = GameFile(path, self._for_games)
        log.journal.write(opened)
        self._prune()
        return log

    def unfinished(self) -> list[SavedGame]:
        saved, stamps = [], self._stamps_of_unfinished()
        for path in _newest_first(stamps):
            if file := self._unsaved.get(path):
                log: GameLog | None = file.read()
            else:
                with self._folder_locked():
                    if log := self._take(path):
                        log.close()
            if log and not log.ending:
                saved.append(SavedGame(path.stem, log, stamps[path].at))
        return saved

    def peek(self) -> list[GameLog]:
        """Read the unfinished games, newest first, even those in use. The logs save nothing."""
        logs = map(self._read, _newest_first(self._stamps_of_unfinished()))
        return [log for log in logs if log and not log.ending]

    def owners_of_recent_games_alone(self) -> set[str]:
        """The ids of the people who have left a game against bots in the last `RECENT` seconds."""
        stamps, now = self._stamps_of_unfinished(), time.time()
        logs = (self._read(path) for path in stamps if is_within(RECENT, stamps[path].at, now))
        return {log.opened.person for log in logs if log and log.opened.solo and not log.ending}

    def take(self, game: str) -> GameLog | None:
        path = self.folder / (game + UNFINISHED)
        if (file := self._unsaved.get(path)) and (log := file.reopen()):
            return log
        with self._folder_locked():
            return None if path in self._unsaved else self._take(path)

    def delete_games_alone(self, owns: Callable[[str], bool]) -> None:
        """Delete the games against bots, finished or not, whose owner `owns` accepts."""
        for path in [*self._stamps_of_unfinished(), *game_files(self.folder, FINISHED)]:
            with suppress(SaveError, OSError):
                file = self._unsaved.get(path)
                opened = (file.read() if file else savefile.read(path)[0]).opened
                if opened.solo and owns(opened.person):
                    with_retries(file.discard if file else path.unlink)

    def endings(self) -> list[FinishedGame]:
        known, paths = self._endings, self.finished()[:REMEMBERED_GAME_ENDS]
        self._endings = {path: known[path] if path in known else _ending(path) for path in paths}
        unsaved = (_win_in(file.read()) for file in reversed(self._unsaved_here().values()))
        return [ending for ending in (*unsaved, *self._endings.values()) if ending]

    def problems(self) -> list[Problem]:
        """A phone's store has none, so that no browser is ever sent the path of a file."""
        return [] if self._is_a_phones else self.file_problems.take_new()

    @contextmanager
    def _folder_locked(self) -> Iterator[None]:
        """Lock the whole folder while a game's own lock is tried.

        Listing a game locks it briefly. Without the folder's lock, another copy of the app could
        mistake that for the game being played.
        """
        from filelock import FileLock

        with ExitStack() as held:
            with suppress(OSError):  # The disk is read-only, or another copy of the app has hung.
                held.enter_context(FileLock(lock_file(self.folder / "folder"), timeout=TURN_WAIT))
            yield

    def _take(self, path: Path) -> GameLog | None:
        lock: BaseFileLock | None = None
        with suppress(OSError):  # The disk is read-only, but the game can still be played.
            if (lock := try_lock(path)) is None:
                return None
        log = None
        with self._reporting_damage(path):
            data, is_on_disk = savefile.upgraded(path, may_write=lock is not None)
            log, end = savefile.parse(data, path)
        if log and not log.ending:
            written = end if lock and is_on_disk else 0
            log.journal = GameFile(path, self._for_games, lock, data[:end], written)
            return log
        if lock:
            with suppress(OSError):
                if log:  # The game was won, but the app stopped before renaming the file.
                    with_retries(lambda: path.replace(path.with_suffix(FINISHED)))
            unlock(lock, path)
        return None

    def _read(self, path: Path) -> GameLog | None:
        if file := self._unsaved.get(path):
            return file.read()
        with self._reporting_damage(path):
            return savefile.read(path)[0]
        return None

    @contextmanager
    def _reporting_damage(self, path: Path) -> Iterator[None]:
        report = self.file_problems.report
        try:
            yield
        except (NeverWritten, FileNotFoundError):
            pass
        except OSError as error:
            report(path, Problem(ProblemKind.UNREADABLE_SAVE, f"{path} ({error.strerror})"))
        except NewerSave as error:
            report(path, Problem(ProblemKind.NEWER_SAVE, error.location))
        except SaveError as error:
            report(path, Problem(ProblemKind.CORRUPT_SAVE, error.location))

    def _unsaved_here(self) -> dict[Path, GameFile]:
        unsaved = self._unsaved.copy()  # Other threads change it.
        return {path: file for path, file in unsaved.items() if path.parent == self.folder}

    def _stamps_of_unfinished(self) -> dict[Path, Stamp]:
        stamps = {path: savefile.stamp_of(path) for path in game_files(self.folder, UNFINISHED)}
        return stamps | {path: file.stamp for path, file in self._unsaved_here().items()}

    def _stamps_of_finished(self) -> dict[Path, Stamp]:
        known, paths = self._finished_stamps, game_files(self.folder, FINISHED)
        self._finished_stamps = {path: known.get(path) or savefile.stamp_of(path) for path in paths}
        return self._finished_stamps

    def _new_stamp(self) -> Stamp:
        return stamp_after((self._stamps_of_finished() | self._stamps_of_unfinished()).values())

    def _prune(self) -> None:
        """Delete the oldest games beyond `KEPT`. A damaged or newer file is never deleted."""
        for path in self.finished()[KEPT[FINISHED] :]:
            if self._read(path):
                with suppress(OSError):  # The file is in use, so a later call will delete it.
                    # Otherwise an unfinished file that a backup has brought back would be offered.
                    path.with_suffix(UNFINISHED).unlink(missing_ok=True)
                    path.unlink()
        # Each person's games alone are counted separately, so that they push out nobody else's.
        paths = _newest_first(self._stamps_of_unfinished())
        groups: dict[str | None, list[Path]] = {}
        for path in paths if len(paths) > KEPT[UNFINISHED] else ():
            if log := self._read(path):
                groups.setdefault(log.opened.person if log.opened.solo else None, []).append(path)
        for path in (path for group in groups.values() for path in group[KEPT[UNFINISHED] :]):
            if log := self.take(path.stem):
                log.close(discard=True)


def _newest_first(stamps: dict[Path, Stamp]) -> list[Path]:
    return sorted(stamps, key=stamps.__getitem__, reverse=True)


def _ending(path: Path) -> FinishedGame | None:
    """The win in a finished game's file, or None for a solo game or an unreadable file.

    A damaged file is reported when someone asks to replay it, and not at every start.
    """
    try:
        return _win_in(savefile.read(path)[0])
    except (SaveError, OSError):
        return None


def _win_in(log: GameLog) -> FinishedGame | None:
    return FinishedGame(log.win, log) if log.win and not log.opened.solo else None
