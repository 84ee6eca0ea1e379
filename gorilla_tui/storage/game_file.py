"""Appends one game's records to its file, and keeps in memory whatever the disk refuses."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from errno import EBUSY
from io import FileIO
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, NamedTuple

from gorilla_tui.storage import savefile
from gorilla_tui.storage.disk import flush, try_lock, unlock, with_retries, write_whole
from gorilla_tui.storage.file_names import FINISHED
from gorilla_tui.storage.stamp import Stamp, is_within
from gorilla_tui.storage.trouble import FailedWrites
from net.model.log import Finished, GameLog, Record

if TYPE_CHECKING:
    from filelock import BaseFileLock

STAMP_EVERY = 60.0  # Seconds. While a game is played, its file is stamped again this often.


class GameFolder(NamedTuple):
    """What a `GameFile` needs of the store that it belongs to."""

    failed_writes: FailedWrites
    new_stamp: Callable[[], Stamp]
    keeps_finished: bool
    # A game that was closed before the disk took all of it waits here, and can be opened again.
    unsaved: "dict[Path, GameFile]"


class GameFile:
    """The `Journal` on disk. It holds the file's lock until it is closed and all is written."""

    def __init__(
        self,
        path: Path,
        folder: GameFolder,
        lock: "BaseFileLock | None" = None,
        data: bytes = savefile.FIRST_LINE,
        written: int = 0,
    ) -> None:
        """`data` is the game so far. The file begins with the first `written` bytes of it."""
        self.is_finished = False
        self._path, self._folder, self._lock = path, folder, lock
        self._data, self._written = bytearray(data), written
        self._file: FileIO | None = None
        self._stamp: Stamp | None = None
        self._is_open, self._has_unsaved_records = True, False
        self._in_use = RLock()  # A failed write is tried again on another thread.

    @property
    def stamp(self) -> Stamp:
        """The latest stamp of a game that has been written to."""
        assert self._stamp
        return self._stamp

    def read(self) -> GameLog:
        """The whole game, with any records that the disk lacks. The log saves nothing."""
        with self._in_use:
            return savefile.parse(bytes(self._data), self._path)[0]

    def write(self, *records: Record) -> None:
        with self._in_use:
            self.is_finished = isinstance(records[-1], Finished)
            self._data += b"".join(map(savefile.encode, records))
            is_stamped = self._stamp and is_within(STAMP_EVERY, self._stamp.at, time.time())
            if self.is_finished or not is_stamped:
                self._stamp = self._folder.new_stamp()
                self._data += savefile.encode(self._stamp)
            self._has_unsaved_records = True
            self._save()

    def close(self) -> None:
        """Close the file, and rename it as a finished game if its last record is `Finished`."""
        with self._in_use:
            if self.is_finished and not self._folder.keeps_finished:
                self.discard()
                return
            self._is_open = False
            self._save()
            if self._has_unsaved_records:
                self._folder.unsaved[self._path] = self

    def reopen(self) -> GameLog | None:
        """Go on with an unsaved game. None means that it is won, or has just been saved."""
        with self._in_use:
            if self.is_finished or not self._folder.unsaved.pop(self._path, None):
                return None
            self._is_open, log = True, self.read()
            log.journal = self
            return log

    def discard(self) -> None:
        with self._in_use:
            self._close_file()
            with suppress(OSError):
                with_retries(self._path.unlink)
            self._is_open = self._has_unsaved_records = self.is_finished = False
            self._save()

    def _save(self) -> None:
        with self._in_use, self._folder.failed_writes.trying(self._save):
            if self._has_unsaved_records:
                self._write_the_rest()
                self._has_unsaved_records = False
            if not self._is_open:
                self._let_go()

    def _write_the_rest(self) -> None:
        """Raises `OSError`."""
        if self._lock is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = try_lock(self._path)
            if self._lock is None:
                raise BlockingIOError(EBUSY, os.strerror(EBUSY))
        # Someone who makes room on a full disk may delete the file.
        if self._file is None and not (self._written and self._path.exists()):
            write_whole(self._path, bytes(self._data))
        else:
            self._append()
        self._written = len(self._data)

    def _append(self) -> None:
        try:
            if self._file is None:
                self._file = with_retries(lambda: FileIO(self._path, "r+"))
                self._file.truncate(self._written)  # This cuts off a write that was torn.
            at = self._file.seek(self._written)
            while at < len(self._data):
                at += self._file.write(self._data[at:])
            flush(self._file.fileno())
        except OSError:
            self._close_file()
            raise

    def _let_go(self) -> None:
        self._close_file()
        if self.is_finished:
            with suppress(OSError):  # The file is renamed when the folder is next listed.
                with_retries(lambda: self._path.replace(self._path.with_suffix(FINISHED)))
        lock, self._lock = self._lock, None
        if lock:
            unlock(lock, self._path)
        self._folder.unsaved.pop(self._path, None)

    def _close_file(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()
