"""The phones that a laptop has carried: who each is, and where its saved games are."""

import secrets
import shutil
import time
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from gorilla_tui.storage.disk import patiently, put_in_place
from gorilla_tui.storage.saves import RECENT, Saves, try_lock
from net.model.table import Id, Port

VERSION = 1
FILE = "phones.json"


class Entry(Struct, kw_only=True):
    key: str  # the hash of the secret that its browser keeps
    folder: Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    watching: bool = False
    left: bool = False
    game: str | None = None  # the commitment, in hex, of the running game in which it has a seat


class Book(Struct, kw_only=True):
    version: int = VERSION
    port: Port | None = None  # a browser keeps its secret for one address and port
    watched: str | None = None  # the latest game, if the laptop itself had no seat in it
    saved_at: float = 0.0  # seconds since the epoch
    phones: list[Entry] = []

    @property
    def games(self) -> set[str]:
        return {entry.game for entry in self.phones if entry.game}

    @property
    def unfinished(self) -> tuple[str, ...]:
        """Who has yet to finish the watched game. The laptop has no save of its own to offer."""
        if self.watched is None or time.time() - self.saved_at > RECENT:
            return ()
        return tuple(e.name for e in self.phones if e.game == self.watched and not e.left)


def books(saves: Saves) -> dict[Path, Book]:
    """By folder. Each copy of the app that carries phones at the same time has its own."""
    found = {file.parent: _read(file) for file in sorted(saves.folder.glob(f"phones/*/{FILE}"))}
    return {folder: book for folder, book in found.items() if book}


def _read(file: Path) -> Book | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        book = msgspec.json.decode(patiently(file.read_bytes), type=Book)
        return book if book.version <= VERSION else None
    return None


class Ledger:
    """The first book that no other copy has open, or sooner the one that holds `game`.

    A damaged or newer book is left alone, and its phones are asked their names again.
    """

    def __init__(self, saves: Saves, game: str | None) -> None:
        self._saves: dict[str, Saves] = {}  # a peer that has left is known again by its store
        self._held = ExitStack()
        holding = [folder for folder, book in books(saves).items() if game in book.games]
        for number in count():
            self._folder = holding.pop(0) if holding else saves.folder / "phones" / str(number)
            try:
                if (lock := try_lock(self._folder / FILE)) is None:
                    continue
                self._held.callback(lock.release)
            except OSError:  # a read-only disk, of which the saved games will warn
                self.book = _read(self._folder / FILE) or Book()
                return
            if book := _read(file) if (file := self._folder / FILE).exists() else Book():
                self.book = book
                return
            self.close()

    def saves(self, entry: Entry) -> Saves:
        return self._saves.setdefault(entry.folder, Saves(self._folder / entry.folder))

    def encoded(self) -> bytes:
        return msgspec.json.encode(self.book)

    def write(self, encoded: bytes) -> None:
        """It waits for the disk, so it is apart from `encoded`."""
        draft = self._folder / "phones.new"
        with suppress(OSError):
            patiently(partial(draft.write_bytes, encoded))
            put_in_place(draft, self._folder / FILE)

    def forget(self, entry: Entry) -> None:
        self.book.phones.remove(entry)
        self._saves.pop(entry.folder, None)
        shutil.rmtree(self._folder / entry.folder, ignore_errors=True)

    def close(self) -> None:
        self._held.close()
