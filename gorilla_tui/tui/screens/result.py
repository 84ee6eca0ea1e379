"""The winner, the evening's scores, and one key to play again."""

from collections.abc import Iterable, Sequence
from math import inf

from textual.app import ComposeResult

from gorilla_tui.state.controls import Control
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.screens.base import MainScreen
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.next_deal import NextDeal
from gorilla_tui.tui.widgets.podium import Podium


class ResultScreen(MainScreen):
    _since = -inf

    def compose(self) -> ComposeResult:
        yield Podium(self.state)
        yield NextDeal(self.state)
        yield KeyBar(self.state)

    def enter(self) -> None:
        self._since = self.state.clock() if self.table.effects.won_at > -inf else -inf

    def listed(self) -> Iterable[Control]:
        return [*self.control_set.choices, *super().listed()]

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        for canvas in canvases if self.state.player.animated else ():
            draw_confetti(canvas, self._since)
