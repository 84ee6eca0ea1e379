"""Deletes a person from the laptop, with everything that is theirs alone."""

import shutil

from gorilla_tui.storage.file_names import folders_of_people, folders_of_phones
from gorilla_tui.storage.people import People
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import StandingsFile
from gorilla_tui.text.language import _


def forget(person: Person, people: People, standings: StandingsFile, saves: Saves) -> None:
    """Delete the person, their record, their games alone and their standings.

    Raises a `ValueError` that says why, if they hold cards at a table. The person is deleted last,
    so that forgetting can be done again if it is cut short.
    """
    owns = person.at_tables().owns
    everyones = folders_of_people(*folders_of_phones(saves.folder))
    phone_folders = [path for path in everyones if path.name in person.ids]
    shares = {log.setup.commitment for path in phone_folders for log in Saves(path).peek()}
    for log in (log for log in saves.peek() if not log.opened.solo):
        if log.setup.commitment in shares or (log.seat is not None and owns(log.opened.person)):
            text = _("{name} still holds cards at a table. Finish or stop that game first.")
            raise ValueError(text.format(name=person.name))
    standings.keep_only(lambda id: not owns(id))
    saves.delete_games_alone(owns)
    saves.tables.discard_if(lambda saved: owns(saved.person) and not saved.table.commitment)
    for path in phone_folders:
        shutil.rmtree(path, ignore_errors=True)
    people.forget(person.id)
