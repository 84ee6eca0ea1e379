"""Writing, locking and listing files, on every system."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from filelock import BaseFileLock

Result = TypeVar("Result")

# Short in all, since a table may be waiting for the write.
SCANNER_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


def with_retries(action: Callable[[], Result]) -> Result:
    """On Windows a virus scanner holds a new file for a moment, and keeps everyone else out."""
    for wait in SCANNER_WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()


def flush(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network drive cannot
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def replace_atomically(draft: Path, target: Path) -> None:
    """A flat battery leaves the old file or the new one, and never an empty one."""
    with with_retries(lambda: draft.open("r+b")) as file:
        flush(file.fileno())
    with_retries(lambda: draft.replace(target))


def write_whole(path: Path, data: bytes, modified_at: float | None = None) -> None:
    """Replace a file in one step, with one that only its owner can read. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, opener = path.with_suffix(".new"), partial(os.open, mode=0o600)
    with with_retries(lambda: open(draft, "wb", opener=opener)) as file:
        file.write(data)
    if modified_at is not None:
        os.utime(draft, (modified_at, modified_at))
    replace_atomically(draft, path)


def try_lock(path: Path) -> "BaseFileLock | None":
    from filelock import FileLock, Timeout  # slow to import, and most launches lock nothing

    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def unlock(lock: "BaseFileLock", path: Path) -> None:
    lock.release()
    if not path.exists():
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # another copy of the app has just moved it
        return 0.0


def newest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern), key=modified, reverse=True)
    except OSError:
        return []
