"""On the way to a table, or at one whose cards can't be shown yet."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.emblems import Logo, Mascots
from gorilla_tui.tui.widgets.interruption import OnTheWay
from gorilla_tui.tui.widgets.key_bar import KeyBar


class WaitingScreen(MainScreen):
    def compose(self) -> ComposeResult:
        yield Logo(self.state)
        yield Horizontal(Mascots(self.state, 0), OnTheWay(self.state), Mascots(self.state, 1))
        yield KeyBar(self.state)
