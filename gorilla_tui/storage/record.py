"""The lifetime scores of those who play on this laptop."""

from pathlib import Path

from msgspec import field
from platformdirs import user_data_path

from gorilla_tui.storage import json_file
from gorilla_tui.storage.json_file import Unreadable, Versioned
from gorilla_tui.text.language import _
from net.model.scores import added
from net.model.table import Score

VERSION = 1
REMEMBERED = 500  # games; far more than can still be resumed, and so be won a second time
LOCK_WAIT = 1.0


class RecordError(Exception):
    """Its text is for the player."""


class _Contents(Versioned):
    scores: list[Score] = field(default_factory=list)
    counted: list[str] = field(default_factory=list)


class RecordFile:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data_path("gorilla-tui", appauthor=False) / "record.json"

    def score(self, name: str) -> Score:
        return next((score for score in self._read().scores if score.name == name), Score(name))

    def count(self, commitment: bytes, seat: int, game: Score) -> None:
        """Add one seat's game to the score of its name, unless it has been added before."""
        from filelock import FileLock

        key = f"{commitment.hex()}:{seat}"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_WAIT):
                contents = self._read()
                if key not in contents.counted:
                    scores = {score.name: score for score in contents.scores}
                    scores[game.name] = added(scores.get(game.name, Score(game.name)), game)
                    counted = [*contents.counted, key][-REMEMBERED:]
                    json_file.write(self.path, _Contents([*scores.values()], counted))
        except OSError as error:
            text = _("Your record can't be saved in {file}: {error}")
            raise RecordError(text.format(file=self.path, error=error.strerror or error)) from error

    def _read(self) -> _Contents:
        try:
            return json_file.read(self.path, _Contents, VERSION) or _Contents()
        except Unreadable as problem:
            text = _("{file} can't be read, and is left alone: {error}")
            if problem.cause is None:
                text = _("{file} is from a newer gorilla-tui, and is left alone.")
            raise RecordError(text.format(file=self.path, error=problem.cause)) from problem
