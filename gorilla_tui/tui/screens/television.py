"""The screen on which a spectator watches a game."""

from collections.abc import Sequence

from textual.app import ComposeResult

from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.ring import board_layout
from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.board import Board
from gorilla_tui.tui.widgets.commentary import Commentary
from gorilla_tui.tui.widgets.flights import draw_flights
from gorilla_tui.tui.widgets.key_bar import KeyBar


class TelevisionScreen(MainScreen):
    """A spectator's screen during a game: the board and the commentary, but no hand."""

    def compose(self) -> ComposeResult:
        yield Board(self.state)
        yield Commentary(self.state)
        yield KeyBar(self.state)

    def follow_state(self) -> None:
        # A board that is tall enough has the commentary on its own felt.
        if view := self.table.scene.view:
            above_key_bar = self.app.size.region.shrink((0, 0, 1, 0))
            layout = board_layout(above_key_bar, len(view.counts), None)
            self.query_one(Commentary).display = not layout.commentary

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        draw_flights(canvases, self.query_one(Board))
