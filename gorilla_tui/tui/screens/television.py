"""The game, for those who watch: no hands, a running commentary and the last photo finish."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.text.language import N_
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.screens.base import INVITE_KEY, JOIN_KEYS, MUTE_KEY, Bindings, GameScreen, key
from gorilla_tui.tui.widgets.board import Board
from gorilla_tui.tui.widgets.commentary import Commentary
from gorilla_tui.tui.widgets.flights import draw_flights
from gorilla_tui.tui.widgets.key_bar import KeyBar


class Television(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        *JOIN_KEYS,
        key("w", "sit(True)", N_("Take a seat")),
        key("w", "sit(False)", N_("Just watch")),
        key("r", "open('Reactions')", N_("React")),
        key("h", "open('Rules')", N_("Rules")),
        key("m,escape", "open('TableMenu')", N_("Menu")),
        key("q", "leave", N_("Leave")),
        MUTE_KEY,
        INVITE_KEY,
    ]

    def compose(self) -> ComposeResult:
        yield Board(self.state)
        yield Commentary(self.state)
        yield KeyBar(self.state)

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        draw_flights(canvases, self.query_one(Board))
