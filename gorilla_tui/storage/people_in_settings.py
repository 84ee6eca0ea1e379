"""Keeps the people in `settings.toml` in step with the laptop's list of people.

The list holds the truth. `settings.toml` shows those who have played on the laptop's own screen,
and may be edited by hand. `Person.in_settings` is what that file last said, so an edit can be told
from an entry that is merely out of date.
"""

from collections.abc import Container
from functools import partial

from msgspec.structs import asdict, replace

from gorilla_tui.storage.people import People, StoredPeople, new_secret
from gorilla_tui.storage.person import Person, Profile
from gorilla_tui.storage.settings import SettingsFile
from net.model.identity import id_for_name


def take_in_edits(people: People, settings: SettingsFile) -> None:
    """Apply whatever was changed by hand in the settings. An unknown name adds a person."""
    entries, before = settings.latest().everyone, people.stored
    for entry in entries.values():
        change = partial(_with_entry, entry, entries, settings.has_faults, new_secret())
        people.file.change(change)
    if people.stored is not before:
        people.file.catch_up()  # Another copy of the app may have added the same person.


def write_settings(people: People, settings: SettingsFile, playing: Person | None = None) -> None:
    """Bring the settings up to date. With `playing`, the next launch starts with that person."""
    stored = people.stored
    is_stale = any(p.in_settings not in (None, p.profile) for p in stored.people)
    # People who are waiting to be written to the settings may have changed again since.
    if not (playing or is_stale or stored.forgotten_names or settings.failed_writes.causes):
        return
    # The list is saved first, or a crash could leave a new name in the settings that nobody has.
    people.file.catch_up()
    with settings.in_use:
        take_in_edits(people, settings)
        stored, written = people.stored, settings.latest()
        first = stored.get(playing.id) if playing else _first_person(stored, settings)
        listed = {first.name: first} if first else {}
        unwritten = () if settings.is_saved else settings.values.everyone
        for person in stored.people:
            if person.in_settings or person.name in unwritten:
                listed.setdefault(person.name, person)  # The settings hold each name only once.
        language = (written if settings.is_saved else settings.values).language
        top = first.profile if first else Profile(language=language)
        others = tuple(person.profile for person in listed.values() if person is not first)
        settings.change(**asdict(top), people=others)
        shown = {person.id: person.profile for person in listed.values()}
        note = partial(_with_settings_written, shown, stored.forgotten_names)
        settings.when_saved(partial(people.file.change, note))


def _first_person(stored: StoredPeople, settings: SettingsFile) -> Person | None:
    """The person whom the first lines of the settings describe, or will once they are saved."""
    chosen = [] if settings.is_saved else stored.named(settings.values.name)
    return next((p for p in chosen if p.name), _described_by(stored, settings.latest().name))


def _described_by(stored: StoredPeople, name: str) -> Person | None:
    return next((p for p in stored.people if p.in_settings and p.in_settings.name == name), None)


def _with_entry(
    entry: Profile, listed: Container[str], has_faults: bool, secret: bytes, stored: StoredPeople
) -> StoredPeople:
    """The list with one entry of the settings applied. `listed` holds every entry's name."""
    person = _described_by(stored, entry.name)
    if person is None and entry.name in stored.forgotten_names:
        return stored
    namesakes = stored.named(entry.name)
    unlisted = (p for p in namesakes if not (p.in_settings and p.in_settings.name in listed))
    if (person := person or next(unlisted, None)) is None:
        # Older releases stored this person's games and standings under their name.
        old_ids = () if stored.get(old_id := id_for_name(entry.name)) else (old_id,)
        person = Person(name=entry.name, secret=secret, old_ids=old_ids)
    was, default = asdict(person.in_settings or Profile()), asdict(Profile())
    # A wrong value reads as the default, which must not wipe out a level.
    edits = {
        field: value
        for field, value in asdict(entry).items()
        if field != "name" and value != was[field] and not (has_faults and value == default[field])
    }
    as_written = replace(person.in_settings or Profile(), name=entry.name, **edits)
    return stored.with_person(replace(person, **edits, in_settings=as_written))


def _with_settings_written(
    shown: dict[str, Profile], dropped_names: Container[str], stored: StoredPeople
) -> StoredPeople:
    people = tuple(replace(person, in_settings=shown.get(person.id)) for person in stored.people)
    names = tuple(name for name in stored.forgotten_names if name not in dropped_names)
    return replace(stored, people=people, forgotten_names=names)
