"""Reads the people, saved games, tables and phones that a command needs, before its peer starts."""

from gorilla_tui.state.going_back import PlayHistory
from gorilla_tui.storage.people import People, open_people
from gorilla_tui.storage.people_in_settings import take_in_edits
from gorilla_tui.storage.phone_store import PhoneFolder, phone_folders
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile


def read_people(settings: SettingsFile) -> People:
    """Read the laptop's people, and take in any whom the settings or an older release hold."""
    people = open_people()
    take_in_edits(people, settings)
    if (record := people.file.path.with_name("record.json")).exists():
        from gorilla_tui.storage.old_people import take_in_record

        take_in_record(people, record)
    return people


def read_phone_folders(saves: Saves, people: People) -> list[PhoneFolder]:
    """Read the phones' folders, and upgrade whatever 1.1 or 1.2 saved in them."""
    folders = phone_folders(saves)
    for folder in folders:
        if any(log.entries for logs in folder.games.values() for log in logs):
            from gorilla_tui.storage.old_phone_votes import move_votes_to_the_laptop

            move_votes_to_the_laptop(saves, folder.path)
        if folder.old_files:
            from gorilla_tui.storage.old_people import take_in_phones

            take_in_phones(people, saves, folder)
    return folders


def read_play_history(saves: Saves) -> PlayHistory:
    tables = saves.tables.all()
    # A crash may have come after a stop was saved with its table, but before the game was deleted.
    stops = [end for saved in tables for end in saved.table.game_ends if end.stopped]
    games = (saved for saved in saves.unfinished() if not saved.log.is_stopped_by(stops))
    return PlayHistory([saved.offered for saved in games], tables)
