"""The winner, the evening's scores, and one key to play again."""

from collections.abc import Sequence
from math import inf
from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.state.results import next_game
from gorilla_tui.text.language import N_
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.screens.base import INVITE_KEY, JOIN_KEYS, MUTE_KEY, Bindings, key
from gorilla_tui.tui.screens.between_games import CANCEL_KEY, SEAT_KEYS, BetweenGames
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.next_deal import NextDeal
from gorilla_tui.tui.widgets.podium import Podium
from net.api.intents import PlaySolo
from net.model.actions import Deal


class Result(BetweenGames):
    BINDINGS: ClassVar[Bindings] = [
        *JOIN_KEYS,
        key("enter", "deal", N_("Play"), show=False),
        CANCEL_KEY,
        *SEAT_KEYS,
        key("o", "open('Options')", N_("Options")),
        key("r", "open('Reactions')", N_("React")),
        key("m", "open('TableMenu')", N_("Menu")),
        key("q", "leave", N_("Leave")),
        MUTE_KEY,
        INVITE_KEY,
    ]
    _since = -inf

    def compose(self) -> ComposeResult:
        yield Podium(self.state)
        yield NextDeal(self.state, lambda: next_game(self.table)[0])
        yield KeyBar(self.state)

    def enter(self) -> None:
        self._since = self.state.clock() if self.table.effects.won_at > -inf else -inf

    def next_game(self) -> Deal | PlaySolo:
        return next_game(self.table)[1]

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        for canvas in canvases if self.state.animated else ():
            draw_confetti(canvas, self._since)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "sit" and self.table.seated:
            return False  # a stray key must not cost a player their seat
        return super().check_action(action, parameters)
