"""The standings screen."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult

from gorilla_tui.state.controls import Control
from gorilla_tui.text.language import N_
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.standings_view import StandingsView


class StandingsScreen(GameScreen):
    """The screen that ranks the players by their wins, with a tab for each period of time."""

    BINDINGS: ClassVar[Bindings] = [
        key("left", "turn(-1)", N_("Previous")),
        key("right,enter", "turn(1)", N_("Next")),
        key("escape,q,i", "close", N_("Back")),
        key("up,scroll_up", "scroll(-1)"),
        key("down,scroll_down", "scroll(1)"),
    ]

    def compose(self) -> ComposeResult:
        yield StandingsView(self.state)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def controls_with_keys(self) -> Iterable[Control]:
        return [*self.key_bar_controls(), *super().controls_with_keys()]

    def key_bar_controls(self) -> Iterable[Control]:
        edit = self.control_set.find("edit standings")
        return [replace(edit, key="x")] if edit else []

    def enter(self) -> None:
        """Start at the first period in which any game was played."""
        periods = enumerate(self.query_one(StandingsView).periods)
        self.action_show(next((number for number, period in periods if period.scores), 0))

    def action_show(self, number: int) -> None:
        view = self.query_one(StandingsView)
        view.number, view.first = number % len(view.periods), 0

    def action_turn(self, step: int) -> None:
        self.action_show(self.query_one(StandingsView).number + step)

    def action_scroll(self, step: int) -> None:
        self.query_one(StandingsView).first += step
