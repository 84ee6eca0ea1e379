"""The folder of saved games: one locked file for each game and seat."""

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
from net.api.store import Ending, Saved
from net.model.log import Finished, GameLog, Opened, Record
from net.model.table import REMEMBERED_GAME_ENDS

if TYPE_CHECKING:
    from filelock import BaseFileLock

FINISHED, UNFINISHED = ".gorilla", ".unfinished"
KEPT = {FINISHED: 100, UNFINISHED: 10}
TURN_WAIT = 2.0
RECENT = 48 * 3600  # seconds for which a game is gone on with, sooner than open a new table
_BINARY = getattr(os, "O_BINARY", 0)


class _Journal:
    def __init__(self, path: Path, lock: "BaseFileLock", failed: Callable[[OSError], None]) -> None:
        self._path, self._lock, self._failed = path, lock, failed
        self._file: BinaryIO | None = None
        self._saved = 0  # bytes
        self._backlog = b""
        self._finished = False

    def start(self, saved: int, backlog: bytes = b"") -> None:
        self._saved, self._backlog = saved, backlog

    def write(self, *records: Record) -> None:
        """A record that cannot be written is tried again with the next, so none is skipped."""
        self._backlog += b"".join(map(savefile.encode, records))
        try:
            if self._file is None:
                flags = os.O_RDWR | os.O_CREAT | _BINARY
                descriptor = with_retries(lambda: os.open(self._path, flags, 0o600))
                self._file = os.fdopen(descriptor, "r+b", buffering=0)
                self._file.truncate(self._saved)
            self._file.seek(self._saved)
            while self._backlog:
                written = self._file.write(self._backlog)
                self._saved, self._backlog = self._saved + written, self._backlog[written:]
            flush(self._file.fileno())
            self._finished = isinstance(records[-1], Finished)
        except OSError as error:
            self._failed(error)

    def close(self) -> None:
        self._end(lambda: self._finished and self._path.replace(self._path.with_suffix(FINISHED)))

    def discard(self) -> None:
        self._end(self._path.unlink)

    def _end(self, last_step: Callable[[], object]) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
            with_retries(last_step)
        unlock(self._lock, self._path)


class Saves:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_data_path("gorilla-tui", appauthor=False) / "games"
        self._problems: list[Problem] = []
        self._reported: set[object] = set()
        self._endings: dict[Path, Ending | None] = {}
        self.tables = SavedTables(self.folder / "tables", self._report, self._cannot_save)

    def finished(self) -> list[Path]:
        """Newest first."""
        return self._files(FINISHED)

    def create(self, opened: Opened) -> GameLog:
        log = GameLog(opened)
        seat = "watching" if log.seat is None else log.seat
        # Nothing that anyone typed is part of a path.
        stem = f"{time.strftime('%Y%m%d-%H%M%S')}-{opened.setup.id}-{seat}"
        path = self.folder / (stem + UNFINISHED)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if lock := try_lock(path):
                log.journal = journal = _Journal(path, lock, self._cannot_save)
                journal.start(0, savefile.FIRST_LINE)
                journal.write(opened)
            self._prune()
        except OSError as error:
            self._cannot_save(error)
        return log

    def unfinished(self) -> list[Saved]:
        saved = []
        for path in self._files(UNFINISHED):
            with self._our_turn():
                saved_at = modified(path)
                if log := self._take(path.stem):
                    log.close()
                    saved.append(Saved(path.stem, log, saved_at))
        return saved

    def peek(self) -> list[GameLog]:
        """The unfinished games, newest first, whoever has them open. They cannot be played on."""
        logs = (read[0] for read in map(self._read, self._files(UNFINISHED)) if read)
        return [log for log in logs if not log.ending]

    def take(self, game: str) -> GameLog | None:
        with self._our_turn():
            return self._take(game)

    def endings(self) -> list[Ending]:
        known, paths = self._endings, self.finished()[:REMEMBERED_GAME_ENDS]
        self._endings = {path: known[path] if path in known else _ending(path) for path in paths}
        return [ending for ending in self._endings.values() if ending]

    def problems(self) -> list[Problem]:
        problems, self._problems = self._problems, []
        return problems

    @contextmanager
    def _our_turn(self) -> Iterator[None]:
        """Looking at a game locks it, which another copy of the app must not take for playing."""
        from filelock import FileLock

        with ExitStack() as held:
            with suppress(OSError):  # a read-only disk, or a copy that has hung
                held.enter_context(FileLock(self.folder / "folder.lock", timeout=TURN_WAIT))
            yield

    def _take(self, game: str) -> GameLog | None:
        path, lock = self.folder / (game + UNFINISHED), None
        try:
            if (lock := try_lock(path)) is None:
                return None
        except OSError as error:  # a read-only disk: the game can still be played on
            self._cannot_save(error)
        if lock and not self._upgrade(path):  # Today's records must not go into an old format.
            unlock(lock, path)
            lock = None
        log, end = self._read(path) or (None, 0)
        if lock and log and not log.ending:
            log.journal = journal = _Journal(path, lock, self._cannot_save)
            journal.start(end)
        elif lock:
            with suppress(OSError):
                if log:  # it was won, and the laptop stopped before renaming it
                    with_retries(lambda: path.replace(path.with_suffix(FINISHED)))
            unlock(lock, path)
        return log if log and not log.ending else None

    def _upgrade(self, path: Path) -> bool:
        """Returns False if the disk refuses the new file. `_read` reports a damaged old one."""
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
        except SaveError as error:
            trouble = (
                ProblemKind.NEWER_SAVE if isinstance(error, NewerSave) else ProblemKind.CORRUPT_SAVE
            )
            self._report(path, Problem(trouble, error.location))
        return None

    def _files(self, suffix: str) -> list[Path]:
        return newest_first(self.folder, "*" + suffix)

    def _prune(self) -> None:
        """Only files that we can read: a damaged or newer one is its owner's to deal with."""
        for path in self._files(FINISHED)[KEPT[FINISHED] :]:
            if self._read(path):
                with suppress(OSError):  # it is held, and will go next time
                    path.unlink()
        # Solo games are counted apart, so that they cannot push out the family's.
        paths = self._files(UNFINISHED)
        kinds: dict[bool, list[Path]] = {True: [], False: []}
        for path in paths if len(paths) > KEPT[UNFINISHED] else ():
            if read := self._read(path):
                kinds[read[0].opened.solo].append(path)
        for path in (path for kind in kinds.values() for path in kind[KEPT[UNFINISHED] :]):
            if log := self.take(path.stem):
                log.close(discard=True)

    def _cannot_save(self, error: OSError) -> None:
        self._report("disk", Problem(ProblemKind.CANNOT_SAVE, error.strerror or str(error)))

    def _report(self, subject: object, trouble: Problem) -> None:
        if subject not in self._reported:
            self._reported.add(subject)
            self._problems.append(trouble)


def _ending(path: Path) -> Ending | None:
    """A damaged file is named when someone asks to replay it, and not at every start."""
    try:
        log, _ = savefile.read(path)
    except (SaveError, OSError):
        return None
    return Ending(log.win, log) if log.win and not log.opened.solo else None
