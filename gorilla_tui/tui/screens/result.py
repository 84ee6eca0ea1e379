"""The result screen."""

from collections.abc import Iterable, Sequence
from math import inf

from textual.app import ComposeResult

from gorilla_tui.state.controls import Control
from gorilla_tui.state.results import victory
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.deal_panel import DealPanel
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.result_view import ResultView


class ResultScreen(MainScreen):
    """The screen after a game: the winner, the scores, the awards and the button to play again."""

    _confetti_since = -inf

    def compose(self) -> ComposeResult:
        yield ResultView(self.state)
        yield DealPanel(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        view = self.table.scene.view
        # A young child who lost would take confetti for a win.
        is_gentle_loss = view is not None and bool(victory(self.table, view).praise)
        has_confetti = self.table.effects.won_at > -inf and not is_gentle_loss
        self._confetti_since = self.state.clock() if has_confetti else -inf

    def key_bar_controls(self) -> Iterable[Control]:
        controls = [*self.control_set.choices, *super().key_bar_controls()]
        return [each for each in controls if not each.faces]  # `DealPanel` shows a stop's button.

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        if self.state.player.animated:
            for canvas in canvases:
                draw_confetti(canvas, self._confetti_since)
