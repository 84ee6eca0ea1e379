"""Who is at the table, and the button that deals."""

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.buses import Buses
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.next_deal import NextDeal


class Lobby(MainScreen):
    ALSO_LISTED = ("players", "rules", "leave")

    def compose(self) -> ComposeResult:
        yield Buses(self.state)
        yield NextDeal(self.state)
        yield KeyBar(self.state)
