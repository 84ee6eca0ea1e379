"""Loads and stores the profiles and records of the people who play on this laptop."""

from collections.abc import Callable, Iterable
from typing import Protocol

from msgspec.structs import replace

from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.score_file import RecordError
from gorilla_tui.storage.settings import Person, Settings, SettingsFile
from net.model.names import clean
from net.model.table import Score


def person_called(name: str, stored: Settings, in_any_case: Iterable[Person]) -> Person:
    """Find the stored person of this name, or make a new one.

    If no name matches exactly, a person in `in_any_case` may match with different capitals.
    """
    defaults = Person(language=stored.language) if stored.name else stored.person
    alike = (person for person in in_any_case if person.name.casefold() == name.casefold())
    return stored.everyone.get(name) or next(alike, replace(defaults, name=name))


def who_plays(stored: Settings, name: str | None) -> Person:
    """Choose the player at launch: the one named on the command line, or else the last to play."""
    return person_called(clean(name or "") or stored.name, stored, stored.everyone.values())


class ProfileStore(Protocol):
    """Where a player's profile and record are stored. Laptops and phones each have their own."""

    def keep(self, person: Person) -> None: ...

    def score(self, name: str) -> Score | None: ...

    def count(self, commitment: bytes, seat: int, game: Score) -> None:
        """Add one seat's result to the record. `commitment` identifies the game."""


class Profiles:
    """The `ProfileStore` for people who play on the laptop itself. It keeps records by name."""

    def __init__(
        self, settings: SettingsFile, record: RecordFile, warn: Callable[[str], None]
    ) -> None:
        self.settings, self._record, self._warn = settings, record, warn
        self._warned: set[str] = set()

    def besides(self, name: str) -> list[Person]:
        """List the laptop's other people, starting with whoever played longest ago."""
        return [each for each in self.settings.values.everyone.values() if each.name != name]

    def keep(self, person: Person) -> None:
        self.settings.keep(person)

    def score(self, name: str) -> Score | None:
        self.warn_once()
        try:
            return self._record.score(name) if name else None
        except RecordError as error:
            self.warn_once(str(error))
            return None

    def count(self, commitment: bytes, seat: int, game: Score) -> None:
        try:
            self._record.count(commitment, seat, game)
        except RecordError as error:
            self.warn_once(str(error))

    def warn_once(self, *problems: str) -> None:
        """Warn of these problems and of any in the settings file, but never twice of the same."""
        for problem in (*self.settings.problems, *problems):
            if problem not in self._warned:
                self._warned.add(problem)
                self._warn(problem)
