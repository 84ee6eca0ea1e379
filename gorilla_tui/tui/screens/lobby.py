"""Who is at the table, and the button that deals."""

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.lobby_seats import LobbySeats
from gorilla_tui.tui.widgets.next_deal import NextDeal


class LobbyScreen(MainScreen):
    ALSO_LISTED = ("players", "rules", "leave")

    def compose(self) -> ComposeResult:
        yield LobbySeats(self.state)
        yield NextDeal(self.state)
        yield KeyBar(self.state)
