"""The lifetime scores of those who play on this laptop."""

from pathlib import Path

from msgspec import field
from platformdirs import user_data_path

from gorilla_tui.storage.json_file import VersionedFile
from gorilla_tui.storage.score_file import ScoreFile
from net.model.scores import summed
from net.model.table import Score

# The ids of this many games are kept, so that none is counted twice. That is far more games than
# can still be resumed, and so be won a second time.
REMEMBERED = 500


class _RecordContents(VersionedFile):
    """The contents of `record.json`: a score for each name, and the latest games counted."""

    scores: list[Score] = field(default_factory=list)
    counted: list[str] = field(default_factory=list)


class RecordFile(ScoreFile[_RecordContents]):
    """The file `record.json`, which holds the lifetime score of each player on this laptop."""

    def __init__(self, path: Path | None = None) -> None:
        usual = user_data_path("gorilla-tui", appauthor=False) / "record.json"
        super().__init__(path or usual, _RecordContents)

    def score(self, name: str) -> Score:
        return next((score for score in self.read().scores if score.name == name), Score(name))

    def count(self, commitment: bytes, seat: int, game: Score) -> None:
        """Add one seat's game to the score of its name, unless it has been added before."""
        key = f"{commitment.hex()}:{seat}"

        def add(contents: _RecordContents) -> _RecordContents:
            if key in contents.counted:
                return contents
            counted = [*contents.counted, key][-REMEMBERED:]
            return _RecordContents(summed([*contents.scores, game]), counted)

        self.update(add)
