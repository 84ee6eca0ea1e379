"""What phones are handed in place of a laptop and a disk, so that a simulator can stand in."""

from collections.abc import Callable
from typing import Protocol

from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from net.api.intents import Intent
from net.api.scene import Tell
from net.api.store import Store
from net.model.log import GameLog

# See `Laptop.add_phone`. It must `Tell` on the phones' own thread, and only after it has returned.
AddPhone = Callable[[Store, Tell], Callable[[Intent], None]]


class PhoneFiles(Protocol):
    """See `PhoneStore`."""

    contents: SavedPhones

    def add(self, key: str) -> SavedPhone: ...

    def saves(self, saved: SavedPhone) -> Store: ...

    def alone(self, saved: SavedPhone) -> Store:
        """For their games against bots."""

    def games(self, saved: SavedPhone) -> list[GameLog]:
        """Those that were unfinished when this run of the app began."""

    def write(self) -> None: ...

    def forget(self, saved: SavedPhone) -> bool: ...
