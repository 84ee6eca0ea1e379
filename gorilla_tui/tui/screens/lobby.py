"""The lobby screen."""

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.lobby_seats import LobbySeats
from gorilla_tui.tui.widgets.next_deal import NextDeal


class LobbyScreen(MainScreen):
    """The screen before a game: who is at the table, its options, and the button that deals."""

    SHORTCUTS_IN_KEY_BAR = ("players", "rules", "leave")

    def compose(self) -> ComposeResult:
        yield LobbySeats(self.state)
        yield NextDeal(self.state)
        yield KeyBar(self.state)
