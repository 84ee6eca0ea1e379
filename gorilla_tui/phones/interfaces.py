"""What the phones' code needs of a laptop and a disk. Tests pass in simulated ones."""

from collections.abc import Callable
from typing import Protocol

from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from net.api.intents import Intent
from net.api.scene import Tell
from net.api.store import Store
from net.model.log import GameLog

SendIntent = Callable[[Intent], None]
# The type of `Laptop.add_phone`. It must call `Tell` on the phones' own thread, and never before it
# has returned.
AddPhone = Callable[[Store, Tell], SendIntent]


class PhoneFiles(Protocol):
    """The storage for a laptop's phone players. `PhoneStore` is the real one."""

    contents: SavedPhones

    def saves(self, saved: SavedPhone) -> Store: ...

    def alone(self, owns: Callable[[str], bool]) -> Store:
        """The store for the games against bots whose owner `owns` accepts."""

    def games(self, saved: SavedPhone) -> list[GameLog]:
        """This player's games at a table that were unfinished when the app started."""

    def write(self) -> None: ...

    def delete(self, saved: SavedPhone) -> None: ...
