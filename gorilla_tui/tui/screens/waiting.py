"""The waiting screen."""

from textual.app import ComposeResult

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.waiting_view import WaitingView


class WaitingScreen(MainScreen):
    """The screen shown while joining a table, or at a table whose game cannot be shown yet."""

    def compose(self) -> ComposeResult:
        yield WaitingView(self.state)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)
