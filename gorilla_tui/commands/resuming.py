"""Reads what a command may go back to, before its laptop has started."""

from gorilla_tui.state.going_back import PlayHistory
from gorilla_tui.storage.phone_store import PhoneFolder, phone_folders
from gorilla_tui.storage.saves import Saves


def read_phone_folders(saves: Saves) -> list[PhoneFolder]:
    folders = phone_folders(saves)
    for folder in folders:
        folder.save_watched_table(saves)
    return folders


def read_play_history(saves: Saves, phones: list[PhoneFolder]) -> PlayHistory:
    on_phones = [table for folder in phones for table in folder.tables]
    return PlayHistory(
        [saved.offered for saved in saves.unfinished()], saves.tables.all(), on_phones
    )
