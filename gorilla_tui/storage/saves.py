"""The folder of saved games. It has one file for each game and seat, locked while it is in use."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from platformdirs import user_data_path

from gorilla_tui.storage import savefile
from gorilla_tui.storage.disk import flush, modified, newest_first, try_lock, unlock, with_retries
from gorilla_tui.storage.savefile import NeverWritten, NewerSave, SaveError
from gorilla_tui.storage.tables import SavedTables
from net.api.scene import Problem, ProblemKind
from net.api.store import FinishedGame, SavedGame
from net.model.log import Finished, GameLog, Opened, Record
from net.model.table import REMEMBERED_GAME_ENDS

if TYPE_CHECKING:
    from filelock import BaseFileLock

FINISHED, UNFINISHED = ".gorilla", ".unfinished"
KEPT = {FINISHED: 100, UNFINISHED: 10}  # How many games of each kind are kept.
TURN_WAIT = 2.0  # Seconds to wait while another copy of the app has the whole folder locked.
# For this many seconds after a game was saved, a laptop resumes it instead of opening a new table.
RECENT = 48 * 3600
_BINARY = getattr(os, "O_BINARY", 0)


class _FileJournal:
    """The `Journal` that appends a game's records to its file, and holds the file's lock."""

    def __init__(
        self,
        path: Path,
        lock: "BaseFileLock",
        failed: Callable[[OSError], None],
        keeps_finished: bool,
        length: int = 0,
    ) -> None:
        """`length` is how many bytes of an existing file are good. Any further bytes are cut."""
        self._path, self._lock, self._failed = path, lock, failed
        self._file: BinaryIO | None = None
        self._length = length
        self._backlog = b"" if length else savefile.FIRST_LINE  # These bytes are not yet written.
        self._finished, self._keeps_finished = False, keeps_finished

    def write(self, *records: Record) -> None:
        """Append and flush the records. Any that cannot be written are retried at the next call."""
        self._backlog += b"".join(map(savefile.encode, records))
        try:
            if self._file is None:
                flags = os.O_RDWR | os.O_CREAT | _BINARY
                descriptor = with_retries(lambda: os.open(self._path, flags, 0o600))
                self._file = os.fdopen(descriptor, "r+b", buffering=0)
                self._file.truncate(self._length)
            self._file.seek(self._length)
            while self._backlog:
                written = self._file.write(self._backlog)
                self._length, self._backlog = self._length + written, self._backlog[written:]
            flush(self._file.fileno())
            self._finished = isinstance(records[-1], Finished)
        except OSError as error:
            self._failed(error)

    def close(self) -> None:
        """Close the file, and rename it as a finished game if its last record is `Finished`."""
        if self._finished and not self._keeps_finished:
            return self.discard()
        return self._end(
            lambda: self._finished and self._path.replace(self._path.with_suffix(FINISHED))
        )

    def discard(self) -> None:
        self._end(self._path.unlink)

    def _end(self, last_step: Callable[[], object]) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
            with_retries(last_step)
        unlock(self._lock, self._path)


class Saves:
    """The `Store` on disk: a folder of saved games, with a subfolder of saved tables."""

    def __init__(self, folder: Path | None = None, keeps_finished: bool = True) -> None:
        self._keeps_finished = keeps_finished
        self.folder = folder or user_data_path("gorilla-tui", appauthor=False) / "games"
        self._problems: list[Problem] = []
        self._reported: set[object] = set()
        self._endings: dict[Path, FinishedGame | None] = {}
        self.tables = SavedTables(self.folder / "tables", self._report, self._cannot_save)

    def finished(self) -> list[Path]:
        """The files of the finished games, newest first."""
        return self._files(FINISHED)

    def create(self, opened: Opened) -> GameLog:
        log = GameLog(opened)
        seat = "watching" if log.seat is None else log.seat
        # The path holds no text that a player typed, so no name can lead out of the folder.
        stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{opened.setup.id}-{seat}"
        path = self.folder / (stem + UNFINISHED)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if lock := try_lock(path):
                log.journal = _FileJournal(path, lock, self._cannot_save, self._keeps_finished)
                log.journal.write(opened)
            self._prune()
        except OSError as error:
            self._cannot_save(error)
        return log

    def unfinished(self) -> list[SavedGame]:
        saved = []
        for path in self._files(UNFINISHED):
            with self._folder_locked():
                saved_at = modified(path)
                if log := self._take(path.stem):
                    log.close()
                    saved.append(SavedGame(path.stem, log, saved_at))
        return saved

    def peek(self) -> list[GameLog]:
        """Read the unfinished games, newest first, even those in use. The logs save nothing."""
        logs = (read[0] for read in map(self._read, self._files(UNFINISHED)) if read)
        return [log for log in logs if not log.ending]

    def take(self, game: str) -> GameLog | None:
        with self._folder_locked():
            return self._take(game)

    def delete_games_alone(self, owns: Callable[[str], bool]) -> None:
        """Delete the games against bots, finished or not, whose owner `owns` accepts."""
        for path in [*self._files(UNFINISHED), *self._files(FINISHED)]:
            with suppress(SaveError, OSError):
                if (opened := savefile.read(path)[0].opened).solo and owns(opened.person):
                    with_retries(path.unlink)

    def endings(self) -> list[FinishedGame]:
        known, paths = self._endings, self.finished()[:REMEMBERED_GAME_ENDS]
        self._endings = {path: known[path] if path in known else _ending(path) for path in paths}
        return [ending for ending in self._endings.values() if ending]

    def problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems

    @contextmanager
    def _folder_locked(self) -> Iterator[None]:
        """Lock the whole folder while a game's own lock is tried.

        Listing a game locks it briefly. Without the folder's lock, another copy of the app could
        mistake that for the game being played.
        """
        from filelock import FileLock

        with ExitStack() as held:
            with suppress(OSError):  # The disk is read-only, or another copy of the app has hung.
                held.enter_context(FileLock(self.folder / "folder.lock", timeout=TURN_WAIT))
            yield

    def _take(self, game: str) -> GameLog | None:
        path, lock = self.folder / (game + UNFINISHED), None
        try:
            if (lock := try_lock(path)) is None:
                return None
        except OSError as error:  # The disk is read-only, but the game can still be played.
            self._cannot_save(error)
        if lock and not self._upgrade(path):  # Today's records must not go into an old format.
            unlock(lock, path)
            lock = None
        log, end = self._read(path) or (None, 0)
        if lock and log and not log.ending:
            log.journal = _FileJournal(path, lock, self._cannot_save, self._keeps_finished, end)
        elif lock:
            with suppress(OSError):
                if log:  # The game was won, but the app stopped before renaming the file.
                    with_retries(lambda: path.replace(path.with_suffix(FINISHED)))
            unlock(lock, path)
        return log if log and not log.ending else None

    def _upgrade(self, path: Path) -> bool:
        """Convert an old file to today's format. Returns False if the new file cannot be written.

        A damaged file is not reported here, because `_read` reports it.
        """
        try:
            savefile.upgrade(path)
        except (SaveError, FileNotFoundError):
            pass
        except OSError as error:
            self._cannot_save(error)
            return False
        return True

    def _read(self, path: Path) -> tuple[GameLog, int] | None:
        try:
            return savefile.read(path)
        except (NeverWritten, FileNotFoundError):
            pass
        except OSError as error:
            self._report(path, Problem(ProblemKind.UNREADABLE_SAVE, f"{path} ({error.strerror})"))
        except NewerSave as error:
            self._report(path, Problem(ProblemKind.NEWER_SAVE, error.location))
        except SaveError as error:
            self._report(path, Problem(ProblemKind.CORRUPT_SAVE, error.location))
        return None

    def _files(self, suffix: str) -> list[Path]:
        return newest_first(self.folder, "*" + suffix)

    def _prune(self) -> None:
        """Delete the oldest games beyond `KEPT`. A damaged or newer file is never deleted."""
        for path in self._files(FINISHED)[KEPT[FINISHED] :]:
            if self._read(path):
                with suppress(OSError):  # The file is in use, so a later call will delete it.
                    path.unlink()
        # Each person's games alone are counted separately, so that they push out nobody else's.
        paths = self._files(UNFINISHED)
        groups: dict[str | None, list[Path]] = {}
        for path in paths if len(paths) > KEPT[UNFINISHED] else ():
            if read := self._read(path):
                opened = read[0].opened
                groups.setdefault(opened.person if opened.solo else None, []).append(path)
        for path in (path for group in groups.values() for path in group[KEPT[UNFINISHED] :]):
            if log := self.take(path.stem):
                log.close(discard=True)

    def _cannot_save(self, error: OSError) -> None:
        self._report("disk", Problem(ProblemKind.CANNOT_SAVE, error.strerror or str(error)))

    def _report(self, subject: object, problem: Problem) -> None:
        """Report a problem, unless one has already been reported for the same file or subject."""
        if subject not in self._reported:
            self._reported.add(subject)
            self._problems.append(problem)


def _ending(path: Path) -> FinishedGame | None:
    """The win in a finished game's file, or None for a solo game or an unreadable file.

    A damaged file is reported when someone asks to replay it, and not at every start.
    """
    try:
        log, _ = savefile.read(path)
    except (SaveError, OSError):
        return None
    return FinishedGame(log.win, log) if log.win and not log.opened.solo else None
