"""The lobby screen."""

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.deal_panel import DealPanel
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.lobby_seats import LobbySeats


class LobbyScreen(MainScreen):
    """The screen before a game: who is at the table, its options, and the button that deals."""

    SHORTCUTS_IN_KEY_BAR = ("players", "rules", "leave")

    def compose(self) -> ComposeResult:
        yield LobbySeats(self.state)
        yield DealPanel(self.state)
        yield KeyBar(self.state)
