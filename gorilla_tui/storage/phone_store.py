"""Saves who has played on a phone through this laptop, and keeps a folder of games for each."""

import re
import secrets
import shutil
import time
from collections.abc import Iterable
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
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.saves import RECENT, UNFINISHED, Saves
from gorilla_tui.storage.settings import Person
from net.api.scene import Problem, ProblemKind
from net.model.fields import Id, Port, is_dotted
from net.model.log import GameLog
from net.model.restoring import leads_to
from net.model.table import Score, Table

VERSION = 1
FILE = "phones.json"
SOLO_FOLDER = "alone"  # This subfolder of a person's folder holds their games against bots.


class SavedPhone(Struct, kw_only=True):
    """What is saved of one person on one browser. People who share a browser have one each."""

    key: str  # The hash of the secret that their browser keeps, or empty if that is not known.
    # The name of the folder that holds this person's games also serves as their id.
    folder: Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    earlier_keys: list[str] = []  # The keys of browsers that this person used before.
    name: str = ""
    child: bool = False
    face: Figure | None = None
    level: Annotated[int, msgspec.Meta(ge=1)] = 1
    language: str | None = None
    # They typed no name, and have not yet said if they are a young child.
    age_unknown: bool = False
    score: Score | None = None
    counted: list[str] = []  # The latest games in `score`, so that no game is added twice.
    alone: bool = False  # They are in the middle of a game against bots.
    watching: bool = False  # They joined the table as a spectator.
    left: bool = False  # They have not joined the table, or have left it.
    # The commitment, in hex, of the running game in which they have a seat.
    game: str | None = None

    @property
    def person(self) -> Person:
        return Person(**{field: getattr(self, field) for field in Person.__struct_fields__})

    def become(self, person: Person) -> None:
        for field, value in asdict(person).items():
            setattr(self, field, value)


class SavedPhones(VersionedFile, kw_only=True):
    """The contents of `phones.json`: the people on phones, and where their page was served."""

    # The page's port is reused, since a browser keeps its secret for one address and port.
    port: Port | None = None
    address: str = ""  # The laptop's address when it last served the page.
    table: Id | None = None  # The `Table.origin` of the last table that the phones were at.
    phones: list[SavedPhone] = msgspec.field(default_factory=list)

    def add_unlisted(self, games: dict[str, list[GameLog]]) -> None:
        """Add anyone who has an unfinished game but is not listed. Their browser is not known."""
        listed = {saved.folder for saved in self.phones}
        for folder, logs in games.items():
            if logs and folder not in listed:
                me = logs[0].table.member(logs[0].me)
                name, left = logs[0].opened.name, bool(me and me.has_left)
                self.phones.append(SavedPhone(key="", folder=folder, name=name, left=left))


def were_at(table: Table, phones: SavedPhones, games: Iterable[Table]) -> bool:
    """Whether the phones were at this table. `games` holds the tables of their unfinished games."""
    return table.origin == phones.table or any(leads_to(table, dealt) for dealt in games)


class PhoneFolder:
    """The folder in which one copy of the app saves its phones. Reading it changes no file.

    A damaged `phones.json` is left alone, and `phones+.json` is used instead, then `phones++.json`,
    and so on.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.contents, self.file = SavedPhones(), path / FILE
        for file in sorted(path.glob("phones*.json"), key=lambda file: len(file.name)):
            try:
                self.contents = json_file.read(file, SavedPhones, VERSION) or SavedPhones()
                self.file = file
            except UnreadableFile as error:
                self.problems.append(error.problem)
                self.contents, self.file = SavedPhones(), file.with_stem(file.stem + "+")
        folders = {file.parent for file in path.glob(f"*/*{UNFINISHED}")}
        valid = sorted(folder for folder in folders if re.fullmatch("[0-9a-f]{16}", folder.name))
        self.games = {folder.name: Saves(folder).peek() for folder in valid}
        self.contents.add_unlisted(self.games)

    @property
    def is_newer(self) -> bool:
        """Whether a newer release wrote this folder, which must then not be used."""
        return any(problem.kind is ProblemKind.NEWER_SAVE for problem in self.problems)

    @property
    def awaits(self) -> str | None:
        """The address that the page was last served on, if a phone has a solo game to resume.

        That phone's browser may still be trying to reconnect to the address.
        """
        contents = self.contents
        folders = (
            self.path / saved.folder / SOLO_FOLDER for saved in contents.phones if saved.alone
        )
        games = (file for folder in folders for file in folder.glob(f"*{UNFINISHED}"))
        is_awaited = any(time.time() - modified(file) < RECENT for file in games)
        return contents.address if is_awaited and is_dotted(contents.address) else None

    def was_at(self, table: Table) -> bool:
        game_tables = (log.table for logs in self.games.values() for log in logs)
        return were_at(table, self.contents, game_tables)


def phone_folders(saves: Saves) -> list[PhoneFolder]:
    """Every folder of phones. Copies of the app that serve phones at once each have their own."""
    return [PhoneFolder(path) for path in sorted(saves.folder.glob("phones/*")) if path.is_dir()]


class PhoneStore:
    """A locked `PhoneFolder`, to which the running app saves its phones.

    It opens the folder of the phones that were at `table`, or else the first folder that is not in
    use.
    """

    def __init__(self, saves: Saves, table: Table | None) -> None:
        # Each `Saves` is reused, since the peer recognises a returning phone by its store.
        self._saves: dict[str, Saves] = {}
        self._held = ExitStack()
        preferred = [each.path for each in phone_folders(saves) if table and each.was_at(table)]
        for number in count():
            path = preferred.pop(0) if preferred else saves.folder / "phones" / str(number)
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
        """The store of this person's games at tables."""
        return self._saves.setdefault(saved.folder, Saves(self._folder.path / saved.folder))

    def alone(self, saved: SavedPhone) -> Saves:
        """The store of this person's games against bots."""
        return Saves(self._folder.path / saved.folder / SOLO_FOLDER)

    def games(self, saved: SavedPhone) -> list[GameLog]:
        return self._folder.games.get(saved.folder, [])

    def write(self) -> None:
        """Save `contents` if it has changed. The write is done on another thread."""
        if self.contents != self._written:
            self._written = deepcopy(self.contents)
            self._disk.submit(self._write, self._written)

    def forget(self, saved: SavedPhone) -> bool:
        """Delete the person and their files, unless they have an unfinished game at a table.

        Returns whether they were deleted.
        """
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
