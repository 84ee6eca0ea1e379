"""A visitor's profile and record, which are stored with their phone and not in the settings."""

from collections.abc import Callable

from gorilla_tui.storage.phone_store import SavedPhone
from gorilla_tui.storage.settings import Person
from net.model.scores import added
from net.model.table import Score

COUNTED = 12  # games: more than a phone keeps unfinished, and so could see won a second time


class PhoneProfile:
    """A `ProfileStore` for one person, whatever name they give."""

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
            saved.counted = [*saved.counted, key][-COUNTED:]
            saved.score = added(saved.score or Score(game.name), game)
            self._changed()
