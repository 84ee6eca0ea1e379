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


class SavedPhone(Struct, kw_only=True):
    key: str  # the hash of the secret that its browser keeps
    folder: Id = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    name: str = ""
    watching: bool = False
    left: bool = False
    game: str | None = None  # the commitment, in hex, of the running game in which it has a seat


class SavedPhones(Struct, kw_only=True):
    version: int = VERSION
    port: Port | None = None  # a browser keeps its secret for one address and port
    watched: str | None = None  # the latest game, if the laptop itself had no seat in it
    saved_at: float = 0.0  # seconds since the epoch
    phones: list[SavedPhone] = []

    @property
    def games(self) -> set[str]:
        return {saved.game for saved in self.phones if saved.game}

    @property
    def unfinished(self) -> tuple[str, ...]:
        """Who has yet to finish the watched game. The laptop has no save of its own to offer."""
        if self.watched is None or time.time() - self.saved_at > RECENT:
            return ()
        return tuple(e.name for e in self.phones if e.game == self.watched and not e.left)


def all_saved(saves: Saves) -> dict[Path, SavedPhones]:
    """By folder. Each copy of the app that carries phones at the same time has its own."""
    found = {file.parent: _read(file) for file in sorted(saves.folder.glob(f"phones/*/{FILE}"))}
    return {folder: contents for folder, contents in found.items() if contents}


def _read(file: Path) -> SavedPhones | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        contents = msgspec.json.decode(patiently(file.read_bytes), type=SavedPhones)
        return contents if contents.version <= VERSION else None
    return None


class PhoneStore:
    """Opens the phones.json that holds `game`, or else the first that no other copy has open.

    A damaged or newer file is left alone, and its phones are asked their names again.
    """

    def __init__(self, saves: Saves, game: str | None) -> None:
        self._saves: dict[
            str, Saves
        ] = {}  # kept, since the laptop recognises a returning peer by its Saves
        self._held = ExitStack()
        holding = [
            folder for folder, contents in all_saved(saves).items() if game in contents.games
        ]
        for number in count():
            self._folder = holding.pop(0) if holding else saves.folder / "phones" / str(number)
            try:
                if (lock := try_lock(self._folder / FILE)) is None:
                    continue
                self._held.callback(lock.release)
            except OSError:  # The disk is read-only. Saving a game will warn of that.
                self.contents = _read(self._folder / FILE) or SavedPhones()
                return
            if contents := _read(file) if (file := self._folder / FILE).exists() else SavedPhones():
                self.contents = contents
                return
            self.close()

    def saves(self, saved: SavedPhone) -> Saves:
        return self._saves.setdefault(saved.folder, Saves(self._folder / saved.folder))

    def encoded(self) -> bytes:
        return msgspec.json.encode(self.contents)

    def write(self, encoded: bytes) -> None:
        """Separate from `encoded`, so that another thread can do the waiting for the disk."""
        draft = self._folder / "phones.new"
        with suppress(OSError):
            patiently(partial(draft.write_bytes, encoded))
            put_in_place(draft, self._folder / FILE)

    def forget(self, saved: SavedPhone) -> None:
        self.contents.phones.remove(saved)
        self._saves.pop(saved.folder, None)
        shutil.rmtree(self._folder / saved.folder, ignore_errors=True)

    def close(self) -> None:
        self._held.close()
