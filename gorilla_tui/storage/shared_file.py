"""A JSON file that several threads and several copies of the app may change at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path
from threading import Lock
from typing import Any, Generic

from gorilla_tui.storage import json_file
from gorilla_tui.storage.disk import lock_file
from gorilla_tui.storage.json_file import Contents, UnreadableFile
from gorilla_tui.storage.trouble import FailedWrites
from gorilla_tui.text.language import _

LOCK_WAIT = 1.0  # Seconds to wait while another copy of the app is updating the file.


class SharedFile(Generic[Contents]):
    """Holds a file's contents in memory, and writes each change to the file in the background.

    A change is a function from the old contents to the new. It is applied in memory at once, and
    again to whatever the file holds when it is written, so no other copy's change is lost. A change
    that cannot be written stays in memory, and is tried again until the disk takes it.
    """

    def __init__(
        self, path: Path, blank: Contents, upgrade: Callable[[Any], object] | None = None
    ) -> None:
        """`blank` is the contents of a missing file. Nothing is read until `catch_up`."""
        self.path, self.contents, self._last_read, self._upgrade = path, blank, blank, upgrade
        self.error: UnreadableFile | None = None  # Why the file could not be read the last time.
        self.failed_writes = FailedWrites()
        self._unwritten: list[Callable[[Contents], Contents]] = []
        self._memory_lock, self._disk_lock = Lock(), Lock()
        self._writer = ThreadPoolExecutor(1)  # Python waits for this thread before it exits.

    @property
    def problem(self) -> str:
        """What to tell the player about `error`, or "" if there is none."""
        return file_problem(self.path, self.error) if self.error else ""

    def change(self, change: Callable[[Contents], Contents]) -> None:
        with self._memory_lock:
            if (changed := change(self.contents)) == self.contents:
                return
            self.contents = changed
            self._unwritten.append(change)
        self._writer.submit(self.catch_up)

    def catch_up(self) -> bool:
        """Write our changes and read any other copy's, now. Returns False if that failed."""
        with self._disk_lock, self.failed_writes.trying(self.catch_up):
            changes = self._unwritten.copy()
            try:
                stored = self._write(changes) if changes else self._read()
            except UnreadableFile as error:
                self.error = error
                return False
            with self._memory_lock:
                del self._unwritten[: len(changes)]
                self._last_read, self.error = stored, None
                if (latest := _applied(self._unwritten, stored)) != self.contents:
                    self.contents = latest
            return True
        return False

    def _read(self) -> Contents:
        """If the file is deleted while the app runs, its last contents are written again."""
        last = self._last_read
        return json_file.read(self.path, type(last), last.version, self._upgrade) or last

    def _write(self, changes: list[Callable[[Contents], Contents]]) -> Contents:
        from filelock import FileLock  # This import is slow, and most launches change nothing.

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock_file(self.path), timeout=LOCK_WAIT):
            if (after := _applied(changes, before := self._read())) != before:
                json_file.write(self.path, after)
            return after


def file_problem(path: Path, error: UnreadableFile) -> str:
    if error.cause is None:
        return _("{file} is from a newer gorilla-tui, and is left alone.").format(file=path)
    return _("{file} can't be read, and is left alone: {error}").format(
        file=path, error=error.cause
    )


def _applied(changes: list[Callable[[Contents], Contents]], contents: Contents) -> Contents:
    return reduce(lambda contents, change: change(contents), changes, contents)
