"""A JSON file of scores, to which several copies of the app may add at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from gorilla_tui.storage import json_file
from gorilla_tui.storage.json_file import Contents, UnreadableFile
from gorilla_tui.text.language import _

VERSION = 1
LOCK_WAIT = 1.0  # Seconds to wait while another copy of the app is updating the file.


class RecordError(Exception):
    """A file of scores cannot be read or written. The error's text is shown to the player."""


class ScoreFile(Generic[Contents]):
    """A JSON file of scores that is locked for each update. Its methods raise `RecordError`."""

    def __init__(self, path: Path, kind: type[Contents]) -> None:
        self.path, self._kind = path, kind

    def read(self) -> Contents:
        try:
            return json_file.read(self.path, self._kind, VERSION) or self._kind()
        except UnreadableFile as error:
            text = _("{file} can't be read, and is left alone: {error}")
            if error.cause is None:
                text = _("{file} is from a newer gorilla-tui, and is left alone.")
            raise RecordError(text.format(file=self.path, error=error.cause)) from error

    def update(self, change: Callable[[Contents], Contents]) -> Contents:
        from filelock import FileLock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_WAIT):
                if (after := change(before := self.read())) != before:
                    json_file.write(self.path, after)
                return after
        except OSError as error:
            text = _("Your record can't be saved in {file}: {error}")
            raise RecordError(text.format(file=self.path, error=error.strerror or error)) from error
