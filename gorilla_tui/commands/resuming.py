"""Reads what a command may go back to, before its laptop has started."""

from gorilla_tui.state.going_back import PlayHistory
from gorilla_tui.storage.phone_store import PhoneFolder, phone_folders
from gorilla_tui.storage.saves import Saves


def read_phone_folders(saves: Saves) -> list[PhoneFolder]:
    """Also upgrades any unfinished game that phones saved under release 1.1 or 1.2."""
    folders = phone_folders(saves)
    for folder in folders:
        if any(log.entries for logs in folder.games.values() for log in logs):
            from gorilla_tui.storage.old_phone_votes import move_votes_to_the_laptop

            move_votes_to_the_laptop(saves, folder.path)
    return folders


def read_play_history(saves: Saves) -> PlayHistory:
    return PlayHistory([saved.offered for saved in saves.unfinished()], saves.tables.all())
