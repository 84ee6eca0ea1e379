"""Reads what a command may go back to, before its laptop has started."""

from gorilla_tui.state.going_back import Past
from gorilla_tui.storage.phone_store import PhoneFolder, phone_folders
from gorilla_tui.storage.saves import Saves


def phones_of(saves: Saves) -> list[PhoneFolder]:
    folders = phone_folders(saves)
    for folder in folders:
        folder.save_watched_table(saves)
    return folders


def past_of(saves: Saves, phones: list[PhoneFolder]) -> Past:
    on_phones = [table for folder in phones for table in folder.tables]
    return Past([saved.offered for saved in saves.unfinished()], saves.tables.all(), on_phones)
