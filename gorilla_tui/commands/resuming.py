"""Where a command goes when nobody is asked to choose."""

from gorilla_tui.storage.saves import Saves
from net.api.intents import Resume, Sit
from net.matchmaking.merging import same_name


def back_to_our_game(saves: Saves, name: str, sit: Sit, since: float = 0.0) -> Resume | Sit:
    """To the unfinished game of that player, if one suits `sit`."""
    for saved in [] if sit.spectate else saves.unfinished():
        opened = saved.log.opened
        here = sit.name is None or same_name(sit.name, opened.table.name)
        if opened.name == name and here and not opened.solo and saved.saved_at >= since:
            return Resume(saved.game, otherwise=sit)
    return sit
