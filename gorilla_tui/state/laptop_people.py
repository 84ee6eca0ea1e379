"""Who plays on the laptop's own screen, and how a name on the command line finds a person."""

from collections.abc import Iterable

from gorilla_tui.storage.people import People, StoredPeople, new_secret
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.settings import SettingsFile
from net.api.scene import UnfinishedGame
from net.model.names import clean, name_key
from net.model.restoring import SavedTable


def person_called(name: str, people: People, language: str | None = None) -> Person:
    """Find the person of that name, whatever its case or accents, or else add a person."""
    animal = people.stored.free_animal(name)
    newcomer = Person(name=name, language=language, given_face=animal, secret=new_secret())

    def add_if_unknown(stored: StoredPeople) -> StoredPeople:
        return stored if stored.named(name) else stored.with_person(newcomer)

    if not people.stored.named(name):
        people.file.change(add_if_unknown)
        people.file.catch_up()  # Another copy of the app may have added the same name.
    return people.stored.named(name)[0]


def who_plays(people: People, settings: SettingsFile, name: str | None) -> Person:
    """Choose the player at launch: the one named on the command line, or else the last to play."""
    values = settings.values
    if name := clean(name or ""):
        return person_called(name, people, values.language)
    last = (p for p in people.stored.people if p.in_settings and p.in_settings.name == values.name)
    return next(last, Person(language=values.language))


def adopt(people: People, person: Person, saved: Iterable[UnfinishedGame | SavedTable]) -> Person:
    """Give the person any game or table that was saved under their name, but belongs to nobody.

    Such a game was saved by an older release, or before the list of people was lost.
    """
    named = (each for each in saved if name_key(each.name) == name_key(person.name))
    if orphans := {each.person for each in named if each.person and not people.get(each.person)}:
        people.change(person.id, old_ids=(*person.old_ids, *sorted(orphans)))
    return people.get(person.id) or person
