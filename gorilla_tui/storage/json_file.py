"""Reads and writes small JSON files that have a `version` key, and are always written whole."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from gorilla_tui.storage.disk import with_retries, write_whole
from net.api.scene import Problem, ProblemKind


class VersionedFile(msgspec.Struct, kw_only=True):
    """The base of a JSON file's contents. The version shows if a newer release wrote the file."""

    version: int = 1


Contents = TypeVar("Contents", bound=VersionedFile)


class UnreadableFile(Exception):
    """A JSON file is damaged, is from a newer release, or will not open. `problem` says which."""

    def __init__(self, kind: ProblemKind, path: Path, cause: object = None) -> None:
        self.cause = cause
        self.problem = Problem(kind, f"{path} ({cause})" if cause else str(path))


def read(
    path: Path, kind: type[Contents], newest: int, upgrade: Callable[[Any], object] | None = None
) -> Contents | None:
    """The file's contents, or None if there is no such file. Raises `UnreadableFile`.

    `newest` is the version that this release writes. `upgrade` converts the contents of any earlier
    version to that version.
    """
    try:
        data = with_retries(path.read_bytes)
        version = msgspec.json.decode(data, type=VersionedFile).version
        if version > newest:
            raise UnreadableFile(ProblemKind.NEWER_SAVE, path)
        if upgrade and version < newest:
            return msgspec.convert(upgrade(msgspec.json.decode(data)), kind)
        return msgspec.json.decode(data, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UnreadableFile(ProblemKind.UNREADABLE_SAVE, path, error.strerror) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UnreadableFile(ProblemKind.CORRUPT_SAVE, path, error) from error


def write(path: Path, contents: VersionedFile) -> None:
    """Replace the file in one step. Only its owner can read it. Raises `OSError`."""
    write_whole(path, msgspec.json.encode(contents))
