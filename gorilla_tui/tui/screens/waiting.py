"""The waiting screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.emblems import DecorativeCards, Logo
from gorilla_tui.tui.widgets.interruption import ClaimBar, WaitingMessage
from gorilla_tui.tui.widgets.key_bar import KeyBar


class WaitingScreen(MainScreen):
    """The screen shown while joining a table, or at a table whose game cannot be shown yet."""

    def compose(self) -> ComposeResult:
        yield Logo(self.state)
        left, right = DecorativeCards(self.state, 0), DecorativeCards(self.state, 1)
        yield Horizontal(left, WaitingMessage(self.state), right)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)
