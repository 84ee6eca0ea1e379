"""Stores a phone player's profile and record with their phone, apart from the laptop's settings."""

from collections.abc import Callable

from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.settings import Person
from net.model.scores import added
from net.model.table import Score

# The ids of this many of the latest games are kept, so that no game is counted twice. A phone could
# see each of its unfinished games won a second time, and it keeps fewer than this of those.
GAMES_REMEMBERED = 12


class PhoneProfile:
    """The `ProfileStore` of one phone player. They keep one record, even if they change name."""

    def __init__(self, saved: SavedPhone, changed: Callable[[], None]) -> None:
        self._saved, self._changed = saved, changed

    def keep(self, person: Person) -> None:
        self._saved.become(person)
        self._changed()

    def score(self, name: str) -> Score | None:
        return self._saved.score

    def count(self, commitment: bytes, seat: int, game: Score) -> None:
        saved, key = self._saved, commitment[:8].hex()
        if key not in saved.counted:
            saved.counted = [*saved.counted, key][-GAMES_REMEMBERED:]
            saved.score = added(saved.score or Score(game.name), game)
            self._changed()
