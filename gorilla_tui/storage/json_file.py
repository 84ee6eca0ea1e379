"""A small JSON file with a `version`, which is always written whole."""

import os
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from gorilla_tui.storage.disk import patiently, put_in_place
from net.api.scene import Trouble, Troubled


class Versioned(msgspec.Struct, kw_only=True):
    version: int = 1


Contents = TypeVar("Contents", bound=Versioned)


class Unreadable(Exception):
    def __init__(self, trouble: Trouble, path: Path, cause: object = None) -> None:
        self.cause = cause
        self.troubled = Troubled(trouble, f"{path} ({cause})" if cause else str(path))


def read(path: Path, kind: type[Contents], newest: int) -> Contents | None:
    """None if there is no such file. Raises `Unreadable`."""
    try:
        data = patiently(path.read_bytes)
        if msgspec.json.decode(data, type=Versioned).version > newest:
            raise Unreadable(Trouble.NEWER_SAVE, path)
        return msgspec.json.decode(data, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Unreadable(Trouble.UNREADABLE_SAVE, path, error.strerror) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(Trouble.CORRUPT_SAVE, path, error) from error


def write(path: Path, contents: Versioned) -> None:
    """Only its owner can read it. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft, opener = path.with_suffix(".new"), partial(os.open, mode=0o600)
    with patiently(lambda: open(draft, "wb", opener=opener)) as file:
        file.write(msgspec.json.encode(contents))
    put_in_place(draft, path)
