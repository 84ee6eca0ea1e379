"""What phones are handed in place of a laptop and a disk, so that a simulator can stand in."""

from collections.abc import Callable
from typing import Protocol

from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from net.api.intents import Intent
from net.api.store import Store
from net.model.log import GameLog
from net.peer.peer import Tell


class CarriedPeer(Protocol):
    def do(self, intent: Intent) -> None: ...

    def release(self) -> None: ...


# Starts a peer, which must `Tell` on the phones' own thread, and never before this has returned.
Carry = Callable[[Store, Tell], CarriedPeer]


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
