"""Reads the saved games, tables and phones that a command may resume, before its peer starts."""

from gorilla_tui.state.going_back import PlayHistory
from gorilla_tui.storage.phone_store import PhoneFolder, phone_folders
from gorilla_tui.storage.saves import Saves


def read_phone_folders(saves: Saves) -> list[PhoneFolder]:
    """Read the phones' folders, and upgrade any unfinished game that 1.1 or 1.2 saved in them."""
    folders = phone_folders(saves)
    for folder in folders:
        if any(log.entries for logs in folder.games.values() for log in logs):
            from gorilla_tui.storage.old_phone_votes import move_votes_to_the_laptop

            move_votes_to_the_laptop(saves, folder.path)
    return folders


def read_play_history(saves: Saves) -> PlayHistory:
    return PlayHistory([saved.offered for saved in saves.unfinished()], saves.tables.all())
