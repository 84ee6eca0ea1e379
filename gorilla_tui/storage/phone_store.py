"""The phones that a laptop has carried: who each is, and where its saved games are."""

import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from engine.cards import Figure
from gorilla_tui.storage import json_file
from gorilla_tui.storage.disk import modified, try_lock
from gorilla_tui.storage.json_file import UnreadableFile, Versioned
from gorilla_tui.storage.saves import RECENT, UNFINISHED, Saves
from gorilla_tui.storage.settings import Person
from net.api.scene import Problem, ProblemKind
from net.model.fields import Id, Port, is_dotted
from net.model.log import GameLog
from net.model.restoring import leads_to
from net.model.table import Score, Table

VERSION = 1
FILE = "phones.json"
ALONE = "alone"  # the folder of one person's games against bots


class SavedPhone(Struct, kw_only=True):
    """One person on one browser. A browser that several people use has one for each."""

    key: str  # the hash of the secret that its browser keeps; empty if that is not known
    folder: Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))  # also their id
    earlier_keys: list[str] = []  # of browsers whose seat was given to another
    name: str = ""
    child: bool = False
    face: Figure | None = None
    level: Annotated[int, msgspec.Meta(ge=1)] = 1
    language: str | None = None
    age_unknown: bool = False  # they typed no name, and have yet to say if they are a young child
    score: Score | None = None
    counted: list[str] = []  # the latest games in that score, so that none is added twice
    alone: bool = False  # they are in the middle of a game alone
    watching: bool = False
    left: bool = False
    game: str | None = None  # the commitment, in hex, of the running game in which it has a seat

    @property
    def person(self) -> Person:
        return Person(**{field: getattr(self, field) for field in Person.__struct_fields__})

    def become(self, person: Person) -> None:
        for field, value in asdict(person).items():
            setattr(self, field, value)


class SavedPhones(Versioned, kw_only=True):
    port: Port | None = None  # a browser keeps its secret for one address and port
    address: str = ""  # the laptop's, when it last served them
    table: Id | None = None  # the origin of the latest that they were at
    phones: list[SavedPhone] = msgspec.field(default_factory=list)

    def add_unlisted(self, games: dict[str, list[GameLog]]) -> None:
        """Whoever has a folder with an unfinished game is still known, though not their browser."""
        listed = {saved.folder for saved in self.phones}
        for folder, logs in games.items():
            if logs and folder not in listed:
                me = logs[0].table.member(logs[0].me)
                name, left = logs[0].opened.name, bool(me and me.has_left)
                self.phones.append(SavedPhone(key="", folder=folder, name=name, left=left))


def were_at(table: Table, phones: SavedPhones, games: Iterable[Table]) -> bool:
    """`games` holds the tables of their unfinished games."""
    return table.origin == phones.table or any(leads_to(table, dealt) for dealt in games)


class PhoneFolder:
    """What one copy of the app keeps of its phones. Looking changes nothing.

    A damaged file is left alone, and the next of `_files` takes its place.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.contents, self.file = SavedPhones(), path / FILE
        for file, following in self._files():
            try:
                self.contents = json_file.read(file, SavedPhones, VERSION) or SavedPhones()
                self.file = file
            except UnreadableFile as error:
                self.problems.append(error.problem)
                self.contents, self.file = SavedPhones(), following
        folders = {file.parent for file in path.glob(f"*/*{UNFINISHED}")}
        ours = sorted(folder for folder in folders if re.fullmatch("[0-9a-f]{16}", folder.name))
        self.games = {folder.name: Saves(folder).peek() for folder in ours}
        self.contents.add_unlisted(self.games)

    @property
    def is_newer(self) -> bool:
        return any(problem.kind is ProblemKind.NEWER_SAVE for problem in self.problems)

    @property
    def tables(self) -> list[Table]:
        """Those of its phones' unfinished games."""
        return [log.table for logs in self.games.values() for log in logs]

    @property
    def awaits(self) -> str | None:
        """The address at which a tablet was playing alone, and may be waiting for this laptop."""
        contents = self.contents
        folders = (self.path / saved.folder / ALONE for saved in contents.phones if saved.alone)
        games = (file for folder in folders for file in folder.glob(f"*{UNFINISHED}"))
        is_awaited = any(time.time() - modified(file) < RECENT for file in games)
        return contents.address if is_awaited and is_dotted(contents.address) else None

    def was_at(self, table: Table) -> bool:
        return were_at(table, self.contents, self.tables)

    def _files(self) -> Iterator[tuple[Path, Path]]:
        """Each that exists, oldest first, with the one that would replace it."""
        for file in sorted(self.path.glob("phones*.json"), key=lambda file: len(file.name)):
            yield file, file.with_stem(file.stem + "+")


def phone_folders(saves: Saves) -> list[PhoneFolder]:
    """Each copy of the app that carries phones at the same time has its own."""
    return [PhoneFolder(path) for path in sorted(saves.folder.glob("phones/*")) if path.is_dir()]


class PhoneStore:
    """Opens the folder of the phones that were at `table`, or else the first that is free."""

    def __init__(self, saves: Saves, table: Table | None) -> None:
        # These are kept, since the laptop recognises a returning peer by its store.
        self._saves: dict[str, Saves] = {}
        self._held = ExitStack()
        theirs = [folder.path for folder in phone_folders(saves) if table and folder.was_at(table)]
        for number in count():
            path = theirs.pop(0) if theirs else saves.folder / "phones" / str(number)
            try:
                if (lock := try_lock(path / FILE)) is None:
                    continue
                self._held.callback(lock.release)
            except OSError:  # The disk is read-only. Saving a game will warn of that.
                pass
            self._folder = PhoneFolder(path)
            if not self._folder.is_newer:
                break
            self.close()
        self.contents = self._folder.contents
        self._written = SavedPhones()
        self._disk = self._held.enter_context(ThreadPoolExecutor(1))

    def add(self, key: str) -> SavedPhone:
        self.contents.phones.append(saved := SavedPhone(key=key, left=True))
        return saved

    def saves(self, saved: SavedPhone) -> Saves:
        return self._saves.setdefault(saved.folder, Saves(self._folder.path / saved.folder))

    def alone(self, saved: SavedPhone) -> Saves:
        return Saves(self._folder.path / saved.folder / ALONE)

    def games(self, saved: SavedPhone) -> list[GameLog]:
        return self._folder.games.get(saved.folder, [])

    def write(self) -> None:
        """If `contents` has changed. Another thread does the waiting for the disk."""
        if self.contents != self._written:
            self._written = deepcopy(self.contents)
            self._disk.submit(self._write, self._written)

    def forget(self, saved: SavedPhone) -> bool:
        """With all its files, unless one is a table's unfinished game. Returns whether it went."""
        folder = self._folder.path / saved.folder
        if any(folder.glob(f"*{UNFINISHED}")):
            return False
        self.contents.phones.remove(saved)
        self._saves.pop(saved.folder, None)
        shutil.rmtree(folder, ignore_errors=True)
        return True

    def close(self) -> None:
        self._held.close()

    def _write(self, contents: SavedPhones) -> None:
        with suppress(OSError):
            json_file.write(self._folder.file, contents)
