"""Says which files in the data folder are the game's, and is the only code that lists them.

Copying, syncing and restoring a folder leave other files beside the game's, such as `._x.gorilla`,
`x copy.unfinished` and `phones (1).json`. There is no end to those names, so this module describes
the names that the game does use. Anything else is never read, reported or deleted.
"""

import os
import re
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

FINISHED, UNFINISHED = ".gorilla", ".unfinished"
_ID = "[0-9a-f]{16}"
_TIME_FORMAT = "%Y%m%d-%H%M%S"
# Every release has named a game by the time of its deal, its id and our seat.
_GAME = rf"\d{{8}}-\d{{6}}-{_ID}-(\d|watching|\d-watching)"
# A person may also give a game a plain name, such as `final-2`. No copy of `_GAME` looks like that.
_GAME_NAMED_BY_HAND = "[a-z][a-z0-9-]*"


def new_game_name(game_id: str, seat: int | None) -> str:
    """The name holds no text that a player typed, so it cannot lead out of the folder."""
    seat_name = "watching" if seat is None else seat
    return f"{time.strftime(_TIME_FORMAT)}-{game_id}-{seat_name}{UNFINISHED}"


def time_of_deal(game: Path) -> float | None:
    """The time in a game's name, in seconds since the epoch, or None if the name has no time."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(game.name[:15].replace("-", "T")).timestamp()
    return None


def game_files(folder: Path, suffix: str) -> list[Path]:
    """The finished or the unfinished games in this folder."""
    paths = _listed(folder, f"({_GAME}|{_GAME_NAMED_BY_HAND}){re.escape(suffix)}")
    if suffix == FINISHED:
        return paths
    # Restoring a backup brings back the unfinished file of a game that has since been won.
    return [path for path in paths if not os.path.isfile(path.with_suffix(FINISHED))]


def table_files(folder: Path) -> list[Path]:
    return _listed(folder, rf"{_ID}-{_ID}\+*\.json")


def folders_of_phones(saved_games: Path) -> list[Path]:
    """The folders in which copies of the app have saved their phones."""
    return _listed(saved_games / "phones", r"\d+", folders=True)


def lists_of_phones(folder_of_phones: Path) -> list[Path]:
    """`phones.json`, followed by each file that has taken the place of the one before."""
    return sorted(_listed(folder_of_phones, r"phones\+*\.json"), key=lambda path: len(path.name))


def folders_of_people(*folders_of_phones: Path) -> list[Path]:
    """The folders of the people on those phones. Each is named by an id of its person."""
    return [path for folder in folders_of_phones for path in _listed(folder, _ID, folders=True)]


def finished_games_with_phones(saved_games: Path) -> list[Path]:
    """The laptop's finished games, and those that its phones saved under release 1.1 or 1.2."""
    folders = saved_games, *folders_of_people(*folders_of_phones(saved_games))
    return [path for folder in folders for path in game_files(folder, FINISHED)]


def _listed(folder: Path, pattern: str, folders: bool = False) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            named = (entry for entry in entries if re.fullmatch(pattern, entry.name))
            return sorted(Path(entry.path) for entry in named if entry.is_dir() == folders)
    except OSError:
        return []
