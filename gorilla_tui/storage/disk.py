"""Writes and locks files in ways that work on Linux, macOS and Windows."""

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

# These are the seconds between retries. Their sum is small, since a table may be waiting for the
# write.
SCANNER_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2) if sys.platform == "win32" else ()


def with_retries(action: Callable[[], Result]) -> Result:
    """Call `action`, and retry it on Windows, where a virus scanner briefly locks each new file."""
    for wait in SCANNER_WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()


def flush(descriptor: int) -> None:
    """Force a file's data onto the disk. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # A network drive does not support this call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def replace_atomically(draft: Path, target: Path) -> None:
    """Rename `draft` to `target`, so that a power cut leaves the whole of one file or the other."""
    with with_retries(lambda: draft.open("r+b")) as file:
        flush(file.fileno())
    with_retries(lambda: draft.replace(target))


def write_whole(path: Path, data: bytes, modified_at: float | None = None) -> None:
    """Replace a file in one step. Only its owner can read the new file. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # The draft has a new name each time, so nothing that is left in the folder can be in its way.
    draft = path.with_name(f".{os.urandom(8).hex()}.new")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(data)
        if modified_at is not None:
            os.utime(draft, (modified_at, modified_at))
        replace_atomically(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def lock_file(path: Path) -> Path:
    """The file whose lock stands for `path`. A folder of that name is stepped around."""
    lock = path.with_suffix(".lock")
    while os.path.isdir(lock):
        lock = lock.with_stem(lock.stem + "+")
    return lock


def try_lock(path: Path) -> "BaseFileLock | None":
    """Lock the file against other copies of the app, or return None if it is already locked."""
    from filelock import FileLock, Timeout  # This import is slow, and most launches lock nothing.

    lock = FileLock(lock_file(path), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def unlock(lock: "BaseFileLock", path: Path) -> None:
    """Release the lock on `path`, and delete the lock's own file if `path` no longer exists."""
    lock.release()
    if not path.exists():
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # Another copy of the app has just moved or deleted the file.
        return 0.0
