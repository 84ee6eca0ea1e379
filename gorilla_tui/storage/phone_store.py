"""Saves what each person on a phone is doing, and keeps a folder for their seats at tables."""

import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from threading import Lock

import msgspec
from msgspec import Struct

from gorilla_tui.storage import json_file
from gorilla_tui.storage.disk import try_lock
from gorilla_tui.storage.file_names import (
    folders_of_people,
    folders_of_phones,
    lists_of_phones,
)
from gorilla_tui.storage.games_alone import GamesAlone
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.people import People
from gorilla_tui.storage.saves import Saves
from net.api.scene import Problem, ProblemKind
from net.model.fields import Id, Port, is_dotted
from net.model.log import GameLog
from net.model.restoring import leads_to
from net.model.table import Table

VERSION = 2
FILE = "phones.json"


class SavedPhone(Struct, kw_only=True):
    """What one person on a phone was doing. People who share a browser have one each."""

    # This is one of the person's ids. It names the folder that holds their shares and tables.
    folder: Id
    key: str  # The hash of the secret of the browser that last showed them, or else empty.
    alone: bool = False  # They are in the middle of a game against bots.
    watching: bool = False  # They joined the table as a spectator.
    left: bool = False  # They have not joined the table, or have left it.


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
                self.phones.append(SavedPhone(key="", folder=folder, left=bool(me and me.has_left)))


def were_at(table: Table, phones: SavedPhones, games: Iterable[Table]) -> bool:
    """Whether the phones were at this table. `games` holds the tables of their unfinished games."""
    return table.origin == phones.table or any(leads_to(table, dealt) for dealt in games)


class PhoneFolder:
    """The folder in which one copy of the app saves its phones. Reading it changes no file.

    A damaged `phones.json` is left alone, and `phones+.json` is used instead, then `phones++.json`,
    and so on. So is a file of version 1, until `old_people.py` has taken in the people that it
    holds.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.contents, self.file = SavedPhones(version=VERSION), path / FILE
        self.old_files: list[Path] = []
        for file in lists_of_phones(path):
            try:
                self.contents = json_file.read(file, SavedPhones, VERSION) or self.contents
                self.file = file
            except UnreadableFile as error:
                self.problems.append(error.problem)
                self.contents, self.file = SavedPhones(), file.with_stem(file.stem + "+")
            else:
                if self.contents.version < VERSION:
                    self.old_files.append(file)
                    self.file = file.with_stem(file.stem + "+")
            self.contents.version = VERSION
        games = ((folder.name, Saves(folder).peek()) for folder in folders_of_people(path))
        self.games = {name: logs for name, logs in games if logs}
        self.contents.add_unlisted(self.games)

    def upgrade(self, file: Path) -> None:
        """Rewrite a file of version 1 without the people's profiles. Raises `OSError`."""
        with suppress(UnreadableFile):
            if contents := json_file.read(file, SavedPhones, VERSION):
                contents.version = VERSION
                json_file.write(file, contents)

    @property
    def is_newer(self) -> bool:
        """Whether a newer release wrote this folder, which must then not be used."""
        return any(problem.kind is ProblemKind.NEWER_SAVE for problem in self.problems)

    def awaited_address(self, saves: Saves, people: People) -> str | None:
        """The address that the page was last served on, if a phone has a recent solo game.

        That phone's browser may still be trying to reconnect to the address.
        """
        contents = self.contents
        players = (people.get(saved.folder) for saved in contents.phones if saved.alone)
        ids = {id for player in players if player for id in player.ids}
        is_awaited = bool(ids) and not ids.isdisjoint(saves.owners_of_recent_games_alone())
        return contents.address if is_awaited and is_dotted(contents.address) else None

    def was_at(self, table: Table) -> bool:
        game_tables = (log.table for logs in self.games.values() for log in logs)
        return were_at(table, self.contents, game_tables)


def phone_folders(saves: Saves) -> list[PhoneFolder]:
    """Every folder of phones. Copies of the app that serve phones at once each have their own."""
    return [PhoneFolder(path) for path in folders_of_phones(saves.folder)]


class PhoneStore:
    """A locked `PhoneFolder`, to which the running app saves its phones.

    It opens the folder of the phones that were at `table`, or else the first folder that is not in
    use.
    """

    def __init__(self, saves: Saves, table: Table | None) -> None:
        # Each `Saves` is reused, since the peer recognises a returning phone by its store.
        self._saves: dict[str, Saves] = {}
        self._held, self._laptops_saves = ExitStack(), saves
        preferred = [each.path for each in phone_folders(saves) if table and each.was_at(table)]
        for number in count():
            path = preferred.pop(0) if preferred else saves.folder / "phones" / str(number)
            try:
                if (lock := try_lock(path / FILE)) is None:
                    continue
                self._held.callback(lock.release)
            except OSError:  # The disk is read-only. The first write will warn of that.
                pass
            self._folder = PhoneFolder(path)
            if not self._folder.is_newer:
                break
            self.close()
        self.contents = self._folder.contents
        self._written = SavedPhones()
        self._writing = Lock()  # A failed write is tried again on another thread.
        self._disk = self._held.enter_context(ThreadPoolExecutor(1))

    def saves(self, saved: SavedPhone) -> Saves:
        """The store of this person's games at tables."""
        store = Saves(self._folder.path / saved.folder, laptop=self._laptops_saves)
        return self._saves.setdefault(saved.folder, store)

    def alone(self, owns: Callable[[str], bool]) -> GamesAlone:
        return GamesAlone(self._laptops_saves, owns)

    def games(self, saved: SavedPhone) -> list[GameLog]:
        return self._folder.games.get(saved.folder, [])

    def write(self) -> None:
        """Save `contents` if it has changed. The write is done on another thread."""
        if self.contents != self._written:
            self._written = deepcopy(self.contents)
            self._disk.submit(self._save)

    def delete(self, saved: SavedPhone) -> None:
        self.contents.phones.remove(saved)
        if store := self._saves.pop(saved.folder, None):
            # A table that is waiting for room on the disk would bring the folder back.
            store.tables.discard_if(lambda table: True)
        shutil.rmtree(self._folder.path / saved.folder, ignore_errors=True)

    def close(self) -> None:
        self._held.close()

    def _save(self) -> None:
        with self._writing, self._laptops_saves.failed_writes.trying(self._save):
            json_file.write(self._folder.file, self._written)
