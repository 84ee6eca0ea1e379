"""Saves the tables that this laptop or one phone has been at, in a file per table and token."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock, RLock
from typing import TYPE_CHECKING

import msgspec
from msgspec import field
from msgspec.structs import replace

from gorilla_tui.storage import json_file
from gorilla_tui.storage.disk import modified, try_lock, unlock, with_retries
from gorilla_tui.storage.file_names import table_files
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.old_formats import upgraded_table_file
from gorilla_tui.storage.stamp import Stamp, stamp_after, stamp_at
from gorilla_tui.storage.trouble import FailedWrites, FileProblems
from net.api.scene import ProblemKind
from net.model.restoring import SavedTable, is_sound
from net.model.table import Table
from net.wire.unpacking import MAX_FRAME, BadMsgpack, unpack

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 2
# This many tables are kept. An older table is kept too while its game or match can be resumed.
KEPT = 16
RESUMABLE_FOR = 7 * 24 * 3600  # The seconds for which a saved table can be gone back to.


class _TableFile(VersionedFile):
    """The contents of one saved table's JSON file."""

    saved: SavedTable
    # Release 1.2 wrote no stamp, so the file's own time stands in.
    stamp: Stamp = field(default_factory=lambda: stamp_at(0))


class SavedTables:
    """The `TableStore` on disk. A damaged or newer file is reported, and is never overwritten."""

    def __init__(self, folder: Path, problems: FileProblems, failed_writes: FailedWrites) -> None:
        self._folder, self._problems, self._failed_writes = folder, problems, failed_writes
        self._held: dict[Path, BaseFileLock] = {}
        self._holding = Lock()  # Both the network thread and the disk's thread reserve tokens.
        # These tables are not on the disk yet. Each is under the usual stem of its file's name.
        self._unsaved: dict[str, tuple[SavedTable, Stamp]] = {}
        self._last_kept = "", stamp_at(0)  # The stem and the stamp of the latest table.
        self._writing = RLock()  # A failed write is tried again on another thread.

    def all(self) -> list[SavedTable]:
        return [replace(saved, saved_at=stamp.at) for saved, stamp in self._latest()]

    def keep(self, saved: SavedTable) -> None:
        with self._writing:
            # Moves may be waiting for this write, so the folder is read only for another table.
            stem, (last_stem, last_stamp) = _stem(saved), self._last_kept
            others = [last_stamp] if stem == last_stem else [each for _, each in self._latest()]
            stamp = stamp_after(others)
            self._last_kept = stem, stamp
            self._forget_unsaved(saved.replaces)
            self._unsaved[stem] = replace(saved, saved_at=0.0), stamp
            self._save()
        self.hold(saved.me)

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
        with self._writing:
            self._forget_unsaved(is_unwanted)
            for path, file in self._readable().items():
                if is_unwanted(file.saved):
                    _delete(path)

    def _latest(self) -> list[tuple[SavedTable, Stamp]]:
        """Every table in memory or on the disk, newest first."""
        unsaved = self._unsaved.copy()  # Another thread may be writing.
        on_disk = [
            (file.saved, file.stamp)
            for file in self._readable().values()
            if _stem(file.saved) not in unsaved
            and not any(newer.replaces(file.saved) for newer, _stamp in unsaved.values())
        ]
        return sorted([*unsaved.values(), *on_disk], key=lambda each: each[1], reverse=True)

    def _forget_unsaved(self, is_unwanted: Callable[[SavedTable], bool]) -> None:
        for stem, (saved, _stamp) in [*self._unsaved.items()]:
            if is_unwanted(saved):
                del self._unsaved[stem]

    def _save(self) -> None:
        with self._writing, self._failed_writes.trying(self._save):
            for stem, (saved, stamp) in [*self._unsaved.items()]:
                # If the usual file is unreadable, "+" is added to the name until one is usable.
                paths = (self._folder / f"{stem}{'+' * n}.json" for n in count())
                path = next(p for p in paths if not p.exists() or (p.is_file() and self._read(p)))
                is_new = not path.exists()
                json_file.write(path, _TableFile(saved, stamp, version=VERSION))
                del self._unsaved[stem]
                if is_new:
                    self._prune(saved)

    def _prune(self, newest: SavedTable) -> None:
        files = sorted(self._readable().items(), key=lambda each: each[1].stamp, reverse=True)
        for number, (path, file) in enumerate(files):
            table = file.saved.table
            unfinished = table.commitment or table.match.is_under_way
            is_resumable = unfinished and time.time() - file.stamp.at < RESUMABLE_FOR
            if newest.replaces(file.saved) or (number >= KEPT and not is_resumable):
                _delete(path)

    def _readable(self) -> dict[Path, _TableFile]:
        return {path: file for path in table_files(self._folder) if (file := self._read(path))}

    def _read(self, path: Path) -> _TableFile | None:
        try:
            file = json_file.read(path, _TableFile, VERSION, upgraded_table_file)
            # A host could restore a table that is past a limit, but nobody could ever join it.
            if file and not _is_within_limits(file.saved.table):
                raise UnreadableFile(ProblemKind.CORRUPT_SAVE, path, "the table is past a limit")
        except UnreadableFile as error:
            self._problems.report(path, error.problem)
            return None
        if file and not file.stamp.number:
            file.stamp = stamp_at(modified(path))
        return file


def _stem(saved: SavedTable) -> str:
    return f"{saved.table.id}-{saved.me}"


def _is_within_limits(table: Table) -> bool:
    body = msgspec.msgpack.encode(table)
    try:
        unpack(body)
    except BadMsgpack:
        return False
    return is_sound(table) and len(body) <= MAX_FRAME


def _delete(path: Path) -> None:
    with suppress(OSError):
        with_retries(path.unlink)
