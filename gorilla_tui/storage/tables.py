"""Saves the tables that this laptop or one phone has been at, in a file per table and token."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gorilla_tui.storage import json_file
from gorilla_tui.storage.disk import modified, newest_first, try_lock, unlock, with_retries
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.old_formats import upgraded_table_file
from net.api.scene import Problem
from net.model.restoring import SavedTable

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 2
# This many tables are kept. An older table is kept too while its game or match can be resumed.
KEPT = 16
RESUMABLE_FOR = 7 * 24 * 3600  # The seconds for which a saved table can be gone back to.


class _TableFile(VersionedFile):
    """The contents of one saved table's JSON file."""

    saved: SavedTable


class SavedTables:
    """The `TableStore` on disk. A damaged or newer file is reported, and is never overwritten."""

    def __init__(
        self,
        folder: Path,
        report: Callable[[Path, Problem], None],
        cannot_save: Callable[[OSError], None],
    ) -> None:
        self._folder, self._report, self._cannot_save = folder, report, cannot_save
        self._held: dict[Path, BaseFileLock] = {}
        self._holding = Lock()  # Both the network thread and the disk's thread reserve tokens.

    def all(self) -> list[SavedTable]:
        return [*self._readable().values()]

    def keep(self, saved: SavedTable) -> None:
        # If the usual file is unreadable, "+" is added to the name until a usable file is found.
        stem = f"{saved.table.id}-{saved.me}"
        paths = (self._folder / f"{stem}{'+' * n}.json" for n in count())
        try:
            path = next(p for p in paths if not p.exists() or self._read(p))
            is_new = not path.exists()
            json_file.write(path, _TableFile(replace(saved, saved_at=0.0), version=VERSION))
        except OSError as error:
            self._cannot_save(error)
            return
        self.hold(saved.me)
        if is_new:
            self._prune(saved)

    def hold(self, member: str) -> bool:
        path = self._folder / member
        with self._holding:
            try:
                if lock := self._held.get(path) or try_lock(path):
                    self._held[path] = lock
            except OSError:  # The disk is read-only, so no other copy of the app can reserve it.
                return True
            return lock is not None

    def release(self) -> None:
        with self._holding:
            while self._held:
                path, lock = self._held.popitem()
                unlock(lock, path)

    def discard(self, table_id: str) -> None:
        self.discard_if(lambda saved: saved.table.id == table_id)

    def discard_if(self, is_unwanted: Callable[[SavedTable], bool]) -> None:
        for path, saved in self._readable().items():
            if is_unwanted(saved):
                _delete(path)

    def _prune(self, newest: SavedTable) -> None:
        for number, (path, saved) in enumerate(self._readable().items()):
            unfinished = saved.table.commitment or saved.table.match.is_under_way
            is_resumable = unfinished and time.time() - saved.saved_at < RESUMABLE_FOR
            if newest.replaces(saved) or (number >= KEPT and not is_resumable):
                _delete(path)

    def _readable(self) -> dict[Path, SavedTable]:
        files = {path: self._read(path) for path in newest_first(self._folder, "*.json")}
        return {path: saved for path, saved in files.items() if saved}

    def _read(self, path: Path) -> SavedTable | None:
        try:
            file = json_file.read(path, _TableFile, VERSION, upgraded_table_file)
        except UnreadableFile as error:
            self._report(path, error.problem)
            return None
        return replace(file.saved, saved_at=modified(path)) if file else None


def _delete(path: Path) -> None:
    with suppress(OSError):
        with_retries(path.unlink)
